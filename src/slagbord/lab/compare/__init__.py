"""The same question under several variants of the rules or the numbers, with the differences ranked."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from os import PathLike
from typing import Literal, NamedTuple, TypeAlias

from slagbord.errors import InputError
from slagbord.lab.compare.variants import RULES, Variable, Variant, Variation
from slagbord.messages import Argument, Message, msg, typed_or_read

Value: TypeAlias = float | Fraction
Progress: TypeAlias = Callable[[int, int], None]

_STEPS = 1000


class Figure(NamedTuple):
    """One number of an answer. `key` is the same in every variant."""

    key: str
    label: Argument
    kind: Literal["chance", "number"]
    value: Value | None
    identity: Hashable = None
    """Stands for `key` where that differs between variants."""


class Reading(NamedTuple):
    figures: Sequence[Figure]
    rulings: Mapping[str, str]
    tactics: Mapping[str, str]
    notes: Sequence[Message] = ()


Work: TypeAlias = Callable[[Progress], Reading]


@dataclass(frozen=True)
class Subject:
    """What is compared, with the `fields` and `tactics` that can be varied in it.

    `prepare` refuses a faulty variant before any is worked out, and `admit` too many of them.
    """

    title: Message
    prepare: Callable[[Variant], Work]
    fields: Mapping[str, Variable]
    tactics: Mapping[str, Variable] = field(default_factory=dict)
    admit: Callable[[int], None] = lambda variants: None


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
    labels: tuple[Argument, ...] = field(default=(), kw_only=True, repr=False)
    """The variants in the reader's words."""
    swept_label: Argument = field(default="", kw_only=True, repr=False)

    def __getitem__(self, key: str) -> Difference:
        return {each.key: each for each in self.differences}[key]


def compare(
    subject: Subject,
    variation: Variation,
    against: Mapping[str, object] | None,
    sweep: str | None,
    progress: Progress | None = None,
    flag: str = "sweep",
) -> Comparison:
    """Answer one question under each variant. `flag` is what a faulty sweep is blamed on."""
    if bool(against) == bool(sweep):
        refusal = msg("Give one thing to compare: other options to set against the present ones, or a sweep.")
        raise InputError(refusal, "against")
    if sweep:
        swept, values = variation.swept(sweep, flag)
        changes = [{swept: value} for value in values]
    else:
        swept, flag, changes = None, "against", [{}, dict(against or {})]
    subject.admit(len(changes))
    variants = [variation.varied(each, flag) for each in changes]
    readings = _worked_out([subject.prepare(each) for each in variants], progress)
    rules = variation.base.rules
    varied = {key for key in rules.tables.rulings if len({each.rules.option(key) for each in variants}) > 1}
    rulings = {key: option for each in readings for key, option in each.rulings.items() if key not in varied}
    shared = dict(set.intersection(*(set(each.tactics.items()) for each in readings)))
    labels: list[Argument]
    if swept:
        variable, names = variation.variable(swept, flag), [str(each[swept]) for each in changes]
        labels = [_step(name, variable) for name in names]
    else:
        changes[0] = {key: rules.option(key) for key in sorted(varied)}
        changes[0] |= {key: option for key, option in readings[0].tactics.items() if key not in shared}
        names = [", ".join(f"{name}={_written(value)}" for name, value in each.items()) for each in changes]
        labels = [
            typed_or_read(name, _in_words(variation, each)) if name else msg("As given")
            for name, each in zip(names, changes, strict=True)
        ]
    return Comparison(
        subject.title,
        swept,
        tuple(names),
        _ranked(readings),
        rulings,
        dict(sorted(shared.items())),
        tuple(dict.fromkeys(note for each in readings for note in each.notes)),
        labels=tuple(labels),
        swept_label=typed_or_read(swept, variable.label) if swept else "",
    )


def _worked_out(works: Sequence[Work], progress: Progress | None) -> list[Reading]:
    """Work out the last variant first: in a sweep it is the likeliest to be past a limit."""
    readings: list[Reading] = []

    def tell(done: int, total: int) -> None:
        if progress:
            progress(len(readings) * _STEPS + done * _STEPS // max(total, 1), len(works) * _STEPS)

    for work in (works[-1], *works[:-1]):
        readings.append(work(tell))
        tell(0, 1)
    return [*readings[1:], readings[0]]


def _written(value: object) -> str:
    """Write a value for a label. Rules that were given as an object go by their file, if they have one."""
    if isinstance(value, str | int | float | PathLike | list | tuple):
        return str(value)
    return str(getattr(value, "source", "") or "other") if value is not None else "none"


def _step(name: str, variable: Variable) -> Argument:
    if name in variable.choices:
        return typed_or_read(name, variable.choices[name])
    if name == "none":
        return typed_or_read(name, msg("None"))
    return int(name) if name.removeprefix("-").isdecimal() else name


def _in_words(variation: Variation, changes: Mapping[str, object]) -> Argument:
    parts = []
    for name, value in changes.items():
        variable = variation.variable(name, "against")
        change = msg("{label}: {value}", label=variable.label, value=_step(_written(value), variable))
        parts.append(msg("the other house rules") if name == RULES else change)
    return tuple(parts)


def _ranked(readings: Sequence[Reading]) -> tuple[Difference, ...]:
    """Rank the figures by how much they change.

    A figure that a variant lacks cannot come up there, and counts as 0. One that has no value in some
    variant is left out.
    """
    by_key = [{each.identity or each.key: each for each in reading.figures} for reading in readings]
    differences = []
    for key in dict.fromkeys(key for each in by_key for key in each):
        figure = next(each[key] for each in by_key if key in each)
        if figure.value is None:
            continue
        found = [each[key].value if key in each else figure.value * 0 for each in by_key]
        if len(values := tuple(each for each in found if each is not None)) < len(found):
            continue
        low, high = min(values), max(values)
        change = high - low if values.index(low) <= values.index(high) else low - high
        differences.append(Difference(figure.key, figure.label, figure.kind, values, change))
    return tuple(sorted(differences, key=lambda each: (each.kind != "chance", -abs(float(each.change)))))
