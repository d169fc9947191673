"""Shortens a report with very many dice, so that one roll does not make every page huge."""

from collections.abc import Iterable
from dataclasses import replace

from slagbord.core.actions.report import ShownLine
from slagbord.dice.live import Landed
from slagbord.messages import Message

_MOST_DICE = 100
_LONGEST_LIST = 100


def in_brief(lines: Iterable[ShownLine]) -> list[ShownLine]:
    """Give the lines with each throw as its sum if there are too many dice, and with long lists cut."""
    whole = list(lines)
    if sum(len(line.dice) for line in whole) <= _MOST_DICE:
        return whole
    return [line.model_copy(update={"dice": _summed(line.dice), "text": _cut(line.text)}) for line in whole]


def _summed(dice: tuple[Landed, ...]) -> tuple[Landed, ...]:
    """Add up the typed dice, and the rolled."""
    groups = ([die for die in dice if die.typed == typed] for typed in (True, False))
    return tuple(
        group[0]._replace(value=sum(die.value for die in group), dice=sum(die.dice for die in group))
        for group in groups
        if group
    )


def _cut(text: Message) -> Message:
    args = tuple(
        (name, (*value[:_LONGEST_LIST], "…") if isinstance(value, tuple) and value[_LONGEST_LIST:] else value)
        for name, value in text.args
    )
    return replace(text, args=args)
