"""Reads the xls workbooks of Excel 97 to 2003."""

import io
from collections.abc import Iterator

import xlrd

from slagbord.campaign.exchange.formats.grid import Worksheet, date_cell, error_cell


def worksheets(content: bytes) -> list[Worksheet]:
    book = xlrd.open_workbook(
        file_contents=content, logfile=io.StringIO(), formatting_info=True, ragged_rows=True, on_demand=True
    )
    found = []
    for number, title in enumerate(book.sheet_names()):
        merges: list[tuple[int, int, int, int]] = []
        # The public way to this loads the worksheet before any limit is checked.
        hidden = bool(book._sheet_visibility[number])  # type: ignore[attr-defined]
        found.append(Worksheet(title, hidden, _cells(book, number, merges), merges))
    return found


def _cells(
    book: xlrd.Book, number: int, merges: list[tuple[int, int, int, int]]
) -> Iterator[tuple[int, int, object]]:
    sheet = book.sheet_by_index(number)
    merges += [(top, left, bottom, right) for top, bottom, left, right in sheet.merged_cells]
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            value: object = cell.value
            if cell.ctype == xlrd.XL_CELL_ERROR:
                value = error_cell(row, column, xlrd.error_text_from_code.get(int(cell.value), ""))
            elif cell.ctype == xlrd.XL_CELL_DATE:
                moment = xlrd.xldate_as_datetime(float(cell.value), book.datemode)
                value = date_cell(row, column, str(moment.time() if float(cell.value) < 1 else moment))
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                value = bool(value)
            elif isinstance(value, str):
                value = value.strip()
            yield row, column, value
    book.unload_sheet(number)
