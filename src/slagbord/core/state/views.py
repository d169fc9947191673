"""What a seat at the table is shown. A view is built up from what that seat may know, never cut down.

`player` is the id of the seat's character, or None for the game master. Screens get views, not the world.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from slagbord.core.actions.report import Tone
from slagbord.core.model import Model, Text
from slagbord.core.rules.rulings import T
from slagbord.core.state.documents import Singleton
from slagbord.core.state.reach import Distances
from slagbord.core.state.world import C, World


class Meter(Model):
    """`marks` are the thresholds along it."""

    label: Text
    value: int
    most: int
    marks: tuple[int, ...] = ()


class Glance(Model):
    """A character's state as it shows in a list."""

    state: Text | None = None
    tone: Tone | None = None
    meters: tuple[Meter, ...] = ()
    tags: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Views(Generic[T, C]):
    """A game's part of every view. It is `VIEWS` in the game's module `tabletop.views`."""

    glance: Callable[[World[T, C], C, bool], Glance]
    """It reads no other character. With False, only what anyone in the room could see: no numbers."""
    board: Callable[[World[T, C], str | None], Model]
    """The scene, the clocks and the fight. Players who are not hidden share one, made for an unused id."""
    sheet: Callable[[World[T, C], C, str | None], Model]
    """One character and what it can do now, for its own `player` or for the game master."""
    checks: Callable[[World[T, C], C], Model] | None = None
    """The part of the sheet that a phone's first screen draws outside a fight. It saves making the rest."""
    distances: Distances[T, C] | None = None
    """With it, the table draws the line of positions."""
    outline: Callable[[World[T, C], C], object] = lambda world, character: character
    """All that the sheets of others read of a character. They are not made again while it stays equal."""
    fight: type[Singleton] | None = None
    """The document that each action in a fight changes. `checks` may read any other."""
