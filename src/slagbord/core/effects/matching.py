"""Finds the effects that apply to a roll or a moment, for the table, the odds and the lab alike."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from slagbord.core.actions.report import Modifier
from slagbord.core.effects.model import Effect, EffectSource, When
from slagbord.messages import Message


class Active(NamedTuple):
    """An effect on someone, with the name that it shows under."""

    label: Message
    effect: Effect
    secret: bool = False


class Bearer(NamedTuple):
    """All of a character that effects need. It is hashable, so plans and the lab can hold it."""

    effects: tuple[Active, ...] = ()
    states: frozenset[str] = frozenset()
    """The ids of its conditions, and of the states that follow from its sheet."""

    def carrying(self, rows: Iterable[EffectSource], secret: bool = False) -> Self:
        """Copy it, with the effects of more rows."""
        more = [Active(row.title, effect, secret) for row in rows for effect in row.effects]
        return type(self)((*self.effects, *more), self.states) if more else self


NOBODY = Bearer()
Circumstances = Mapping[str, Iterable[str]]
"""The words that hold for `light`, `terrain`, `weapon` and `range`."""


class Applied(tuple[Active, ...]):
    """The effects that apply, in the order of their sources."""

    def modifiers(self, change: str = "bonus") -> list[Modifier]:
        """List one numeric change, with a line for each source."""
        sums: dict[Message, int] = {}
        for label, effect, _ in self:
            if value := getattr(effect, change):
                sums[label] = sums.get(label, 0) + value
        return [Modifier(label, value) for label, value in sums.items()]

    def total(self, change: str) -> int:
        return sum(getattr(each.effect, change) for each in self)

    def causes(self, change: str) -> list[Message]:
        """Name the sources that make this change, such as `forbid`."""
        return list(dict.fromkeys(each.label for each in self if getattr(each.effect, change)))


def applied(
    bearer: Bearer,
    on: Iterable[str],
    circumstances: Circumstances | None = None,
    other: Bearer = NOBODY,
    *,
    against: bool = False,
) -> Applied:
    """Find a bearer's effects on what it does or, with `against`, on what `other` does to it."""
    subjects = set(on)
    found = [each for each in bearer.effects if each.effect.on in subjects and each.effect.against == against]
    if not found:
        return Applied()
    holds = {key: frozenset(words) for key, words in (circumstances or {}).items()}
    holds |= {"state": bearer.states, "target_state": other.states}
    return Applied(
        each
        for each in found
        if all(_met(each.effect.when, holds)) and not any(_met(each.effect.unless, holds))
    )


def _met(when: When, holds: Mapping[str, frozenset[str]]) -> list[bool]:
    return [not holds.get(key, frozenset()).isdisjoint(words) for key, words in vars(when).items() if words]
