"""Reads LibreOffice's ods workbooks, from their `content.xml`."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from slagbord.campaign.exchange.formats.grid import Worksheet, date_cell, error_cell, formula_cell

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_MOST_SPACES = 20


def worksheets(xml: bytes) -> list[Worksheet]:
    document = fromstring(xml)
    hiding = {
        style.get(f"{_STYLE}name")
        for style in document.iter(f"{_STYLE}style")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    found = []
    for table in document.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table"):
        merges: list[tuple[int, int, int, int]] = []
        hidden = table.get(f"{_TABLE}style-name") in hiding
        found.append(Worksheet(table.get(f"{_TABLE}name", ""), hidden, _cells(table, merges), merges))
    return found


def _cells(table: Element, merges: list[tuple[int, int, int, int]]) -> Iterator[tuple[int, int, object]]:
    """Like rows and cells are stored once, with a count. The blank ones can number billions."""
    top = 0
    for row in table.iter(f"{_TABLE}table-row"):
        left, bottom = 0, top + _count(row, "rows-repeated")
        for cell in row:
            right = left + _count(cell, "columns-repeated")
            if cell.tag == f"{_TABLE}table-cell" and (value := _value(top, left, cell)) != "":
                span = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if span != (1, 1):
                    merges.append((top, left, top + span[0], left + span[1]))
                for number in range(top, bottom):
                    yield from ((number, column, value) for column in range(left, right))
            left = right
        top = bottom


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _value(row: int, column: int, cell: Element) -> object:
    kind = cell.get(f"{_OFFICE}value-type")
    text = "\n".join(map(_text, cell.iterfind(f"{_TEXT}p"))).strip()
    if cell.get(f"{_CALC}value-type") == "error":
        return error_cell(row, column, text)
    if kind in ("date", "time"):
        return date_cell(row, column, text)
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value") == "true"
    if kind in ("float", "percentage", "currency"):
        return float(cell.attrib[f"{_OFFICE}value"])
    unsaved = f"{_TABLE}formula" in cell.attrib and kind is None and not len(cell)
    return formula_cell(row, column) if unsaved else text


def _text(element: Element) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    own = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return own + "".join(_text(inner) + (inner.tail or "") for inner in element)
