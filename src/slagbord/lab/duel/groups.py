"""Groups in a duel. Harm stops at one member, so a group's wounds are kept in its state, not as health."""

from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

from slagbord.lab.moves import Contender, Exchange, Moves, Numbering


class _Rank(NamedTuple):
    state: int
    left: int | None = None
    """The health of a group's foremost member. None for a single fighter."""
    fresh: int = 0


class GroupMoves:
    """Stands in for `Moves`. A group has 1 health, which it loses with its last member."""

    def __init__(self, moves: Moves) -> None:
        self.fight_model, self._moves, self._ranks = moves.fight_model, moves, Numbering()
        self.actions, self._harmed = moves.actions, cache(self._harm)

    def enter(self, contender: Contender) -> Contender:
        if contender.members == 1:
            return contender._replace(state=self._ranks.number(_Rank(contender.state)))
        rank = _Rank(contender.state, contender.health, contender.fresh_health)
        return contender._replace(state=self._ranks.number(rank), health=1)

    def action(self, rank: int, step: str) -> int | None:
        return self._moves.action(self._ranks[rank].state, step)

    def state(self, rank: int) -> Any:
        return self._moves.state(self._ranks[rank].state)

    def choices(self, actor: int, target: int) -> list[int]:
        return self._moves.choices(self._ranks[actor].state, self._ranks[target].state)

    def new_round(self, rank: int) -> int:
        return self._harmed(rank, self._moves.new_round(self._ranks[rank].state), 0)[0]

    def in_duel(self, one: int, other: int) -> tuple[int, int]:
        first, second = self._moves.in_duel(self._ranks[one].state, self._ranks[other].state)
        return self._harmed(one, first, 0)[0], self._harmed(other, second, 0)[0]

    def broken_in_pair(self, one: int, other: int) -> int:
        return self._moves.broken_in_pair(self._ranks[one].state, self._ranks[other].state)

    def exchange(self, action: int, actor: int, target: int) -> list[Exchange]:
        merged: dict[tuple[int, int, int, int], float] = defaultdict(float)
        pair = self._ranks[actor].state, self._ranks[target].state
        for own, struck, damage, backlash, chance in self._moves.exchange(action, *pair):
            own, backlash = self._harmed(actor, own, backlash)
            struck, damage = self._harmed(target, struck, damage)
            merged[own, struck, damage, backlash] += chance
        return [(*ending, chance) for ending, chance in merged.items()]

    def _harm(self, rank: int, state: int, damage: int) -> tuple[int, int]:
        """Apply damage to a group, and return the next rank, and the health that is lost."""
        (_, left, fresh), number = self._ranks[rank], self._ranks.number
        if left is None:
            return number(_Rank(state)), damage
        if damage < left:
            return number(_Rank(state, left - damage, fresh)), 0
        if (rest := self._moves.next_member(state)) is None:
            return rank, 1
        return number(_Rank(rest, fresh, fresh)), 0
