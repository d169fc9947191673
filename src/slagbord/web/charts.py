"""A measure's odds, laid out for drawing."""

from collections.abc import Hashable
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from slagbord.core.actions.odds import Measure, json_key
from slagbord.messages import Message, numeral, with_minus

_MOST_COLUMNS = 48
_MOST_ROWS = 200
_LONGEST_FRACTION_BITS = 200
_FAINTEST = 1e-4
"""Tails lower than this share of the peak are left out of a crowded histogram."""


class ChartRow(NamedTuple):
    key: str
    name: Message
    chance: Fraction
    at_least: Fraction

    @property
    def exact(self) -> str | None:
        """None where the fraction is too long to read."""
        return str(self.chance) if self.chance.denominator.bit_length() <= _LONGEST_FRACTION_BITS else None


class ChartColumn(NamedTuple):
    """The values from `first` to `last`. `height` is a share of the tallest column's."""

    first: str
    last: str
    chance: float
    height: float


class Chart(NamedTuple):
    """`rows` is empty where there are too many values to list."""

    label: Message
    shape: Literal["chance", "certain", "meters", "histogram"]
    rows: list[ChartRow]
    columns: list[ChartColumn]
    mean: Message | None
    chance: Fraction
    """The chance of yes, for the shape `chance`."""


def chart(measure: Measure) -> Chart:
    weights = measure.distribution.weights
    rows = _rows(measure) if len(weights) <= _MOST_ROWS else []
    if all(isinstance(value, bool) for value in weights):
        return Chart(measure.label, "chance", rows, [], None, measure.distribution.probability(True))
    mean = measure.mean
    shown = None if mean is None else numeral(_number(round(float(mean), 2)))
    if len(rows) == 1:
        return Chart(measure.label, "certain", rows, [], shown, Fraction())
    if mean is None or any(value in measure.names for value in weights):
        return Chart(measure.label, "meters", rows, [], shown, Fraction())
    return Chart(measure.label, "histogram", rows, _columns(measure), shown, Fraction())


def _rows(measure: Measure) -> list[ChartRow]:
    rows, at_least = [], Fraction(1)
    for value, chance in measure.rows():
        rows.append(ChartRow(json_key(value), measure.name_of(value), chance, at_least))
        at_least -= chance
    return rows


def _columns(measure: Measure) -> list[ChartColumn]:
    distribution = measure.distribution
    chances = {value: weight / distribution.total for value, weight in distribution.weights.items()}
    values = sorted(chances)
    if len(values) > _MOST_COLUMNS:
        faintest = max(chances.values()) * _FAINTEST
        seen = [index for index, value in enumerate(values) if chances[value] >= faintest]
        values = values[seen[0] : seen[-1] + 1]
    # Gaps between near values are drawn, so that the shape is true.
    if all(isinstance(value, int) for value in values) and values[-1] - values[0] < _MOST_COLUMNS:
        values = list(range(values[0], values[-1] + 1))
    width = ceil(len(values) / _MOST_COLUMNS)
    bins = [values[start : start + width] for start in range(0, len(values), width)]
    sums = [sum(chances.get(value, 0.0) for value in each) for each in bins]
    densities = [chance / len(each) for each, chance in zip(bins, sums, strict=True)]
    return [
        ChartColumn(_number(each[0]), _number(each[-1]), chance, density / max(densities))
        for each, chance, density in zip(bins, sums, densities, strict=True)
    ]


def _number(value: Hashable) -> str:
    return with_minus(json_key(value))
