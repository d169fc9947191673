"""Puts SQLite's errors into plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from slagbord.errors import InputError, StorageError, quoted
from slagbord.files import disk_full, file_errors
from slagbord.messages import Message, msg


def refuse_damaged(connection: sqlite3.Connection) -> None:
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))


def not_a_campaign(path: Path) -> Message:
    return msg("{path} is not a slagbord campaign. Check the name, or create one.", path=str(path))


@contextmanager
def in_plain_words(path: Path) -> Iterator[None]:
    try:
        with file_errors(path):
            yield
    except sqlite3.DatabaseError as error:
        raise StorageError(_explained(path, error)) from None
    except UnicodeDecodeError as error:  # SQLite's own complaint quotes the damaged bytes.
        raise StorageError(_explained(path, sqlite3.DatabaseError(error.reason))) from None


@contextmanager
def as_damage() -> Iterator[None]:
    """A stored row that cannot be read is a fault of the file, not of what the user typed."""
    try:
        yield
    except (ValueError, TypeError, RecursionError, InputError) as error:
        raise sqlite3.DatabaseError(str(error)) from None


def code_of(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explained(path: Path, error: sqlite3.DatabaseError) -> Message:
    name = str(path)
    if isinstance(error, sqlite3.ProgrammingError) and "closed database" in str(error):
        return msg("No campaign is open. Open or create one first.")
    match code_of(error):
        case sqlite3.SQLITE_NOTADB:
            return not_a_campaign(path)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return msg(
                "{path} or its folder is read-only. Allow writing there, or work on a copy.", path=name
            )
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return disk_full(path)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return msg("Another program is holding {path}. Close it and try again.", path=name)
    return msg("{path} is damaged ({cause}). Go back to a backup.", path=name, cause=quoted(error))
