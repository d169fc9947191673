"""Keeps the phones that came by the table's code. Like seats, they are not in the journal or in exports."""

import sqlite3
from typing import Literal, NamedTuple

State = Literal["waiting", "refused", "building", "playing"]


class Phone(NamedTuple):
    """`number` stands on both the phone and the table, to tell two of one name apart."""

    token: str
    number: int
    name: str
    state: State
    character: str | None = None


def read(connection: sqlite3.Connection) -> dict[str, Phone]:
    """Give the phones by token, the one that was changed last at the end."""
    rows = connection.execute("SELECT token, number, name, state, character FROM phones ORDER BY rowid")
    return {row[0]: Phone(*row) for row in rows}


def put(connection: sqlite3.Connection, phone: Phone) -> None:
    connection.execute("INSERT OR REPLACE INTO phones VALUES (?, ?, ?, ?, ?)", phone)


def drop(connection: sqlite3.Connection, token: str) -> None:
    connection.execute("DELETE FROM phones WHERE token = ?", (token,))
