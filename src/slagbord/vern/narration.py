"""Tests and attacks put into words. Nothing here decides a result."""

from collections.abc import Iterable
from typing import NamedTuple

from slagbord.core.report import Audience, Line, Modifier, sum_lines
from slagbord.core.run import Run
from slagbord.messages import Message, msg
from slagbord.vern.attack import Witness, rest_on, roll_attack
from slagbord.vern.attack_plan import AttackPlan
from slagbord.vern.gear import Weapon, trait_effects
from slagbord.vern.impact import AttackOutcome, Impact
from slagbord.vern.tables import VernRules
from slagbord.vern.trials import Disadvantage, Trial, TrialOutcome, roll_trial


class Veil(NamedTuple):
    """Whose numbers an attack keeps from the players."""

    attacker: bool
    target: bool


def _secret(hidden: bool) -> Audience:
    return "secret" if hidden else "public"


def _masked(hidden: bool) -> Audience:
    return "masked" if hidden else "public"


def _note(text: Message, hidden: bool = False) -> Line:
    return Line(kind="note", text=text, audience=_secret(hidden))


def _modifiers(modifiers: Iterable[Modifier], hidden: bool = False) -> list[Line]:
    return [
        Line(kind="modifier", text=text, value=value, audience=_secret(hidden)) for text, value in modifiers
    ]


def disadvantage_lines(what: Message, handicap: Disadvantage, hidden: bool = False) -> list[Line]:
    if not handicap.causes:
        return []
    if handicap.tries == 1:
        return [_note(msg("{what} has Ulempe: {causes}.", what=what, causes=handicap.causes), hidden)]
    text = msg(
        "{what} has Ulempe, so the lowest of {tries} rolls counts: {causes}.",
        what=what,
        tries=handicap.tries,
        causes=handicap.causes,
    )
    return [_note(text, hidden)]


def trial_lines(rules: VernRules, trial: Trial, hide_difficulty: bool = False) -> list[Line]:
    """A test before its dice. Whoever rolls hidden dice has hidden modifiers too."""
    what, hidden = trial.roll.purpose
    step = next((row for row in rules.tables.difficulties.values() if row.value == trial.difficulty), None)
    difficulty = msg("VG")
    if step and not hide_difficulty:
        difficulty = msg("VG: {name} ({meaning})", name=step.name, meaning=step.title)
    return [
        *sum_lines(list(trial.modifiers), msg("{what}: added to the roll", what=what), hidden),
        Line(kind="total", text=difficulty, value=trial.difficulty, audience=_masked(hide_difficulty)),
        *disadvantage_lines(what, trial.disadvantage, hidden),
    ]


def _total_line(trial: Trial, outcome: TrialOutcome) -> Line:
    what, hidden = trial.roll.purpose
    text = msg("{what}: total", what=what)
    return Line(kind="outcome", text=text, value=outcome.total, audience=_masked(hidden))


def tell_trial(rules: VernRules, run: Run, trial: Trial, passed: Message, failed: Message) -> TrialOutcome:
    """Roll a test that stands alone, and report it."""
    run.tell(trial_lines(rules, trial, run.veiled))
    outcome = roll_trial(run.dice, trial)
    run.tell([_total_line(trial, outcome)])
    run.say("verdict", passed if outcome.success else failed, tone="good" if outcome.success else "bad")
    run.data.update(total=outcome.total, success=outcome.success, difficulty=trial.difficulty)
    return outcome


def plan_lines(rules: VernRules, plan: AttackPlan) -> list[Line]:
    """An attack before its dice, with nothing hidden."""
    lines = _weapon_lines(rules, plan)
    for trial in filter(None, (plan.test, plan.dodge)):
        lines += trial_lines(rules, trial)
    lines += disadvantage_lines(plan.damage.purpose.label, plan.damage_disadvantage)
    ordinary, top = plan.impacts[0], plan.impacts[-1]
    if ordinary.bonuses:
        lines += sum_lines(ordinary.bonuses, msg("Added to the damage die"))
    for trait, value in top.bonuses[len(ordinary.bonuses) :]:
        lines.append(_note(msg("{trait} adds {value} on the top face.", trait=trait, value=value)))
    if ordinary.protection:
        lines += sum_lines(ordinary.protection, msg("Vern"))
    return lines


