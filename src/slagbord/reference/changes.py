"""Lists in words how a rule set differs from the printed rules, by comparing what their chapters say."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeVar

from pydantic import BaseModel

from slagbord.core.book import ALL_OF, BookParts, in_words
from slagbord.core.chapters import Article, Cell, GridRow, RuleTable, named, term
from slagbord.core.game import Game
from slagbord.core.rules.house.changes import shown_value
from slagbord.core.rules.references import reference_of
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row, RowsLeft, removed_rows
from slagbord.messages import Message, counted, msg
from slagbord.reference.rulebook import stated
from slagbord.text.changes import Change, Difference

T = TypeVar("T")
_PARTS = re.compile(" · |, ")
_NO_RULES = ("rulings", "notes", "book")


def changes(game: Game[Any], rules: Rules[Any]) -> list[Change]:
    printed = Rules(game.rules().tables, rules.chosen)
    found = [
        Change(
            "ruling",
            msg("Rulings"),
            ruling.title,
            (Difference(None, ruling.options[ruling.default], option),),
        )
        for ruling in rules.tables.rulings.values()
        if (option := ruling.options[rules.option(ruling.id)]) != ruling.options[ruling.default]
    ]
    if rules.tables is printed.tables:
        return found
    before, after = _articles(game, printed), _articles(game, rules)
    added, removed = _added_and_removed(printed.tables, rules.tables)
    names = {row.name for _, row in (*added, *removed) if row.name}
    names |= {
        row.name
        for name, rows in rules.tables
        for key, row in (rows.items() if isinstance(rows, dict) else ())
        if isinstance(row, Row) and row.name != getattr(printed.tables, name).get(key, row).name
    }
    for chapter in stated(game, rules):
        for entry in chapter.entries:
            found += _of_article(before.get(entry.id), entry, names, chapter.title)
    places = {
        row.terms: each.title for each in before.values() for grid in each.grids[::-1] for row in grid.rows
    }
    title_of = game.book(rules).title_of
    told = {change.terms for change in found}
    found = [change for change in found if change.terms not in {row.spellings for _, row in removed}]
    found += [
        Change("added", title_of(table), named(row)) for table, row in added if row.spellings not in told
    ]
    found += [
        Change("removed", places.get(row.spellings, title_of(table)), named(row), terms=row.spellings)
        for table, row in removed
    ]
    found += _unshown(game, printed, rules, after)
    order = list(dict.fromkeys(change.section for change in found))
    return sorted(_each_new_row_once(found), key=lambda change: order.index(change.section))


def _each_new_row_once(found: Sequence[Change]) -> list[Change]:
    """Join what the tables of one section say about a new row."""
    joined: dict[Hashable, Change] = {}
    for place, change in enumerate(found):
        key = (change.section, change.terms) if change.kind == "added" and change.terms else place
        earlier = joined[key].differences if key in joined else ()
        joined[key] = replace(change, differences=earlier + change.differences)
    return list(joined.values())


def without_unlisted(found: Sequence[Change], parts: BookParts) -> list[Change]:
    """Leave out the changes in tables that are the game master's own."""
    hidden = set(map(parts.title_of, parts.unlisted))
    return [change for change in found if change.section not in hidden]


def for_players(found: Sequence[Change]) -> list[Change]:
    """Leave out what is not in force: the names of removed rows, and options and statements that are gone."""
    gone = [name for change in found if change.kind == "removed" for name in change.terms[1:2]]

    def trimmed(each: Difference) -> Difference:
        return each._replace(before=None) if each.label is None or _mentions(each.before, gone) else each

    kept = []
    for section, group in groupby(found, key=lambda change: change.section):
        alike = list(group)
        for change in (change for change in alike if change.kind != "removed"):
            differences = tuple(trimmed(each) for each in change.differences if each.label or each.after)
            kept += (
                [replace(change, differences=differences)] if differences or change.kind == "added" else []
            )
        if count := sum(change.kind == "removed" for change in alike):
            told = counted("{count} entry is taken out.", "{count} entries are taken out.", count)
            kept.append(Change("changed", section, None, (Difference(None, None, told),)))
    return kept


def _articles(game: Game[Any], rules: Rules[Any]) -> dict[str, Article]:
    return {entry.id: entry for chapter in stated(game, rules) for entry in chapter.entries}


def _added_and_removed(before: Any, after: Any) -> tuple[list[tuple[str, Row]], list[tuple[str, Row]]]:
    tables = [(name, rows, getattr(before, name)) for name, rows in after if isinstance(rows, dict)]
    return (
        [
            (name, row)
            for name, rows, old in tables
            for key, row in rows.items()
            if key not in old and isinstance(row, Row)
        ],
        [(name, row) for name, rows, old in tables for key, row in removed_rows(rows).items() if key in old],
    )


