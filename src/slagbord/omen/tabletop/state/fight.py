"""The state of a fight, and what it says about each fighter."""

from typing import Annotated

from pydantic import Field

from slagbord.core.state.documents import Part, Singleton
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import Small
from slagbord.omen.sheet.timers import Count

PRONE = "Liggande"
COUNTER = "counter"


class Combatant(Part):
    id: str
    points: Small = 0
    """Handlingspoäng."""
    defences: list[str] = []
    aim: Small = 0
    aimed_by: str | None = None
    """Manöver or Sikta."""
    moved: bool = False
    shot: bool = False
    running: bool = False
    """Its latest action was a fast move sideways."""
    groggy: bool = False
    melee: int | None = None
    """Those who share a number are in one Närstrid."""
    free_attacks: list[str] = []


class FightState(Singleton):
    key = "fight"
    round: Count = 0
    turn: str | None = None
    order: Annotated[list[Combatant], Field(max_length=500)] = []

    def of(self, character_id: str | None) -> Combatant | None:
        return next((fighter for fighter in self.order if fighter.id == character_id), None)


class Procedure(Singleton):
    """A campaign's own numbers for the fight procedure, which the source lacks."""

    key = "procedure"
    action_points: Annotated[Small, Field(ge=1)] | None = None
    costs: dict[str, Small] = {}


def cost_of(world: OmenWorld, action: str) -> int:
    return world.get(Procedure).costs.get(action, world.rules.tables.fight_actions[action].cost)


def whose_turn(world: OmenWorld) -> OmenCharacter | None:
    return world.characters.get(world.get(FightState).turn or "")


def fighters(world: OmenWorld) -> list[tuple[Combatant, OmenCharacter]]:
    return [
        (each, world.characters[each.id])
        for each in world.get(FightState).order
        if each.id in world.characters
    ]


def melee_of(world: OmenWorld, character: OmenCharacter) -> list[OmenCharacter]:
    """The others who stand in its Närstrid, in turn order. One side alone makes no Närstrid."""
    own = world.get(FightState).of(character.id)
    if own is None or own.melee is None:
        return []
    standing = [
        other for each, other in fighters(world) if each.melee == own.melee and not other.is_down(world.rules)
    ]
    if len({other.team for other in standing}) < 2:
        return []
    return [other for other in standing if other is not character]


def engage(world: OmenWorld, one: OmenCharacter, other: OmenCharacter) -> bool:
    """Put both in one Närstrid. False if they already were, or if either is outside the fight."""
    fight = world.get(FightState)
    first, second = fight.of(one.id), fight.of(other.id)
    if first is None or second is None or (first.melee is not None and first.melee == second.melee):
        return False
    ongoing = [each.melee for each, who in ((second, other), (first, one)) if melee_of(world, who)]
    first.melee = second.melee = ongoing[0] if ongoing else 1 + max(each.melee or 0 for each in fight.order)
    return True


def defences_of(world: OmenWorld, character: OmenCharacter) -> list[str]:
    fighter = world.get(FightState).of(character.id)
    return fighter.defences if fighter and not character.is_down(world.rules) else []


def set_prone(character: OmenCharacter, prone: bool) -> None:
    character.conditions = [each for each in character.conditions if each != PRONE] + [PRONE] * prone
