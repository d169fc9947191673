"""A duel whose directions are independent is a race: each side's time to drop the other is found alone."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple, Self

import numpy as np

from slagbord.core.combat.arena import GEAR
from slagbord.lab.duel.solution import BREAKS, UNLISTED, Course, Ending, Floats
from slagbord.lab.limits import duel_within
from slagbord.lab.moves import Moves, leading_to

_BLOCK = 32
_UNDECIDED = 1e-12
"""A race is run until less than this can still change. A slower one is left to the joint solver."""
_MOST_ROUNDS = 20_000
_MOST_WORK = 400_000_000
_EVENTS = 1 + BREAKS
"""The target drops, or a kind of gear breaks."""


class Direction:
    """One fighter striking another who never strikes back, followed round by round for as long as asked."""

    def __init__(self, moves: Moves, actor: int, target: int, health: int, later: int | None = None) -> None:
        """`later` takes the place of the target's state after the first round."""
        self._phases = len(moves.fight_model.phases)
        edges, nodes = _explore(moves, actor, target, health, later)
        source, end, damage, phase, breaks = np.array([edge[:5] for edge in edges], dtype=np.intp).T
        chance = np.array([edge[5] for edge in edges])
        eventful = np.zeros(nodes, dtype=bool)
        goals = source[(damage > 0) | (breaks > 0)].tolist()
        eventful[list(leading_to(goals, {edge[:2] for edge in edges}))] = True

        # A cell is a node and the damage taken. After the cells come one bin for the chance that has got
        # stuck for ever, and one for each event in each phase.
        self._cells = stuck = nodes * health
        taken, event = np.arange(health), stuck + 1 + phase * _EVENTS
        after = damage[:, None] + taken
        standing = np.where(eventful[end, None], end[:, None] * health + after, stuck)
        breaking, kind = np.nonzero(breaks[:, None] >> np.arange(BREAKS) & 1)
        rows = np.concatenate([np.arange(len(source)), breaking])
        self._from = (source[rows, None] * health + taken).ravel()
        self._to = np.concatenate(
            [
                np.where(after >= health, event[:, None], standing).ravel(),
                (event[breaking] + 1 + kind).repeat(health),
            ]
        )
        self._chance = chance[rows].repeat(health)
        self._mass: Floats = np.zeros(stuck + 1 + self._phases * _EVENTS)
        self._mass[0] = 1
        self._blocks: list[Floats] = []
        self._drops: tuple[Floats, Floats] = np.zeros(0), np.zeros(0)
        self._left = [(1.0, 0.0)]
        self.most_blocks = min(_MOST_ROUNDS, _MOST_WORK // len(self._to)) // _BLOCK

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
        moments = blocks * _BLOCK * self._phases
        if len(self._drops[0]) < moments:
            drop = np.concatenate([block[:, 0] for block in self._blocks])
            self._drops = drop, np.maximum(0, 1 - drop.cumsum())
        return self._drops[0][:moments], self._drops[1][:moments]

    def _extend(self) -> None:
        mass, cells = self._mass, self._cells
        bins = np.zeros((_BLOCK, len(mass) - cells))
        for row in bins if self._left[-1][0] else ():
            flow = mass.take(self._from)
            flow *= self._chance
            mass = np.bincount(self._to, flow, len(mass)).astype(np.float64, copy=False)
            row[:] = mass[cells:]
        self._mass = mass
        self._blocks.append(bins[:, 1:].reshape(-1, _EVENTS))
        self._left.append((float(mass[:cells].sum()), self._left[-1][1] + float(bins[:, 0].sum())))


class Race(NamedTuple):
    """Two directions, of which the first to end wins.

    The order matters only at a moment when both act, so how often it is rolled makes no difference.
    """

    there: Direction
    back: Direction
    first_chance: float
    blocks: int

    @classmethod
    def run(cls, there: Direction, back: Direction, first_chance: float) -> Self | None:
        for blocks in range(1, min(there.most_blocks, back.most_blocks) + 1):
            (going, stuck), (coming, halted) = there.left(blocks), back.left(blocks)
            if going * (coming + halted) + stuck * coming < _UNDECIDED:
                return cls(there, back, first_chance, blocks)
        return None

    def ending(self) -> Ending:
        there, back, first, blocks = self
        (wins, spares), (loses, stands) = there.drops(blocks), back.drops(blocks)
        both = float(wins @ loses)
        return Ending(
            float(wins @ stands) + first * both,
            float(loses @ spares) + (1 - first) * both,
            0.0,
            there.left(blocks)[1] * back.left(blocks)[1],
        )

    def course(self) -> Course:
        there, back, first, blocks = self
        (wins, spares), (loses, stands) = there.drops(blocks), back.drops(blocks)
        own = (stands + first * loses) @ there.events(blocks)[:, 1:]
        others = (spares + (1 - first) * wins) @ back.events(blocks)[:, 1:]
        rounds = (wins * (stands + loses) + loses * spares).reshape(blocks * _BLOCK, -1).sum(axis=1)
        listed = np.count_nonzero(rounds[::-1].cumsum() >= UNLISTED)
        return Course(
            rounds[:listed].tolist(),
            float(rounds @ np.arange(1, len(rounds) + 1)),
            (own + np.roll(others, len(GEAR))).tolist(),
        )


class EitherFirst(NamedTuple):
    """The races for each order of turns, where whoever begins meets no defence."""

    one: Race
    other: Race
    first_chance: float

    def ending(self) -> Ending:
        return Ending(*self._mixed(self.one.ending(), self.other.ending()))

    def course(self) -> Course:
        one, other = self.one.course(), self.other.course()
        (summed,) = self._mixed([one.summed_rounds], [other.summed_rounds])
        return Course(self._mixed(one.rounds, other.rounds), summed, self._mixed(one.breaks, other.breaks))

    def _mixed(self, one: Iterable[float], other: Iterable[float]) -> list[float]:
        chance = self.first_chance
        return [chance * a + (1 - chance) * b for a, b in zip_longest(one, other, fillvalue=0.0)]


def _explore(
    moves: Moves, actor: int, target: int, health: int, later: int | None
) -> tuple[list[tuple[int, int, int, int, int, float]], int]:
    """Find the edges (source, end, damage, phase, breaks, chance) between pairs of states, and how many
    pairs.
    """
    pairs = [(moves.new_round(actor), moves.new_round(target))]
    numbers = {pairs[0]: 0}
    edges = []
    for source, pair in enumerate(pairs):
        whole = ~moves.broken_in_pair(*pair)
        phase, endings = _one_round(moves, *pair, health)
        for (one, other, damage), chance in endings.items():
            after = moves.new_round(one), moves.new_round(other if later is None else later)
            if (end := numbers.setdefault(after, len(pairs))) == len(pairs):
                pairs.append(after)
            breaks = 0 if end == source else moves.broken_in_pair(one, other) & whole
            edges.append((source, end, damage, phase, breaks, chance))
        duel_within(len(edges), health)
    return edges, len(pairs)


def _one_round(
    moves: Moves, actor: int, target: int, health: int
) -> tuple[int, dict[tuple[int, int, int], float]]:
    """Return the phase in which the actor acts, and the chance of each pair of states and damage."""
    now, actors = {(actor, target, 0): 1.0}, {actor}
    for phase, steps in enumerate(moves.fight_model.phases):
        if all(moves.action(actor, step) is None for step in steps):
            continue
        for step in steps:
            if all(moves.action(one, step) is None for one in actors):
                continue
            then: dict[tuple[int, int, int], float] = defaultdict(float)
            for (one, other, dealt), before in now.items():
                if dealt == health or (action := moves.action(one, step)) is None:
                    then[one, other, dealt] += before
                    continue
                for own, struck, damage, _, chance in moves.exchange(action, one, other):
                    then[own, struck, min(health, dealt + damage)] += before * chance
            now, actors = then, {one for one, _, dealt in then if dealt < health}
        return phase, now
    return 0, now
