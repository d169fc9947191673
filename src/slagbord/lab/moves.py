"""A game's fight procedure with its states numbered, and each question to it asked once."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from slagbord.core.combat.arena import GEAR, ActionResult, FightAction, FightModel
from slagbord.core.state.documents import Character
from slagbord.errors import RuleError
from slagbord.messages import msg

Exchange: TypeAlias = tuple[int, int, int, int, float]
"""The actor's state, the target's state, the damage, the backlash and the chance."""


class Contender(NamedTuple):
    """An `Entrant` with its states numbered."""

    state: int
    health: int
    offence: int
    defence: int
    members: int
    fresh_health: int
    braced: int | None = None
    chooses: bool = False

    @property
    def summed_health(self) -> int:
        return self.health + (self.members - 1) * self.fresh_health


class Numbering(list[Any]):
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def number(self, value: Hashable) -> int:
        if (found := self._numbers.setdefault(value, len(self))) == len(self):
            self.append(value)
        return found


class Moves:
    def __init__(self, fight_model: FightModel[Any, Any]) -> None:
        self.fight_model = fight_model
        self.states, self.actions, self._fronts = Numbering(), Numbering(), Numbering()
        self.action = cache(self._action)
        self.front = cache(self._front)
        self.results = cache(self._results)
        self.after_action = cache(self._after_action)
        self.after_blow = cache(self._after_blow)
        self.new_round = cache(self._new_round)
        self.next_member = cache(self._next_member)
        self.in_duel = cache(self._in_duel)
        self.broken = cache(self._broken)

    def enter(self, character: Character, tactics: Mapping[str, str]) -> Contender:
        entrant = self.fight_model.enter(character, tactics)
        state, health, offence, defence, members, fresh_health, braced, chooses = entrant
        if health <= 0:
            raise RuleError(
                msg("{name} is already out. Heal or leave out that fighter.", name=character.name)
            )
        number = self.states.number
        numbered = Contender(number(state), health, number(offence), number(defence), members, fresh_health)
        return numbered._replace(braced=None if braced is None else number(braced), chooses=chooses)

    def state(self, number: int) -> Any:
        return self.states[number]

    def choices(self, actor: int, target: int) -> list[int]:
        return list(
            map(self.actions.number, self.fight_model.choices(self.states[actor], self.states[target]))
        )

    def results_against(self, action: int, target: int) -> list[tuple[ActionResult, float]]:
        return self.results(action, None if self.actions[action].reach == "self" else self.front(target))

    def exchange(self, action: int, actor: int, target: int) -> list[Exchange]:
        after_action, after_blow = self.after_action, self.after_blow
        return [
            (
                actor if own is None else after_action(actor, own),
                target if other is None else after_blow(target, other),
                damage,
                backlash,
                chance,
            )
            for (damage, backlash, own, other, _, _), chance in self.results_against(action, target)
        ]

    def broken_in_pair(self, one: int, other: int) -> int:
        """Return the broken gear of both: the bits of `one`, then those of `other`."""
        return self.broken(one) | self.broken(other) << len(GEAR)

    def _action(self, state: int, step: str, crowded: bool = False) -> int | None:
        action = self.fight_model.action(self.states[state], step, crowded)
        return None if action is None else self.actions.number(action)

    def _front(self, state: int) -> int:
        return self._fronts.number(self.fight_model.front(self.states[state]))

    def _results(self, action: int, front: int | None) -> list[tuple[ActionResult, float]]:
        done: FightAction = self.actions[action]
        odds = self.fight_model.results(done.what, None if front is None else self._fronts[front])
        return [(result, weight / odds.total) for result, weight in odds.weights.items()]

    def _after_action(self, state: int, own: Hashable) -> int:
        return (
            state
            if own is None
            else self.states.number(self.fight_model.after_action(self.states[state], own))
        )

    def _after_blow(self, state: int, other: Hashable) -> int:
        return (
            state
            if other is None
            else self.states.number(self.fight_model.after_blow(self.states[state], other))
        )

    def _new_round(self, state: int) -> int:
        return self.states.number(self.fight_model.new_round(self.states[state]))

    def _in_duel(self, one: int, other: int) -> tuple[int, int]:
        first, second = self.fight_model.in_duel(self.states[one], self.states[other])
        return self.states.number(first), self.states.number(second)

    def _next_member(self, state: int) -> int | None:
        left = self.fight_model.next_member(self.states[state])
        return None if left is None else self.states.number(left)

    def _broken(self, state: int) -> int:
        """Return the broken gear as one bit for each kind of gear."""
        return sum(flag << place for place, flag in enumerate(self.fight_model.broken(self.states[state])))


def leading_to(goals: Iterable[int], edges: Iterable[tuple[int, int]]) -> set[int]:
    """Find the nodes from which a goal can be reached."""
    sources: dict[int, list[int]] = {}
    for source, target in edges:
        sources.setdefault(target, []).append(source)
    waiting = list(found := set(goals))
    while waiting:
        new = set(sources.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return found