def _weapon_lines(rules: VernRules, plan: AttackPlan) -> list[Line]:
    weapon = plan.weapon
    notes = [msg("{weapon} rolls d{sides} for damage.", weapon=weapon.name, sides=plan.damage.sides)]
    if plan.thrown:
        notes.append(msg("{weapon} is thrown, and leaves the hand.", weapon=weapon.name))
    if trait_effects(rules, weapon, "reloads"):
        notes.append(msg("{weapon} takes an action to reload.", weapon=weapon.name))
    if trait_effects(rules, weapon, "reaches"):
        notes.append(msg("{weapon} can strike from behind an ally.", weapon=weapon.name))
    return [_note(text) for text in notes]


def tell_attack(rules: VernRules, run: Run, plan: AttackPlan, veil: Veil | None = None) -> AttackOutcome:
    """Roll an attack, and report it. A veiled run hides the target's numbers, or an attacking monster's."""
    veil = veil or Veil(run.veiled and plan.test is None, run.veiled and plan.test is not None)
    narrator = _Narrator(rules, run, plan, veil)
    run.data.update(total=None, dodge_total=None)
    run.tell(_weapon_lines(rules, plan))
    narrator.introduce(plan.test or plan.dodge)
    outcome = roll_attack(run.dice, plan, narrator)
    if not outcome.hit:
        run.say("verdict", msg("Dodged") if outcome.dodged else msg("Miss"), tone="bad")
    run.data.update(outcome._asdict(), weapon_broken=breaks(plan.weapon, outcome.weapon_wear))
    return outcome


def breaks(item: Weapon, wear: int) -> bool:
    return wear == item.durability


class _Narrator(Witness):
    def __init__(self, rules: VernRules, run: Run, plan: AttackPlan, veil: Veil) -> None:
        self._rules, self._run, self._plan = rules, run, plan
        self._hide_attacker, self._hide_target = veil

    def introduce(self, trial: Trial | None) -> None:
        if trial:
            hidden = self._hide_target if trial is self._plan.test else self._hide_attacker
            self._run.tell(trial_lines(self._rules, trial, hidden))

    def tested(self, trial: Trial, outcome: TrialOutcome) -> None:
        attacking = trial is self._plan.test
        self._run.tell([_total_line(trial, outcome)])
        self._run.data["total" if attacking else "dodge_total"] = outcome.total
        if attacking and outcome.success:
            self.introduce(self._plan.dodge)

    def landed(self, face: int, impact: Impact) -> None:
        rest_on(self._rules, impact)
        run, plan, outcome, hidden = self._run, self._plan, impact.outcome, self._hide_target
        run.tell(disadvantage_lines(plan.damage.purpose.label, plan.damage_disadvantage))
        run.tell(_modifiers(impact.bonuses, self._hide_attacker))
        run.tell(_modifiers((Modifier(text, -value) for text, value in impact.protection), hidden))
        run.say("verdict", msg("Hit"), tone="good" if outcome.damage or hidden else "mixed")
        # Beside a known die, the damage would give the Vern away.
        run.say("outcome", msg("Damage"), outcome.damage, audience=_masked(hidden))
        self._wear(plan.weapon, outcome.weapon_wear, impact.weapon_wear, self._hide_attacker)
        if plan.target.shield:
            self._wear(plan.target.shield, outcome.shield_wear, impact.shield_wear, hidden)
        if outcome.armour_wear:
            left = plan.target.armour.vern - outcome.armour_wear
            text = msg("Slitasje on the target's Vern, leaving {left} (the 6/12 rule)", left=left)
            run.say("outcome", text, outcome.armour_wear, audience=_secret(hidden))
        if outcome.shaken:
            run.say("outcome", msg("The target is shaken: its next test has Ulempe."))

    def _wear(self, item: Weapon, wear: int, causes: list[Modifier], hidden: bool) -> None:
        if not wear or item.durability is None:
            return
        left = item.durability - wear
        text = msg("Slitasje on {item}, leaving Holdbarhet {left}", item=item.name, left=left)
        self._run.say("outcome", text, wear, audience=_secret(hidden))
        why = msg("Cause of the Slitasje: {causes}.", causes=tuple(cause.label for cause in causes))
        self._run.tell([_note(why, self._run.veiled)])
        if not left:
            self._run.say(
                "outcome", msg("{item} breaks.", item=item.name), tone="bad", audience=_secret(hidden)
            )
