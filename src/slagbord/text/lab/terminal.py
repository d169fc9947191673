"""A study, laid out for a terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from slagbord.core.findings import Answer, Basis, Study, StudyTable
from slagbord.messages import Message, msg
from slagbord.text.lab.cells import rows_left_out, shown_rows
from slagbord.text.language import printable, say

_NUMBERS_WIDTH = 8


def study_view(study: Study, whole: bool = False) -> Group:
    """Lay out a study. With `whole`, long tables keep all their rows."""
    parts: list[RenderableType] = [Text(say(study.title), "bold")]
    for heading, answer in study.parts:
        if heading:
            parts += ["", Text(say(heading), "bold underline")]
        parts += _answer(answer, whole)
    parts += ["", _basis(msg("Rulings"), study.rulings)]
    return Group(*parts, *([_basis(msg("Tactics"), study.tactics)] if study.tactics else []))


def _answer(answer: Answer, whole: bool) -> Iterator[RenderableType]:
    yield _bulleted([finding.text for finding in answer.findings])
    for grid in answer.grids:
        if grid.rows:
            yield from ("", Text(say(grid.title), "italic"), _table(grid, whole))
        if not whole and (more := rows_left_out(grid)):
            yield Text(say(msg("{rows}: add --all to see them.", rows=more)), "dim")
    if answer.assumptions:
        yield from ("", Text(say(msg("Assumptions")), "dim"), _bulleted(answer.assumptions, "dim"))


def _bulleted(lines: Sequence[Message], style: str = "") -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column()
    table.add_column(overflow="fold")
    for line in lines:
        table.add_row("-", Text(say(line)), style=style)
    return table


def _table(grid: StudyTable, whole: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    rows = shown_rows(grid, whole)
    for index, column in enumerate(grid.columns):
        heading = say(column.label)
        if column.kind == "text":
            table.add_column(Text(heading), overflow="fold")
            continue
        # A heading over numbers wraps first, so that names need not.
        words = [*heading.split(), *(row[index] for row in rows)]
        width = max(_NUMBERS_WIDTH, *map(len, words))
        table.add_column(Text(heading), justify="right", overflow="fold", max_width=width)
    for row in rows:
        table.add_row(*map(Text, row))
    return table


def _basis(label: Message, chosen: Sequence[Basis]) -> Text:
    listed = ", ".join(f"{each.id}={each.option}" for each in chosen) or say(msg("none"))
    return Text(f"{say(label)}: {printable(listed)}", "dim")
