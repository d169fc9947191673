"""The SQLite file itself: making it, recognising it, upgrading it, and failing in plain words."""

import json
import os
import re
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path, PurePath
from time import monotonic, sleep
from urllib.parse import quote

from slagbord.campaign.storage import migrations
from slagbord.core.state.identity import ID_PATTERN
from slagbord.errors import StorageError, quoted
from slagbord.files import disk_full, file_errors, new_file, refuse_taken
from slagbord.messages import Message, msg

APPLICATION_ID = int.from_bytes(b"Slag")
BUSY_SECONDS = 30
_RETRY_SECONDS = 0.01

_SCHEMA = (
    "CREATE TABLE campaign (game TEXT NOT NULL)",
    "CREATE TABLE documents (key TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE journal (number INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL)",
    "CREATE INDEX journal_by_kind ON journal (kind, number)",
    "CREATE TABLE undone (entry INTEGER PRIMARY KEY, undo INTEGER NOT NULL UNIQUE)",
    "CREATE TABLE open_rolls (number INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL)",
    "CREATE TABLE requests (id TEXT PRIMARY KEY, entry INTEGER, open_roll INTEGER) WITHOUT ROWID",
    "CREATE INDEX requests_by_open_roll ON requests (open_roll) WHERE open_roll IS NOT NULL",
    "CREATE TABLE seats (token TEXT PRIMARY KEY, character TEXT UNIQUE, body TEXT NOT NULL) WITHOUT ROWID",
    migrations.USED_IDS,
)


class Database:
    """It keeps SQLite's rollback journal, not WAL, because people copy this one file."""

    def __init__(self, path: Path, draft: Path | None = None) -> None:
        self.path, file = path, draft or path
        self._lock = threading.RLock()
        self._patient = True
        with _in_plain_words(path):
            if not file.is_file():
                raise StorageError(
                    msg("There is no campaign at {path}. Check the name, or create one.", path=str(path))
                )
            # The mode is looked at too, because the system lets an administrator write to any file.
            writable = os.access(file, os.W_OK) and file.stat().st_mode & 0o222
            self.connection = sqlite3.connect(
                f"{sqlite_uri(file.resolve())}?mode={'rw' if writable else 'ro'}",
                timeout=BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )

    @classmethod
    def open(cls, path: Path) -> "Database":
        database = cls(path)
        try:
            with database.transaction(write=False):
                outdated = database._format() < migrations.present_format()
            if outdated:
                database._migrate()
        except BaseException:
            database.close()
            raise
        return database

    @classmethod
    def create(cls, path: Path, game_id: str, fill: Callable[["Database"], object]) -> None:
        """`fill` runs in the transaction that makes the tables, so the file is whole or not there."""
        with _new_database(path) as draft, closing(cls(path, draft)) as database, database.transaction():
            for statement in _SCHEMA:
                database.connection.execute(statement)
            database.connection.execute("INSERT INTO campaign VALUES (?)", (game_id,))
            database.connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.connection.execute(f"PRAGMA user_version = {migrations.present_format()}")
            fill(database)

    def close(self) -> None:
        with self._lock:
            self.connection.close()

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """All or nothing. A writer takes the lock before it reads, so that two never act on one state."""
        with _in_plain_words(self.path), self._turn(write) as began:
            if not began:
                yield
                return
            try:
                yield
                self.connection.commit()
            except BaseException:
                self.connection.rollback()
                raise

    @contextmanager
    def _turn(self, write: bool) -> Iterator[bool]:
        """Holds the connection, and tells whether a transaction was begun or one was under way.

        A writer waits for other programs without the connection, so that other threads can read meanwhile.
        """
        deadline = monotonic() + BUSY_SECONDS
        while True:
            with self._lock:
                under_way = self.connection.in_transaction
                if under_way or self._begin(write, deadline):
                    yield not under_way
                    return
            sleep(_RETRY_SECONDS)

    def _begin(self, write: bool, deadline: float) -> bool:
        try:
            self._set_patient(not write)
            self.connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or monotonic() > deadline:
                raise
        self._set_patient(True)
        return self.connection.in_transaction

    def _set_patient(self, patient: bool) -> None:
        """Whether the next statements wait for a lock that another program holds."""
        if patient != self._patient:
            self._pragma(f"busy_timeout = {round(BUSY_SECONDS * 1000) if patient else 0}")
            self._patient = patient

    def game_id(self) -> str:
        with self.transaction(write=False):
            (game,) = self.connection.execute("SELECT game FROM campaign").fetchone() or ("",)
        return str(game)

    def revision(self) -> tuple[int, int]:
        """Differs whenever this connection or any other has written."""
        with self._lock, _in_plain_words(self.path):
            self._set_patient(True)
            return self._pragma("data_version"), self.connection.total_changes

    def revision_at_once(self) -> tuple[int, int] | None:
        """None instead of waiting for another thread or program."""
        if not self._lock.acquire(blocking=False):
            return None
        try:
            self._set_patient(False)
            return self._pragma("data_version"), self.connection.total_changes
        except sqlite3.DatabaseError:
            return None
        finally:
            self._lock.release()

    def copy_to(self, path: Path) -> None:
        """A damaged file is refused, so that a backup that was made is one that works."""
        with self.transaction(write=False):
            (verdict,) = self.connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))
            with _new_database(path) as draft, closing(sqlite3.connect(draft)) as copy:
                self.connection.backup(copy)

    def unused_name(self, label: str) -> Path:
        names = (self.path.with_name(f"{self.path.stem}.{label}-{n}{self.path.suffix}") for n in count(1))
        return next(name for name in names if not name.exists())

    def _pragma(self, name: str) -> int:
        return int(self.connection.execute(f"PRAGMA {name}").fetchone()[0])

    def _format(self) -> int:
        if self._pragma("application_id") != APPLICATION_ID or (stored := self._pragma("user_version")) < 1:
            raise StorageError(_not_a_campaign(self.path))
        refuse_newer(self.path, stored)
        return stored

    def _migrate(self) -> None:
        with self.transaction():
            # Another process may have got the lock first and done it.
            stored, game = self._format(), self.game_id()
            if not (steps := migrations.since(stored)):
                return
            # First, so that a file that cannot be written gets no needless backup.
            self.connection.execute(f"PRAGMA user_version = {migrations.present_format()}")
            with closing(Database(self.path)) as reader:
                reader.copy_to(backup := self.unused_name(f"format-{stored}.backup"))
            try:
                for step in steps:
                    self._apply(step, game)
                self.note_stored_ids()
            except (sqlite3.DatabaseError, LookupError, TypeError, ValueError, AttributeError) as error:
                backup.unlink()
                if _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                    raise
                refusal = msg(
                    "{path} could not be upgraded ({cause}) and is unchanged. "
                    "Open it with the slagbord that made it.",
                    path=str(self.path),
                    cause=quoted(repr(error)),
                )
                raise StorageError(refusal) from None

    def note_stored_ids(self) -> None:
        """Mark every id in the documents and the journal as used."""
        rows = self.connection.execute("SELECT body FROM documents UNION ALL SELECT body FROM journal")
        found = {identity for (body,) in rows for identity in re.findall(ID_PATTERN, body)}
        self.connection.executemany("INSERT OR IGNORE INTO used_ids VALUES (?)", ((each,) for each in found))

    def _apply(self, step: migrations.Migration, game: str) -> None:
        for statement in step.statements:
            self.connection.execute(statement)
        self._rewrite("documents", "key", partial(step.document, game))
        self._rewrite("journal", "number", lambda _, body: step.entry(game, body))
        self._rewrite("open_rolls", "number", lambda _, body: step.open_roll(game, body))

    def _rewrite(self, table: str, key: str, upgrade: Callable[..., migrations.Json]) -> None:
        sql = self.connection.execute
        for (name,) in sql(f"SELECT {key} FROM {table}").fetchall():
            (body,) = sql(f"SELECT body FROM {table} WHERE {key} = ?", (name,)).fetchone()
            upgraded = json.dumps(upgrade(name, json.loads(body)))
            sql(f"UPDATE {table} SET body = ? WHERE {key} = ?", (upgraded, name))


