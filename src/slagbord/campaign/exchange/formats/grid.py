"""The cells of a CSV file or a worksheet, as texts in numbered rows, and the limits on them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self, TypeAlias

from slagbord.core.rules.tables import folded
from slagbord.core.state.spelling import COMMON_TERMS, by_word
from slagbord.errors import LimitError, quoted
from slagbord.messages import Argument, Message, msg

MAX_ROWS = 5_000
MAX_COLUMNS = 2_000
MAX_TITLE_ROWS = 50

Cell: TypeAlias = str | int | float | bool
"""A value to write. An empty text is a blank."""
Row: TypeAlias = Sequence[str]

_COMMON = by_word(COMMON_TERMS)


class Copied(str):
    """The value of a merged cell, in one of the other places that the cell covers."""


class Faulty(str):
    """A cell that does not hold what was typed. It is an error only if the cell is used."""

    fault: Message
    is_date: bool

    @classmethod
    def of(cls, text: str, fault: Message, is_date: bool = False) -> Self:
        cell = cls(text)
        cell.fault, cell.is_date = fault, is_date
        return cell


class Grid(NamedTuple):
    """The rows that hold anything, by the numbers that a spreadsheet gives them."""

    source: Argument
    rows: dict[int, Row]
    delimited: bool = False
    """It is from a text file, where a stray comma can shift a row."""
    hidden: bool = False
    title: str = ""
    """The name of its worksheet."""


class Worksheet(NamedTuple):
    """What the reader of a workbook format gives. Rows and columns count from 0."""

    title: str
    hidden: bool
    cells: Iterable[tuple[int, int, object]]
    """Row, column and value. Blanks may be left out."""
    merges: Sequence[tuple[int, int, int, int]]
    """First row and column, and those just past the last. It is whole once `cells` has been read."""


def grid_of(source: Argument, rows: Iterable[Row]) -> Grid:
    filled: dict[int, Row] = {}
    for number, row in enumerate(rows, 1):
        if not any(row):
            continue
        if any(row[MAX_COLUMNS:]):
            raise too_many_columns(source)
        if len(filled) > MAX_ROWS:
            raise too_many_rows(source)
        filled[number] = row[:MAX_COLUMNS]
    return Grid(source, filled, delimited=True)


def too_many_rows(source: Argument) -> LimitError:
    return LimitError(
        msg("{source} has more rows than the limit of {limit}. Split it.", source=source, limit=MAX_ROWS)
    )


def too_many_columns(source: Argument) -> LimitError:
    return LimitError(
        msg(
            "{source} has more columns than the limit of {limit}. Remove some.",
            source=source,
            limit=MAX_COLUMNS,
        )
    )


def in_row(source: Argument, number: int) -> Message:
    return msg("{source}, row {number}", source=source, number=number)


def common_key(written: object) -> str | None:
    return _COMMON.get(folded(str(written).rstrip(":* ")))


def column_letters(column: int) -> str:
    """A for column 0, and AA for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def error_cell(row: int, column: int, error: str) -> Faulty:
    fault = msg(
        "Cell {cell} holds the error {error}. Mend its formula.",
        cell=cell_name(row, column),
        error=quoted(error),
    )
    return Faulty.of(error or "#", fault)


def date_cell(row: int, column: int, text: str) -> Faulty:
    fault = msg(
        "The spreadsheet has made a date or a time of cell {cell}. Format it as text, and type it again.",
        cell=cell_name(row, column),
    )
    return Faulty.of(text.removesuffix(" 00:00:00") or "#", fault, is_date=True)


def formula_cell(row: int, column: int) -> Faulty:
    fault = msg(
        "Cell {cell} has a formula with no stored result. Save the file from a spreadsheet.",
        cell=cell_name(row, column),
    )
    return Faulty.of("=", fault)


def number_text(number: float) -> str:
    """Write a number, but never with three decimals, which could be taken for thousands."""
    text = str(int(number)) if number == int(number) else repr(number)
    return text + "0" if re.search(r"\.\d{3}$", text) else text
