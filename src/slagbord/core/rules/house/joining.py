"""Adds someone else's house rules to a group's own. Where both speak of one thing, the group's stand."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from slagbord.core.rules.house.changes import house_changes
from slagbord.core.rules.house.overlay import PrintedRules, rules_under, sections_of
from slagbord.core.rules.house.writing import row_in, with_row, with_rows
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row, lookup, removed_rows
from slagbord.errors import SlagbordError
from slagbord.messages import Message, msg, verbatim


class Joined(NamedTuple):
    text: str
    clashes: tuple[Message, ...] = ()
    """The rows and rulings that were left out, since the group has them otherwise."""
    obstacle: Message | None = None
    """Why none could be added."""


def joined(game: PrintedRules[Any], own: str, chosen: Mapping[str, str], other: str) -> Joined:
    """Join two texts. `chosen` has the group's rulings, of which those that are not the default stand too."""
    if other in ("", own):
        return Joined(own)
    try:
        return _joined(game, own, chosen, other)
    except SlagbordError as error:
        return Joined(own, obstacle=error.message)


def _joined(game: PrintedRules[Any], own: str, chosen: Mapping[str, str], other: str) -> Joined:
    ours, theirs = rules_under(game, own), rules_under(game, other)
    changes = house_changes(game.rules(), ours)
    settled = {
        key
        for key, ruling in ours.tables.rulings.items()
        if chosen.get(key, ruling.default) != ruling.default
    }
    spoken_of = {each.key for each in changes} | {f"rulings.{key}" for key in settled}
    ours, written = ours.with_rulings(chosen), row_in(own, [game.id])
    new: dict[tuple[str, str], Any] = {}
    clashes = []
    for table, key, value in _entries(game, other):
        row = _row(ours, table, key)
        if row and f"{table}.{row.id}" in spoken_of:
            if _in_force(ours, table, row.id) != _in_force(theirs, table, row.id):
                clashes.append(row.title)
        elif key not in written.get(table, {}):
            new[table, key] = value
        elif written[table][key] != value:
            clashes.append(verbatim(f"{table}.{key}"))
    text = _with_entries(own, game.id, new) if own or clashes else other
    # One row can be spelt in several ways, so the result is what shows that nothing of the group's has moved.
    after = {each.key: each.details for each in house_changes(game.rules(), rules_under(game, text))}
    for each in changes:
        if each.key not in after or any(detail not in after[each.key] for detail in each.details):
            return Joined(own, obstacle=msg("They would change {what}.", what=each.title))
    return Joined(text, tuple(clashes))


def _entries(game: PrintedRules[Any], text: str) -> Iterator[tuple[str, str, Any]]:
    for table, entries in sections_of(text).get(game.id, {}).items():
        for key, value in entries.items() if isinstance(entries, dict) else ():
            yield table, key, value


def _row(rules: Rules[Any], table: str, key: str) -> Row | None:
    rows = getattr(rules.tables, table, None)
    if isinstance(rows, dict) and all(isinstance(each, Row) for each in rows.values()):
        return lookup(rows, key)
    return None


def _in_force(rules: Rules[Any], table: str, key: str) -> object:
    if table == "rulings":
        return rules.option(key)
    rows = getattr(rules.tables, table)
    return None if key in removed_rows(rows) else rows.get(key)


def _with_entries(text: str, game: str, entries: Mapping[tuple[str, str], Any]) -> str:
    plain: dict[str, dict[str, Any]] = {}
    for (table, key), value in entries.items():
        if not isinstance(value, dict):
            plain.setdefault(table, {})[key] = value
    for table, values in plain.items():
        text = with_row(text, (game, table), row_in(text, (game, table)) | values)
    return with_rows(text, {(game, *path): row for path, row in entries.items() if isinstance(row, dict)})
