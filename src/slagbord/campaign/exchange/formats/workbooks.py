"""Reads xlsx, xls and ods workbooks into grids, within the same limits. The content tells which it is."""

import io
import warnings
from collections.abc import Iterator
from zipfile import ZipFile, ZipInfo

from slagbord.campaign.exchange.formats.grid import (
    MAX_COLUMNS,
    MAX_ROWS,
    Copied,
    Faulty,
    Grid,
    Row,
    Worksheet,
    number_text,
    too_many_columns,
    too_many_rows,
)
from slagbord.core.model import plain_newlines
from slagbord.errors import InputError, LimitError, SlagbordError, quoted
from slagbord.messages import Argument, msg

MAX_UNPACKED_MEGABYTES = 30
MAX_ELEMENTS = 1_000_000
MAX_CELLS = 2_000_000
MAX_WORKSHEETS = 50
ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods")
_ZIP, _COMPOUND_FILE = b"PK\3\4", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


def read(source: str, content: bytes) -> list[Grid]:
    """Give a grid for each worksheet. That of a hidden one is empty."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _grids(source, _worksheets(source, content))
    except SlagbordError:
        raise
    except Exception:  # The libraries have no one error for a damaged file.
        refusal = msg(
            "{path} cannot be read as a workbook. It may be damaged, locked with a password or of "
            "another format. Open it, and save it as .xlsx or CSV.",
            path=source,
        )
        raise InputError(refusal) from None


def _worksheets(source: str, content: bytes) -> list[Worksheet]:
    # Each format's module is imported only when it is needed, as the libraries are slow to load.
    if not content.startswith(_ZIP):
        from slagbord.campaign.exchange.formats import xls_files

        return xls_files.worksheets(content)
    with ZipFile(io.BytesIO(content)) as archive:
        parts = _parts(source, archive)
    if "content.xml" in parts:
        from slagbord.campaign.exchange.formats import ods_files

        return ods_files.worksheets(parts["content.xml"])
    from slagbord.campaign.exchange.formats import xlsx_files

    return xlsx_files.worksheets(content, parts)


def _parts(source: str, archive: ZipFile) -> dict[str, bytes]:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 10**6:
        refusal = msg(
            "{path} unpacks to more than the limit of {limit} MB. Copy the cells to a new workbook.",
            path=source,
            limit=MAX_UNPACKED_MEGABYTES,
        )
        raise LimitError(refusal)
    # Time and memory go by the XML elements, and millions of empty ones take little room.
    parts = {part.filename: _unpacked(archive, part) for part in archive.infolist()}
    if sum(part.count(b"<") - part.count(b"</") for part in parts.values()) > MAX_ELEMENTS:
        refusal = msg(
            "{path} has more cells, values and styles than the limit of {limit}. "
            "Copy the cells to a new workbook.",
            path=source,
            limit=MAX_ELEMENTS,
        )
        raise LimitError(refusal)
    return parts


def _unpacked(archive: ZipFile, part: ZipInfo) -> bytes:
    """Read in pieces, as one whole read unpacks everything before it finds that the stated size was false."""
    with archive.open(part) as file:
        return b"".join(iter(lambda: file.read(2**16), b""))


def _grids(source: str, worksheets: list[Worksheet]) -> list[Grid]:
    if (shown := sum(not each.hidden for each in worksheets)) > MAX_WORKSHEETS:
        refusal = msg(
            "{path} has more worksheets than the limit of {limit}. Remove some.",
            path=source,
            limit=MAX_WORKSHEETS,
        )
        raise LimitError(refusal)
    grids = []
    for each in worksheets:
        name: Argument = source
        if len(worksheets) > 1:
            name = msg("{path}, worksheet {title}", path=source, title=quoted(each.title))
        rows = {} if each.hidden else _rows(name, each, MAX_CELLS // shown)
        grids.append(Grid(name, rows, hidden=each.hidden, title=each.title))
    return grids


def _rows(source: Argument, worksheet: Worksheet, cells_left: int) -> dict[int, Row]:
    rows: dict[int, list[str]] = {}
    for number, column, text in _texts(worksheet, rows):
        added = max(0, column + 1 - len(rows.get(number + 1, ()))) if text else 0
        if (cells_left := cells_left - max(1, added)) < 0:
            refusal = msg(
                "{source} spans more cells than the limit of {limit}. Copy the table to a new workbook.",
                source=source,
                limit=MAX_CELLS,
            )
            raise LimitError(refusal)
        if not text:
            continue
        if column >= MAX_COLUMNS:
            raise too_many_columns(source)
        row = rows.setdefault(number + 1, [])
        if len(rows) > MAX_ROWS + 1:
            raise too_many_rows(source)
        row += [""] * added
        row[column] = text
    return dict(sorted(rows.items()))


def _texts(worksheet: Worksheet, rows: dict[int, list[str]]) -> Iterator[tuple[int, int, str]]:
    """Give every cell, and then each merged value again for the filled `rows` that it covers."""
    for number, column, value in worksheet.cells:
        yield number, column, _text(value)
    for top, left, bottom, right in worksheet.merges:
        if not (value := "".join(first := rows.get(top + 1, [])[left : left + 1])):
            continue
        copy = first[0] if isinstance(first[0], Faulty) else Copied(value)
        for number in range(top, bottom):
            if number + 1 not in rows:
                yield number, left, ""
                continue
            for column in range(left + (number == top), min(right, MAX_COLUMNS)):
                yield number, column, copy


def _text(value: object) -> str:
    """Write a value as a CSV file would have it."""
    if value is None or isinstance(value, Faulty):
        return value or ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return number_text(float(f"{value:.15g}"))  # A spreadsheet shows no more digits than these.
    return plain_newlines(str(value))
