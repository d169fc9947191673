"""What a game adds to its chapters for the players' rule book: `book(rules)` in `reference.players`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from slagbord.core.actions.action import Action
from slagbord.core.chapters import Article, Chapter, GridRow, grid, named
from slagbord.core.effects.model import HOUR as EACH_HOUR
from slagbord.core.effects.model import ConditionRow, EffectSource
from slagbord.core.effects.vocabulary import EffectTables
from slagbord.core.effects.wording import duration_text, effect_text
from slagbord.core.rules.rulings import Tables
from slagbord.core.rules.tables import Row
from slagbord.core.state.clock import HOUR
from slagbord.messages import Message, msg, sentences, verbatim

COVER, GLOSSARY, CHANGES = "cover", "glossary", "changes"
"""The sections that every book has."""
ALL_OF = "all-"
"""What the id of an article that lists a table of rows with effects begins with."""
EFFECT_COLUMNS = (msg("Name"), msg("Effect"))


class Example(NamedTuple):
    """A roll to show in full. Its dice are drawn until the result's JSON keys are as `wanted`."""

    text: Message
    action: Action[Any, Any]
    wanted: Callable[[Mapping[str, Any]], object] = lambda data: True


class Term(NamedTuple):
    """An entry of the glossary. `section` is the id of the article that says more."""

    word: str
    meaning: Message
    section: str


@dataclass(frozen=True)
class BookParts:
    """`statements` and `examples` are by the id of their article."""

    statements: Mapping[str, Sequence[Message]] = field(default_factory=dict)
    """Rules that the reference gives in its notes on the source, worded for players."""
    opening: frozenset[str] = frozenset()
    """The articles that begin with these statements. In the others they come last."""
    examples: Mapping[str, Sequence[Example]] = field(default_factory=dict)
    glossary: Sequence[Term] = ()
    unsaid: frozenset[str] = frozenset()
    """Rulings that the articles already show, or that are about nothing in force."""
    table_titles: Mapping[str, Message] = field(default_factory=dict)
    unlisted: frozenset[str] = frozenset()
    """The tables that are the game master's own. An article about one has the table's name as its id."""

    def title_of(self, table: str) -> Message:
        usual = msg("Conditions") if table == "conditions" else in_words(table)
        return self.table_titles.get(table, usual)


def in_words(key: str) -> Message:
    """Make what can be made of a key that the game has no wording for."""
    return verbatim(key.replace("_", " ").replace("-", " ").capitalize())


def effect_sources(tables: Tables) -> dict[str, list[EffectSource]]:
    """Find the rows that can carry effects, by table."""
    found = {
        name: [row for row in table.values() if isinstance(row, EffectSource)]
        for name, table in tables
        if isinstance(table, dict)
    }
    return {name: rows for name, rows in found.items() if rows}


def described(row: EffectSource, tables: EffectTables) -> list[Message]:
    """Word a row's text and effects, and for a condition how it lasts."""
    parts = [row.text] if row.text else []
    parts += [msg("{text}.", text=effect_text(each, tables)) for each in row.effects]
    if isinstance(row, ConditionRow):
        parts += [msg("It lasts {time}.", time=time)] if (time := duration_text(row.lasts)) else []
        if (row.lasts.minutes or HOUR) < HOUR and any(each.on == EACH_HOUR for each in row.effects):
            parts.append(
                msg("What it does each hour happens only if the clock reaches a whole hour meanwhile.")
            )
        parts += [msg("It stacks.")] if row.stacks else []
    return parts


def with_effects(chapters: Sequence[Chapter], tables: Tables, parts: BookParts) -> list[Chapter]:
    """Add the rows with effects that a game's chapters do not word in full.

    They join the article that has their table's title, or else get a chapter.
    """
    if not isinstance(tables, EffectTables):
        return list(chapters)
    said: dict[tuple[str, ...], str] = {}
    for entry in (entry for chapter in chapters for entry in chapter.entries):
        said[tuple(entry.terms)] = " ".join(str(point.text) for point in entry.points)
        for line in (line for table in entry.grids for line in table.rows):
            said[line.terms] = said.get(line.terms, "") + " ".join(map(_english, line.cells))

    def is_worded(row: EffectSource) -> bool:
        needed = [*filter(None, [row.text]), *(effect_text(each, tables) for each in row.effects)]
        if row.text and row.text.id != verbatim("").id:
            # A printed text tells the printed effects, and no others.
            needed = needed[1:] if row.status == "house-rule" else needed[:1]
        return row.spellings in said and all(str(each) in said[row.spellings] for each in needed)

    entries, joined = [], {}
    homes = {entry.title: entry.id for chapter in chapters for entry in chapter.entries}
    for name, rows in effect_sources(tables).items():
        lines = [
            GridRow((named(row), sentences(described(row, tables))), row.status, row.spellings)
            for row in rows
            if not is_worded(row)
        ]
        table = grid(EFFECT_COLUMNS, lines)
        if lines and (home := homes.get(parts.title_of(name))):
            joined[home] = table
        elif lines:
            entries.append(
                Article(ALL_OF + name, parts.title_of(name), grids=[table], terms=[name], on_screen=False)
            )

    def whole(entry: Article) -> Article:
        return replace(entry, grids=[*entry.grids, joined[entry.id]]) if entry.id in joined else entry

    chapters = [replace(chapter, entries=list(map(whole, chapter.entries))) for chapter in chapters]
    return [*chapters, Chapter("effects", msg("Effects"), entries)] if entries else list(chapters)


def _english(cell: Any) -> str:
    return "" if cell is None else str(msg("{text}", text=cell))


def sections_in(chapters: Sequence[Chapter]) -> dict[str, Row]:
    """List what an author's text can be written for."""
    found = {
        each.id: Row(id=each.id, aliases=tuple(each.terms))
        for chapter in chapters
        for each in chapter.entries
    }
    return found | {
        key: Row(id=key)
        for key in (*(each.id for each in chapters), COVER, GLOSSARY, CHANGES)
        if key not in found
    }
