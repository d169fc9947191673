"""What a game tells the table's picture of the line: its unit, and how far a character reaches and moves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from slagbord.core.rules.rulings import T
from slagbord.core.state.world import C, World
from slagbord.messages import Message


class Band(NamedTuple):
    """A stretch on both sides of a character, from the band before it out to `far`."""

    far: float
    label: Message


class Way(NamedTuple):
    """A way to move: a command that takes an `actor` and the goal as `at`, with these flags set."""

    title: Message
    cost: Message
    command: str
    flags: tuple[str, ...] = ()


class Reach(NamedTuple):
    """How far one character strikes, shoots and moves now. With no `ways`, `hindrance` says why."""

    melee: float
    ranges: tuple[Band, ...] = ()
    paces: tuple[Band, ...] = ()
    ways: tuple[Way, ...] = ()
    hindrance: Message | None = None


@dataclass(frozen=True)
class Distances(Generic[T, C]):
    unit: Message
    strikes: Callable[[World[T, C], C, float], bool]
    """Tells whether a character can strike someone who is so far away."""
    reach: Callable[[World[T, C], C, str | None], Reach]
    """Is called as `Views.sheet` is."""
