"""The checks of travel, talk and first aid, with falls and wear rolls."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import folded, lookup
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import Name
from slagbord.errors import RuleError
from slagbord.messages import counted, msg
from slagbord.omen.rolls.base import MAX_EXTENT
from slagbord.omen.rolls.falls import Landing
from slagbord.omen.rolls.mobility import Mobility
from slagbord.omen.rolls.plain import Check, Influence, Information, StopBleeding, Track
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rolls.side_rolls import Fall, Wear
from slagbord.omen.rules.outcomes import Effects
from slagbord.omen.rules.plan import Plan
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import OTHER, Item
from slagbord.omen.sheet.reading import item_kinds
from slagbord.omen.sheet.timers import Treatment
from slagbord.omen.tabletop.checks.base import PLAYERS_CHOICES, CheckCommand, ToolCheck, number
from slagbord.omen.tabletop.checks.matchups import resolve_value
from slagbord.omen.tabletop.command import OmenCommand, Target
from slagbord.omen.tabletop.procedures.harm import hurt, wear_down
from slagbord.omen.tabletop.procedures.turns import leave_patients, spend
from slagbord.omen.tabletop.state.fight import FightState, set_prone
from slagbord.omen.tabletop.state.scene import Scene

Tied = Annotated[bool, Ask(msg("Tied to the rope on the sheet"))]


class PlainCheck(ToolCheck, Check):
    player_fields = PLAYERS_CHOICES | {"tool", "attribute", "using"}
    attribute: Annotated[str | None, Ask(msg("Attribute"), table="attributes")] = None
    using: Annotated[Name | None, Ask(msg("Skill"))] = None

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        actor, known = self.who(world), lookup(world.rules.tables.skills, self.using or "")
        skill = folded(known.id if known else self.using or "")
        return {"base": getattr(actor, self.attribute or "", 0), "skill": skill in map(folded, actor.skills)}


class HouseCheck(ToolCheck):
    """What a group's own check is made from. A sheet from before the house rules has their rows by name."""

    def tool_of(self, world: OmenWorld) -> Item | None:
        tables = world.rules.tables
        kinds = {key: row for key, row in item_kinds(tables).items() if key in self.tool_kinds(world)}
        named = [item for item in self.who(world).ready(tables, OTHER) if lookup(kinds, item.name)]
        return super().tool_of(world) or next(iter(named), None)

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        row, skills = self.row(world.rules), world.rules.tables.skills
        known = {found.id for name in self.who(world).skills if (found := lookup(skills, name))}
        return {"skill": row.skill in known} | (
            {"untrained": row.training not in known} if row.training else {}
        )


class Recall(ToolCheck, Information):
    player_fields = PLAYERS_CHOICES | {"tool", "subject"}
    subject: Annotated[Name | None, Ask(msg("Subject"))] = None

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        return {"knowledge": self.who(world).knowledge_of(world.rules, self.subject)} if self.subject else {}


class Persuade(CheckCommand, Influence):
    player_fields = PLAYERS_CHOICES | {"target"}
    target: Target = None

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        listener = self.opponent(world)
        return {"defence": resolve_value(listener, world.rules)} if listener else {}


class FollowTracks(ToolCheck, Track):
    """It moves everyone's clock by a day's march."""


class FirstAid(ToolCheck, StopBleeding):
    player_fields = PLAYERS_CHOICES | {"tool", "target"}
    target: Annotated[str | None, Ask(msg("Who bleeds, if another"), character=True)] = None

    def at_risk(self, world: OmenWorld) -> tuple[OmenCharacter, Item | None]:
        patient = self._patient(world)
        return patient, next(iter(patient.ready(world.rules.tables, "travel-gear")), None)

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        return {"patient": self._patient(world).condition(world.rules)}

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        patient, fight = self._patient(world), world.get(FightState)
        refusal = msg("{name} is not bleeding. Choose another patient.", name=patient.name)
        self.require(patient.bleeding or self.target is None, refusal, "target")
        refusal = msg("{name} is already being treated. Let the rounds pass.", name=patient.name)
        self.require(patient.treatment is None, refusal, "target")
        refusal = msg("It is not the turn of {name}.", name=self.who(world).name)
        self.require(fight.of(self.actor) is None or fight.turn == self.actor, refusal, "actor")

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        patient, rounds = self._patient(world), number(outcome.effects, "rounds")
        if not patient.bleeding:
            run.say("outcome", msg("{name} is not bleeding, so nothing changes.", name=patient.name))
            return
        leave_patients(world, self.who(world))
        patient.treatment = Treatment(helper=self.actor, rounds=rounds)
        told = counted(
            "{name} stops bleeding after {count} round.",
            "{name} stops bleeding after {count} rounds.",
            rounds,
            name=patient.name,
        )
        run.say("change", told)

    def _patient(self, world: OmenWorld) -> OmenCharacter:
        return self.opponent(world) or self.who(world)