def _of_article(
    before: Article | None, after: Article, names: set[str], chapter: Message
) -> Iterator[Change]:
    """Compare an article with the printed one. `names` are of the rows that came, went or were renamed."""
    now = [point.text for point in after.points]
    if before is None and not after.id.startswith(ALL_OF):
        told = tuple(Difference(None, None, text) for text in now[:1])
        yield Change("added", chapter, after.title, told, tuple(after.terms))
        return
    was = [point.text for point in before.points] if before else []
    gone = [text for text in was if text not in now]
    for text in (text for text in now if text not in was):
        yield Change("changed", after.title, None, (Difference(None, gone.pop(0) if gone else None, text),))
    for text in (text for text in gone if not _mentions(text, names)):
        yield Change("changed", after.title, None, (Difference(None, text, None),))
    grids = _keyed(before.grids if before else (), lambda grid: grid.columns)
    for key, grid in _keyed(after.grids, lambda grid: grid.columns).items():
        yield from _of_grid(after.title, grids[key].rows if key in grids else (), grid, names)


def _of_grid(
    section: Message, before: Sequence[GridRow], grid: RuleTable, names: set[str]
) -> Iterator[Change]:
    def own(rows: Sequence[GridRow]) -> dict[Hashable, GridRow]:
        return _keyed(rows, lambda row: row.terms[0] if row.terms else row.cells[0])

    def follows(row: GridRow) -> bool:
        """A summary that lists other rows changes with them, and that is told of those."""
        return not row.terms and any(_mentions(cell, names) for cell in row.cells)

    was, now = own(before), own(grid.rows)
    for key, row in now.items():
        old = was.get(key)
        if follows(row) or (old and (follows(old) or old.cells == row.cells)):
            continue
        cells = zip(grid.columns, old.cells if old else [None] * len(row.cells), row.cells, strict=True)
        differences = [Difference(*each) for each in cells if _differ(each[1], each[2], names)]
        if old is None or differences:
            kept = tuple(differences if old else differences[1:])
            yield Change("changed" if old else "added", section, row.cells[0], kept, row.terms)
    for key, row in was.items():
        if key not in now and not follows(row):
            yield Change("removed", section, row.cells[0], terms=row.terms)


def _differ(before: Cell, after: Cell, names: set[str]) -> bool:
    """Tell whether a cell has changed, other than by losing its part about a row that went."""
    was, now = _words(before), _words(after)
    left = [part for part in _PARTS.split(was) if not _mentions(part, names)]
    return was != now and (len(left) == len(_PARTS.split(was)) or left != _PARTS.split(now) or not now)


def _keyed(items: Iterable[T], key: Callable[[T], Hashable]) -> dict[Hashable, T]:
    """Index things by a key and, among those that share it, their order."""
    seen: Counter[Hashable] = Counter()
    found: dict[Hashable, T] = {}
    for item in items:
        seen[key(item)] += 1
        found[key(item), seen[key(item)]] = item
    return found


def _words(cell: Cell) -> str:
    return "" if cell is None else str(msg("{text}", text=cell))


def _mentions(cell: Cell, names: Iterable[str]) -> bool:
    return any(name in _words(cell) for name in names)


def _unshown(
    game: Game[Any], printed: Rules[Any], rules: Rules[Any], shown: dict[str, Article]
) -> Iterator[Change]:
    """Find the changed values that no chapter shows: those that can be put back with no chapter changing."""
    title_of = game.book(rules).title_of
    for name, table in rules.tables:
        old = getattr(printed.tables, name)
        parts = table.items() if isinstance(table, dict) else [("", table)]
        for key, now in parts if name not in _NO_RULES else ():
            was = old.get(key) if key else old
            if was is None or was == now:
                continue
            differences = []
            for label, before, after, reverted in _put_back(was, now):
                value = {**table, key: reverted} if key else reverted
                tables = rules.tables.model_copy(update={name: _like(table, value)})
                if _articles(game, Rules(tables, rules.chosen)) == shown:
                    differences.append(
                        Difference(
                            in_words(label or key),
                            *(_in_terms(each, now, label, rules) for each in (before, after)),
                        )
                    )
            if differences:
                subject = named(now) if isinstance(now, Row) else None
                yield Change("changed", title_of(name), subject, tuple(differences))


def _in_terms(value: Any, owner: Any, field: str, rules: Rules[Any]) -> Cell:
    """Word a field's value, with the game's terms for the rows that it names."""
    if isinstance(value, bool):
        return msg("Yes") if value else msg("No")
    if field and isinstance(value, str | tuple) and (names := reference_of(type(owner).model_fields[field])):
        rows = names.rows(rules.tables)
        keys = [value] if isinstance(value, str) else value
        return tuple(term(rows[key]) if key in rows else key for key in keys)
    return shown_value(value)


def _put_back(was: Any, now: Any) -> Iterator[tuple[str, Any, Any, Any]]:
    """Give each changed field, its two values, and the whole with only that field as printed."""
    if not isinstance(now, BaseModel):
        yield "", was, now, was
        return
    for field, value in now:
        before = getattr(was, field)
        # What was kept under a removed row's id went with it, and is no change of its own.
        pruned = isinstance(value, dict) and all(before.get(key) == each for key, each in value.items())
        if field not in ("status", "aliases") and before != value and not pruned:
            yield field, before, value, now.model_copy(update={field: before})


def _like(table: Any, value: Any) -> Any:
    return RowsLeft(value, table.removed) if isinstance(table, RowsLeft) else value
