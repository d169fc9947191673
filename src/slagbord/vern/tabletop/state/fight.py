"""Defines a fight as it is stored. Whose turn it is follows from this, in `procedures.turns`."""

from collections.abc import Container
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from slagbord.core.rules.tables import Row
from slagbord.core.state.documents import Part, Singleton, Whole
from slagbord.core.state.world import World
from slagbord.messages import msg
from slagbord.vern.rules.tables import VernTables
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.spells import Spell

VernWorld: TypeAlias = World[VernTables, VernCharacter]
Side = Literal["players", "game-master"]
DeclaredAction = Literal["attack", "throw", "cast", "reload", "pick-up", "other", "wait", "sustain"]

SIDES = {"players": msg("The players"), "game-master": msg("The game master")}
DECLARED_ACTIONS = {
    row.id: row
    for row in (
        Row(id="attack", name="Angrep", label=msg("Attack")),
        Row(id="throw", name="Kast", label=msg("Throw")),
        Row(id="cast", name="Magi", label=msg("Cast a spell")),
        Row(id="reload", name="Lad", label=msg("Reload")),
        Row(id="pick-up", name="Plukk opp", label=msg("Pick up")),
        Row(id="other", name="Annet", label=msg("Something else")),
        Row(id="wait", name="Vent", label=msg("Wait")),
    )
}


class Declaration(Part):
    """Erklæring: the action and its implement, but no target. `weapon` is the id of one on the sheet."""

    action: DeclaredAction
    weapon: str | None = None
    two_handed: bool = False
    spell: Spell | None = None
    text: str = ""
    check: str | None = None
    """The id of the group's own action, which counts as `other`."""


class Combatant(Part):
    side: Side
    declared: Declaration | None = None
    done: bool = False
    moved: float = 0
    """The Skritt that it has gone in this round."""
    lurking: bool = False
    """It has been hidden since it came, so the players do not know that the fight has it."""
    overdue: bool = False
    """It is hidden, and the round went on before it had done what it declared."""


class PendingSpell(Part):
    """A spell of 1 Runde on its way. It lands in the Magi of round `due`."""

    caster: str
    spell: Spell
    due: Whole
    tested: bool = True


class FightState(Singleton):
    """The fight that is going on. Round 0 is no fight. The queue can outlast a fight."""

    key = "fight"
    round: Annotated[Whole, Field(ge=0)] = 0
    first: Side | None = None
    """Who won initiative, or None until it is rolled."""
    closed: bool = False
    """All declarations are in."""
    begun: bool = False
    """Someone has acted in this round, so a correction could be a change of mind."""
    fighters: dict[str, Combatant] = {}
    queue: list[PendingSpell] = []

    def without(self, ids: Container[str]) -> "FightState":
        fighters = {key: part for key, part in self.fighters.items() if key not in ids}
        queue = [pending for pending in self.queue if pending.caster not in ids]
        return self.model_copy(update={"fighters": fighters, "queue": queue})
