"""What the lab answers, as plain values that can be sent between processes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from slagbord.core.combat.arena import AxisValue
from slagbord.messages import Message


class Interval(NamedTuple):
    """A 95% confidence interval."""

    low: float
    high: float


@dataclass(frozen=True)
class Grounded:
    """What a result rests on. A tactic that differs by side has its options joined by commas."""

    rulings: Mapping[str, str]
    tactics: Mapping[str, str]
    notes: tuple[Message, ...]


@dataclass(frozen=True)
class Contest(Grounded):
    """How a duel or a fight ends. `wins` (one a side), `draw` and `stalemate` sum to 1."""

    sides: tuple[tuple[str, ...], ...]
    """The fighters' names."""
    wins: tuple[float, ...]
    draw: float
    stalemate: float
    rounds: tuple[float, ...]
    """The chance that it ends in round 1, 2 and so on. A stalemate never ends."""
    longer: float
    """The chance that it ends later than `rounds` goes."""
    mean_rounds: float | None
    """Of the fights that end, if any does."""
    breaks: tuple[tuple[Mapping[str, float], ...], ...]
    """By side and fighter, the chance that a `weapon`, the `armour` or a `shield` is worn out."""


@dataclass(frozen=True)
class Policy:
    """How a side plays its best, in short."""

    side: int
    """Counted from 0."""
    rules: tuple[Message, ...]
    """The first that applies says how a turn is spent."""
    covers: float
    """The share of its turns that the rules get right."""
    unused: tuple[Message, ...]
    """The actions that it never takes."""


@dataclass(frozen=True)
class DuelResult(Contest):
    independent: bool
    """Whether the two directions could be solved apart."""
    policies: tuple[Policy, ...] = field(default=(), kw_only=True)
    """For each side that plays its best."""


@dataclass(frozen=True)
class FightResult(Contest):
    fights: int
    seed: int
    win_intervals: tuple[Interval, ...]
    draw_interval: Interval
    stalemate_interval: Interval
    falls: tuple[tuple[float, ...], ...]
    """By side and fighter, the chance of being put out."""
    round_cap: int
    capped: float
    """The part of `stalemate` that was still going on at the cap."""


@dataclass(frozen=True)
class Build:
    name: str
    score: float
    """The average over its duels, where a win is worth 1 and a draw or a stalemate a half."""
    axes: Mapping[str, AxisValue]
    """Its place in the grid. Empty for a user's own sheet."""


@dataclass(frozen=True)
class TournamentResult(Grounded):
    builds: tuple[Build, ...]
    """Best first."""
    pairings: int
    axes: Mapping[str, tuple[AxisValue, ...]]
    """The grid's axes that have several values, in their own order."""
    matrix: tuple[tuple[float, ...], ...]
    """`matrix[i][j]` is the score of `builds[i]` against `builds[j]`, and 0.5 against itself."""
    stalemate: float
    """The mean over all pairings."""
