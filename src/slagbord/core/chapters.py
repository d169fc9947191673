"""A game's rules as something to read. A game hands over `chapters(rules)` in its module `reference`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from slagbord.core.rules.rulings import Rules, Ruling, SourceNote
from slagbord.core.rules.tables import Row, Status
from slagbord.messages import Argument, Message, msg, verbatim

Cell: TypeAlias = "Argument | None"


@dataclass(frozen=True)
class Point:
    """One statement, of one status."""

    text: Message
    status: Status = "stated"
    formula: bool = False
    on_screen: bool = True
    aside: bool = False
    """A ruling or a note that qualifies the rule, and is shown after it."""
    anchor: str | None = None
    link: str | None = None
    """The anchor of the ruling or the entry that says more."""
    changed: bool = False
    """It reports a ruling that is not at its default."""
    chosen: bool | None = None
    """For an option of a ruling: whether it is in force."""
    in_book: bool = True
    """False for what is about the source or the program, and so stays out of the players' book."""


@dataclass(frozen=True)
class GridRow:
    """One row of a table in the reference. `terms` are further words that find it."""

    cells: tuple[Cell, ...]
    status: Status = "stated"
    terms: tuple[str, ...] = ()
    in_book: tuple[Cell, ...] = ()
    """The cells for the players' book, where `cells` tell of what is not in force."""


@dataclass(frozen=True)
class RuleTable:
    columns: tuple[Message, ...]
    rows: tuple[GridRow, ...]
    on_screen: bool = True


@dataclass(frozen=True)
class Article:
    """One entry of the reference.

    `id` is its anchor, and is permanent. `rulings` and `notes` are ids, and are shown after its points.
    """

    id: str
    title: Message
    points: Sequence[Point] = ()
    grids: Sequence[RuleTable] = ()
    status: Status = "stated"
    commands: Sequence[str] = ()
    """The actions and commands whose results link here."""
    rulings: Sequence[str] = ()
    notes: Sequence[str] = ()
    screen_notes: Sequence[str] = ()
    """Those of `notes` that the game master's screen cannot do without."""
    terms: Sequence[str] = ()
    on_screen: bool = True


@dataclass(frozen=True)
class Chapter:
    id: str
    title: Message
    entries: Sequence[Article]


Chapters: TypeAlias = Callable[[Rules[Any]], Sequence[Chapter]]


def action_anchor(command_id: str) -> str:
    return f"action-{command_id}"


def ruling_anchor(ruling_id: str) -> str:
    return f"ruling-{ruling_id}"


def note_anchor(note_id: str) -> str:
    return f"note-{note_id}"


def grid(columns: Iterable[Message], rows: Iterable[GridRow], on_screen: bool = True) -> RuleTable:
    return RuleTable(tuple(columns), tuple(rows), on_screen)


def row_of(row: Row, *cells: Cell, status: Status | None = None) -> GridRow:
    """Show a table's row under its name. `status` is for a row whose cells say more than the source does."""
    return GridRow(
        (named(row), *cells), status if status and row.status == "stated" else row.status, row.spellings
    )


def named(row: Row) -> Message:
    """Name a row by what it means, with the game's own term unless that is already there."""
    if row.label is None or not row.name or row.name.casefold() in str(row.label).casefold():
        return row.title
    return row.title if "(" in str(row.label) else joined(" ", [row.title, f"({row.name})"])


def term(row: Row) -> Message:
    return verbatim(row.name) if row.name else row.title


def terms_of(table: Mapping[str, Row], ids: Iterable[str]) -> tuple[Message, ...]:
    return tuple(term(table[each]) for each in ids)


def joined(between: str, parts: Iterable[Argument]) -> Message:
    args = tuple((f"_{index}", part) for index, part in enumerate(parts))
    return Message(between.join(f"{{{name}}}" for name, _ in args), args)


def labelled(label: Argument, value: Argument) -> Message:
    return msg("{label}: {value}", label=label, value=value)


def in_force(rules: Rules[Any], ruling_id: str) -> Point:
    """Describe the option in force for a ruling, as a point."""
    ruling = rules.tables.rulings[ruling_id]
    option = rules.option(ruling_id)
    text = labelled(ruling.title, ruling.options[option])
    return Point(text, ruling.status, link=ruling_anchor(ruling_id), changed=option != ruling.default)


def note_text(note: SourceNote) -> Message:
    return labelled(note.label, note.text) if note.label else note.text


def option_text(ruling: Ruling, option: str) -> Message:
    text = ruling.options[option]
    return joined(" ", [text, msg("(default)")]) if option == ruling.default else text
