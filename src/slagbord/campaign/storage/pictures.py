"""Keeps a campaign's pictures, each once. One that has been used is never deleted, so undo finds it."""

import sqlite3
from collections.abc import Container, Iterable, Iterator

from slagbord.campaign.adventure.pictures import Picture
from slagbord.campaign.storage.database import Database
from slagbord.errors import LimitError
from slagbord.messages import msg

MAX_STORED_MEGABYTES = 400


def put(connection: sqlite3.Connection, picture: Picture) -> None:
    if claim(connection, picture.id):
        return
    (used,) = connection.execute("SELECT total(length(content)) FROM pictures").fetchone()
    if used + len(picture.content) > MAX_STORED_MEGABYTES * 10**6:
        refusal = msg("A campaign holds at most {limit} MB of pictures.", limit=MAX_STORED_MEGABYTES)
        raise LimitError(refusal, "image")
    connection.execute("INSERT INTO pictures VALUES (?, ?)", (picture.id, picture.content))


def put_unused(connection: sqlite3.Connection, picture: Picture, sender: str) -> None:
    """Store a picture that `drop_unused` may take away again until it is claimed."""
    if has(connection, picture.id) and not _unmark(connection, picture.id):
        return
    put(connection, picture)
    connection.execute("INSERT INTO unused_pictures VALUES (?, ?)", (picture.id, sender))


def drop_unused(connection: sqlite3.Connection, sender: str, kept: int, spared: Container[str]) -> None:
    """Delete all but the newest of a sender's unused pictures."""
    rows = connection.execute(
        "SELECT id FROM unused_pictures WHERE sender = ? ORDER BY rowid DESC", (sender,)
    )
    for identity in [each for (each,) in rows if each not in spared][kept:]:
        _unmark(connection, identity)
        connection.execute("DELETE FROM pictures WHERE id = ?", (identity,))


def claim(connection: sqlite3.Connection, identity: str) -> bool:
    """Keep a picture for good, and tell whether there is one."""
    return _unmark(connection, identity) or has(connection, identity)


def _unmark(connection: sqlite3.Connection, identity: str) -> bool:
    return connection.execute("DELETE FROM unused_pictures WHERE id = ?", (identity,)).rowcount > 0


def has(connection: sqlite3.Connection, identity: str) -> bool:
    return connection.execute("SELECT 1 FROM pictures WHERE id = ?", (identity,)).fetchone() is not None


def get(connection: sqlite3.Connection, identity: str) -> Picture | None:
    row = connection.execute(
        "SELECT CAST(content AS BLOB) FROM pictures WHERE id = ?", (identity,)
    ).fetchone()
    return None if row is None else Picture(row[0])


def ids(connection: sqlite3.Connection) -> list[str]:
    return [identity for (identity,) in connection.execute("SELECT id FROM pictures ORDER BY id")]


def read_in_turn(database: Database, identities: Iterable[str]) -> Iterator[Picture]:
    """Give those that exist. Each has a transaction of its own, so play can go on."""
    for identity in identities:
        with database.transaction(write=False):
            picture = get(database.connection, identity)
        if picture is not None:
            yield picture
