"""Reads and writes a campaign's rows. Every method runs inside a transaction of the caller's."""

import json
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any

from slagbord.campaign.storage import journal, pictures
from slagbord.campaign.storage.database import Database
from slagbord.campaign.storage.failures import as_damage, in_plain_words
from slagbord.campaign.storage.records import Entry, OpenRoll
from slagbord.core.model import validated
from slagbord.core.state.stored import Stored
from slagbord.core.state.world import Body, Change

_ENTRIES = "SELECT number, body, number IN (SELECT entry FROM undone) FROM journal"
_STANDING = "WHERE kind = 'action' AND number NOT IN (SELECT entry FROM undone) ORDER BY number DESC"
_LAST_NUMBER = 2**63 - 1


class Store:
    def __init__(self, database: Database) -> None:
        self._connection = database.connection
        self._sql = database.connection.execute
        self._database = database

    def documents(self) -> dict[str, Body]:
        rows = self._sql("SELECT key, body FROM documents ORDER BY key")
        with as_damage():
            return {key: {**json.loads(body)} for key, body in rows}

    def shared_documents(self) -> Stored:
        """Give the documents, which must not be changed. Only those that were written are read again."""
        return self._database.documents.read(self._database.epoch())

    def write(self, changes: Mapping[str, Change]) -> None:
        for key, (_, after) in changes.items():
            self._database.documents.write(key, after)

    def append(self, entry: Entry) -> Entry:
        return self.put(entry, None)

    def put(self, entry: Entry, number: int | None) -> Entry:
        """Store an entry under this number, or else the next. Entries must be put in their order."""
        body = entry.model_dump(mode="json", exclude={"number", "undone"}, exclude_defaults=True)
        number = journal.put(self._connection, number, body)
        if entry.kind == "undo":
            self._sql("INSERT INTO undone VALUES (?, ?)", (entry.target, number))
        elif entry.kind == "redo":
            self._sql("DELETE FROM undone WHERE entry = ?", (entry.target,))
        return entry.model_copy(update={"number": number})

    def is_action(self, number: int | None, *, undone: bool) -> bool:
        """Tell whether the entry is one that can be taken back, and is or is not undone."""
        condition = (
            "number = ? AND kind IN ('action', 'notes') AND (number IN (SELECT entry FROM undone)) = ?"
        )
        return self._sql(f"SELECT 1 FROM journal WHERE {condition}", (number, undone)).fetchone() is not None

    def entry(self, number: int) -> Entry | None:
        return self._first_entry("WHERE number = ?", number) if 0 < number < _LAST_NUMBER else None

    def entries(self, before: int | None = None) -> Iterator[Entry]:
        """Newest first, read as they are asked for."""
        limit = _LAST_NUMBER if before is None else max(0, min(before, _LAST_NUMBER))
        return map(_entry, self._sql(f"{_ENTRIES} WHERE number < ? ORDER BY number DESC", (limit,)))

    def logged(self, *, secrets: bool) -> Generator[tuple[int, bool], None, None]:
        """Give the numbers of the log's entries, newest first, each with whether it is undone."""
        rows = self._sql(
            "SELECT number, number IN (SELECT entry FROM undone) FROM journal"
            " WHERE +kind != 'notes' AND (? OR NOT secret)"
            " ORDER BY number DESC",
            (secrets,),
        )
        with closing(rows):
            yield from ((number, bool(undone)) for number, undone in rows)

    def standing_since(self, number: int) -> Iterator[Entry]:
        """Give the later actions and notes that have not been undone."""
        condition = (
            "WHERE number > ? AND kind IN ('action', 'notes') AND number NOT IN (SELECT entry FROM undone)"
        )
        return map(_entry, self._sql(f"{_ENTRIES} {condition} AND changed", (number,)).fetchall())

    def was_used(self, identity: str) -> bool:
        return self._sql("SELECT 1 FROM used_ids WHERE id = ?", (identity,)).fetchone() is not None

    def has_picture(self, identity: str) -> bool:
        return pictures.has(self._connection, identity)

    def claim_picture(self, identity: str) -> bool:
        return pictures.claim(self._connection, identity)

    def note_ids(self, identities: Iterable[str]) -> None:
        for identity in identities:
            self._sql("INSERT OR IGNORE INTO used_ids VALUES (?)", (identity,))

    def seated(self) -> list[str]:
        """Give the ids of the characters whose players have a link, or an admitted phone."""
        rows = self._sql("SELECT character FROM seats UNION SELECT character FROM phones ORDER BY character")
        return [character for (character,) in rows if character]

    def next_to_undo(self) -> Entry | None:
        return self._first_entry(_STANDING)

    def notes_since(self, number: int) -> Iterator[Entry]:
        """Those that stand, newest first."""
        condition = "WHERE kind = 'notes' AND number > ? AND number NOT IN (SELECT entry FROM undone)"
        return map(_entry, self._sql(f"{_ENTRIES} {condition} ORDER BY number DESC", (number,)).fetchall())

    def can_undo(self) -> bool:
        return self._sql(f"SELECT 1 FROM journal {_STANDING} LIMIT 1").fetchone() is not None

    def next_to_redo(self) -> Entry | None:
        """The action undone last, unless an action has changed a document since."""
        return self._first_entry(
            "WHERE number = (SELECT entry FROM undone WHERE undo = (SELECT max(undo) FROM undone)"
            " AND NOT EXISTS (SELECT 1 FROM journal AS later WHERE later.kind = 'action'"
            " AND later.number > undo AND later.changed))"
        )

    def open_rolls(self) -> list[OpenRoll]:
        return [*map(_open_roll, self._sql("SELECT number, body FROM open_rolls ORDER BY number"))]

    def open_roll(self, number: int) -> OpenRoll | None:
        row = self._sql("SELECT number, body FROM open_rolls WHERE number = ?", (number,)).fetchone()
        return None if row is None else _open_roll(row)

    def count_open_rolls(self) -> int:
        return int(self._sql("SELECT count(*) FROM open_rolls").fetchone()[0])

    def keep_open(self, roll: OpenRoll) -> OpenRoll:
        body = json.dumps(roll.model_dump(mode="json", exclude={"number"}))
        kept = self._sql("INSERT OR REPLACE INTO open_rolls VALUES (?, ?)", (roll.number or None, body))
        return roll.model_copy(update={"number": kept.lastrowid})

    def close_roll(self, number: int, entry: Entry) -> None:
        self._sql("DELETE FROM open_rolls WHERE number = ?", (number,))
        self._sql(
            "UPDATE requests SET entry = ?, open_roll = NULL WHERE open_roll = ?", (entry.number, number)
        )

    def answer_to(self, request: str) -> Entry | OpenRoll | None:
        """Where the action of an earlier request with this id now stands."""
        row = self._sql("SELECT entry, open_roll FROM requests WHERE id = ?", (request,)).fetchone()
        if row is None:
            return None
        return self.entry(row[0]) if row[0] else self.open_roll(row[1])

    def note_request(self, request: str, step: Entry | OpenRoll) -> None:
        numbers = (step.number, None) if isinstance(step, Entry) else (None, step.number)
        self._sql("INSERT INTO requests VALUES (?, ?, ?)", (request, *numbers))

    def _first_entry(self, condition: str, *values: int) -> Entry | None:
        row = self._sql(f"{_ENTRIES} {condition} LIMIT 1", values).fetchone()
        return None if row is None else _entry(row)


def _entry(row: Any) -> Entry:
    number, body, undone = row
    with as_damage():
        return validated(Entry, {**journal.unpacked(body), "number": number, "undone": undone})


def _open_roll(row: Any) -> OpenRoll:
    number, body = row
    with as_damage():
        return validated(OpenRoll, {**json.loads(body), "number": number})


def read_in_turn(database: Database, last: int) -> Iterator[Entry]:
    """Give the entries up to `last`, oldest first. Each has a transaction of its own, so play can go on."""
    for number in range(1, last + 1):
        with database.transaction(write=False):
            row = database.connection.execute(f"{_ENTRIES} WHERE number = ?", (number,)).fetchone()
        with in_plain_words(database.path):
            entry = _entry(row or (number, "{}", False))
        yield entry
