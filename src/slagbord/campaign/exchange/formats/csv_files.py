"""CSV, with commas, semicolons or tabs."""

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
    grid_of,
    header_of,
    in_row,
    is_header,
    no_header,
    number_text,
    one_line_break,
)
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
    text = one_line_break(text)
    if fenced := _FENCED.fullmatch(text.strip()):
        text = f"\n{fenced[1]}"
    if stated := _SEP_LINE.match(text):
        text, delimiter = text[stated.end() :], stated[1]
    else:
        delimiter = _delimiter(source, text)
    grid = grid_of(source, _rows(source, text, delimiter))
    _refuse_shifted_rows(grid)
    return grid


def _delimiter(source: str, text: str) -> str:
    """The one that splits a header into the most columns."""
    widths = {}
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            rows = filter(any, csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
            if header := next(filter(is_header, islice(rows, MAX_TITLE_ROWS)), None):
                widths[delimiter] = len(header)
    if not widths:
        raise no_header(source)
    return max(widths, key=widths.__getitem__)


def _rows(source: str, text: str, delimiter: str) -> Iterator[list[Cell]]:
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


def _refuse_shifted_rows(grid: Grid) -> None:
    """An unquoted 1,5 shifts the rest of its row, which goes unseen if the last cell is blank."""
    if (header_row := header_of(grid)) is None:
        return
    width = len(grid.rows[header_row])
    lengths = {number: len(row) for number, row in grid.rows.items() if number > header_row}
    if len(set(lengths.values())) > 1:
        for number in (number for number, length in lengths.items() if length > width):
            refusal = msg(
                "{source} has more cells than the header. Put quotes round a cell that has commas.",
                source=in_row(grid.source, number),
            )
            raise InputError(refusal)


def write(rows: Sequence[Sequence[Cell]], decimal_comma: bool = False) -> bytes:
    """With a byte-order mark, without which Excel misreads national letters.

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
    text = _INNER.sub("'", one_line_break(cell))
    return "'" + text if _needs_guard(text) else text


def _needs_guard(text: str) -> bool:
    """An apostrophe keeps a text from being a formula, and the spaces round it from being trimmed."""
    return bool(_NEEDS_GUARD.match(text)) or text[-1:].isspace()


def _unguarded(cell: str) -> str:
    guarded = cell.startswith("'") and _needs_guard(cell[1:])
    return _GUARDED_INNER.sub("", cell[1:] if guarded else cell.strip())
