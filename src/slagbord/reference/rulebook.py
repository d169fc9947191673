"""The whole reference of a game under one rule set: its chapters, rulings and notes, house rules marked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from slagbord.core.chapters import (
    Article,
    Chapter,
    Point,
    RuleTable,
    in_force,
    note_anchor,
    note_text,
    option_text,
    ruling_anchor,
)
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules, Ruling, SourceNote
from slagbord.core.rules.tables import Row
from slagbord.messages import msg


def rulebook(game: Game[Any], rules: Rules[Any], everyday: Sequence[Row] = ()) -> list[Chapter]:
    """Build a game's whole reference. `everyday` are the headings of the commands that belong to no game."""
    return marked(game, rules, lambda each: _written(game, each, everyday))


def stated(game: Game[Any], rules: Rules[Any]) -> list[Chapter]:
    """Build a game's chapters for players: with its notes as the rules that they amount to."""
    parts = game.book(rules)

    def whole(entry: Article) -> Article:
        more = list(map(Point, parts.statements.get(entry.id, ())))
        return replace(
            entry, points=[*more, *entry.points] if entry.id in parts.opening else [*entry.points, *more]
        )

    return [replace(each, entries=list(map(whole, each.entries))) for each in game.chapters(rules)]


def marked(game: Game[Any], rules: Rules[Any], write: Callable[[Rules[Any]], list[Chapter]]) -> list[Chapter]:
    """Write chapters under some rules, and give the status house-rule to all that they change."""
    chapters = write(rules.fresh())
    printed = game.rules().tables
    if rules.tables is printed:
        return chapters
    # Whatever reads otherwise under the printed tables is a house rule, also where its data has no status.
    offered = {key: option for key, option in rules.chosen.items() if _offers(printed, key, option)}
    before = {entry.id: entry for chapter in write(Rules(printed, offered)) for entry in chapter.entries}
    return [
        replace(chapter, entries=[_marked(entry, before.get(entry.id)) for entry in chapter.entries])
        for chapter in chapters
    ]


def screen(chapters: Sequence[Chapter]) -> list[Article]:
    """Pick out what a game master looks up in play."""
    return [
        replace(
            entry,
            points=[point for point in entry.points if point.on_screen],
            grids=[grid for grid in entry.grids if grid.on_screen],
        )
        for chapter in chapters
        for entry in chapter.entries
        if entry.on_screen
    ]


def _offers(tables: Any, ruling_id: str, option: str) -> bool:
    return ruling_id in tables.rulings and option in tables.rulings[ruling_id].options


def _written(game: Game[Any], rules: Rules[Any], everyday: Sequence[Row]) -> list[Chapter]:
    own, notes = game.chapters(rules), rules.tables.notes
    placed = {note for chapter in own for entry in chapter.entries for note in entry.notes}
    ruled = {command for chapter in own for entry in chapter.entries for command in entry.commands}
    everyday = [row for row in everyday if row.id not in ruled]
    rest = [
        Article(
            "other-gaps",
            msg("Gaps in the source"),
            status="assumed",
            notes=[note for note in notes if note not in placed],
            on_screen=False,
        ),
        Article(
            "bookkeeping",
            msg("Bookkeeping"),
            [
                Point(
                    msg("No rule governs these: {names}.", names=tuple(row.title for row in everyday)),
                    "assumed",
                )
            ],
            status="assumed",
            commands=[row.id for row in everyday],
            on_screen=False,
        ),
    ]
    chapters = [
        *own,
        Chapter("rulings", msg("Rulings"), [_ruling(rules, each) for each in rules.tables.rulings.values()]),
        Chapter("other", msg("Other"), [entry for entry in rest if entry.notes or entry.commands]),
    ]
    return [
        replace(
            chapter, entries=[replace(each, points=list(_points(each, rules))) for each in chapter.entries]
        )
        for chapter in chapters
        if chapter.entries
    ]


def _points(entry: Article, rules: Rules[Any]) -> Iterator[Point]:
    yield from entry.points
    for ruling_id in entry.rulings:
        point = in_force(rules, ruling_id)
        yield replace(point, aside=True, on_screen=point.changed)
    for note_id in entry.notes:
        note: SourceNote = rules.tables.notes[note_id]
        yield Point(
            note_text(note),
            note.status,
            aside=True,
            on_screen=note_id in entry.screen_notes,
            anchor=note_anchor(note_id),
        )


def _ruling(rules: Rules[Any], ruling: Ruling) -> Article:
    options = [
        Point(option_text(ruling, option), ruling.status, chosen=option == rules.option(ruling.id))
        for option in ruling.options
    ]
    return Article(
        ruling_anchor(ruling.id),
        ruling.title,
        [Point(ruling.reason, ruling.status), *options],
        status=ruling.status,
        terms=(ruling.id,),
        on_screen=False,
    )


def _marked(entry: Article, printed: Article | None) -> Article:
    said = {point.text for point in printed.points} if printed else set()
    rows = {(grid.columns, row.cells) for grid in printed.grids for row in grid.rows} if printed else set()

    def compared(grid: RuleTable) -> RuleTable:
        each = (
            row if (grid.columns, row.cells) in rows else replace(row, status="house-rule")
            for row in grid.rows
        )
        return replace(grid, rows=tuple(each))

    return replace(
        entry,
        status=entry.status if printed else "house-rule",
        points=[
            point if point.text in said else replace(point, status="house-rule") for point in entry.points
        ],
        grids=[compared(grid) for grid in entry.grids],
    )
