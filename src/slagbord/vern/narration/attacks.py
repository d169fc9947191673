"""Puts attacks into words."""

from collections.abc import Iterator

from slagbord.core.actions.events import Event, narrated
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.messages import Argument, Message, msg
from slagbord.vern.narration.trials import TestCalled, TestRolled, disadvantage_lines, modifier_lines
from slagbord.vern.rules.attack import Struck, Witness, rest_on, strike
from slagbord.vern.rules.attack_plan import AttackPlan
from slagbord.vern.rules.effects import SecretModifier
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Weapon, trait_effects
from slagbord.vern.rules.impact import SIX_TWELVE, AttackOutcome, Impact
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Trial, TrialOutcome


class AttackBegun(Event):
    rules: VernRules
    plan: AttackPlan
    kind, privacy = "note", "numbers"

    def lines(self) -> Iterator[Line]:
        weapon, sides = self.plan.weapon, self.plan.damage.sides
        yield self.line(
            msg("{weapon} rolls {dice} for damage.", weapon=weapon.name, dice=weapon.dice_text(sides))
        )
        for each in self.plan.undodged:
            text = msg("No Unnvike, because of {cause}.", cause=each.label)
            yield self.line(text, privacy="secret" if each.secret else "open")
        if self.plan.thrown:
            yield self.line(msg("{weapon} is thrown.", weapon=weapon.name))
        if trait_effects(self.rules, weapon, "reloads"):
            yield self.line(msg("{weapon} takes an action to reload.", weapon=weapon.name))
        if trait_effects(self.rules, weapon, "reaches"):
            yield self.line(msg("{weapon} can strike from behind an ally.", weapon=weapon.name))


class BlowLanded(Event):
    """A hit, as far as its damage. `target` is None for one that has no sheet."""

    target: str | None
    plan: AttackPlan
    impact: Impact

    def lines(self) -> Iterator[Line]:
        impact, damage = self.impact, msg("Damage")
        yield from disadvantage_lines(self.plan.damage.purpose.label, self.plan.damage_disadvantage)
        yield from modifier_lines(impact.bonuses, "actor")
        yield from modifier_lines((each._replace(value=-each.value) for each in impact.protection), "target")
        yield from modifier_lines(impact.taken, "target")
        yield self.line(msg("Hit"), kind="verdict", tone="good")
        # Beside a known die, the damage would give the Vern away.
        yield Line(
            kind="outcome",
            text=damage,
            value=impact.outcome.damage,
            privacy="numbers",
            owner="target",
            mask=damage,
        )
        causes = [SIX_TWELVE] if impact.outcome.armour_wear else []
        causes += [cause.label for cause in (*impact.weapon_wear, *impact.shield_wear)]
        if causes:
            text = msg("Slitasje from {causes}.", causes=tuple(dict.fromkeys(causes)))
            yield self.line(text, kind="note", privacy="opposition")


class BlowFailed(Event):
    target: str | None
    dodged: bool
    kind, tone = "verdict", "bad"

    def lines(self) -> list[Line]:
        return [self.line(msg("Dodged") if self.dodged else msg("Miss"))]


class NobodyHurt(Event):
    text = msg("There is no target, so no sheet takes the damage.")
    kind = "note"


class LooseItemWorn(Event):
    """Slitasje on a weapon or a shield that is on no sheet."""

    item: str
    before: int
    after: int
    owner: str
    text = msg("{item}: Holdbarhet {before} → {after}.")
    kind, privacy = "outcome", "numbers"

    def lines(self) -> Iterator[Line]:
        yield self.line(self.wording(), owner=self.owner)
        if not self.after:
            yield self.line(msg("{item} breaks.", item=self.item), owner=self.owner)


class LooseArmourWorn(Event):
    name: Argument
    before: int
    after: int
    text = msg("{name}: Vern {before} → {after}.")
    kind, privacy = "outcome", "opposition"


class LooseTargetAffected(Event):
    condition: Message
    text = msg("The target is now {condition}.")
    kind = "outcome"


def plan_lines(rules: VernRules, plan: AttackPlan) -> list[Line]:
    """Explain an attack before its dice."""
    tests = (TestCalled(rules, trial) for trial in (plan.test, plan.dodge) if trial)
    lines = [line for event in (AttackBegun(rules, plan), *tests) for line in narrated(event)]
    lines += disadvantage_lines(plan.damage.purpose.label, plan.damage_disadvantage)
    ordinary, top = plan.impacts[0], plan.impacts[-1]
    lines += modifier_lines(ordinary.bonuses, "actor", msg("Damage bonus"))
    for each in top.bonuses[len(ordinary.bonuses) :]:
        text = msg("{trait} adds {value} on the top face.", trait=each.label, value=each.value)
        lines.append(
            Line(kind="note", text=text, privacy="secret" if isinstance(each, SecretModifier) else None)
        )
    lines += modifier_lines(ordinary.protection, "target", msg("Vern"))
    return lines + modifier_lines(ordinary.taken, "target")


def tell_attack(
    rules: VernRules, run: Run, plan: AttackPlan, target: str | None = None, *, misses: bool = False
) -> Struck:
    """Roll an attack, and report it as far as the damage. The caller tells what becomes of the gear."""
    run.data.update(total=None, dodge_total=None)
    struck = Struck(AttackOutcome())
    if not misses:
        narrator = _Narrator(rules, run, plan, target)
        run.emit(AttackBegun(rules, plan))
        narrator.introduce(plan.test or plan.dodge)
        struck = strike(run.dice, plan, narrator)
    outcome = struck.outcome
    if not outcome.hit:
        run.emit(BlowFailed(target, outcome.dodged))
    run.data.update(outcome._asdict(), weapon_broken=breaks(plan.weapon, outcome.weapon_wear))
    return struck


def breaks(item: Weapon, wear: int) -> bool:
    return wear == item.durability


class _Narrator(Witness):
    def __init__(self, rules: VernRules, run: Run, plan: AttackPlan, target: str | None) -> None:
        self._rules, self._run, self._plan, self._target = rules, run, plan, target

    def introduce(self, trial: Trial | None) -> None:
        if trial:
            self._run.emit(TestCalled(self._rules, trial))

    def tested(self, trial: Trial, outcome: TrialOutcome) -> None:
        attacking = trial is self._plan.test
        self._run.emit(TestRolled(trial, outcome.total))
        self._run.data["total" if attacking else "dodge_total"] = outcome.total
        if attacking and outcome.success:
            self.introduce(self._plan.dodge)

    def landed(self, impact: Impact) -> None:
        rest_on(self._rules, impact)
        self._run.emit(BlowLanded(self._target, self._plan, impact))


def tell_loose_wear(run: Run, item: Weapon | None, wear: int, owner: str = "actor") -> None:
    if wear and item and item.durability is not None:
        run.emit(LooseItemWorn(item.name, item.durability, item.durability - wear, owner))


def tell_loose_target(rules: VernRules, run: Run, target: Fighter, struck: Struck) -> None:
    """Report what a blow does to a target that has no sheet."""
    outcome = struck.outcome
    tell_loose_wear(run, target.shield, outcome.shield_wear, "target")
    if outcome.armour_wear:
        name, before = target.armour.name or msg("The target"), target.armour.vern
        run.emit(LooseArmourWorn(name, before, before - outcome.armour_wear))
    run.emit(*(LooseTargetAffected(rules.tables.conditions[each.id].title) for each in struck.gives))
