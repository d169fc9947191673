"""A study as CSV: its tables one under another, then what it found and what it rests on."""

import csv
import io
from collections.abc import Iterator, Sequence
from fractions import Fraction

from slagbord.core.findings import Cell, Study
from slagbord.text.lab.cells import worded

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def study_csv(study: Study) -> bytes:
    """With a byte-order mark, without which Excel misreads å, ä and ø."""
    text = io.StringIO()
    # Quoting keeps a name with a semicolon in one cell where the semicolon is the list separator.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_safe, row) for row in _rows(study))
    return text.getvalue().encode("utf-8-sig")


def _rows(study: Study) -> Iterator[Sequence[Cell]]:
    answers = [answer for _, answer in study.parts]
    for grid in (grid for answer in answers for grid in answer.grids if grid.rows):
        yield ["table", *(column.key for column in grid.columns)]
        yield from ([grid.id, *row] for row in grid.rows)
        yield []
    yield ["note", "id", "option", "text"]
    yield ["title", None, None, study.title]
    for answer in answers:
        yield from (["finding", finding.kind, None, finding.text] for finding in answer.findings)
        yield from (["assumption", None, None, text] for text in answer.assumptions)
    yield from (("ruling", *each) for each in study.rulings)
    yield from (("tactic", *each) for each in study.tactics)


def _safe(value: Cell) -> str | int | float:
    if isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        return value if isinstance(value, int) else float(value)
    text = worded(value)
    # A spreadsheet that splits on semicolons sees a new cell after each one.
    return ";".join(
        "'" + part if part.lstrip().lstrip('"').startswith(_FORMULA_STARTS) else part
        for part in text.split(";")
    )
