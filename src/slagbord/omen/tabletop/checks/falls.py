"""Climbing, falling, and the Slitageslag."""

from typing import Annotated, NamedTuple

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Actor, RollCommand
from slagbord.core.state.documents import Name
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import RuleError
from slagbord.messages import msg, verbatim
from slagbord.omen.narration.rolls import Reach
from slagbord.omen.rolls.base import MAX_EXTENT, with_keywords
from slagbord.omen.rolls.plain import Mobility
from slagbord.omen.rolls.play import CheckOutcome, play_side_roll, side_roll_odds
from slagbord.omen.rolls.side_rolls import Fall, LandingFields, Wear
from slagbord.omen.rules.field import MobilityPlan
from slagbord.omen.rules.outcomes import Effects
from slagbord.omen.rules.side_rolls import FallPlan, Landing, SidePlan, WearPlan
from slagbord.omen.rules.tables import OmenRules, OmenTables
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import Item
from slagbord.omen.tabletop.checks.base import PLAYERS_CHOICES, Planned, ToolCheck, number
from slagbord.omen.tabletop.checks.matchups import known_material, with_numbers
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures.harm import hurt, wear_down
from slagbord.omen.tabletop.procedures.turns import spend
from slagbord.omen.tabletop.state.fight import FightState, set_prone
from slagbord.omen.tabletop.state.scene import Scene

Tied = Annotated[bool, Ask(msg("Tied to the rope on the sheet"))]


def _fill_landing(
    plan: Landing, world: OmenWorld, faller: OmenCharacter, rope: Item | None, tied: bool
) -> None:
    rules, ground = world.rules, world.get(Scene).ground
    if tied and rope is None:
        raise RuleError(msg("{name} has no usable rope. Give its quality instead.", name=faller.name), "tied")
    plan.armour, plan.helpless = faller.armour_value(rules), faller.is_down(rules)
    plan.ground = ground if ground in rules.tables.grounds else None
    plan.rope = rules.tables.quality_at(rope.level(rules.tables)) if rope and tied else None


def _land(world: OmenWorld, run: Run, faller: OmenCharacter, rope: str | None, effects: Effects) -> None:
    wear_down(world.rules, run, faller, faller.owned(rope), number(effects, "rope_wear"))
    hurt(world.rules, faller, number(effects, "damage"), number(effects, "fatigue"))


class Climb(ToolCheck, Mobility):
    player_fields = PLAYERS_CHOICES | {"tool", "tied"}
    wears_any_gear = True
    tied: Tied = False

    def look_up(self, world: OmenWorld, tool: Item | None) -> MobilityPlan:
        check = with_numbers(MobilityPlan(), self.who(world), world.rules, tool)
        _fill_landing(check, world, self.who(world), tool, self.tied)
        return check

    def find_subjects(self, world: OmenWorld, plan: Planned[MobilityPlan]) -> None:
        if world.get(FightState).of(self.actor) is None:
            plan.reach.unapplied.add("prone")
        if not self.tied:
            plan.reach.unapplied.add("rope_wear")

    def permit(self, world: OmenWorld, plan: Planned[MobilityPlan]) -> None:
        if world.get(FightState).of(self.actor):
            self.require_open(world, self.who(world), "move")

    def apply(self, world: OmenWorld, run: Run, plan: Planned[MobilityPlan], outcome: CheckOutcome) -> None:
        actor = self.who(world)
        _land(world, run, actor, plan.tool if self.tied else None, outcome.effects)
        if fighter := world.get(FightState).of(self.actor):
            fighter.moved, fighter.climbed = True, outcome.degree in ("DL", "L")
            if outcome.degree == "DL":
                fighter.points = 0
            spend(world, run, actor, "move")
            set_prone(world.rules, actor, bool(outcome.effects.get("prone")))


class _OnItem(NamedTuple):
    roll: SidePlan
    item: str | None
    """The id of the item that takes the Slitage."""


class _SideCommand(OmenCommand, RollCommand[OmenTables, OmenCharacter, _OnItem]):
    def act(self, world: OmenWorld, run: Run) -> None:
        RollCommand.play(self, world, run)

    def odds_of(self, rules: OmenRules, plan: _OnItem) -> tuple[list[Line], list[Measure]]:
        return side_roll_odds(rules, plan.roll)


class TakeFall(_SideCommand, LandingFields):
    id = Fall.id
    title = Fall.title
    actor: Actor
    height: Annotated[float, Ask(msg("Metres fallen")), Field(ge=0, le=MAX_EXTENT)]
    tied: Tied = False

    def plan_from(self, world: OmenWorld, unknowns: Unknowns) -> _OnItem:
        faller, fall = world.characters[self.actor], FallPlan()
        ropes = faller.ready(world.rules.tables, "rope") if self.tied else []
        rope = max(ropes, key=lambda each: each.present_bonus(world.rules), default=None)
        _fill_landing(fall, world, faller, rope, self.tied)
        return _OnItem(with_keywords(fall, self), rope.id if rope else None)

    def carry_out(self, world: OmenWorld, run: Run, plan: _OnItem) -> None:
        faller = world.characters[self.actor]
        reach = Reach(unapplied=set() if faller.owned(plan.item) else {"rope_wear"})
        with run.acting(faller.id, "numbers"):
            effects = play_side_roll(world.rules, plan.roll, run, reach)
        _land(world, run, faller, plan.item, effects)


class WearItem(_SideCommand):
    id = Wear.id
    title = Wear.title
    aliases = Wear.aliases
    actor: Actor
    item: Annotated[Name | None, Ask(msg("Item, if not the first that is usable"))] = None
    quality: Annotated[str | None, Ask(msg("The item's present quality"), table="qualities", rare=True)] = (
        None
    )
    material: Annotated[str | None, Ask(msg("Material"), table="materials", rare=True)] = None

    def plan_from(self, world: OmenWorld, unknowns: Unknowns) -> _OnItem:
        owner, tables = world.characters[self.actor], world.rules.tables
        usable = [
            each for each in ([owner.item(self.item)] if self.item else owner.gear) if each.level(tables)
        ]
        if not usable:
            raise _nothing_usable(owner)
        if len(usable) > 1:
            unknowns.pick("item", msg("Which item?"), {each.id: verbatim(each.name) for each in usable})
        item = usable[0]
        quality = self.quality or str(tables.quality_at(item.level(tables)))
        return _OnItem(
            WearPlan(quality=quality, material=self.material or known_material(world.rules, item)), item.id
        )

    def carry_out(self, world: OmenWorld, run: Run, plan: _OnItem) -> None:
        owner = world.characters[self.actor]
        if (item := owner.owned(plan.item)) is None or not item.level(world.rules.tables):
            raise _nothing_usable(owner)
        wear_down(world.rules, run, owner, item, number(play_side_roll(world.rules, plan.roll, run), "wear"))


def _nothing_usable(owner: OmenCharacter) -> RuleError:
    return RuleError(msg("{name} has no such item that is still usable.", name=owner.name), "item")
