"""Puts tests and initiative into words."""

from collections.abc import Iterable, Iterator

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line, Modifier
from slagbord.core.actions.run import Run
from slagbord.messages import Message, msg
from slagbord.vern.rules.effects import SecretModifier
from slagbord.vern.rules.gear import summed
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Disadvantage, Trial, TrialOutcome, roll_trial


def modifier_lines(modifiers: Iterable[Modifier], owner: str, total: Message | None = None) -> list[Line]:
    """List modifiers, and their sum if it has a name. Even that there are any can tell of a hidden sheet."""
    every = list(modifiers)
    known = [each for each in every if not isinstance(each, SecretModifier)]
    lines = [Line(kind="modifier", text=text, value=value, owner=owner) for text, value in known]
    if lines and total:
        lines.append(Line(kind="total", text=total, value=summed(known), owner=owner))
    return lines + [
        Line(kind="modifier", text=each.label, value=each.value, owner=owner, privacy="secret")
        for each in every
        if isinstance(each, SecretModifier)
    ]


def disadvantage_lines(what: Message, handicap: Disadvantage, owner: str = "actor") -> list[Line]:
    """Tell of Ulempe and Fordel. Secret causes get a line of their own."""
    lines = []
    for favours, causes in ((False, handicap.causes), (True, handicap.favours)):
        tries = handicap.tries if favours == handicap.highest else 1
        for secret in (False, True):
            if told := tuple(each for each in causes if (each in handicap.secret) == secret):
                text = (_advantage if favours else _disadvantage)(what, tries, told)
                lines.append(Line(kind="note", text=text, owner=owner, privacy="secret" if secret else None))
    return lines


def _disadvantage(what: Message, tries: int, causes: tuple[Message, ...]) -> Message:
    if tries == 1:
        return msg("{what} with Ulempe: {causes}.", what=what, causes=causes)
    return msg("{what} with Ulempe, the lowest of {tries}: {causes}.", what=what, tries=tries, causes=causes)


def _advantage(what: Message, tries: int, causes: tuple[Message, ...]) -> Message:
    if tries == 1:
        return msg("{what} with Fordel: {causes}.", what=what, causes=causes)
    return msg("{what} with Fordel, the highest of {tries}: {causes}.", what=what, tries=tries, causes=causes)


def labelled(trial: Trial, name: str) -> Trial:
    """Put the roller's name on a test that comes in the middle of someone else's action."""
    purpose = trial.roll.purpose
    label = msg("{actor}: {action}", actor=name, action=purpose.label)
    return trial._replace(roll=trial.roll._replace(purpose=purpose._replace(label=label)))


class TestCalled(Event):
    """A test before its dice. With `own_difficulty` the VG follows from the roller's own sheet."""

    rules: VernRules
    trial: Trial
    own_difficulty: bool = False

    def lines(self) -> Iterator[Line]:
        trial, ladder = self.trial, self.rules.tables.difficulties.values()
        what, owner = trial.roll.purpose.label, trial.roll.purpose.role
        yield from modifier_lines(trial.modifiers, owner, msg("{what} bonus", what=what))
        step = next((row for row in ladder if row.value == trial.difficulty), None)
        yield Line(
            kind="total",
            text=msg("VG ({name})", name=step.name) if step else msg("VG"),
            value=trial.difficulty,
            privacy="numbers" if self.own_difficulty else "opposition",
            owner=owner,
            mask=msg("VG"),
        )
        yield from disadvantage_lines(what, trial.disadvantage, owner)


class TestRolled(Event):
    trial: Trial
    total: int
    kind, privacy = "outcome", "numbers"

    def lines(self) -> list[Line]:
        purpose = self.trial.roll.purpose
        text = msg("{what}, total", what=purpose.label) if purpose.label.args else msg("Total")
        unseen = summed([each for each in self.trial.modifiers if isinstance(each, SecretModifier)])
        lines = [self.line(text, value=self.total - unseen, owner=purpose.role, mask=text)]
        if unseen:
            whole = msg("Total with secret conditions")
            lines.append(self.line(whole, value=self.total, owner=purpose.role, privacy="secret"))
        return lines


class Tested(Event):
    success: bool
    kind = "verdict"

    def wording(self) -> Message:
        return msg("Success") if self.success else msg("Failure")

    def lines(self) -> list[Line]:
        return [self.line(self.wording(), tone="good" if self.success else "bad")]


class SpellTested(Tested):
    def wording(self) -> Message:
        return msg("The spell works") if self.success else msg("The spell fails")


class ConcentrationTested(Tested):
    def wording(self) -> Message:
        return msg("The concentration holds") if self.success else msg("The concentration breaks")


class ResultDecided(Event):
    text = msg("The game master decides the result.")
    kind = "note"


class InitiativeCalled(Event):
    topic = "routine"
    handicap: Disadvantage
    text = msg("The higher roll starts, and a tie is rolled again.")
    kind = "note"

    def lines(self) -> list[Line]:
        causes = disadvantage_lines(msg("The players' initiative"), self.handicap)
        return [self.line(self.text), *causes, *modifier_lines(self.handicap.modifiers, "actor")]


class InitiativeWon(Event):
    winner: str
    kind = "verdict"

    def lines(self) -> list[Line]:
        if self.winner == "players":
            return [self.line(msg("The players start"), tone="good")]
        return [self.line(msg("The game master starts"), tone="bad")]


class InitiativeGiven(Event):
    side: Message
    text = msg("Without a roll, this side starts: {side}")
    kind = "verdict"


def tell_trial(run: Run, test: TestCalled, verdict: type[Tested] = Tested) -> TrialOutcome:
    """Roll a test that stands alone, and report it."""
    run.emit(test)
    outcome = roll_trial(run.dice, test.trial)
    run.emit(TestRolled(test.trial, outcome.total), verdict(outcome.success))
    run.data.update(total=outcome.total, success=outcome.success, difficulty=test.trial.difficulty)
    return outcome
