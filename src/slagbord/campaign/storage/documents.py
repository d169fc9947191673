"""Reads and writes the rows of a campaign's documents, and reads again only those that may have changed."""

import json
import sqlite3
from collections.abc import Mapping
from typing import Any

from pydantic_core import from_json

from slagbord.campaign.storage.failures import as_damage
from slagbord.core.state.stored import Body, Stored


class DocumentRows:
    """A connection has one, and writes every document through it. It is used inside a transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute
        self._stored = Stored({})
        self._texts: dict[str, str] = {}
        """What each was parsed from."""
        self._written: set[str] = set()
        """The keys that were written here since the last reading."""
        self._epoch: object = None

    def read(self, epoch: object) -> Stored:
        """Give the present documents. `epoch` differs if more can have happened than the writes made here."""
        if epoch != self._epoch:
            rows = dict.fromkeys(self._stored) | dict(self._sql("SELECT key, body FROM documents"))
        else:
            rows = {key: self._text(key) for key in self._written}
        changed = {key: text for key, text in rows.items() if text is None or text != self._texts.get(key)}
        if changed:
            self._take(changed)
        self._epoch, self._written = epoch, set()
        return self._stored

    def write(self, key: str, body: Body | None) -> None:
        self._written.add(key)
        self._texts.pop(key, None)  # Its image now belongs to the entry, so it is never handed out again.
        if body is None:
            self._sql("DELETE FROM documents WHERE key = ?", (key,))
        else:
            self._sql("INSERT OR REPLACE INTO documents VALUES (?, ?)", (key, json.dumps(body)))

    def _take(self, texts: Mapping[str, str | None]) -> None:
        with as_damage():
            bodies = {key: None if text is None else {**_parsed(text)} for key, text in texts.items()}
            self._stored = self._stored.with_changes(bodies)
        for key, text in texts.items():
            if text is None:
                self._texts.pop(key, None)
            else:
                self._texts[key] = text

    def _text(self, key: str) -> str | None:
        row = self._sql("SELECT body FROM documents WHERE key = ?", (key,)).fetchone()
        return None if row is None else row[0]


def _parsed(text: str) -> Any:
    try:
        return from_json(text)
    except ValueError:  # It is twice as fast as `json`, but refuses a lone surrogate, which `json` writes.
        return json.loads(text)
