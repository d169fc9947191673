"""Reads and writes the journal's rows as raw JSON. A row's body is compressed, as reports are wordy."""

import json
import sqlite3
import zlib
from collections.abc import Iterator

from slagbord.core.state.world import Body


def put(connection: sqlite3.Connection, number: int | None, body: Body) -> int:
    """Store an entry under this number, or else under the next. Give the number."""
    packed = zlib.compress(json.dumps(body, separators=(",", ":")).encode())
    row = (
        number,
        str(body.get("kind", "action")),
        packed,
        body.get("hides") == "secret",
        bool(body.get("changes")),
    )
    statement = "INSERT OR REPLACE INTO journal (number, kind, body, secret, changed) VALUES (?, ?, ?, ?, ?)"
    return connection.execute(statement, row).lastrowid or 0


def get(connection: sqlite3.Connection, number: int) -> Body:
    (stored,) = connection.execute("SELECT body FROM journal WHERE number = ?", (number,)).fetchone()
    return unpacked(stored)


def last_number(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT max(number) FROM journal").fetchone()[0] or 0)


def texts(connection: sqlite3.Connection) -> Iterator[str]:
    return (_text(stored) for (stored,) in connection.execute("SELECT body FROM journal"))


def unpacked(stored: bytes | str) -> Body:
    return {**json.loads(_text(stored))}


def _text(stored: bytes | str) -> str:
    """Format 1 stored plain text."""
    try:
        return stored if isinstance(stored, str) else zlib.decompress(stored).decode()
    except zlib.error as error:
        raise ValueError(str(error)) from None
