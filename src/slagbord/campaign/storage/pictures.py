"""Keeps a campaign's pictures, each once. None is ever changed or deleted, so undo always finds its own."""

import sqlite3
from collections.abc import Iterable, Iterator

from slagbord.campaign.adventure.pictures import Picture
from slagbord.campaign.storage.database import Database
from slagbord.errors import LimitError
from slagbord.messages import msg

MAX_STORED_MEGABYTES = 400


def put(connection: sqlite3.Connection, picture: Picture) -> None:
    if has(connection, picture.id):
        return
    (used,) = connection.execute("SELECT total(length(content)) FROM pictures").fetchone()
    if used + len(picture.content) > MAX_STORED_MEGABYTES * 10**6:
        refusal = msg("A campaign holds at most {limit} MB of pictures.", limit=MAX_STORED_MEGABYTES)
        raise LimitError(refusal, "image")
    connection.execute("INSERT INTO pictures VALUES (?, ?)", (picture.id, picture.content))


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
