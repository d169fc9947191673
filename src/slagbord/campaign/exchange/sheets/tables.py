"""Finds the tables in a grid: under titles, one below another, with two header rows, or on their side."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from slagbord.campaign.exchange.formats.grid import (
    MAX_TITLE_ROWS,
    Copied,
    Grid,
    Row,
    column_letters,
    common_key,
    in_row,
)
from slagbord.campaign.exchange.sheets.headings import Vocabulary
from slagbord.messages import Message, msg


class Table(NamedTuple):
    """Headings, and under them a line for each sheet. A line is a row, or in a table on its side a column."""

    grid: Grid
    key: str
    header: int
    headings: Row
    lines: dict[int, Row]
    titles: tuple[int, ...] = ()
    """The numbers of the rows above it."""
    rows_of_headings: tuple[int, ...] = ()
    """Where the headings stand, if the table is on its side."""

    def place(self, line: int) -> Message:
        if self.rows_of_headings:
            return msg("{source}, column {letter}", source=self.grid.source, letter=column_letters(line - 1))
        return in_row(self.grid.source, line)

    def captions(self) -> list[str]:
        """What may say what it lists: a text alone above the header, and then the worksheet's name."""
        rows = self.grid.rows
        top = self.rows_of_headings[0] if self.rows_of_headings else self.header
        above = own_cells(rows.get(max((each for each in rows if each < top), default=0), ()))
        texts = list(filter(None, above))
        return [*(texts if len(texts) == 1 else ()), self.grid.title]

    def heading(self, index: int) -> Message | str:
        """What to call a column: its heading, or else its place."""
        if index < len(self.headings) and self.headings[index]:
            return str(self.headings[index])
        if self.rows_of_headings:
            return msg("row {number}", number=self.rows_of_headings[index])
        return msg("column {letter}", letter=column_letters(index))


def own_cells(row: Row) -> list[str]:
    """The row, with blanks for what it has from merged cells."""
    return ["" if isinstance(cell, Copied) else cell for cell in row]


def tables_in(grid: Grid, key: str, words: Vocabulary) -> Iterator[Table]:
    """A grid with no column for names gives a table too, since someone may say which column it is."""
    if not (first := list(grid.rows)[:MAX_TITLE_ROWS]):
        return
    start = next((number for number in first if _name_column(grid.rows[number]) is not None), None)
    if start is None and (sideways := _under_bare_names(grid, key, words)):
        yield sideways
        return
    if start is None:
        start = max(first, key=lambda number: _header_likeness(grid.rows[number], words))
    elif sideways := _on_its_side(grid, key, start, words):
        yield sideways
        return
    headings, rows = _header(grid, start, words)
    titles = tuple(number for number in first if number < min(rows))
    table = Table(grid, f"{key}.{start}", start, headings, {}, titles)
    for number, row in grid.rows.items():
        if number <= max(rows) or any(row == grid.rows[each] for each in rows):
            continue
        if _name_column(row) is None or not _mostly_headings(row, words):
            table.lines[number] = row
            continue
        yield table
        headings, rows = _header(grid, number, words, may_begin_above=False)
        table = Table(grid, f"{key}.{number}", number, headings, {})
    yield table


def _name_column(row: Row) -> int | None:
    return next((column for column, cell in enumerate(row) if cell and common_key(cell) == "name"), None)


def _header_likeness(row: Row, words: Vocabulary) -> tuple[int, bool]:
    cells = list(filter(None, own_cells(row)))
    return sum(map(words.knows, cells)), len(cells) > 1


def _mostly_headings(row: Row, words: Vocabulary) -> bool:
    cells = list(filter(None, own_cells(row)))
    known = sum(words.knows(cell) or words.is_inner(cell) for cell in cells)
    return 2 * known > len(cells) and not any(cell.isdecimal() for cell in cells)


def _header(
    grid: Grid, number: int, words: Vocabulary, may_begin_above: bool = True
) -> tuple[Row, tuple[int, ...]]:
    """The headings of the header that has the row `number`, and the numbers of its one or two rows."""
    row, below = own_cells(grid.rows[number]), own_cells(grid.rows.get(number + 1, ()))
    if (name := _name_column(row)) is None:
        return row, (number,)
    if not any(below[name : name + 1]) and _mostly_headings(below, words):
        return _joined(row, below, words), (number, number + 1)
    # What stands above the names is a title, though it may well be “Weapons”.
    above = [""] * (name + 1) + own_cells(grid.rows.get(number - 1, ()))[name + 1 :]
    if may_begin_above and any(map(words.knows, filter(None, above))):
        return _joined(above, row, words), (number - 1, number)
    return row, (number,)


def _joined(upper: Row, lower: Row, words: Vocabulary) -> Row:
    """An upper heading such as “Weapon 1” holds those below it. One such as “Attributes” only groups them."""
    headings, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above or group
        if below and words.is_holder(group) and words.is_inner(below):
            headings.append(f"{group}.{below}")
        else:
            headings.append(below or above)
            group = group if above else ""
    return headings


def _under_bare_names(grid: Grid, key: str, words: Vocabulary) -> Table | None:
    """A table on its side whose top row has the names, with no word for that in its corner."""
    known = [number for number, row in grid.rows.items() if row[0] and words.knows(row[0])]
    if len(known) < 2 or not any((names := grid.rows.get(known[0] - 1, ()))[1:]):
        return None
    rows = grid.rows | {known[0] - 1: ["name", *names[1:]]}
    return _on_its_side(grid._replace(rows=rows), key, known[0] - 1, words)


def _on_its_side(grid: Grid, key: str, name_row: int, words: Vocabulary) -> Table | None:
    """The table, if its headings run down from the word “name” and not along from it."""
    column = _name_column(grid.rows[name_row]) or 0
    along = filter(None, own_cells(grid.rows[name_row])[column + 1 :])
    down = {number: "".join(own_cells(row)[column : column + 1]) for number, row in grid.rows.items()}
    known = [number for number, cell in down.items() if cell and words.knows(cell)]
    # These few words are too likely as names to tell anything.
    telling = (common_key(down[number]) not in ("name", "template", "list", "game") for number in known)
    if any(grid.rows[name_row][:column]) or any(map(words.knows, along)) or not any(telling):
        return None
    numbers = tuple(number for number in grid.rows if number >= known[0])
    columns = zip_longest(*(grid.rows[number] for number in numbers), fillvalue="")
    lines: dict[int, Row] = {index + 1: cells for index, cells in enumerate(columns) if any(cells)}
    titles = tuple(number for number in grid.rows if number < known[0])
    return Table(grid, key, column + 1, own_cells(lines.pop(column + 1)), lines, titles, numbers)
