"""Holds what one seat may not know of, and leaves that out of lines and refusals."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from slagbord.campaign.storage.records import OpenRoll, Told
from slagbord.core.actions.report import Line, ShownLine
from slagbord.core.state.world import World
from slagbord.errors import RuleError, SlagbordError
from slagbord.messages import Message, msg, subjects_of

ANY_PLAYER = "any"
"""Stands for a player who is not hidden, and never was."""
OUT_OF_SIGHT = msg("Something happens out of sight")


class Sight(NamedTuple):
    """`player` is None for the game master. `hidden` has the ids of those who are hidden now."""

    player: str | None
    hidden: frozenset[str] = frozenset()

    @staticmethod
    def of(world: World[Any, Any], player: str | None) -> "Sight":
        hidden = frozenset(key for key, each in world.characters.items() if each.hidden)
        return Sight(player, hidden.union(key for key, body in world.absent.items() if body.get("hidden")))

    def concealed(self, told: Told | None = None) -> frozenset[str]:
        """Give those whom this seat may not hear of: the hidden, and those who were when it was told."""
        if self.player is None:
            return frozenset()
        return self.hidden.union(told.hidden if told else ()) - {self.player}

    def is_covered(self, told: Told) -> bool:
        """Tell whether this seat gets only what the party felt, and not what caused it."""
        return self.player is not None and (
            told.covered or not self.concealed(told).isdisjoint(told.subjects)
        )

    def title(self, told: Told) -> Message:
        return OUT_OF_SIGHT if self.is_covered(told) else told.report.title

    def lines(self, told: Told) -> tuple[ShownLine, ...]:
        if self.player is None:
            return told.report.lines
        if told.hides in ("blind", "secret"):
            return ()
        covered = self.is_covered(told)
        return lines_in_sight(
            (each for each in told.report.lines if each.felt or not covered), self.concealed(told)
        )

    def knows_of(self, roll: OpenRoll) -> bool:
        """Tell whether this seat sees that a roll is open. That an NPC's has paused can tell of its dice."""
        if self.player is None or roll.waits_for == self.player:
            return True
        return roll.by_pc and roll.hides != "secret" and not self.is_covered(roll)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Replace a refusal that names someone hidden, from a rule that worded it for the game master."""
        try:
            yield
        except SlagbordError as error:
            if self.concealed().isdisjoint(subjects_of(error.message)):
                raise
            raise RuleError(msg("That cannot be done now. Ask the game master."), error.field) from None


def lines_in_sight(lines: Iterable[Line], concealed: frozenset[str] = frozenset()) -> tuple[Line, ...]:
    """Give what players read of marked lines."""
    return tuple(
        line
        if line.audience == "public"
        else Line(kind=line.kind, text=line.mask or line.text, audience="masked", topic=line.topic)
        for line in lines
        if line.audience != "secret" and concealed.isdisjoint(line.subjects)
    )


def waiting_in_sight(rolls: Iterable[OpenRoll]) -> frozenset[str]:
    """Give the ids of the characters whom the players could know to have a roll open."""
    return frozenset(roll.actor for roll in rolls if roll.actor and roll.secrecy != "secret")
