"""Plays a group's own checks and spells in a campaign."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.effects import conditions
from slagbord.core.rules.tables import lookup
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import InputError
from slagbord.messages import counted, msg
from slagbord.omen.narration.turns import MeleeEntered
from slagbord.omen.rolls.house import OwnCheck
from slagbord.omen.rolls.play import CheckOutcome, rolled_effects
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.impacts import MAX_TARGETS, Impact, Worn
from slagbord.omen.rules.outcomes import Effects, Verdict
from slagbord.omen.rules.own_checks import IMPACT_EFFECTS, OWN, OwnPlan, Receiver
from slagbord.omen.rules.roll import Terms
from slagbord.omen.rules.tables import CheckRow, OmenRules
from slagbord.omen.rules.wear import pick_at_random
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name
from slagbord.omen.sheet.effects import FISTS, bearer_of, in_hand
from slagbord.omen.sheet.items import OTHER, Item
from slagbord.omen.sheet.reading import item_kinds
from slagbord.omen.tabletop.checks.base import PLAYERS_CHOICES, Planned, ToolCheck, number
from slagbord.omen.tabletop.checks.matchups import defence_value, from_sheet
from slagbord.omen.tabletop.checks.questions import ask_for_target, others_standing
from slagbord.omen.tabletop.command import Target
from slagbord.omen.tabletop.procedures import lasting
from slagbord.omen.tabletop.procedures.harm import heal, hurt, wear_down
from slagbord.omen.tabletop.procedures.turns import spend
from slagbord.omen.tabletop.state.fight import FightState, defences_of, engage, in_reach
from slagbord.omen.tabletop.state.scene import distance_between

# The changes to the sheet tell of these.
_TOLD_LATER = {prefix + name for prefix in ("", OWN) for name in ("wear", "gives", "removes")}


class HouseCheck(ToolCheck):
    """What a group's own check is made from. A sheet from before the house rules has their rows by name."""

    def tool_of(self, world: OmenWorld) -> Item | None:
        tables = world.rules.tables
        kinds = {key: row for key, row in item_kinds(tables).items() if key in self.tool_kinds(world)}
        named = [item for item in self.who(world).ready(tables, OTHER) if lookup(kinds, item.name)]
        return super().tool_of(world) or next(iter(named), None)

    def look_up(self, world: OmenWorld, tool: Item | None) -> CheckPlan:
        row, known = self.row(world.rules), _skills_of(self.who(world), world.rules)
        check = super().look_up(world, tool)
        check.skill, check.untrained = row.skill in known, row.training not in known
        return check


class AppliedCheck(HouseCheck, OwnCheck):
    """What a group's own check is made from when it reaches a sheet."""

    player_fields = PLAYERS_CHOICES | {"tool", "target", "also"}
    target: Target = None
    also: Annotated[
        tuple[str, ...], Ask(msg("Further targets"), character=True), Field(max_length=MAX_TARGETS)
    ] = ()

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        actor, row = self.who(world), self.row(world.rules)
        if row.most_targets and not self._targets(world) and "defence" not in self.model_fields_set:
            hostile = _is_hostile(row)
            found = others_standing(world, actor) if hostile else by_name(world)
            # Sides may be secret, so player characters and NPCs are sorted apart instead.
            found.sort(key=lambda each: (each.is_pc == actor.is_pc) == hostile)
            ask_for_target(unknowns, msg("Who is the target?"), found)

    def look_up(self, world: OmenWorld, tool: Item | None) -> OwnPlan:
        row, targets = self.row(world.rules), self._targets(world)
        if len(targets) > row.most_targets:
            refusal = counted(
                "{check} can have {count} target at most.",
                "{check} can have {count} targets at most.",
                row.most_targets,
                check=row.title,
            )
            raise InputError(refusal, "also" if self.also else "target")
        defended = [(each, defences_of(world, each, self.actor)) for each in targets]
        return own_check_between(self.id, self.who(world), defended, world.rules, tool)

    def find_subjects(self, world: OmenWorld, plan: Planned[OwnPlan]) -> None:
        row, targets = self.row(world.rules), plan.check.targets
        plan.reach.victims = {OWN + name: self.actor for name in IMPACT_EFFECTS}
        plan.reach.victims |= dict.fromkeys(IMPACT_EFFECTS, targets[0].id) if targets else {}
        plan.reach.unapplied |= _TOLD_LATER
        if row.most_targets and not targets:
            plan.reach.blank = "target"
            plan.reach.unapplied |= {"healed", "bleeds"}
        if row.cost is not None and world.get(FightState).of(self.actor):
            plan.minutes = 0

    def require_standing(self, world: OmenWorld, character: OmenCharacter) -> None:
        if not self.row(world.rules).while_down:
            super().require_standing(world, character)

    def permit(self, world: OmenWorld, plan: Planned[OwnPlan]) -> None:
        actor, row, fight = self.who(world), self.row(world.rules), world.get(FightState)
        if row.requires:
            skill = world.rules.tables.skills[row.requires].title
            refusal = msg(
                "{check} needs {skill}, which {name} lacks.", check=row.title, skill=skill, name=actor.name
            )
            self.require(row.is_open_to(actor.skills, world.rules.tables), refusal, "actor")
        targets = self._targets(world)
        if row.cost is not None and any(fight.of(each.id) for each in (actor, *targets)):
            self.require_open(world, actor, self.id)
        for target in targets:
            if target is actor:
                refusal = msg("Nobody attacks themselves. Choose another target.")
                self.require(not _is_hostile(row), refusal, "target")
                continue
            metres = distance_between(world, actor, target)
            near = row.range != "melee" or not fight.of(actor.id) or in_reach(world, actor.id, target.id)
            refusal = msg(
                "{name} is {metres} m away, out of reach. Move there first.",
                name=target.name,
                metres=metres or 0,
            )
            self.require(near and (row.metres is None or (metres or 0) <= row.metres), refusal, "target")

    def apply(self, world: OmenWorld, run: Run, plan: Planned[OwnPlan], outcome: CheckOutcome) -> None:
        actor, row, check = self.who(world), plan.roll.row, plan.check
        result = row.results[outcome.degree]
        if row.cost is not None:
            spend(world, run, actor, self.id)
        for place, receiver in enumerate(check.targets):
            effects = outcome.effects
            if place:
                further = check.on_target(plan.roll.rules, Terms(), receiver, f"{place}-")
                effects = rolled_effects(further, run, Verdict(outcome.degree, outcome.mishap))
            target = world.characters.get(receiver.id)
            if target and row.range == "melee" and _is_hostile(row) and engage(world, actor, target):
                run.emit(MeleeEntered(actor.name, target.name))
            _befall(world, run, receiver, result.target, effects, f"{place}-")
        own = {name: outcome.effects.get(OWN + name) for name in IMPACT_EFFECTS}
        _befall(world, run, check.roller, result.actor, own, OWN)

    def _targets(self, world: OmenWorld) -> list[OmenCharacter]:
        named = dict.fromkeys(filter(None, (self.target, *self.also)))
        return [world.characters[key] for key in named if key in world.characters]


