"""Many fights at once: their turns are played on arrays, with every roll drawn from the game's tables.

The arrays have a row for each fighter and a column for each fight.
Ended fights are masked, and dropped once they are many. A place is an index into one of them, flattened.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from slagbord.core.combat.arena import GEAR
from slagbord.lab.duel.solution import Whole
from slagbord.lab.fight.outcomes import Flags
from slagbord.lab.fight.tables import SURE, FightTables, Step
from slagbord.lab.fight.targets import FEW_FIGHTS, Targets
from slagbord.lab.limits import ROUND_CAP

_ROUNDS_BETWEEN_STALEMATE_CHECKS = 32
_SHARE_GOING_AT_A_DROP = 0.8


class Chunk(NamedTuple):
    """A batch of fights. Its number and the seed decide its dice, whichever worker plays it."""

    number: int
    fights: int


class _Turn(NamedTuple):
    """Who acts, as one row or a row for each fight, and in which fights."""

    rows: int | NDArray[np.int8]
    fights: Flags


class Tally:
    def __init__(self, sides: int, fighters: int) -> None:
        self.wins = np.zeros(sides, dtype=np.int64)
        self.rounds = np.zeros(ROUND_CAP, dtype=np.int64)
        self.falls = np.zeros(fighters, dtype=np.int64)
        self.breaks = np.zeros((fighters, len(GEAR)), dtype=np.int64)
        self.capped = 0

    def add(self, other: Self) -> None:
        self.wins += other.wins
        self.rounds += other.rounds
        self.falls += other.falls
        self.breaks += other.breaks
        self.capped += other.capped


@dataclass(frozen=True)
class Sampler:
    tables: FightTables
    first_chance: float | None
    """For the first of two sides."""
    seed: int

    def __call__(self, chunk: Chunk) -> Tally:
        entropy = np.random.SeedSequence([abs(self.seed), int(self.seed < 0)], spawn_key=[chunk.number])
        return _Fights(self, chunk.fights, np.random.Generator(np.random.SFC64(entropy))).play()


def _health_type(tables: FightTables) -> type[np.signedinteger[Any]]:
    """Choose two bytes for health where they hold it, as the arrays then fit the processor's cache better."""
    harms = [each for each in (tables.outcomes.damage, tables.outcomes.backlash) if each is not None]
    values = np.concatenate([tables.health, tables.fresh_health, *harms])
    return np.int16 if values.min() >= 0 and values.max() < 1 << 10 else np.int32


