"""Finds every state and action that some fighters can come to, numbered for each side."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import islice
from math import ceil
from typing import TypeAlias

import numpy as np

from slagbord.lab.duel.solution import Whole
from slagbord.lab.limits import MAX_MATCHUPS, MAX_MEMBERS, MAX_STATES, within
from slagbord.lab.moves import Contender, Moves
from slagbord.messages import msg

OnSide: TypeAlias = tuple[int, int]
"""A side, and the number that `Moves` has for a state or an action."""
_SCOUTED = 300


def with_fallen(states: Whole) -> Whole:
    return np.concatenate([states, states + states.shape[-1]], axis=-1)


class Reach:
    """The states and actions that the fighters can come to."""

    def __init__(self, moves: Moves, sides: Sequence[Sequence[Contender]]) -> None:
        self.moves = moves
        self.states: dict[OnSide, int] = {}
        self.actions: dict[OnSide, int] = {}
        """From 1, as 0 is doing nothing."""
        self.strays: set[OnSide] = set()
        self.own: dict[Hashable, dict[int, int]] = {None: {}}
        self.other: dict[Hashable, dict[int, int]] = {None: {}}
        """By change and state, the next state."""
        self.crowds = [len(side) > 1 for side in sides]
        for side, members in enumerate(sides):
            for each in members:
                within(each.members, MAX_MEMBERS, msg("Members of a group"), msg("Make it smaller."), "count")
                self._number(side, each.state)
        self._spread()

    def aims_at(self, action: OnSide, side: int) -> bool:
        return (action[0] == side) == (action in self.strays)

    def after_fall(self, side: int, state: int) -> int:
        left = self.moves.next_member(state)
        return self.states[side, state] + len(self.states) if left is None else self.states[side, left]

    def changes(self, found: Mapping[Hashable, Mapping[int, int]]) -> Whole:
        table = np.tile(np.arange(len(self.states)), (len(found), 1))
        for row, changed in zip(table, found.values(), strict=True):
            row[list(changed)] = list(changed.values())
        return with_fallen(table)

    def _number(self, side: int, state: int) -> int:
        return self.states.setdefault((side, state), len(self.states))

    def _spread(self) -> None:
        """Find every state and action, by letting each action meet each front until nothing is new.

        While states are still being found only a few pairs are worked out, so a limit is met before the work.
        """
        moves, size, waiting = self.moves, (0, 0), False
        by_action: dict[OnSide, dict[Hashable, None]] = {}
        by_front: dict[OnSide, dict[Hashable, None]] = {}
        actions: dict[OnSide, list[OnSide]] = {}
        met: set[tuple[OnSide, OnSide]] = set()
        while (growing := size != (size := (len(self.states), len(self.actions)))) or waiting:
            actions |= {each: self._actions_of(*each) for each in self.states if each not in actions}
            fronts = {(side, moves.front(state)): state for side, state in self.states}
            pairs = [(action, front) for action in self.actions for front in self._met_by(action, fronts)]
            fix = msg("Give the fighters fewer spare weapons, or make more of them alike.")
            within(len(pairs), MAX_MATCHUPS, msg("Pairs of an attack and a target found so far"), fix)
            within(len(self.states), MAX_STATES, msg("States of the fighters found so far"), fix)
            unmet = [pair for pair in pairs if pair not in met]
            if waiting := growing and len(unmet) > _SCOUTED:
                unmet = unmet[:: ceil(len(unmet) / _SCOUTED)]
            for action, front in unmet:
                for result, _ in moves.results_against(action[1], fronts[front]):
                    by_action.setdefault(action, {})[result.own] = None
                    by_front.setdefault(front, {})[result.other] = None
                    if result.stray:
                        self.strays.add(stray := (action[0], moves.actions.number(result.stray)))
                        self.actions.setdefault(stray, len(self.actions) + 1)
            met.update(unmet)
            for (side, state), own_actions in actions.items():
                number = self.states[side, state]
                self._number(side, moves.new_round(state))
                if (left := moves.next_member(state)) is not None:
                    self._number(side, left)
                for own in (change for action in own_actions for change in by_action.get(action, ())):
                    self.own.setdefault(own, {})[number] = self._number(side, moves.after_action(state, own))
                for other in by_front.get((side, moves.front(state)), ()):
                    after = self._number(side, moves.after_blow(state, other))
                    self.other.setdefault(other, {})[number] = after

    def _met_by(self, action: OnSide, fronts: Iterable[OnSide]) -> Iterable[OnSide]:
        """List the fronts that an action can meet. One will do for an action that reaches only the actor."""
        found = (front for front in fronts if self.aims_at(action, front[0]))
        return islice(found, 1) if self.moves.actions[action[1]].reach == "self" else found

    def _actions_of(self, side: int, state: int) -> list[OnSide]:
        found = [
            (side, action)
            for steps in self.moves.fight_model.phases
            for step in steps
            for crowded in (False, self.crowds[side])
            if (action := self.moves.action(state, step, crowded)) is not None
        ]
        for each in found:
            self.actions.setdefault(each, len(self.actions) + 1)
        return list(dict.fromkeys(found))
