"""The same question under several variants of the rules or the numbers, with the differences ranked."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded, lookup
from slagbord.errors import InputError, LimitError, quoted, unknown
from slagbord.messages import Argument, Message, msg

MAX_VARIANTS = 50

Value: TypeAlias = float | Fraction
Progress: TypeAlias = Callable[[int, int], None]

_RANGE = re.compile(r"([+-]?\d{1,9})\s*(?:\.\.\.?|…)\s*([+-]?\d{1,9})(?::(\d{1,9}))?", re.ASCII)
_STEPS = 1000


class Figure(NamedTuple):
    """One number of an answer. `key` is the same in every variant."""

    key: str
    label: Argument
    kind: Literal["chance", "number"]
    value: Value


class Reading(NamedTuple):
    figures: Sequence[Figure]
    rulings: Mapping[str, str]
    tactics: Mapping[str, str]
    notes: Sequence[Message] = ()


class Variant(NamedTuple):
    rules: Rules[Any]
    tactics: Mapping[str, str]
    values: Mapping[str, object]


@dataclass(frozen=True)
class Subject:
    """What is compared. `fields` and `tactics` map what can be varied in it to the choices, if it has any."""

    title: Message
    read: Callable[[Variant, Progress], Reading]
    fields: Mapping[str, Sequence[object]]
    tactics: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Difference:
    """One figure across the variants.

    `change` runs between the lowest value and the highest, and is negative if the highest comes first.
    """

    key: str
    label: Argument
    kind: Literal["chance", "number"]
    values: tuple[Value, ...]
    change: Value


@dataclass(frozen=True)
class Comparison:
    """The result of a comparison.

    Chances come first in `differences`, then means, each with the largest change first.

    `rulings` and `tactics` are those that the answers rest on and that are not varied.
    """

    title: Message
    swept: str | None
    variants: tuple[str, ...]
    differences: tuple[Difference, ...]
    rulings: Mapping[str, str]
    tactics: Mapping[str, str]
    notes: tuple[Message, ...]

    def __getitem__(self, key: str) -> Difference:
        return {each.key: each for each in self.differences}[key]


def compare(
    subject: Subject,
    rules: Rules[Any],
    tactics: Mapping[str, str],
    *,
    against: Mapping[str, object] | None = None,
    sweep: str | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Answer one question under each variant.

    `sweep` is `NAME` for all its choices, `NAME=a,b,c`, or `NAME=1..9` with an optional `:STEP`.
    """
    if bool(against) == bool(sweep):
        refusal = msg("Give one thing to compare: other options to set against the present ones, or a sweep.")
        raise InputError(refusal, "against")
    base = Variant(rules, tactics, {})
    if sweep:
        swept, values = _sweep(subject, rules, sweep)
        changes, labels = [{swept: value} for value in values], tuple(map(str, values))
    else:
        swept, changes = None, [{}, dict(against or {})]
        labels = ("", ", ".join(f"{name}={value}" for name, value in changes[1].items()))
    variants = [_varied(subject, base, each) for each in changes]

    def progress_of(index: int) -> Progress:
        def tell(done: int, total: int) -> None:
            if progress:
                progress(index * _STEPS + done * _STEPS // max(total, 1), len(variants) * _STEPS)

        return tell

    readings = []
    for index, variant in enumerate(variants):
        readings.append(subject.read(variant, progress_of(index)))
        progress_of(index)(1, 1)
    varied = {key for key in rules.tables.rulings if len({each.rules.option(key) for each in variants}) > 1}
    rulings = {key: option for each in readings for key, option in each.rulings.items() if key not in varied}
    shared = dict(set.intersection(*(set(each.tactics.items()) for each in readings)))
    if not sweep:
        present = {key: rules.option(key) for key in sorted(varied)}
        present |= {key: option for key, option in readings[0].tactics.items() if key not in shared}
        labels = (", ".join(f"{key}={option}" for key, option in present.items()), labels[1])
    notes = tuple(dict.fromkeys(note for each in readings for note in each.notes))
    return Comparison(
        subject.title, swept, labels, _ranked(readings), rulings, dict(sorted(shared.items())), notes
    )


def _named(choices: Mapping[str, Any], name: str) -> str | None:
    return next((key for key in choices if folded(key) == folded(name)), None)


def _unknown(subject: Subject, rules: Rules[Any], name: str, flag: str) -> InputError:
    choices = [*subject.fields, *subject.tactics, *rules.tables.rulings]
    return unknown(msg("Ruling, tactic or value"), name, choices, flag)


def _varied(subject: Subject, base: Variant, changes: Mapping[str, object]) -> Variant:
    rulings, tactics, values = {}, dict(base.tactics), {}
    for name, value in changes.items():
        ruling, own = lookup(base.rules.tables.rulings, name), _named(subject.fields, name)
        # A ruling and a field can share a name, so the value decides.
        if ruling and (not own or _named(ruling.options, str(value))):
            rulings[ruling.id] = str(value)
        elif tactic := _named(subject.tactics, name):
            tactics = {key: each for key, each in tactics.items() if folded(key) != folded(tactic)}
            tactics[tactic] = str(value)
        elif own:
            values[own] = value
        else:
            raise _unknown(subject, base.rules, name, "against")
    return Variant(base.rules.with_rulings(rulings), tactics, values)


def values_in(listed: str) -> Sequence[int] | Sequence[str]:
    """Read the values of a sweep from `a,b,c`, or from `1..9` with an optional `:STEP`."""
    if span := _RANGE.fullmatch(listed.strip().replace("−", "-")):
        first, last, step = int(span[1]), int(span[2]), int(span[3] or 1) or 1
        return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    return list(dict.fromkeys(part.strip() for part in listed.split(",") if part.strip()))


def _sweep(subject: Subject, rules: Rules[Any], sweep: str) -> tuple[str, Sequence[object]]:
    name, _, listed = (part.strip() for part in sweep.partition("="))
    choices: dict[str, Sequence[object]] = {**subject.fields, **subject.tactics}
    ruling, key = lookup(rules.tables.rulings, name), _named(choices, name)
    if ruling is None and key is None:
        raise _unknown(subject, rules, name, "sweep")
    values = values_in(listed) or (list(ruling.options) if ruling else choices[str(key)])
    if len(values) < 2:
        refusal = msg(
            "A sweep needs two values or more. Write it as {name}=1..5 or {name}=a,b,c.", name=quoted(name)
        )
        raise InputError(refusal, "sweep")
    if len(values) > MAX_VARIANTS:
        refusal = msg(
            "A sweep of {count} values is past the limit of {limit}. Narrow it, or add a step: 0..100:5.",
            count=len(values),
            limit=MAX_VARIANTS,
        )
        raise LimitError(refusal, "sweep")
    return name, values


def _ranked(readings: Sequence[Reading]) -> tuple[Difference, ...]:
    """Rank the figures by how much they change.

    A figure that a variant lacks cannot come up there, and counts as 0.
    """
    by_key = [{figure.key: figure for figure in reading.figures} for reading in readings]
    differences = []
    for key, figure in {key: figure for each in by_key for key, figure in each.items()}.items():
        values = tuple(each[key].value if key in each else figure.value * 0 for each in by_key)
        low, high = min(values), max(values)
        change = high - low if values.index(low) <= values.index(high) else low - high
        differences.append(Difference(key, figure.label, figure.kind, values, change))
    return tuple(sorted(differences, key=lambda each: (each.kind != "chance", -abs(float(each.change)))))
