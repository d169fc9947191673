"""Chooses whom each actor attacks, in many fights at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from slagbord.lab.duel.solution import Whole
from slagbord.lab.fight.tables import FightTables

# A target's key is its rank, then what the tactic prefers, then its row. The least is chosen.
_ROW_BITS, _PREFERENCE_BITS = 7, 22
_RANK_SHIFT = _ROW_BITS + _PREFERENCE_BITS
FEW_FIGHTS = 2_000
"""Up to so many, the shortcuts for large arrays do not pay."""


class Targets:
    _state: NDArray[Any]
    _health: NDArray[Any]

    def __init__(self, tables: FightTables, sides: list[slice], random: np.random.Generator) -> None:
        self._tables, self._sides, self._random = tables, sides, random
        self._rows = np.arange(len(tables.start), dtype=np.int32)[:, None]
        self._best_row = np.where(tables.rank, 0, tables.row).ravel()
        self._keys = tables.rank.astype(np.int32).ravel() << _RANK_SHIFT
        self._prefers = {
            option: np.array([each == option for each in tables.targeting])
            for option in ("weakest", "random")
            if option in tables.targeting
        }
        self._foremost: NDArray[np.int8] | None = None
        self._to_foremost = (tables.sides == 0) - np.arange(len(tables.start))
        self._has_next = np.diff(tables.sides, append=-1) == 0

    def follow(self, state: NDArray[Any], health: NDArray[Any]) -> None:
        """Take the fights' arrays, and note each side's first enemy who stands if that is the usual target.

        It moves on by one at each fall, so it may come to be a fallen enemy, but never passes one who stands.
        """
        self._state, self._health, self._foremost = state, health, None
        if len(self._sides) == 2 and not self._prefers and self._state.shape[1] > FEW_FIGHTS:
            self._foremost = np.empty((2, self._state.shape[1]), dtype=np.int8)
            for rows, enemies in zip(self._foremost, reversed(self._sides), strict=True):
                rows[:], all_down = enemies.start, np.ones(len(rows), dtype=bool)
                for left in health[enemies][:-1]:
                    all_down &= left <= 0
                    rows += all_down.view(np.int8)

    def choose(
        self, actor_rows: int | NDArray[np.int8], actions: Whole, acting: Whole, actors: Whole
    ) -> tuple[Whole, Whole]:
        """Give each target's place and row of outcomes. It is the foremost enemy, if that will do.

        Row 0, where nothing happens, is for an actor who has no target.
        """
        if self._foremost is None:
            return self._search(actions, acting, actors)
        fights, second = self._state.shape[1], self._sides[1].start
        if isinstance(actor_rows, int):
            foremost = self._foremost[int(actor_rows >= second)].take(acting)
        else:
            foremost = self._foremost.take((actors >= second * fights) * fights + acting)
        targets: Whole = foremost.astype(np.intp)
        targets *= fights
        targets += acting
        rows = self._best_row.take(actions + self._state.take(targets))
        if len(rest := (rows == 0).nonzero()[0]):
            targets[rest], rows[rest] = self._search(actions.take(rest), acting.take(rest), actors.take(rest))
        return targets, rows

    def _search(self, actions: Whole, acting: Whole, actors: Whole) -> tuple[Whole, Whole]:
        """`actions` are offsets into the tables by action."""
        keys = self._keys.take(self._state.take(acting, axis=1) + actions)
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
        return targets, self._tables.row.take(actions + self._state.take(targets))

    def pass_over(self, falling: Whole) -> None:
        """Move on from those who have just fallen."""
        fights = self._state.shape[1]
        if self._foremost is not None:
            rows = falling // fights
            noted = falling + self._to_foremost.take(rows) * fights
            foremost = self._foremost.take(noted)
            self._foremost.ravel()[noted] = foremost + ((foremost == rows) & self._has_next.take(rows))