class _Fights:
    def __init__(self, sampler: Sampler, fights: int, random: np.random.Generator) -> None:
        self._tables = tables = sampler.tables
        self._first_chance, self._random = sampler.first_chance, random
        start = tables.start.astype(np.min_scalar_type(2 * tables.fallen))
        self._state: NDArray[Any] = start[:, None].repeat(fights, axis=1)
        self._going: Flags = np.ones(fights, dtype=bool)
        self._new_round = tables.new_round
        health = tables.health.astype(_health_type(tables))
        self._health: NDArray[Any] = health[:, None].repeat(fights, axis=1)
        self._damage = tables.outcomes.damage.astype(health.dtype)
        steps = [step for phase in tables.phases for step in phase]
        self._one_step = len(steps) == 1
        self._most = np.max([np.zeros(2 * tables.fallen, np.uint8), *(step.chance for step in steps)], axis=0)
        self._chance: NDArray[np.uint8] = self._most[tables.start][:, None].repeat(fights, axis=1)
        """Each fighter's highest chance to matter in any step."""
        self._rows = np.arange(len(tables.start), dtype=np.int32)[:, None]
        bounds = [*np.unique(tables.sides, return_index=True)[1], len(tables.sides)]
        self._sides = [slice(start, end) for start, end in pairwise(bounds)]
        self._second_first = (np.roll(self._rows, -bounds[1]) - self._rows).astype(np.int8)
        self._targets = Targets(tables, self._sides, random)
        self._tally = Tally(len(self._sides), len(tables.start))
        self._endings: list[Whole] = []

    def play(self) -> Tally:
        tables = self._tables
        order = self._draw_order() if tables.ordered_once else None
        self._targets.follow(self._state, self._health)
        for number in range(ROUND_CAP):
            self._play_round(self._turns(order))
            self._settle(number)
            if not (going := np.count_nonzero(self._going)):
                break
            if going < _SHARE_GOING_AT_A_DROP * len(self._going):
                kept = self._going.nonzero()[0]
                self._state, self._health = self._state.take(kept, axis=1), self._health.take(kept, axis=1)
                self._going, self._chance = self._going.take(kept), self._chance.take(kept, axis=1)
                self._targets.follow(self._state, self._health)
                order = None if order is None else order.take(kept, axis=1)
        else:
            self._tally.capped = int(going)
            self._endings.append(self._state[:, self._going])
        for row, states in enumerate(np.concatenate(self._endings, axis=1)):
            counts = np.bincount(states, minlength=2 * tables.fallen)
            self._tally.falls[row] = counts[tables.fallen :].sum()
            self._tally.breaks[row] = counts @ tables.broken
        return self._tally

    def _turns(self, order: NDArray[np.int8] | None) -> list[_Turn]:
        """List a round's turns. Whole rows are quicker, so of two sides the first acts before or after."""
        going = self._going
        if order is None and (second_starts := self._second_starts(len(going) > FEW_FIGHTS)) is not None:
            first, second = (range(side.start, side.stop) for side in self._sides)
            parts = ((first, going & ~second_starts), (second, going), (first, going & second_starts))
            return [_Turn(row, fights) for rows, fights in parts for row in rows]
        return [_Turn(rows, going) for rows in (self._draw_order() if order is None else order)]

    def _second_starts(self, wanted: bool = True) -> Flags | None:
        if not wanted or not self._tables.by_side or self._first_chance is None:
            return None
        return self._words(len(self._going)) >= round(self._first_chance * 2**32)

    def _words(self, count: int) -> NDArray[np.uint32]:
        return self._random.bit_generator.random_raw(count // 2 + 1).view(np.uint32)[:count]

    def _draw_order(self) -> NDArray[np.int8]:
        """Draw, for each turn and fight, the row of the one who acts."""
        tables, (fighters, fights) = self._tables, self._state.shape
        if (second_starts := self._second_starts()) is not None:
            return self._rows.astype(np.int8) + self._second_first * second_starts.view(np.int8)
        lots = self._random.random((fights, fighters))
        order = np.argsort(lots[:, tables.sides] if tables.by_side else lots, axis=1, kind="stable")
        return order.T.astype(np.int8, order="C")

    def _play_round(self, turns: list[_Turn]) -> None:
        tables = self._tables
        if self._new_round is not None:
            before = self._state.astype(np.intp)
            changed = (self._new_round != np.arange(len(self._new_round))).take(before).ravel().nonzero()[0]
            self._put(changed, self._new_round.take(before.take(changed)))
            if tables.settles and not len(changed):
                self._new_round = None
        for steps in tables.phases:
            for turn in turns:
                for step in steps:
                    acting, actors, states = self._those_who_may_matter(step, turn)
                    if len(acting):
                        self._take_step(step, turn, acting, actors, states)

    def _those_who_may_matter(self, step: Step, turn: _Turn) -> tuple[Whole, Whole, Whole]:
        """Return the fights, places and states of the actors who may have an effect.

        A random byte sifts out most misses before anything is looked up.
        """
        rows, fights = turn.rows, len(turn.fights)
        drawn = self._words(fights // 4 + 1).view(np.uint8)[:fights]
        drawn &= SURE - 1
        if isinstance(rows, int):
            passing = drawn < self._chance[rows]
            if not self._one_step:
                passing &= drawn < step.highest_chance
            passing &= turn.fights
            acting = passing.nonzero()[0]
            actors = acting + rows * fights
        else:
            acting = ((drawn < step.highest_chance) & turn.fights).nonzero()[0]
            actors = rows.take(acting) * np.intp(fights) + acting
        states = self._state.take(actors).astype(np.intp)
        if isinstance(rows, int) and self._one_step:
            return acting, actors, states
        left = (drawn.take(acting) < step.chance.take(states)).nonzero()[0]
        return acting.take(left), actors.take(left), states.take(left)

    def _take_step(self, step: Step, turn: _Turn, acting: Whole, actors: Whole, states: Whole) -> None:
        tables, (_, fights) = self._tables, self._state.shape
        actions = step.action.take(states)
        if step.crowded_action is not None:
            crowded = self._front_allies(self._state.take(acting, axis=1), actors).any(axis=0)
            actions = np.where(crowded, step.crowded_action.take(states), actions)
        actions *= 2 * tables.fallen
        targets, rows = self._targets.choose(turn.rows, actions, acting, actors)
        if step.of_the_fallen:
            rows *= (self._allies(actors) & (self._state.take(acting, axis=1) < tables.fallen)).any(axis=0)
        cells, outcomes = self._draw_results(rows), tables.outcomes
        changed = outcomes.changes.take(cells).nonzero()[0]
        few, actors = cells.take(changed), actors.take(changed)
        self._change(targets.take(changed), outcomes.other.take(few), tables.after_blow)
        self._hurt(targets, self._damage.take(cells))
        self._change(actors, outcomes.own.take(few), tables.after_action)
        if outcomes.backlash is not None:
            self._hurt(actors, outcomes.backlash.take(few))
        if outcomes.stray is not None and len(strayed := (strays := outcomes.stray.take(few)).nonzero()[0]):
            acting = acting[changed[strayed]]
            allies = self._front_allies(self._state.take(acting, axis=1), actors[strayed]).argmax(axis=0)
            targets = allies * fights + acting
            rows = tables.row.take(strays[strayed] * (2 * tables.fallen) + self._state.take(targets))
            cells = self._draw_results(rows)
            self._change(targets, outcomes.other.take(cells), tables.after_blow)
            self._hurt(targets, self._damage.take(cells))

    def _draw_results(self, rows: Whole) -> Whole:
        """Draw a cell in each row of outcomes. The array is changed."""
        outcomes, drawn = self._tables.outcomes, self._words(len(rows))
        rows += drawn & outcomes.width - 2
        rows += drawn >= outcomes.keep.take(rows)
        return rows

    def _change(self, places: Whole, changes: NDArray[np.int32], after: Whole) -> None:
        if len(places):
            self._put(places, after.take(changes * np.intp(after.shape[1]) + self._state.take(places)))

    def _put(self, places: Whole, states: Whole) -> None:
        self._state.ravel()[places] = states.astype(self._state.dtype)
        self._chance.ravel()[places] = self._most.take(states)

    def _hurt(self, places: Whole, damage: NDArray[Any]) -> None:
        after = self._health.take(places)
        after -= damage
        self._health.ravel()[places] = after
        if not len(out := (after <= 0).nonzero()[0]):
            return
        tables, falling = self._tables, places.take(out)[after.take(out) + damage.take(out) > 0]
        self._put(falling, left := tables.after_fall.take(self._state.take(falling).astype(np.intp)))
        fights = len(self._going)
        if len(replaced := falling[left < tables.fallen]):
            self._health.ravel()[replaced] = tables.fresh_health.take(replaced // fights)
            falling = falling[left >= tables.fallen]
        self._targets.pass_over(falling)

    def _allies(self, actors: Whole) -> Flags:
        """Tell, for each fighter and actor, whether it is another on the same side."""
        sides, rows = self._tables.sides, actors // self._state.shape[1]
        allied: Flags = (sides[:, None] == sides.take(rows)) & (self._rows != rows)
        return allied

    def _front_allies(self, everyone: Whole, actors: Whole) -> Flags:
        return self._allies(actors) & self._tables.front_line.take(everyone.astype(np.intp))

    def _settle(self, number: int) -> None:
        """Count the fights that have just ended."""
        up = self._health > 0
        standing = np.array([up[side].any(axis=0) for side in self._sides])
        over = standing.view(np.int8).sum(axis=0, dtype=np.int8) <= 1
        over &= self._going
        self._tally.rounds[number] = np.count_nonzero(over)
        self._tally.wins += [np.count_nonzero(side & over) for side in standing]
        if (number + 1) % _ROUNDS_BETWEEN_STALEMATE_CHECKS == 0:
            over |= self._going & (self._frozen(self._tables.active) | self._frozen(self._tables.dangerous))
        self._endings.append(self._state.take(over.nonzero()[0], axis=1))
        self._going ^= over

    def _frozen(self, active: Flags) -> Flags:
        moving, able = ~self._going, active.any(axis=1)
        for actor in self._state:
            left = (able.take(actor.astype(np.intp)) & ~moving).nonzero()[0]
            pairs = actor[left] * np.intp(len(active)) + self._state.take(left, axis=1)
            moving[left] = active.take(pairs).any(axis=0)
        return ~moving
