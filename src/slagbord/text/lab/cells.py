"""One value of a study, for people and for scripts."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from slagbord.core.findings import Cell, Column, Kind, StudyTable
from slagbord.messages import Message, counted, msg, numeral, with_minus
from slagbord.text.language import percent, say


def worded(value: Cell, kind: Kind = "text") -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return say(msg("Yes") if value else msg("No"))
    if not isinstance(value, int | float | Fraction):
        return say(msg("{text}", text=value))
    if kind == "chance":
        return percent(value)
    if kind == "shift":
        return say(msg("{change} pp", change=_signed(round(float(value) * 100, 1))))
    # Eighths are common with dice, and are shown whole.
    rounded = round(float(value), 3 if value * 8 % 1 == 0 else 2)
    return _signed(rounded) if kind == "change" else _written(f"{rounded:.10g}")


def in_column(value: Cell, column: Column) -> str:
    return worded(column.blank if value is None else value, column.kind)


def shown_rows(grid: StudyTable, whole: bool = False) -> list[list[str]]:
    rows = grid.rows if whole else grid.rows[: grid.shown]
    return [[in_column(*pair) for pair in zip(row, grid.columns, strict=True)] for row in rows]


def rows_left_out(grid: StudyTable) -> Message | None:
    left = len(grid.rows) - len(grid.rows[: grid.shown])
    return counted("{count} more row", "{count} more rows", left) if left else None


def as_json(value: Any) -> Any:
    """Convert a value for JSON. An exact number becomes a string in lowest terms, and a message its text."""
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(each) for each in value]
    if isinstance(value, Fraction):
        return str(value)
    return say(value) if isinstance(value, Message) else value


def _signed(number: float) -> str:
    return _written(f"{number:+.10g}") if number else "0"


def _written(number: str) -> str:
    return say(numeral(with_minus(number)))
