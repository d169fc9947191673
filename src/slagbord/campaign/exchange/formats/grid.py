"""Between rows of cells and nested sheets: the header, dotted columns, and lists in one cell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from slagbord.campaign.exchange.text_files import naming_source
from slagbord.core.rules.tables import folded
from slagbord.core.state.spelling import COMMON_TERMS, NOTHING, by_word, is_nothing
from slagbord.core.state.world import Body
from slagbord.errors import InputError, LimitError, quoted
from slagbord.messages import Argument, Message, msg

MAX_ROWS = 5_000
MAX_COLUMNS = 2_000
MAX_TITLE_ROWS = 50
_MOST_STEPS = 6
_LONG_TEXTS = ("notes", "secret_notes")

Cell: TypeAlias = str | int | float | bool
"""An empty text is a blank."""

_SUMS = re.compile(r"(total[ts]?|sum|summa):?", re.IGNORECASE)
_COMMON = by_word(COMMON_TERMS)
# A dot after a single letter belongs to an abbreviation.
_DOT = re.compile(r"(?<!\b[^\W\d])\.")


class Grid(NamedTuple):
    """The rows that hold anything, by the numbers that a spreadsheet gives them."""

    source: Argument
    rows: dict[int, Sequence[Cell]]


def grid_of(source: Argument, rows: Iterable[Sequence[Cell]]) -> Grid:
    filled: dict[int, Sequence[Cell]] = {}
    for number, row in enumerate(rows, 1):
        if row.count("") == len(row):
            continue
        if any(cell != "" for cell in row[MAX_COLUMNS:]):
            raise too_many_columns(source)
        if len(filled) > MAX_ROWS:
            raise too_many_rows(source)
        filled[number] = row[:MAX_COLUMNS]
    return Grid(source, filled)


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


def no_header(source: Argument) -> InputError:
    return InputError(
        msg(
            "{source} has no header: none of its first {limit} rows has a column called name, namn or navn. "
            "Add one, or start from the template.",
            source=source,
            limit=MAX_TITLE_ROWS,
        )
    )


def in_row(source: Argument, number: int) -> Message:
    return msg("{source}, row {number}", source=source, number=number)


def common_key(written: object) -> str | None:
    return _COMMON.get(folded(str(written)))


def is_header(row: Sequence[Cell]) -> bool:
    return any(common_key(cell) == "name" for cell in row if cell)


def header_of(grid: Grid) -> int | None:
    """The number of the first row with a column for names. What stands above it is a title."""
    return next((number for number in list(grid.rows)[:MAX_TITLE_ROWS] if is_header(grid.rows[number])), None)


def sheets_in(grid: Grid, header_row: int) -> Iterator[tuple[Message, Body]]:
    header = grid.rows[header_row]
    remarks = {column for column, heading in enumerate(header) if str(heading).startswith("#")}
    with naming_source(in_row(grid.source, header_row)):
        paths = _paths(["" if column in remarks else cell for column, cell in enumerate(header)])
    for number, row in grid.rows.items():
        if number > header_row and row != header:
            cells = ["" if column in remarks else cell for column, cell in enumerate(row)]
            with naming_source(source := in_row(grid.source, number)):
                _refuse_sums(cells)
                sheet = _nested(paths, cells)
            if sheet:
                yield source, sheet


def _refuse_sums(row: Sequence[Cell]) -> None:
    first, *rest = [str(cell) for cell in row if cell != ""] or [""]
    if _SUMS.fullmatch(first) and rest and not any(re.search(r"[^\W\d]", cell) for cell in rest):
        raise InputError(msg("This looks like a row of sums. Remove it, or give the character a kind."))


def _paths(header: Sequence[Cell]) -> dict[int, tuple[str, ...]]:
    columns: dict[tuple[str, ...], int] = {}
    for column, heading in enumerate(header):
        steps = ("_".join(folded(step).split()) for step in _DOT.split(str(heading)))
        if not (path := tuple(filter(None, steps))):
            continue
        if len(path) > _MOST_STEPS or any(step.isdecimal() and len(step) > 4 for step in path):
            raise InputError(msg("No sheet has a column “{column}”. Rename it.", column=quoted(heading)))
        if columns.setdefault(path, column) != column:
            raise InputError(msg("Two columns are called “{column}”. Remove one.", column=quoted(heading)))
    return {column: path for path, column in columns.items()}


def _nested(paths: dict[int, tuple[str, ...]], row: Sequence[Cell]) -> Body:
    sheet: Body = {}
    for column, cell in enumerate(row):
        if cell == "":
            continue
        if column not in paths:
            refusal = msg(
                "“{cell}” stands in column {column}, which has no heading. Give the column one; "
                "or, in a CSV file, put quotes round a cell that has commas.",
                cell=quoted(cell),
                column=column + 1,
            )
            raise InputError(refusal)
        holder, path = sheet, paths[column]
        for depth, step in enumerate(path, 1):
            if step in holder and (depth == len(path) or not isinstance(holder[step], dict)):
                refusal = msg(
                    "{key} is given both in one cell and in dotted columns. Use one of the two.",
                    key=quoted(".".join(path[:depth])),
                )
                raise InputError(refusal)
            holder = holder.setdefault(step, cell if depth == len(path) else {})
    return {key: _with_lists(value) for key, value in sheet.items()}


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if all(key.isdecimal() for key in value):
        return [_with_lists(value[key]) for key in sorted(value, key=int)]
    return {key: _with_lists(inner) for key, inner in value.items()}


def rows_of(source: Argument, sheets: Sequence[Body]) -> list[list[Cell]]:
    """A header, then a row for each sheet. Related columns stand together, and notes last."""
    flat = [dict(_cells((), sheet)) for sheet in sheets]
    first_seen: dict[tuple[str | int, ...], int] = {}
    for path in (path for cells in flat for path in cells):
        for depth in range(1, len(path) + 1):
            first_seen.setdefault(path[:depth], len(first_seen))
    for path in [path for path in first_seen if len(path) == 1 and common_key(path[0]) in _LONG_TEXTS]:
        first_seen[path] += len(first_seen) * (1 + _LONG_TEXTS.index(str(common_key(path[0]))))
    columns = sorted(
        {path for cells in flat for path in cells},
        key=lambda path: [first_seen[path[:depth]] for depth in range(1, len(path) + 1)],
    )
    if len(columns) > MAX_COLUMNS or len(flat) > MAX_ROWS:
        raise too_many_columns(source) if len(columns) > MAX_COLUMNS else too_many_rows(source)
    header: list[Cell] = [".".join(map(str, path)) for path in columns]
    return [header, *([cells.get(path, "") for path in columns] for cells in flat)]


def _cells(path: tuple[str | int, ...], value: Any) -> Iterator[tuple[tuple[str | int, ...], Cell]]:
    if not isinstance(value, dict | list):
        yield path, value
    elif isinstance(value, list) and all(map(_fits_in_a_list, value)):
        yield path, ", ".join(value) or NOTHING
    else:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _cells((*path, key), inner)


def _fits_in_a_list(entry: object) -> bool:
    return isinstance(entry, str) and not is_nothing(entry) and not re.search("[,;\n]", entry)


def number_text(number: float) -> str:
    """Never with three decimals, which could be taken for thousands."""
    text = str(int(number)) if number == int(number) else repr(number)
    return text + "0" if re.search(r"\.\d{3}$", text) else text


def one_line_break(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
