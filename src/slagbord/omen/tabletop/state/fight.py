"""Holds the state of a fight, and answers what it says about each fighter."""

from typing import Annotated

from pydantic import Field

from slagbord.core.combat.positions import Positions
from slagbord.core.effects import conditions
from slagbord.core.state.documents import Part, Singleton
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import Small
from slagbord.omen.sheet.timers import Count

PRONE = "prone"
COUNTER = "counter"
HANDLING = "item"
_PRINTED_ACTIONS = {
    "attack",
    "manoeuvre",
    "aim",
    "shoot",
    "throw",
    "load",
    "move",
    "withdraw",
    COUNTER,
    HANDLING,
}


class Combatant(Part):
    id: str
    points: Small = 0
    """Handlingspoäng."""
    defences: list[str] = []
    aim: Small = 0
    aimed_by: str | None = None
    """Manöver or Sikta."""
    moved: bool = False
    climbed: bool = False
    """Rörlighet has taken the round's only Förflyttning."""
    shot: bool = False
    running: bool = False
    """Its latest action was a fast move sideways."""
    groggy: bool = False
    bled: Small = 0
    """Its Blodförlust when its turn began."""
    melee: int | None = None
    """Those who share a number are in one Närstrid."""
    free_attacks: list[str] = []
    """Whom it may attack for nothing, until its own next turn ends."""


class SideTurn(Part):
    """The turn of a fighter who was hidden when it began. It runs beside the turn that the players see."""

    id: str
    round: Count
    defences: dict[str, list[str]] = {}
    """Those that stood when it began, by fighter. They hold against it until it ends."""
    overtaken_by: Annotated[list[str], Field(max_length=500)] = []
    """Those whose turn has begun since it did."""
    targets: Annotated[list[str], Field(max_length=500)] = []
    """The fighters that it has acted against."""
    revealed: bool = False
    """The fighter has come into sight, and the other turn now waits for it."""


class FightState(Singleton):
    key = "fight"
    round: Count = 0
    turn: str | None = None
    """Whose turn it is, of those in sight."""
    side_turns: Annotated[list[SideTurn], Field(max_length=500)] = []
    acted: Annotated[list[str], Field(max_length=500)] = []
    """Those whose turn has come this round, also if they have left since."""
    order: Annotated[list[Combatant], Field(max_length=500)] = []

    def of(self, character_id: str | None) -> Combatant | None:
        return next((fighter for fighter in self.order if fighter.id == character_id), None)

    @property
    def open_turns(self) -> list[str]:
        """The ids of those who may act now, the foremost first."""
        waits = self.turn is None or any(each.revealed for each in self.side_turns)
        return [each.id for each in self.side_turns] + ([] if waits else [str(self.turn)])

    @property
    def foremost_round(self) -> int:
        """The round as the game master has it. A side turn may be left from the one before."""
        return self.side_turns[0].round if self.side_turns else self.round

    def side_turn_of(self, character_id: str | None) -> SideTurn | None:
        return next((each for each in self.side_turns if each.id == character_id), None)

    def has_turn(self, character_id: str | None) -> bool:
        return character_id in self.open_turns


class Procedure(Singleton):
    """A campaign's own numbers for the fight procedure, which the source lacks."""

    key = "procedure"
    action_points: Annotated[Small, Field(ge=1)] | None = None
    costs: dict[str, Small] = {}


def cost_of(world: OmenWorld, action: str) -> int:
    """Give the Handlingspoäng that an action costs in this campaign, before any effect."""
    return world.get(Procedure).costs.get(action, world.rules.tables.fight_actions[action].cost)


def own_actions(rules: OmenRules) -> list[str]:
    """List the fight actions that a rules file has added."""
    tables = rules.tables
    return [
        key
        for key in tables.fight_actions
        if key not in {*_PRINTED_ACTIONS, *tables.defences, *tables.checks}
    ]


def points_a_turn(world: OmenWorld) -> int:
    return world.get(Procedure).action_points or world.rules.tables.fight.action_points


def whose_turn(world: OmenWorld, player: str | None = None) -> OmenCharacter | None:
    """Find the foremost of those who may act. A player knows only those in sight, and herself first."""
    turns = world.get(FightState).open_turns
    found = (world.characters.get(key) for key in ([player] if player in turns and player else turns))
    return next((each for each in found if each and (player in (None, each.id) or not each.hidden)), None)


def fighters(world: OmenWorld) -> list[tuple[Combatant, OmenCharacter]]:
    return [
        (each, world.characters[each.id])
        for each in world.get(FightState).order
        if each.id in world.characters
    ]


def is_reach(rules: OmenRules, metres: float | None) -> bool:
    """Tell whether two who are so far apart share an Enhet. Without positions, all do."""
    return metres is None or metres < rules.tables.fight.metres_per_unit


def in_reach(world: OmenWorld, one: str, other: str) -> bool:
    return is_reach(world.rules, world.get(Positions).between(one, other))


def melee_of(world: OmenWorld, character: OmenCharacter, *, hidden_too: bool = False) -> list[OmenCharacter]:
    """List the others who stand in its Närstrid, in turn order. One side alone makes no Närstrid.

    The hidden count only for a hidden NPC, so that they change nothing for anyone else.
    """
    own = world.get(FightState).of(character.id)
    if own is None or own.melee is None:
        return []
    hidden_too = hidden_too or (character.hidden and not character.is_pc)
    standing = [
        other
        for each, other in fighters(world)
        if each.melee == own.melee
        and in_reach(world, character.id, other.id)
        and not other.is_down(world.rules)
        and (hidden_too or not other.hidden or other.id == character.id)
    ]
    if len({other.team for other in standing}) < 2:
        return []
    return [other for other in standing if other.id != character.id]


def engage(world: OmenWorld, one: OmenCharacter, other: OmenCharacter) -> bool:
    """Put both in one Närstrid. False if they already were, or if either is outside the fight."""
    fight = world.get(FightState)
    first, second = fight.of(one.id), fight.of(other.id)
    if first is None or second is None or (first.melee is not None and first.melee == second.melee):
        return False
    unused = 1 + max(each.melee or 0 for each in fight.order)
    if one.hidden != other.hidden:
        # The hidden one goes to the other, and so brings nobody in sight together.
        first.melee = second.melee = (second if one.hidden else first).melee or unused
        return True
    ongoing = [each.melee for each, who in ((second, other), (first, one)) if melee_of(world, who)]
    number = ongoing[0] if ongoing else unused
    for fighter, who in ((first, one), (second, other)):
        followers = () if melee_of(world, who) else melee_of(world, who, hidden_too=True)
        for each in (fighter, *(fight.of(follower.id) for follower in followers if follower.hidden)):
            if each:
                each.melee = number
    return True


def defences_of(world: OmenWorld, character: OmenCharacter, attacker: str | None = None) -> list[str]:
    """List its standing defences. Against an attacker in a side turn, also those that stood as that began."""
    fight = world.get(FightState)
    if (fighter := fight.of(character.id)) is None or character.is_down(world.rules):
        return []
    earlier = next(
        (each.defences.get(character.id, []) for each in fight.side_turns if each.id == attacker), []
    )
    return list(dict.fromkeys([*earlier, *fighter.defences]))


def set_prone(rules: OmenRules, character: OmenCharacter, prone: bool) -> None:
    (conditions.gain if prone else conditions.lose)(character, rules, PRONE)
