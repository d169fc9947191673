"""Bar charts of chances, for the terminal."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Literal, TypeAlias

from rich.bar import Bar
from rich.table import Table
from rich.text import Text

from slagbord.dice.distribution import Distribution
from slagbord.messages import with_minus
from slagbord.text.language import percent, printable

View: TypeAlias = Literal["exactly", "at_least", "at_most"]
Row: TypeAlias = tuple[str, Sequence[Fraction]]

MOST_ROWS = 40
_BAR_WIDTH = 40
_TAIL = 2_000  # In a wide range, each end that holds less than one part in this many becomes one row.


def histogram(rows: Sequence[Row], titles: Sequence[str] = (), heading: str = "") -> Table:
    """Draw labelled rows with a chance for each column, drawn to one scale.

    `heading` stands over the labels.
    """
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), show_header=bool(titles))
    table.add_column(Text(printable(heading)), justify="right", no_wrap=True)
    columns = max((len(chances) for _, chances in rows), default=0)
    for title in titles or [""] * columns:
        table.add_column(Text(printable(title)), overflow="fold")
    tallest = max((chance for _, chances in rows for chance in chances), default=0) or 1
    for label, chances in rows:
        table.add_row(
            Text(printable(label) + " "), *(_cell(chance, float(chance / tallest)) for chance in chances)
        )
    return table


def number_rows(distributions: Sequence[Distribution[int]], view: View = "exactly") -> list[Row]:
    """Make rows for whole numbers, gathered into bins where there would be too many."""
    running = [_Running(distribution) for distribution in distributions]
    bins = _bins(running)
    if view == "at_least":
        return [(f"≥ {with_minus(low)}", [1 - sums.at_most(low - 1) for sums in running]) for low, _ in bins]
    if view == "at_most":
        return [(f"≤ {with_minus(high)}", [sums.at_most(high) for sums in running]) for _, high in bins]
    return [
        (_span(low, high), [sums.at_most(high) - sums.at_most(low - 1) for sums in running])
        for low, high in bins
    ]


class _Running:
    """Running sums of a distribution's weights."""

    def __init__(self, distribution: Distribution[int]) -> None:
        self.values = sorted(distribution.weights)
        self._sums = list(accumulate((distribution.weights[value] for value in self.values), initial=0))

    def at_most(self, value: int) -> Fraction:
        return Fraction(self._sums[bisect_right(self.values, value)], self._sums[-1])

    def body(self) -> tuple[int, int]:
        """Return the lowest and highest value outside the thin ends."""
        tail = self._sums[-1] // _TAIL
        first, last = bisect_right(self._sums, tail), bisect_left(self._sums, self._sums[-1] - tail)
        return self.values[first - 1], self.values[last - 1]


def _bins(running: list[_Running]) -> list[tuple[int, int]]:
    values = sorted({value for sums in running for value in sums.values})
    if len(values) <= MOST_ROWS:
        return [(value, value) for value in values]
    low, high = min(sums.body()[0] for sums in running), max(sums.body()[1] for sums in running)
    width = -((low - high - 1) // (MOST_ROWS - 2))
    bins = [(start, min(start + width - 1, values[-1])) for start in range(low, high + 1, width)]
    if values[0] < low:
        bins.insert(0, (values[0], low - 1))
    if values[-1] > bins[-1][1]:
        bins.append((bins[-1][1] + 1, values[-1]))
    return bins


def _cell(chance: Fraction, length: float) -> Table:
    cell = Table.grid(padding=(0, 1, 0, 0))
    cell.add_column(justify="right", width=6, no_wrap=True)
    cell.add_column()
    cell.add_row(Text(percent(chance)), Bar(1, 0, length, width=_BAR_WIDTH))
    return cell


def _span(low: int, high: int) -> str:
    return with_minus(low) if low == high else f"{with_minus(low)}…{with_minus(high)}"
