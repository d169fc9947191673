"""Finds the effects that apply to a roll or a moment, for the table, the odds and the lab alike."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, Self

from slagbord.core.actions.report import Modifier
from slagbord.core.effects.model import Effect, EffectSource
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
Circumstances = Mapping[str, Collection[str]]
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
    holds = {**(circumstances or {}), "state": bearer.states, "target_state": other.states}
    return Applied([each for each in found if _applies(each.effect, holds)])


def _applies(effect: Effect, holds: Circumstances) -> bool:
    """Tell whether each circumstance of `when` holds, and none of `unless`."""
    for key, words in effect.when.__dict__.items():
        if words and set(words).isdisjoint(holds.get(key, ())):
            return False
    for key, words in effect.unless.__dict__.items():
        if words and not set(words).isdisjoint(holds.get(key, ())):
            return False
    return True
