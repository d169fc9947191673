"""Attacks put into words. Nothing here decides a result."""

from collections.abc import Iterable
from typing import NamedTuple

from slagbord.core.actions.report import Line, Modifier, sum_lines
from slagbord.core.actions.run import Run
from slagbord.messages import Message, msg
from slagbord.vern.narration.trials import (
    disadvantage_lines,
    masked_if,
    note,
    secret_if,
    total_line,
    trial_lines,
)
from slagbord.vern.rules.attack import Witness, rest_on, roll_attack
from slagbord.vern.rules.attack_plan import AttackPlan
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Weapon, trait_effects
from slagbord.vern.rules.impact import SIX_TWELVE, AttackOutcome, Impact
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Trial, TrialOutcome


class Veil(NamedTuple):
    """Whose numbers an attack keeps from the players."""

    attacker: bool
    target: bool


def _modifiers(modifiers: Iterable[Modifier], hidden: bool = False) -> list[Line]:
    return [
        Line(kind="modifier", text=text, value=value, audience=secret_if(hidden)) for text, value in modifiers
    ]


def plan_lines(rules: VernRules, plan: AttackPlan) -> list[Line]:
    """An attack before its dice, with nothing hidden."""
    lines = _weapon_lines(rules, plan)
    for trial in filter(None, (plan.test, plan.dodge)):
        lines += trial_lines(rules, trial)
    lines += disadvantage_lines(plan.damage.purpose.label, plan.damage_disadvantage)
    ordinary, top = plan.impacts[0], plan.impacts[-1]
    if ordinary.bonuses:
        lines += sum_lines(ordinary.bonuses, msg("Damage bonus"))
    for trait, value in top.bonuses[len(ordinary.bonuses) :]:
        lines.append(note(msg("{trait} adds {value} on the top face.", trait=trait, value=value)))
    if ordinary.protection:
        lines += sum_lines(ordinary.protection, msg("Vern"))
    return lines


def _weapon_lines(rules: VernRules, plan: AttackPlan) -> list[Line]:
    weapon = plan.weapon
    notes = [msg("{weapon} rolls d{sides} for damage.", weapon=weapon.name, sides=plan.damage.sides)]
    if plan.thrown:
        notes.append(msg("{weapon} is thrown.", weapon=weapon.name))
    if trait_effects(rules, weapon, "reloads"):
        notes.append(msg("{weapon} takes an action to reload.", weapon=weapon.name))
    if trait_effects(rules, weapon, "reaches"):
        notes.append(msg("{weapon} can strike from behind an ally.", weapon=weapon.name))
    return [note(text) for text in notes]


def tell_attack(rules: VernRules, run: Run, plan: AttackPlan, veil: Veil) -> AttackOutcome:
    """Roll an attack, and report it as far as the damage. The caller tells what becomes of the gear."""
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
        self._run.tell([total_line(trial, outcome)])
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
        run.say("outcome", msg("Damage"), outcome.damage, audience=masked_if(hidden))
        if causes := _causes_of_wear(impact):
            run.tell([note(msg("Slitasje from {causes}.", causes=causes), run.hides_opposition)])


def _causes_of_wear(impact: Impact) -> tuple[Message, ...]:
    causes = [SIX_TWELVE] if impact.outcome.armour_wear else []
    causes += [cause.label for cause in (*impact.weapon_wear, *impact.shield_wear)]
    return tuple(dict.fromkeys(causes))


def item_wear_lines(item: Weapon, wear: int, hidden: bool) -> list[Line]:
    """For an item that is on no sheet, so that no change tells of it."""
    if not wear or item.durability is None:
        return []
    before, after = item.durability, item.durability - wear
    texts = [msg("{item}: Holdbarhet {before} → {after}.", item=item.name, before=before, after=after)]
    if not after:
        texts.append(msg("{item} breaks.", item=item.name))
    return [Line(kind="outcome", text=text, audience=secret_if(hidden)) for text in texts]


def target_lines(target: Fighter, outcome: AttackOutcome, hidden: bool) -> list[Line]:
    """For a target that has no sheet, so that no change tells of it."""
    lines = item_wear_lines(target.shield, outcome.shield_wear, hidden) if target.shield else []
    if outcome.armour_wear:
        name, before = target.armour.name or msg("The target"), target.armour.vern
        text = msg(
            "{name}: Vern {before} → {after}.", name=name, before=before, after=before - outcome.armour_wear
        )
        lines.append(Line(kind="outcome", text=text, audience=secret_if(hidden)))
    if outcome.shaken:
        lines.append(Line(kind="outcome", text=msg("The target is shaken: its next test has Ulempe.")))
    return lines
