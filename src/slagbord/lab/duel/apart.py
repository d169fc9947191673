"""A duel whose directions are independent is a race: each side's time to drop the other is found alone."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import zip_longest
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from slagbord.core.combat.arena import GEAR
from slagbord.lab.duel.direction import BLOCK, Blows, Direction
from slagbord.lab.duel.solution import UNLISTED, Course, Ending
from slagbord.lab.limits import duel_within
from slagbord.lab.moves import Moves

_UNDECIDED = 1e-12
"""A race is run until less than this can still change. A slower one is left to the joint solver."""
_Endings: TypeAlias = dict[tuple[int, int], dict[int, float]]
"""By the two states and the damage dealt, the chance."""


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
        rounds = (wins * (stands + loses) + loses * spares).reshape(blocks * BLOCK, -1).sum(axis=1)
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
