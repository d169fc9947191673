"""Reads and writes the journal's rows as raw JSON. A row's body is compressed, as reports are wordy."""

import json
import sqlite3
import zlib
from collections.abc import Iterator

from slagbord.campaign.storage.evenings import bearing_of
from slagbord.core.state.world import Body

_COMMON = (
    b'{"kind":"undo","target":"notes","player":"c","token":"","hidden":["c"covered":true,"mask":{"id":"'
    b'"names":[["splices":[["sums":[,"secrecy":"secret","hides":"secret","secrecy":"difficulty","hides":'
    b'"difficulty","tone":"bad","tone":"good","tone":"mixed",{"kind":"choice","text":{"kind":"verdict",'
    b'"text":"{"kind":"roll","text":"dice":[[6,1,true,1],[10,1,false,1]],{"kind":"note","text":{"id":"'
    b'{"kind":"total","text":"audience":"masked",{"kind":"outcome","text":{"id":"{label}: {value}","args":'
    b'{"label":{"id":"","args":{}},"value":{"kind":"change","text":{"id":"{name}: ","args":{"name":"'
    b'"audience":"secret","event":"{"kind":"modifier","text":{"id":"{text}","args":{"text":""}},"value":'
    b'"subjects":["c"],"felt":true}],"data":{"rulings":{"time":"20+00:00","changes":{"character/c":'
    b'{"fields":{"was":[0],"now":[null]}}}}}{"actor":"c","command":"","input":{"actor":"c","target":"c"},'
    b'"report":{"title":{"id":"{actor}: {action} \\u2192 {target}","args":{"actor":"","action":{"id":"'
    b'","args":{}},"target":""}},"lines":[{"kind":"'
)
"""What most entries hold, which zlib need not store again. It is part of the format: never change it."""


def put(connection: sqlite3.Connection, number: int | None, body: Body) -> int:
    """Store an entry under this number, or else under the next. Give the number."""
    packer = zlib.compressobj(zdict=_COMMON)
    packed = packer.compress(json.dumps(body, separators=(",", ":")).encode()) + packer.flush()
    row = (
        number,
        str(body.get("kind", "action")),
        packed,
        body.get("hides") == "secret",
        bool(body.get("changes")),
        *bearing_of(body),
    )
    statement = (
        "INSERT OR REPLACE INTO journal"
        " (number, kind, body, secret, changed, evening, begins, played, notable)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    )
    return connection.execute(statement, row).lastrowid or 0


def get(connection: sqlite3.Connection, number: int) -> Body:
    (stored,) = connection.execute("SELECT body FROM journal WHERE number = ?", (number,)).fetchone()
    return unpacked(stored)


def last_number(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT max(number) FROM journal").fetchone()[0] or 0)


def has_new_session(connection: sqlite3.Connection, after: int) -> bool:
    standing = (
        "SELECT 1 FROM journal WHERE number > ? AND begins AND number NOT IN (SELECT entry FROM undone)"
    )
    return connection.execute(standing, (after,)).fetchone() is not None


def texts(connection: sqlite3.Connection) -> Iterator[str]:
    return (text_of(stored) for (stored,) in connection.execute("SELECT body FROM journal"))


def unpacked(stored: bytes | str) -> Body:
    return {**json.loads(text_of(stored))}


def text_of(stored: bytes | str) -> str:
    """Format 1 stored plain text."""
    if isinstance(stored, str):
        return stored
    unpacker = zlib.decompressobj(zdict=_COMMON)
    try:
        text = unpacker.decompress(stored).decode()
    except zlib.error as error:
        raise ValueError(str(error)) from None
    if not unpacker.eof:
        raise ValueError("an entry is cut short")
    return text