def own_check_between(
    check_id: str,
    actor: OmenCharacter,
    targets: Collection[tuple[OmenCharacter, Collection[str]]],
    rules: OmenRules,
    tool: Item | None = None,
) -> OwnPlan:
    """Plan a check from sheets alone. Each target comes with its standing defences."""
    plan, known = from_sheet(OwnPlan(id=check_id), actor, rules, tool), _skills_of(actor, rules)
    row = plan.row(rules)
    plan.skill, plan.untrained = row.skill in known, bool(row.training) and row.training not in known
    # A sword that is merely at hand adds nothing to the damage.
    plan.roller = _receiver(actor, rules, tool or FISTS)
    plan.targets = tuple(_receiver(each, rules) for each, _ in targets)
    plan.armour = plan.targets[0].armour if targets else 0
    rivals = [
        replace(plan, defence=_defence(row, each, defences, rules), other=receiver.bearer)
        for (each, defences), receiver in zip(targets, plan.targets, strict=True)
    ]
    return min(rivals, key=lambda each: each.ready(rules).net) if len(rivals) > 1 else (*rivals, plan)[0]


def _skills_of(who: OmenCharacter, rules: OmenRules) -> set[str]:
    return {found.id for name in who.skills if (found := lookup(rules.tables.skills, name))}


def _is_hostile(row: CheckRow) -> bool:
    return bool(row.defence) or any(each.harms or each.bleeding for each in row.impacts("target").values())


def _defence(row: CheckRow, target: OmenCharacter, defences: Collection[str], rules: OmenRules) -> int:
    if (defence := row.defence) is None:
        return 0
    skill = rules.tables.roll.skill_bonus * (defence.skill in _skills_of(target, rules))
    standing = defence_value(target, rules, defences, row.range) if defence.standing else 0
    return defence.base + target.score(defence.attribute) + skill + standing


def _receiver(who: OmenCharacter, rules: OmenRules, weapon: Item | None = None) -> Receiver:
    tables = rules.tables
    found: dict[Worn, list[Item | None]] = {
        "weapon": [in_hand(who, rules, None if weapon is FISTS else weapon)],
        "armour": [who.armour],
        "shield": [*who.ready(tables, "shield")[:1]],
        "random": [*who.gear],
    }
    gear = {
        kind: tuple(each.id for each in items if each and each.level(tables)) for kind, items in found.items()
    }
    return Receiver(who.id, who.armour_value(rules), bearer_of(who, rules, weapon), gear)


def _befall(
    world: OmenWorld, run: Run, receiver: Receiver, impact: Impact | None, effects: Effects, key: str
) -> None:
    """Write one result to one sheet."""
    if impact is None or (who := world.characters.get(receiver.id)) is None:
        return
    rules, members, healed = world.rules, who.count, number(effects, "healed")
    hurt(rules, who, number(effects, "damage"), number(effects, "fatigue"))
    if who.count < members:
        # The horde's next member was not the one who was struck.
        return
    heal(who, healed, max(0, healed - who.damage))
    if impact.bleeding:
        who.bleeding += rules.tables.bleedings[impact.bleeding].damage
    if (wear := number(effects, "wear")) and (items := receiver.gear[impact.wear_on]):
        wear_down(rules, run, who, who.owned(items[pick_at_random(run.dice, len(items), key)]), wear)
    if impact.removes:
        run.emit(*conditions.lose(who, rules, impact.removes))
    if impact.gives:
        lasting.give(world, run, who, impact.gives, impact.lasts)
