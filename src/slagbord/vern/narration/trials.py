"""Tests put into words. Nothing here decides a result."""

from slagbord.core.actions.report import Audience, Line, sum_lines
from slagbord.core.actions.run import Run
from slagbord.messages import Message, msg
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Disadvantage, Trial, TrialOutcome, roll_trial


def secret_if(hidden: bool) -> Audience:
    return "secret" if hidden else "public"


def masked_if(hidden: bool) -> Audience:
    return "masked" if hidden else "public"


def note(text: Message, hidden: bool = False) -> Line:
    return Line(kind="note", text=text, audience=secret_if(hidden))


def disadvantage_lines(what: Message, handicap: Disadvantage, hidden: bool = False) -> list[Line]:
    if not handicap.causes:
        return []
    if handicap.tries == 1:
        return [note(msg("{what} with Ulempe: {causes}.", what=what, causes=handicap.causes), hidden)]
    text = msg(
        "{what} with Ulempe, the lowest of {tries}: {causes}.",
        what=what,
        tries=handicap.tries,
        causes=handicap.causes,
    )
    return [note(text, hidden)]


def trial_lines(rules: VernRules, trial: Trial, hide_difficulty: bool = False) -> list[Line]:
    """A test before its dice. Whoever rolls hidden dice has hidden modifiers too."""
    what, hidden = trial.roll.purpose.label, trial.roll.purpose.hidden
    step = next((row for row in rules.tables.difficulties.values() if row.value == trial.difficulty), None)
    difficulty = msg("VG")
    if step and not hide_difficulty:
        difficulty = msg("VG ({name})", name=step.name)
    bonus = sum_lines(list(trial.modifiers), msg("{what} bonus", what=what), "opposition" if hidden else None)
    return [
        *(bonus if trial.modifiers or hidden else ()),
        Line(kind="total", text=difficulty, value=trial.difficulty, audience=masked_if(hide_difficulty)),
        *disadvantage_lines(what, trial.disadvantage, hidden),
    ]


def total_line(trial: Trial, outcome: TrialOutcome) -> Line:
    what, hidden = trial.roll.purpose.label, trial.roll.purpose.hidden
    # A test that says whose it is stands among other people's rolls.
    text = msg("{what}, total", what=what) if what.args else msg("Total")
    return Line(kind="outcome", text=text, value=outcome.total, audience=masked_if(hidden))


def tell_trial(rules: VernRules, run: Run, trial: Trial, passed: Message, failed: Message) -> TrialOutcome:
    """Roll a test that stands alone, and report it."""
    run.tell(trial_lines(rules, trial, run.hides_opposition))
    outcome = roll_trial(run.dice, trial)
    run.tell([total_line(trial, outcome)])
    run.say("verdict", passed if outcome.success else failed, tone="good" if outcome.success else "bad")
    run.data.update(total=outcome.total, success=outcome.success, difficulty=trial.difficulty)
    return outcome
