"""Writes a study as CSV: its tables one under another, then what it found and what it rests on."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from slagbord.core.findings import Cell, Study
from slagbord.text.lab.cells import worded
from slagbord.text.language import language

# A spreadsheet that expects the other delimiter ignores the quotes, and starts a cell after each of those.
_FORMULA = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


class _WithComma(float):
    """A number that csv writes with a decimal comma, and still without quotes."""

    def __repr__(self) -> str:
        return super().__repr__().replace(".", ",")


def study_csv(study: Study) -> bytes:
    """Write it as Excel expects in the present language.

    Swedish and Norwegian have semicolons and decimal commas. Without a byte-order mark, å and ø are misread.
    """
    text, nordic = io.StringIO(), language.get() != "en"
    writer = csv.writer(text, delimiter=";" if nordic else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_safe(cell, _WithComma if nordic else float) for cell in row] for row in _rows(study))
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
    yield from (("ruling", each.id, each.option, each.meaning) for each in study.rulings)
    yield from (("tactic", each.id, each.option, each.meaning) for each in study.tactics)


def _safe(value: Cell, decimal: type[float]) -> str | int | float:
    if isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        return value if isinstance(value, int) else decimal(value)
    return _FORMULA.sub("'", worded(value))
