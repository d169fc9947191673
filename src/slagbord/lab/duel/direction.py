"""Follows one fighter's blows on another who never strikes back, round by round.

Most rounds are misses, which change nothing. So every state is given the same chance of a round that counts,
and only those rounds are stepped through. The binomial distribution then spreads them over the real rounds.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from slagbord.lab.duel.solution import BREAKS, Floats
from slagbord.lab.moves import leading_to

BLOCK = 32
"""So many rounds are worked out at a time."""
_MOST_ROUNDS = 20_000
_MOST_WORK = 400_000_000
_NEGLIGIBLE = 1e-15
_EVENTS = 1 + BREAKS
"""The target drops, or a kind of gear breaks."""
_GOING, _STUCK, _FIRST_EVENT = range(3)

Edge: TypeAlias = tuple[int, int, int, int, int, float]
"""Source, end, damage, phase, breaks and chance. A node is a pair of states."""


class Blows(NamedTuple):
    """All that one fighter's rounds can do to the other."""

    edges: tuple[Edge, ...]
    nodes: int
    health: int
    phases: int


class Direction:
    """One fighter's blows, followed for as long as asked."""

    def __init__(self, blows: Blows) -> None:
        self._phases, self._steps = blows.phases, _Steps(blows)
        self._binomial = _binomial(self._steps.pace)
        self._fewest, self._counted = 0, np.ones(1)
        """The chances that `_fewest` of the rounds so far have counted, that one more has, and so on."""
        self._blocks: list[Floats] = []
        self._drops: tuple[Floats, Floats] = np.zeros(0), np.zeros(0)
        self._left = [(1.0, 0.0)]
        self.most_blocks = min(_MOST_ROUNDS, _MOST_WORK // self._steps.work) // BLOCK

    def left(self, blocks: int) -> tuple[float, float]:
        """Return the chances, after so many blocks of rounds, that more can happen and that nothing ever
        will.
        """
        while len(self._left) <= blocks:
            self._extend()
        return self._left[blocks]

    def events(self, blocks: int) -> Floats:
        """Return the chance of each event at each moment, which is a phase of a round."""
        return np.concatenate(self._blocks[:blocks])

    def drops(self, blocks: int) -> tuple[Floats, Floats]:
        """Return, for each moment, the chance that the target drops then, and that it stands afterwards."""
        moments = blocks * BLOCK * self._phases
        if len(self._drops[0]) < moments:
            drop = np.concatenate([block[:, 0] for block in self._blocks])
            self._drops = drop, np.maximum(0, 1 - drop.cumsum())
        return self._drops[0][:moments], self._drops[1][:moments]

    def _extend(self) -> None:
        counted = self._binomial @ _shifted(self._counted)
        steps = self._steps.between(self._fewest, self._fewest + counted.shape[1])
        rounds = counted[:, : len(steps)] @ steps
        bins = rounds[:-1] * self._steps.pace
        self._blocks.append(bins[:, _FIRST_EVENT:].reshape(-1, _EVENTS))
        self._left.append((float(rounds[-1, _GOING]), self._left[-1][1] + float(bins[:, _STUCK].sum())))
        likely = (counted[-1] > _NEGLIGIBLE).nonzero()[0]
        self._fewest, self._counted = self._fewest + int(likely[0]), counted[-1, likely[0] : likely[-1] + 1]


def _binomial(pace: float) -> Floats:
    """Give, for each number of rounds up to `BLOCK`, the chance that so many of them count."""
    counting = np.arange(BLOCK + 1)
    missed = counting[:, None] - counting
    factors = np.ones(missed.shape)
    factors[:, 1:] = missed[:, :-1] * (pace / counting[1:])
    chances: Floats = factors.cumprod(axis=1) * ((1 - pace) ** counting).take(missed)
    return chances


def _shifted(row: Floats) -> Floats:
    """Give a row moved right by each number of places from 0 to `BLOCK`, with zeros around it."""
    width = len(row) + BLOCK
    wider = np.zeros((BLOCK + 1, width + 1))
    wider[:, : len(row)] = row
    return wider.ravel()[: (BLOCK + 1) * width].reshape(-1, width)


class _Steps:
    """The rounds that count. `pace` is the chance that a round does."""

    def __init__(self, blows: Blows) -> None:
        edges, nodes, health, phases = blows
        goals = [source for source, _, damage, _, breaks, _ in edges if damage or breaks]
        live = leading_to(goals, {edge[:2] for edge in edges})
        self.pace, counting = _without_misses([edge for edge in edges if edge[0] in live], live or {0})
        columns = np.array(counting).T
        (source, end, damage, phase, breaks), chance = columns[:5].astype(np.intp), columns[5] / self.pace
        eventful = np.zeros(nodes, dtype=bool)
        eventful[list(live)] = True

        # A cell is a node and the damage taken. After the cells come the bins of a row of `between`.
        self._cells = cells = nodes * health
        taken, event = np.arange(health), cells + _FIRST_EVENT + phase * _EVENTS
        after = damage[:, None] + taken
        standing = np.where(eventful[end, None], end[:, None] * health + after, cells + _STUCK)
        breaking, kind = np.nonzero(breaks[:, None] >> np.arange(BREAKS) & 1)
        rows = np.concatenate([np.arange(len(source)), breaking])
        self._from = np.concatenate([(source[rows, None] * health + taken).ravel(), np.arange(cells)])
        self._to = np.concatenate(
            [
                np.where(after >= health, event[:, None], standing).ravel(),
                (event[breaking] + 1 + kind).repeat(health),
                np.full(cells, cells + _GOING),
            ]
        )
        self._chance, self.work = np.concatenate([chance[rows].repeat(health), np.ones(cells)]), len(self._to)
        self._mass: Floats = np.zeros(cells + _FIRST_EVENT + phases * _EVENTS)
        self._mass[0], self._over = 1, False
        self._rows: Floats = np.zeros((0, len(self._mass) - cells))
        self._first = 0

    def between(self, first: int, end: int) -> Floats:
        """Give a row for each of these steps, as long as anything happens. Earlier ones are forgotten.

        It has the chance that more can happen before the step, that the step makes it stuck for ever, and
        of each event in each phase.
        """
        mass, cells, done = self._mass, self._cells, self._first + len(self._rows)
        if done < end and not self._over:
            rows = np.zeros((end - done, len(mass) - cells))
            for row in rows:
                flow = mass.take(self._from)
                flow *= self._chance
                mass = np.bincount(self._to, flow, len(mass)).astype(np.float64, copy=False)
                row[:] = mass[cells:]
                if row[_GOING] < _NEGLIGIBLE:
                    self._over = True
                    break
            self._mass, self._rows = mass, np.concatenate([self._rows, rows])
        self._rows, self._first = self._rows[first - self._first :], first
        return self._rows[: end - first]


def _without_misses(edges: list[Edge], nodes: set[int]) -> tuple[float, list[Edge]]:
    """Give the highest chance of a change at any node, and leave each node with edges of just so much."""
    changing = [edge for edge in edges if edge[0] != edge[1] or edge[2]]
    changes = dict.fromkeys(nodes, 0.0)
    for edge in changing:
        changes[edge[0]] += edge[5]
    pace = min(1.0, max(changes.values())) or 1.0
    return pace, changing + [(node, node, 0, 0, 0, pace - own) for node, own in changes.items() if own < pace]