def _best_rope(world: OmenWorld, faller: OmenCharacter) -> Item | None:
    return max(
        faller.ready(world.rules.tables, "rope"),
        key=lambda rope: rope.present_bonus(world.rules),
        default=None,
    )


def _landing(world: OmenWorld, faller: OmenCharacter, rope: Item | None, tied: bool) -> dict[str, Any]:
    rules, ground = world.rules, world.get(Scene).ground
    if tied and rope is None:
        raise RuleError(msg("{name} has no usable rope. Give its quality instead.", name=faller.name), "tied")
    return {
        "armour": faller.armour_value(rules),
        "ground": ground if ground in rules.tables.grounds else None,
        "helpless": faller.is_down(rules),
        "rope": rules.tables.quality_at(rope.level(rules.tables)) if rope and tied else None,
    }


def _land(world: OmenWorld, run: Run, faller: OmenCharacter, rope: Item | None, effects: Effects) -> None:
    wear_down(world.rules, run, faller, rope, number(effects, "rope_wear"))
    hurt(world.rules, faller, number(effects, "damage"), number(effects, "fatigue"))


class Climb(ToolCheck, Mobility):
    player_fields = PLAYERS_CHOICES | {"tool", "tied"}
    tied: Tied = False

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        return _landing(world, self.who(world), self.tool_of(world), self.tied)

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        if world.get(FightState).of(self.actor):
            self.require_open(world, self.who(world), "move")

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        actor = self.who(world)
        _land(world, run, actor, self.tool_of(world) if self.tied else None, outcome.effects)
        if fighter := world.get(FightState).of(self.actor):
            fighter.moved = True
            if outcome.degree == "DL":
                fighter.points = 0
            spend(world, run, actor, "move")
            set_prone(actor, bool(outcome.effects.get("prone")))


class TakeFall(OmenCommand, Landing):
    id = Fall.id
    title = Fall.title
    actor: Actor
    height: Annotated[float, Ask(msg("Metres fallen")), Field(ge=0, le=MAX_EXTENT)]
    tied: Tied = False

    def act(self, world: OmenWorld, run: Run) -> None:
        faller = world.characters[self.actor]
        with run.for_audience(faller.audience):
            effects = Fall(**run.remember("fall", lambda: self._fields(world), Fall.model_validate)).resolve(
                world.rules, run
            )
        _land(world, run, faller, _best_rope(world, faller) if self.tied else None, effects)

    def preview(self, world: OmenWorld) -> tuple[list[Line], list[Measure]]:
        return Fall(**self._fields(world)).compute_odds(world.rules)

    def _fields(self, world: OmenWorld) -> dict[str, Any]:
        faller = world.characters[self.actor]
        own = {name: value for name, value in self.given().items() if name in Fall.model_fields}
        return _landing(world, faller, _best_rope(world, faller), self.tied) | own


class WearItem(OmenCommand):
    id = Wear.id
    title = Wear.title
    aliases = Wear.aliases
    actor: Actor
    item: Annotated[Name | None, Ask(msg("Item, if not the first that is usable"))] = None
    quality: Annotated[str | None, Ask(msg("The item's present quality"), table="qualities", rare=True)] = (
        None
    )
    material: Annotated[str | None, Ask(msg("Material"), table="materials", rare=True)] = None

    def act(self, world: OmenWorld, run: Run) -> None:
        name = run.remember("item", lambda: self._item(world).name, str.strip)
        effects = Wear(**run.remember("wear", lambda: self._fields(world), Wear.model_validate)).resolve(
            world.rules, run
        )
        owner = world.characters[self.actor]
        wear_down(world.rules, run, owner, owner.owned(name), number(effects, "wear"))

    def preview(self, world: OmenWorld) -> tuple[list[Line], list[Measure]]:
        return Wear(**self._fields(world)).compute_odds(world.rules)

    def _item(self, world: OmenWorld) -> Item:
        owner, tables = world.characters[self.actor], world.rules.tables
        usable = [
            item for item in ([owner.item(self.item)] if self.item else owner.gear) if item.level(tables)
        ]
        if not usable:
            raise RuleError(msg("{name} has no such item that is still usable.", name=owner.name), "item")
        return usable[0]

    def _fields(self, world: OmenWorld) -> dict[str, Any]:
        item, tables = self._item(world), world.rules.tables
        return {
            "quality": self.quality or tables.quality_at(item.level(tables)),
            "material": self.material or (item.material if item.material in tables.materials else None),
        }
