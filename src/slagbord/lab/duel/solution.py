"""What both ways of solving a duel give."""

from typing import NamedTuple, Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from slagbord.core.combat.arena import GEAR
from slagbord.lab.results import Policy

Floats: TypeAlias = NDArray[np.float64]
Whole: TypeAlias = NDArray[np.intp]

BREAKS = 2 * len(GEAR)
UNLISTED = 1e-9
"""The rounds are listed until less than this is left."""


class Ending(NamedTuple):
    first: float
    second: float
    draw: float
    stalemate: float


class Course(NamedTuple):
    rounds: list[float]
    summed_rounds: float
    """The expected length, with a stalemate counting 0."""
    breaks: list[float]
    """For each kind of gear of the first fighter, then of the second."""


class Solution(Protocol):
    def ending(self) -> Ending: ...

    def course(self) -> Course: ...


@runtime_checkable
class Chosen(Protocol):
    """A solution in which someone played its best."""

    def policies(self) -> tuple[Policy, ...]: ...
