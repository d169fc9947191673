"""Excel workbooks. Import this only when one is at hand, as openpyxl is slow to load."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any
from zipfile import ZipFile, ZipInfo

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from slagbord.campaign.exchange.formats.grid import (
    Cell,
    Grid,
    grid_of,
    in_row,
    is_header,
    number_text,
    one_line_break,
)
from slagbord.errors import InputError, LimitError, SlagbordError, quoted
from slagbord.messages import Argument, msg

MAX_UNPACKED_MEGABYTES = 30
MAX_ELEMENTS = 1_000_000
MAX_CELLS = 2_000_000
MAX_WORKSHEETS = 50
_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 40
# The format's own escape, for what XML cannot hold and for spaces that would be trimmed.
_TO_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4})|[\x00-\x08\x0b-\x1f\ufffe\uffff]|\A\s|\s\Z")
_ESCAPED = re.compile(r"_x(?![dD][89a-fA-F])([0-9A-Fa-f]{4})_")


def read(source: str, content: bytes) -> list[Grid]:
    """A grid for each visible worksheet."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _grids(source, content)
    except SlagbordError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        refusal = msg(
            "{path} cannot be read as an xlsx workbook. It may be damaged, locked with a password or of "
            "another format. Open it, and save it as .xlsx or CSV.",
            path=source,
        )
        raise InputError(refusal) from None


def _grids(source: str, content: bytes) -> list[Grid]:
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 10**6:
            refusal = msg(
                "{path} unpacks to more than the limit of {limit} MB. Copy the cells to a new workbook.",
                path=source,
                limit=MAX_UNPACKED_MEGABYTES,
            )
            raise LimitError(refusal)
        # openpyxl's time and memory go by the XML elements, and millions of empty ones take little room.
        parts = (_unpacked(archive, part) for part in archive.infolist())
        if sum(part.count(b"<") - part.count(b"</") for part in parts) > MAX_ELEMENTS:
            refusal = msg(
                "{path} has more cells, values and styles than the limit of {limit}. "
                "Copy the cells to a new workbook.",
                path=source,
                limit=MAX_ELEMENTS,
            )
            raise LimitError(refusal)
    # Only by reading it both ways can a formula that has no stored result be told from a blank.
    with (
        closing(_opened(content, results=True)) as results,
        closing(_opened(content, results=False)) as typed,
    ):
        shown = [sheet.title for sheet in results.worksheets if sheet.sheet_state == "visible"]
        if len(shown) > MAX_WORKSHEETS:
            refusal = msg(
                "{path} has more worksheets than the limit of {limit}. Remove some.",
                path=source,
                limit=MAX_WORKSHEETS,
            )
            raise LimitError(refusal)
        grids = []
        for title in shown:
            name: Argument = source
            if len(shown) > 1:
                name = msg("{path}, worksheet {title}", path=source, title=title)
            grids.append(grid_of(name, _rows(name, results[title], typed[title], MAX_CELLS // len(shown))))
        return grids


def _unpacked(archive: ZipFile, part: ZipInfo) -> bytes:
    """Read in pieces, as one whole read unpacks everything before it finds that the stated size was false."""
    with archive.open(part) as file:
        return b"".join(iter(lambda: file.read(2**16), b""))


def _opened(content: bytes, results: bool) -> Any:
    return load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)


def _rows(source: Argument, results: Any, typed: Any, cells_left: int) -> Iterator[list[Cell]]:
    for worksheet in (results, typed):
        worksheet.reset_dimensions()  # Some programs store the wrong size.
    below_header = False
    for number, (row, as_typed) in enumerate(zip(results.iter_rows(), typed.iter_rows(), strict=True), 1):
        if (cells_left := cells_left - max(1, len(row))) < 0:
            refusal = msg(
                "{source} spans more cells than the limit of {limit}. Copy the table to a new workbook.",
                source=source,
                limit=MAX_CELLS,
            )
            raise LimitError(refusal)
        for cell, formula in zip(row, as_typed, strict=True) if below_header else ():
            if formula.value is not None:
                _check(in_row(source, number), cell, formula)
        cells = [_value(cell.value) for cell in row]
        while cells and cells[-1] == "":
            cells.pop()
        below_header = below_header or is_header(cells)
        yield cells


def _check(source: Argument, cell: Any, typed: Any) -> None:
    if cell.data_type == "e":
        fault = msg(
            "Cell {cell} holds the error {error}. Mend its formula.",
            cell=typed.coordinate,
            error=quoted(cell.value),
        )
    elif cell.data_type == "d":
        fault = msg(
            "The spreadsheet has made a date or a time of cell {cell}. Format it as text, and type it again.",
            cell=typed.coordinate,
        )
    elif typed.data_type == "f" and cell.value is None and cell.data_type not in ("s", "str"):
        fault = msg(
            "Cell {cell} has a formula with no stored result. Save the file from a spreadsheet.",
            cell=typed.coordinate,
        )
    else:
        return
    raise InputError(msg("{source}: {message}", source=source, message=fault))


def _value(value: object) -> Cell:
    """Always a text, as from CSV."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return number_text(float(f"{value:.15g}"))  # A spreadsheet shows no more digits than these.
    return one_line_break(_ESCAPED.sub(lambda found: chr(int(found[1], 16)), str(value).strip()))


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
    escaped = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", one_line_break(text))
    if len(escaped) > _LONGEST_CELL:
        raise LimitError(
            msg("“{text}” is too long for a cell of a workbook. Export as TOML.", text=quoted(text))
        )
    return escaped
