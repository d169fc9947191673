"""Rule tables and rulings, laid out for a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from slagbord.core.rules.rulings import Rules, SourceNote
from slagbord.messages import Argument, Message, msg
from slagbord.text.language import say

STATUS_NAMES = {
    "stated": msg("stated"),
    "draft": msg("draft"),
    "interpreted": msg("interpreted"),
    "assumed": msg("assumed"),
    "house-rule": msg("house rule"),
}


def json_value(value: Argument | None) -> object:
    if isinstance(value, tuple):
        return [json_value(item) for item in value]
    return say(value) if isinstance(value, Message) else value


def listing_view(
    columns: Mapping[str, Message], rows: Sequence[Mapping[str, Argument | None]]
) -> RenderableType:
    headings = [say(heading) for heading in columns.values()]
    return _Listing(headings, [[_cell(row.get(key)) for key in columns] for row in rows])


@dataclass(frozen=True)
class _Listing:
    """A table where every word fits its column, and otherwise a paragraph for each row."""

    headings: list[str]
    rows: list[list[str]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        longest_words = [
            max((cell_len(word) for cell in column for word in cell.split()), default=0)
            for column in zip(self.headings, *self.rows, strict=True)
        ]
        if sum(longest_words) + 2 * len(longest_words) > options.max_width:
            yield from self._paragraphs()
            return
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
        for heading in self.headings:
            table.add_column(Text(heading), overflow="fold")
        for row in self.rows:
            table.add_row(*map(Text, row))
        yield table

    def _paragraphs(self) -> RenderResult:
        for first, *others in self.rows:
            facts = [
                Text.assemble((f"{heading}: ", "dim"), cell)
                for heading, cell in zip(self.headings[1:], others, strict=True)
                if cell
            ]
            yield Text(first, "bold")
            yield Padding(Text(" · ").join(facts), (0, 0, 0, 2), expand=False)


def rulings_view(rules: Rules[Any]) -> Group:
    parts: list[Text | Padding] = []
    for ruling in rules.tables.rulings.values():
        parts.append(_headed(ruling.id, ruling.status))
        options = Table.grid(padding=(0, 1))
        for option, meaning in ruling.options.items():
            options.add_row(
                "*" if option == rules.option(ruling.id) else "", Text(option, "cyan"), Text(say(meaning))
            )
        parts.append(Padding(Group(Text(say(ruling.reason)), options), (0, 0, 1, 2), expand=False))
    return Group(*parts, Text(say(msg("* marks the option in force. Change one with --ruling ID=OPTION."))))


def notes_view(notes: Iterable[SourceNote]) -> Group:
    return Group(*(Text.assemble(_headed(note.id, note.status), " ", say(note.text)) for note in notes))


def _headed(row_id: str, status: str) -> Text:
    return Text.assemble((row_id, "bold"), f" ({say(STATUS_NAMES[status])})")


def _cell(value: Argument | None) -> str:
    if isinstance(value, bool):
        return say(msg("Yes") if value else msg("No"))
    return "" if value is None else say(msg("{text}", text=value))
