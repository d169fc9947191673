"""Reads and writes CSV, with commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from slagbord.campaign.exchange.formats.grid import (
    MAX_TITLE_ROWS,
    Cell,
    Grid,
    common_key,
    grid_of,
    in_row,
    number_text,
)
from slagbord.core.model import plain_newlines
from slagbord.errors import InputError
from slagbord.messages import msg

_DELIMITERS = ",;\t"
_SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_FENCED = re.compile(r"```\w*\n(.*\n)```", re.DOTALL)
_FORMULA = r"""'*(?:"|[^\S\t\n])*[=+\-@\uff1d\uff0b\uff0d\uff20]"""
_NEEDS_GUARD = re.compile(rf"{_FORMULA}|'*\s")
# A spreadsheet that expects another delimiter ignores the quotes, and starts a cell after each of these.
_INNER = re.compile(rf"(?<=[,;\t\n])(?={_FORMULA})")
_GUARDED_INNER = re.compile(rf"(?<=[,;\t\n])'(?={_FORMULA})")


def read(source: str, text: str) -> Grid:
    text = plain_newlines(text)
    if fenced := _FENCED.fullmatch(text.strip()):
        text = f"\n{fenced[1]}"
    if stated := _SEP_LINE.match(text):
        text, delimiter = text[stated.end() :], stated[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _header_width(text, each))
    return grid_of(source, _rows(source, text, delimiter))


def _header_width(text: str, delimiter: str) -> tuple[int, int]:
    """Count the cells of the first row with a column for names, or else the rows that are split at all."""
    split = 0
    with suppress(csv.Error):
        rows = filter(any, csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        for row in islice(rows, MAX_TITLE_ROWS):
            if "name" in map(common_key, row):
                return len(row), 0
            split += len(row) > 1
    return 0, split


def _rows(source: str, text: str, delimiter: str) -> Iterator[list[str]]:
    number = 1
    try:
        for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield [cell and _unguarded(cell) for cell in row]
            number += 1
    except csv.Error as error:
        refusal = msg(
            "{source}: a cell cannot be read ({cause}). "
            "Close its quotes, and write a quote inside a quoted cell twice.",
            source=in_row(source, number),
            cause=str(error),
        )
        raise InputError(refusal) from None


def write(rows: Sequence[Sequence[Cell]], decimal_comma: bool = False) -> bytes:
    """Write the rows with a byte-order mark, without which Excel misreads national letters.

    Where decimals have a comma, Excel splits a row only at semicolons.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    writer.writerows([_written(cell, decimal_comma) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _written(cell: Cell, decimal_comma: bool) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if not isinstance(cell, str):
        return number_text(cell).replace(".", "," if decimal_comma else ".")
    text = _INNER.sub("'", plain_newlines(cell))
    return "'" + text if _needs_guard(text) else text


def _needs_guard(text: str) -> bool:
    """An apostrophe keeps a text from being a formula, and the spaces round it from being trimmed."""
    return bool(_NEEDS_GUARD.match(text)) or text[-1:].isspace()


def _unguarded(cell: str) -> str:
    guarded = cell.startswith("'") and _needs_guard(cell[1:])
    return _GUARDED_INNER.sub("", cell[1:] if guarded else cell.strip())
