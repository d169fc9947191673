"""Turns nested sheets into rows with dotted columns, and such a row back into a sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from slagbord.campaign.exchange.formats.grid import (
    MAX_COLUMNS,
    MAX_ROWS,
    Cell,
    common_key,
    too_many_columns,
    too_many_rows,
)
from slagbord.core.rules.tables import folded
from slagbord.core.state.spelling import NOTHING, is_nothing
from slagbord.core.state.world import Body
from slagbord.errors import InputError, quoted
from slagbord.messages import Argument, msg

LONG_TEXTS = ("notes", "secret_notes")
NO_GEAR = ("none", "ingen", "inga", "inget", "ingenting")
"""In the cell of a list of gear, these mean what a dash does."""


def nested(cells: Mapping[tuple[str, ...], str]) -> Body:
    """Make a sheet of a row's cells, each under the steps of its heading."""
    sheet: Body = {}
    for path, cell in cells.items():
        holder = sheet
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
        return [_with_lists(value[key]) for key in sorted(value, key=int) if not _only_dashes(value[key])]
    return {key: _with_lists(inner) for key, inner in value.items()}


def _only_dashes(entry: Any) -> bool:
    return all(map(is_nothing, entry.values())) if isinstance(entry, dict) else False


def rows_of(source: Argument, sheets: Sequence[Body]) -> list[list[Cell]]:
    """Make a header, then a row for each sheet. Related columns stand together, and notes last."""
    flat = [dict(_cells((), sheet)) for sheet in sheets]
    first_seen: dict[tuple[str | int, ...], int] = {}
    for path in (path for cells in flat for path in cells):
        for depth in range(1, len(path) + 1):
            first_seen.setdefault(path[:depth], len(first_seen))
    for path in [path for path in first_seen if len(path) == 1 and common_key(path[0]) in LONG_TEXTS]:
        first_seen[path] += len(first_seen) * (1 + LONG_TEXTS.index(str(common_key(path[0]))))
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
    plain = isinstance(entry, str) and not re.search("[,;\n]", entry)
    return plain and not (is_nothing(entry) or folded(str(entry)) in NO_GEAR)
