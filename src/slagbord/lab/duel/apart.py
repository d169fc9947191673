"""A duel whose directions are independent is a race: each side's time to drop the other is found alone."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import zip_longest
from typing import NamedTuple, Self, TypeAlias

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
_Endings: TypeAlias = dict[tuple[int, int], dict[int, float]]
"""By the two states and the damage dealt, the chance."""


class Blows(NamedTuple):
    """All that one fighter's rounds can do to another who never strikes back."""

    edges: tuple[tuple[int, int, int, int, int, float], ...]
    """Source, end, damage, phase, breaks and chance. A node is a pair of states."""
    nodes: int
    health: int
    phases: int


class Direction:
    """One fighter's blows, followed round by round for as long as asked."""

    def __init__(self, blows: Blows) -> None:
        edges, nodes, health, self._phases = blows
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
    outcome: Ending

    @classmethod
    def run(cls, there: Direction, back: Direction, first_chance: float) -> Self | None:
        for blocks in range(1, min(there.most_blocks, back.most_blocks) + 1):
            (going, stuck), (coming, halted) = there.left(blocks), back.left(blocks)
            if going * (coming + halted) + stuck * coming < _UNDECIDED:
                (wins, spares), (loses, stands) = there.drops(blocks), back.drops(blocks)
                both = float(wins @ loses)
                first = float(wins @ stands) + first_chance * both
                second = float(loses @ spares) + (1 - first_chance) * both
                return cls(there, back, first_chance, blocks, Ending(first, second, 0.0, stuck * halted))
        return None

    def ending(self) -> Ending:
        return self.outcome

    def course(self) -> Course:
        there, back, first, blocks, _ = self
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


class Directions:
    """Finds directions. Fighters whose numbers differ but come to the same odds share one."""

    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self.between = cache(self._between)
        self._direction, self._round = cache(Direction), cache(self._one_round)
        self._places = cache(self._places_in)

    def _between(self, actor: int, target: int, health: int, later: int | None) -> Direction:
        """`later` takes the place of the target's state after the first round."""
        moves = self._moves
        pairs = [(moves.new_round(actor), moves.new_round(target))]
        numbers = {pairs[0]: 0}
        edges = []
        for source, pair in enumerate(pairs):
            whole = ~moves.broken_in_pair(*pair)
            phase, endings = self._round(*pair, health)
            for (one, other), damages in endings.items():
                after = moves.new_round(one), moves.new_round(other if later is None else later)
                if (end := numbers.setdefault(after, len(pairs))) == len(pairs):
                    pairs.append(after)
                breaks = 0 if end == source else moves.broken_in_pair(one, other) & whole
                edges += [(source, end, damage, phase, breaks, chance) for damage, chance in damages.items()]
            duel_within(len(edges), health)
        return self._direction(Blows(tuple(edges), len(pairs), health, len(moves.fight_model.phases)))

    def _one_round(self, actor: int, target: int, health: int) -> tuple[int, _Endings]:
        """Return the phase in which the actor acts, and how it can end."""
        moves, now = self._moves, {(actor, target): {0: 1.0}}
        for phase, steps in enumerate(moves.fight_model.phases):
            if left := self._places(actor, phase):
                while left:
                    now = self._step(now, steps[place := min(left)], health)
                    left = [at for one, _ in now for at in self._places(one, phase) if at > place]
                return phase, now
        return 0, now

    def _places_in(self, state: int, phase: int) -> list[int]:
        """List the steps of a phase that a fighter would take as it is."""
        steps = self._moves.fight_model.phases[phase]
        return [place for place, step in enumerate(steps) if self._moves.action(state, step) is not None]

    def _step(self, now: _Endings, step: str, health: int) -> _Endings:
        then: _Endings = defaultdict(lambda: defaultdict(float))
        for pair, damages in now.items():
            action = self._moves.action(pair[0], step)
            results = [] if action is None else self._moves.exchange(action, *pair)
            for dealt, before in damages.items():
                if dealt == health or action is None:
                    then[pair][dealt] += before
                    continue
                for own, struck, damage, _, chance in results:
                    then[own, struck][min(health, dealt + damage)] += before * chance
        return then
