"""Puts effects into words, for sheets, the editor and the rule book."""

from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import get_args

from slagbord.core.effects.matching import Bearer
from slagbord.core.effects.model import HOUR, Change, Circumstance, Duration, Effect, When
from slagbord.core.effects.vocabulary import EffectTables, Vocabulary
from slagbord.core.rules.tables import Row
from slagbord.messages import Message, counted, msg, signed

_CLAUSES: Mapping[Circumstance, Callable[[Message], Message]] = {
    "light": lambda values: msg("the light is {values}", values=values),
    "terrain": lambda values: msg("the terrain is {values}", values=values),
    "weapon": lambda values: msg("the weapon is {values}", values=values),
    "range": lambda values: msg("the range is {values}", values=values),
    "state": lambda values: msg("the bearer is {values}", values=values),
    "target_state": lambda values: msg("the other is {values}", values=values),
}


def duration_text(lasts: Duration) -> Message | None:
    """Say how long a condition lasts. Of several limits, the first to be reached ends it."""
    limits = []
    if lasts.rounds:
        limits.append(counted("for {count} round", "for {count} rounds", lasts.rounds))
    if lasts.minutes:
        limits.append(counted("for {count} minute", "for {count} minutes", lasts.minutes))
    if lasts.scene:
        limits.append(msg("for the scene"))
    if len(limits) > 1:
        return msg("{limits}, whichever ends first", limits=_any_of(limits))
    return limits[0] if limits else None


def left_out_of_fights(name: str, bearer: Bearer) -> Iterator[Message]:
    """Say, for the lab, which of a fighter's effects never act there."""
    if hourly := tuple(dict.fromkeys(each.label for each in bearer.effects if each.effect.on == HOUR)):
        yield msg(
            "No hour passes in a fight, so these hourly effects on {name} do not count: {rules}.",
            name=name,
            rules=hourly,
        )


def effect_text(effect: Effect, tables: EffectTables) -> Message:
    words = tables.vocabulary()
    subject = words.subjects[effect.on].title
    if effect.against:
        subject = msg("{subject} against the bearer", subject=subject)
    changes = tuple(
        _change(effect, each, words, tables.conditions) for each in get_args(Change) if getattr(effect, each)
    )
    text = msg("{label}: {value}", label=subject, value=changes)
    if when := _circumstances(effect.when, words):
        text = msg("{effect}, if {circumstances}", effect=text, circumstances=when)
    if unless := _circumstances(effect.unless, words):
        text = msg("{effect}, unless {circumstances}", effect=text, circumstances=unless)
    return text


def _change(effect: Effect, change: Change, words: Vocabulary, conditions: Mapping[str, Row]) -> Message:
    value, label = getattr(effect, change), words.changes[change]
    if change == "gives":
        gives = msg("gives {condition}", condition=conditions[value].title)
        lasts = effect.lasts and duration_text(effect.lasts)
        return msg("{what} {amount}", what=gives, amount=lasts) if lasts else gives
    if value is True:
        return label
    return msg(
        "{what} {amount}", what=label, amount=value if change in ("damage", "healing") else signed(value)
    )


def _circumstances(when: When, words: Vocabulary) -> Message | None:
    clauses = [
        _CLAUSES[key](_any_of([words.circumstances[key][each].title for each in names]))
        for key in get_args(Circumstance)
        if (names := getattr(when, key))
    ]
    return (
        reduce(lambda one, other: msg("{one} and {other}", one=one, other=other), clauses)
        if clauses
        else None
    )


def _any_of(names: list[Message]) -> Message:
    return reduce(lambda one, other: msg("{one} or {other}", one=one, other=other), names)
