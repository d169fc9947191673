"""Puts together the rule book for players: the rules in force, examples, a glossary and the author's text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from zlib import crc32

from slagbord.core.book import (
    CHANGES,
    COVER,
    EFFECT_COLUMNS,
    GLOSSARY,
    BookParts,
    Example,
    Term,
    described,
    effect_sources,
    sections_in,
)
from slagbord.core.chapters import Article, Chapter, GridRow, Point, RuleTable, in_force, ruling_anchor
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Prose, Rules
from slagbord.core.rules.tables import lookup
from slagbord.errors import SlagbordError
from slagbord.messages import msg, sentences, verbatim
from slagbord.reference.changes import changes, for_players, without_unlisted
from slagbord.reference.rulebook import marked, stated
from slagbord.text.book import Book, Section, Worked

_MOST_THROWS = 40


def book(game: Game[Any], rules: Rules[Any]) -> Book:
    parts, chapters = game.book(rules), marked(game, rules, lambda each: stated(game, each))
    known = sections_in(chapters)
    prose = {
        (row.id if (row := lookup(known, key)) else key): text for key, text in rules.tables.book.items()
    }
    own = {key: text for key, text in prose.items() if key not in known}

    def following(section: str | None) -> Iterator[Section]:
        for key, text in own.items():
            row = lookup(known, text.after or COVER)
            if row and row.id == section:
                yield Section(Article(key, text.title or verbatim(key)), text.text)

    def section(entry: Article) -> Section:
        text = prose.get(entry.id)
        worked = (_worked(each, rules) for each in parts.examples.get(entry.id, ()))
        return _with_prose(Section(_in_force(entry, rules, parts), examples=list(filter(None, worked))), text)

    body = []
    for chapter in chapters:
        shares_id = any(entry.id == chapter.id for each in chapters for entry in each.entries)
        sections = [] if shares_id else list(following(chapter.id))
        for entry in chapter.entries:
            if _is_played(entry) and entry.id not in parts.unlisted and (made := section(entry)).has_content:
                sections.append(made)
            sections += following(entry.id)
        if sections:
            heading = Section(Article(chapter.id, chapter.title), sections=sections)
            body.append(_with_prose(heading, None if shares_id else prose.get(chapter.id)))
    cover = prose.get(COVER)
    return Book(
        title=cover.title if cover and cover.title else verbatim(game.name),
        foreword=cover.text if cover else None,
        chapters=[*following(COVER), *body, *following(GLOSSARY), *following(CHANGES)],
        glossary=[*parts.glossary, *_terms(rules, parts, chapters)],
        changes=for_players(without_unlisted(changes(game, rules), parts)),
        prose={key: prose[key] for key in (GLOSSARY, CHANGES) if key in prose},
    )


def _is_played(entry: Article) -> bool:
    """Tell whether an article is in force. A draft is on the game master's screen only while it is."""
    return entry.on_screen or entry.status != "draft"


def _in_force(entry: Article, rules: Rules[Any], parts: BookParts) -> Article:
    switches = (key for key, ruling in rules.tables.rulings.items() if ruling.status == "draft")
    unsaid = {
        ruling_anchor(key)
        for key in (*parts.unsaid, *(key for key in switches if rules.option(key) in ("on", "off")))
    }
    points = [point for point in entry.points if point.in_book and point.link not in unsaid]
    rulings = [
        replace(in_force(rules, key), aside=bool(entry.grids))
        for key in entry.rulings
        if ruling_anchor(key) not in unsaid
    ]
    grids = list(map(_without_statuses, entry.grids))
    if grids and tuple((table := grids[-1]).columns) == EFFECT_COLUMNS:
        # Rows that are only names need no table.
        bare = [row for row in table.rows if not str(row.cells[1])]
        names = tuple(row.cells[0] or "" for row in bare)
        points += [Point(msg("Also: {names}.", names=names))] if bare else []
        rows = tuple(row for row in table.rows if row not in bare)
        grids[-1:] = [replace(table, rows=rows)] if rows else []
    return replace(entry, points=[*points, *rulings], grids=grids)


def _without_statuses(table: RuleTable) -> RuleTable:
    """Join the rows that the reference keeps apart only for how the source supports them."""
    rows: list[GridRow] = []
    for row in table.rows:
        last, listed = rows[-1] if rows else None, row.cells[-1]
        alike = last and last.cells[:-1] == row.cells[:-1] and "house-rule" not in (last.status, row.status)
        if last and alike and isinstance(listed, tuple) and isinstance(before := last.cells[-1], tuple):
            rows[-1] = replace(last, cells=(*last.cells[:-1], before + listed))
        else:
            rows.append(row)
    return replace(table, rows=tuple(rows))


def _with_prose(section: Section, prose: Prose | None) -> Section:
    if prose is None:
        return section
    entry = section.article
    points = () if prose.replace else entry.points
    return replace(
        section, article=replace(entry, title=prose.title or entry.title, points=points), prose=prose.text
    )


def _worked(example: Example, rules: Rules[Any]) -> Worked | None:
    """Roll an example, the same way each time. House rules may have made it impossible."""
    try:
        for throw in range(_MOST_THROWS):
            report = example.action.roll(rules=rules, seed=crc32(f"{example.text.id}{throw}".encode())).report
            if example.wanted(report.data):
                break
    except SlagbordError:
        return None
    return Worked(example.text, report.lines)


def _terms(rules: Rules[Any], parts: BookParts, chapters: Sequence[Chapter]) -> Iterator[Term]:
    """Give the glossary each row that carries effects, if a table of the book says that they are in force."""
    lines = [
        (row.terms, entry.id, str(msg("{text}", text=tuple(filter(None, row.in_book or row.cells)))))
        for chapter in chapters
        for entry in chapter.entries
        for table in entry.grids
        for row in table.rows
    ]
    defined = {term.word for term in parts.glossary}
    for name, rows in effect_sources(rules.tables).items():
        for row in rows if name not in parts.unlisted else ():
            if row.name and row.name not in defined and (text := described(row, rules.tables)):
                said = (
                    place for terms, place, words in lines if terms == row.spellings and str(text[0]) in words
                )
                if place := next(said, None):
                    yield Term(row.name, row.text or sentences(text), place)
