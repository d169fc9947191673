"""The rule reference for a terminal, and as JSON."""

import re
from collections.abc import Iterator
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from slagbord.core.chapters import Article, Cell, Point
from slagbord.messages import msg, with_minus
from slagbord.text.language import say
from slagbord.text.tables import STATUS_NAMES, listing_view

# In the game's own language a meaning is often the term, or its start: “Ljust (Ljust)”, “Lang (Langt)”.
_SAID_TWICE = re.compile(r"(?:^|(?<=, ))([^(),]+) \((\1[^(),]*)\)", re.IGNORECASE)


def cell_text(cell: Cell) -> str:
    if isinstance(cell, int):
        return with_minus(cell)
    return "" if cell is None else _SAID_TWICE.sub(r"\2", say(msg("{text}", text=cell)))


def entry_view(entry: Article) -> RenderableType:
    heading = Text.assemble((say(entry.title), "bold"), (f" ({say(STATUS_NAMES[entry.status])})", "dim"))
    return Group(heading, Padding(Group(*_body(entry)), (0, 0, 1, 2), expand=False))


def entry_json(entry: Article) -> dict[str, Any]:
    return {
        "id": entry.id,
        "title": say(entry.title),
        "status": entry.status,
        "commands": list(entry.commands),
        "points": [
            {"text": say(point.text), "status": point.status}
            | ({} if point.chosen is None else {"in_force": point.chosen})
            for point in entry.points
        ],
        "tables": [
            {
                "columns": [say(column) for column in grid.columns],
                "rows": [
                    {"cells": [_json_cell(cell) for cell in row.cells], "status": row.status}
                    for row in grid.rows
                ],
            }
            for grid in entry.grids
        ],
    }


def _json_cell(cell: Cell) -> object:
    return cell if cell is None or isinstance(cell, int | float) else cell_text(cell)


def _body(entry: Article) -> Iterator[RenderableType]:
    points = Table.grid(padding=(0, 1))
    for point in entry.points:
        status = f" ({say(STATUS_NAMES[point.status])})" if entry.status != point.status else ""
        points.add_row(_bullet(point), Text.assemble(say(point.text), (status, "dim")))
    if entry.points:
        yield points
    for grid in entry.grids:
        columns = {str(index): title for index, title in enumerate([*grid.columns, msg("Status")])}
        rows = [
            dict(zip(columns, map(cell_text, [*row.cells, STATUS_NAMES[row.status]]), strict=True))
            for row in grid.rows
        ]
        yield Padding(listing_view(columns, rows), (1, 0, 0, 0), expand=False)


def _bullet(point: Point) -> Text:
    return Text({None: "-", True: "(*)", False: "( )"}[point.chosen])
