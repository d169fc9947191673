"""Many fights at once: turn order and targeting on arrays, with every roll drawn from the game's tables.

The arrays have a row for each fighter and a column for each fight that still goes on.
A place is an index into one of them, flattened.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from slagbord.core.combat.arena import GEAR
from slagbord.lab.duel.solution import Whole
from slagbord.lab.fight.tables import NO_TARGET, FightTables, Flags, Step
from slagbord.lab.limits import ROUND_CAP

# A target's key is its rank, then what the tactic prefers, then its row. The least is chosen.
_ROW_BITS, _PREFERENCE_BITS = 7, 22
_RANK_SHIFT = _ROW_BITS + _PREFERENCE_BITS
_ROUNDS_BETWEEN_STALEMATE_CHECKS = 32
_FEW_FIGHTS = 2_000


class Chunk(NamedTuple):
    """A batch of fights. Its number and the seed decide its dice, whichever worker plays it."""

    number: int
    fights: int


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


class _Fights:
    def __init__(self, sampler: Sampler, fights: int, random: np.random.Generator) -> None:
        self._tables = tables = sampler.tables
        self._first_chance, self._random = sampler.first_chance, random
        self._state: Whole = tables.start[:, None].repeat(fights, axis=1)
        self._health: NDArray[np.int32] = tables.health[:, None].repeat(fights, axis=1)
        self._rows = np.arange(len(tables.start), dtype=np.int32)[:, None]
        self._keys = tables.rank.astype(np.int32).ravel() << _RANK_SHIFT
        bounds = [*np.unique(tables.sides, return_index=True)[1], len(tables.sides)]
        self._sides = [slice(start, end) for start, end in pairwise(bounds)]
        self._second_first = (np.roll(self._rows, -bounds[1]) - self._rows).astype(np.int8)
        self._prefers = {
            option: np.array([each == option for each in tables.targeting])
            for option in ("weakest", "random")
            if option in tables.targeting
        }
        self._tally = Tally(len(self._sides), len(tables.start))
        self._foremost: NDArray[np.int8] | None = None
        self._endings: list[Whole] = []

    def play(self) -> Tally:
        tables, order = self._tables, self._draw_order()
        for number in range(ROUND_CAP):
            if number and not tables.ordered_once:
                order = self._draw_order()
            self._play_round(order)
            going = self._settle(number)
            if not len(going):
                break
            if len(going) < self._state.shape[1]:
                self._state, self._health = self._state.take(going, axis=1), self._health.take(going, axis=1)
                order = order.take(going, axis=1) if tables.ordered_once else order
        else:
            self._tally.capped = self._state.shape[1]
            self._endings.append(self._state)
        for row, states in enumerate(np.concatenate(self._endings, axis=1)):
            counts = np.bincount(states, minlength=2 * tables.fallen)
            self._tally.falls[row] = counts[tables.fallen :].sum()
            self._tally.breaks[row] = counts @ tables.broken
        return self._tally

    def _draw_order(self) -> NDArray[np.int8]:
        """Draw, for each turn and fight, the row of the one who acts."""
        tables, (fighters, fights) = self._tables, self._state.shape
        if tables.by_side and self._first_chance is not None:
            second_starts = np.greater_equal(self._random.random(size=(fights,)), self._first_chance)
            return self._rows.astype(np.int8) + self._second_first * second_starts.view(np.int8)
        lots = self._random.random((fights, fighters))
        order = np.argsort(lots[:, tables.sides] if tables.by_side else lots, axis=1, kind="stable")
        return order.T.astype(np.int8, order="C")

    def _play_round(self, order: NDArray[np.int8]) -> None:
        tables = self._tables
        if tables.new_round is not None:
            self._state = tables.new_round.take(self._state)
        self._find_foremost()
        for steps in tables.phases:
            for rows in order:
                for step in steps:
                    acting, actors, states = self._those_who_may_matter(step, rows)
                    if len(acting):
                        self._take_step(step, acting, actors, states)

    def _those_who_may_matter(self, step: Step, rows: NDArray[np.int8]) -> tuple[Whole, Whole, Whole]:
        """Return the fights, places and states of the actors who may have an effect.

        A byte sifts out most misses before anything is looked up.
        """
        fights = len(rows)
        drawn = self._random.bit_generator.random_raw(fights // 8 + 1).view(np.uint8)
        acting = np.flatnonzero(drawn[:fights] <= step.highest_byte)
        actors = rows.take(acting).astype(np.intp)
        actors *= fights
        actors += acting
        states = self._state.take(actors)
        left = np.flatnonzero(self._random.random(len(acting), dtype=np.float32) < step.chance.take(states))
        return acting.take(left), actors.take(left), states.take(left)

    def _take_step(self, step: Step, acting: Whole, actors: Whole, states: Whole) -> None:
        tables, (_, fights) = self._tables, self._state.shape
        actions = step.action.take(states)
        if step.crowded_action is not None:
            crowded = self._front_allies(self._state.take(acting, axis=1), actors).any(axis=0)
            actions = np.where(crowded, step.crowded_action.take(states), actions)
        actions *= 2 * tables.fallen
        targets = self._targets(actions, acting, actors)
        possible = targets >= 0
        if step.of_the_fallen:
            possible &= (self._allies(actors) & (self._state.take(acting, axis=1) < tables.fallen)).any(
                axis=0
            )
        if not possible.all():
            kept = possible.nonzero()[0]
            acting, actors, states, actions, targets = (
                each.take(kept) for each in (acting, actors, states, actions, targets)
            )
        cells = self._strike(actions, targets)
        outcomes = tables.outcomes
        self._change(actors, states, outcomes.own.take(cells), tables.after_action)
        if outcomes.backlash is not None:
            self._hurt(actors, outcomes.backlash.take(cells))
        if outcomes.stray is not None and len(strayed := (strays := outcomes.stray.take(cells)).nonzero()[0]):
            acting = acting[strayed]
            allies = self._front_allies(self._state.take(acting, axis=1), actors[strayed]).argmax(axis=0)
            self._strike(strays[strayed] * (2 * tables.fallen), allies * fights + acting)

    def _find_foremost(self) -> None:
        """Note each side's first enemy who stands, where that is the usual target."""
        self._foremost = None
        if len(self._sides) == 2 and not self._prefers and self._state.shape[1] > _FEW_FIGHTS:
            self._foremost = np.empty((2, self._state.shape[1]), dtype=np.int8)
            for rows, enemies in zip(self._foremost, reversed(self._sides), strict=True):
                rows[:], all_down = enemies.start, np.ones(len(rows), dtype=bool)
                for health in self._health[enemies][:-1]:
                    all_down &= health <= 0
                    rows += all_down.view(np.int8)

    def _targets(self, actions: Whole, acting: Whole, actors: Whole) -> Whole:
        """Give the place of each actor's target, or -1. It is the foremost enemy, if that will do."""
        if self._foremost is None:
            return self._search(actions, acting, actors)
        fights = self._state.shape[1]
        places = (actors >= self._sides[1].start * fights) * fights
        places += acting
        targets: Whole = self._foremost.take(places).astype(np.intp)
        targets *= fights
        targets += acting
        if len(rest := self._tables.rank.take(actions + self._state.take(targets)).nonzero()[0]):
            targets[rest] = self._search(actions.take(rest), acting.take(rest), actors.take(rest))
        return targets

    def _search(self, actions: Whole, acting: Whole, actors: Whole) -> Whole:
        everyone = self._state.take(acting, axis=1)
        everyone += actions
        keys = self._keys.take(everyone)
        keys += self._rows
        for option, users in self._prefers.items():
            if option == "weakest":
                preference = np.maximum(self._health.take(acting, axis=1), 0)
            else:
                preference = self._random.integers(1 << _PREFERENCE_BITS, size=keys.shape, dtype=np.int32)
            if not users.all():
                preference *= users.take(actors // self._state.shape[1])
            keys += preference << _ROW_BITS
        least = keys.min(axis=0)
        targets = (least & (1 << _ROW_BITS) - 1) * np.intp(self._state.shape[1]) + acting
        return np.where(least < NO_TARGET << _RANK_SHIFT, targets, -1)

    def _strike(self, actions: Whole, targets: Whole) -> Whole:
        """Draw the results and apply them to the targets. `actions` are offsets into the tables by action."""
        tables, outcomes = self._tables, self._tables.outcomes
        struck = self._state.take(targets)
        drawn = self._random.random(len(targets))
        drawn *= outcomes.width
        cells: Whole = drawn.astype(np.intp)
        drawn -= cells
        cells += tables.row.take(actions + struck)
        cells += (drawn >= outcomes.keep.take(cells)) * (outcomes.alias.take(cells) - cells)
        self._change(targets, struck, outcomes.other.take(cells), tables.after_blow)
        self._hurt(targets, outcomes.damage.take(cells))
        return cells

    def _change(self, places: Whole, states: Whole, changes: NDArray[np.int32], after: Whole) -> None:
        """Apply changes of state. Most are 0, which is none."""
        some = (changes != 0).nonzero()[0]
        self._state.ravel()[places.take(some)] = after.take(
            changes.take(some) * after.shape[1] + states.take(some)
        )

    def _hurt(self, places: Whole, damage: NDArray[np.int32]) -> None:
        before = self._health.take(places)
        self._health.ravel()[places] = after = before - damage
        tables, falling = self._tables, places[(after <= 0) & (before > 0)]
        self._state.ravel()[falling] = left = tables.after_fall.take(self._state.take(falling))
        if len(replaced := falling[left < tables.fallen]):
            self._health.ravel()[replaced] = tables.fresh_health.take(replaced // self._state.shape[1])

    def _allies(self, actors: Whole) -> Flags:
        """Tell, for each fighter and actor, whether it is another on the same side."""
        sides, rows = self._tables.sides, actors // self._state.shape[1]
        allied: Flags = (sides[:, None] == sides.take(rows)) & (self._rows != rows)
        return allied

    def _front_allies(self, everyone: Whole, actors: Whole) -> Flags:
        return self._allies(actors) & self._tables.front_line.take(everyone)

    def _settle(self, number: int) -> Whole:
        """Count the fights that are over, and give the columns of the others."""
        up = self._health > 0
        standing = np.array([up[side].any(axis=0) for side in self._sides])
        over = standing.sum(axis=0, dtype=np.int8) <= 1
        self._tally.rounds[number] = np.count_nonzero(over)
        self._tally.wins += [np.count_nonzero(side & over) for side in standing]
        if (number + 1) % _ROUNDS_BETWEEN_STALEMATE_CHECKS == 0:
            over |= self._frozen(self._tables.active) | self._frozen(self._tables.dangerous)
        self._endings.append(self._state.take(over.nonzero()[0], axis=1))
        return np.flatnonzero(~over)

    def _frozen(self, active: Flags) -> Flags:
        moving = np.zeros(self._state.shape[1], dtype=bool)
        for actor in self._state:
            left = (~moving).nonzero()[0]
            moving[left] = active.take(actor[left] * len(active) + self._state.take(left, axis=1)).any(axis=0)
        return ~moving
