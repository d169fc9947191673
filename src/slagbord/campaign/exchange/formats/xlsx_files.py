"""Reads and writes Excel's xlsx. Import this only when one is at hand, as openpyxl is slow to load."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from slagbord.campaign.exchange.formats.grid import (
    Cell,
    Worksheet,
    date_cell,
    error_cell,
    formula_cell,
)
from slagbord.core.model import plain_newlines
from slagbord.errors import LimitError, quoted
from slagbord.messages import msg

_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 40
# The format's own escape, for what XML cannot hold and for spaces that would be trimmed.
_TO_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4})|[\x00-\x08\x0b-\x1f\ufffe\uffff]|\A\s|\s\Z")
_ESCAPED = re.compile(r"_x(?![dD][89a-fA-F])([0-9A-Fa-f]{4})_")
_MERGE = re.compile(rb"""[<:]mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")


def worksheets(content: bytes, parts: Mapping[str, bytes]) -> list[Worksheet]:
    """`parts` is the same file, unpacked. openpyxl's streaming reader does not tell of merged cells."""
    # Only by reading it both ways can a formula that has no stored result be told from a blank.
    results, typed = _opened(content, results=True), _opened(content, results=False)
    return [
        Worksheet(
            sheet.title,
            sheet.sheet_state != "visible",
            _cells(sheet, typed[sheet.title]),
            [_bounds(ref.decode()) for ref in _MERGE.findall(parts[sheet._worksheet_path])],
        )
        for sheet in results.worksheets
    ]


def _opened(content: bytes, results: bool) -> Any:
    return load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)


def _bounds(reference: str) -> tuple[int, int, int, int]:
    cells = CellRange(reference)
    return cells.min_row - 1, cells.min_col - 1, cells.max_row, cells.max_col


def _cells(results: Any, typed: Any) -> Iterator[tuple[int, int, object]]:
    for worksheet in (results, typed):
        worksheet.reset_dimensions()  # Some programs store the wrong size.
    for number, (row, as_typed) in enumerate(zip(results.iter_rows(), typed.iter_rows(), strict=True)):
        if not row:
            yield number, 0, None  # It counts towards the limit.
        for column, (cell, formula) in enumerate(zip(row, as_typed, strict=True)):
            yield number, column, _value(number, column, cell, formula)


def _value(row: int, column: int, cell: Any, typed: Any) -> object:
    if cell.value is None:
        unsaved = typed.data_type == "f" and cell.data_type not in ("s", "str")
        return formula_cell(row, column) if unsaved else None
    if cell.data_type == "e":
        return error_cell(row, column, str(cell.value))
    if cell.data_type == "d":
        return date_cell(row, column, str(cell.value))
    if isinstance(cell.value, str):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), cell.value.strip())
    return cell.value


def write(rows: Sequence[Sequence[Cell]]) -> bytes:
    book = Workbook()
    worksheet, from_the_top = book.worksheets[0], Alignment(vertical="top")
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value == "":
                continue
            cell = worksheet.cell(number, column, _escaped(value) if isinstance(value, str) else value)
            cell.alignment = from_the_top
            if isinstance(value, str):
                cell.data_type = "s"
                cell.quotePrefix = True  # It stays a text when someone edits it.
    for column, values in enumerate(zip(*rows, strict=True), 1):
        worksheet.cell(1, column).font = Font(bold=True)
        width = min(max(len(str(value)) for value in values) + 3, _WIDEST_COLUMN)
        worksheet.column_dimensions[get_column_letter(column)].width = width
    worksheet.freeze_panes = "A2"
    book.save(content := io.BytesIO())
    return content.getvalue()


def _escaped(text: str) -> str:
    escaped = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", plain_newlines(text))
    if len(escaped) > _LONGEST_CELL:
        raise LimitError(
            msg("“{text}” is too long for a cell of a workbook. Export as TOML.", text=quoted(text))
        )
    return escaped