def sqlite_uri(file: PurePath) -> str:
    """Name an absolute path to SQLite. Unlike `as_uri`, it never makes a host of a network drive's server."""
    path = file.as_posix()
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"), safe="/:")


def refuse_newer(path: Path, stored_format: int) -> None:
    if stored_format > migrations.present_format():
        raise StorageError(
            msg(
                "{path} has format {stored}, and this slagbord reads up to {present}. Update slagbord.",
                path=str(path),
                stored=stored_format,
                present=migrations.present_format(),
            )
        )


@contextmanager
def _new_database(path: Path) -> Iterator[Path]:
    with new_file(path) as draft, _in_plain_words(path):
        yield draft
        refuse_taken(path)
        # SQLite would roll what a crashed and deleted namesake left behind into the new file.
        if os.path.lexists(journal := Path(f"{path}-journal")):
            journal.unlink()


def _not_a_campaign(path: Path) -> Message:
    return msg("{path} is not a slagbord campaign. Check the name, or create one.", path=str(path))


@contextmanager
def _in_plain_words(path: Path) -> Iterator[None]:
    try:
        with file_errors(path):
            yield
    except sqlite3.DatabaseError as error:
        raise StorageError(_explained(path, error)) from None
    except UnicodeDecodeError as error:  # SQLite's own complaint quotes the damaged bytes.
        raise StorageError(_explained(path, sqlite3.DatabaseError(error.reason))) from None


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explained(path: Path, error: sqlite3.DatabaseError) -> Message:
    name = str(path)
    if isinstance(error, sqlite3.ProgrammingError) and "closed database" in str(error):
        return msg("No campaign is open. Open or create one first.")
    match _code(error):
        case sqlite3.SQLITE_NOTADB:
            return _not_a_campaign(path)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return msg(
                "{path} or its folder is read-only. Allow writing there, or work on a copy.", path=name
            )
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return disk_full(path)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return msg("Another program is holding {path}. Close it and try again.", path=name)
    return msg("{path} is damaged ({cause}). Go back to a backup.", path=name, cause=quoted(error))
