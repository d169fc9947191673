"""Makes, opens and upgrades a campaign's SQLite file, and runs its transactions."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from time import monotonic, sleep

from slagbord.campaign.storage import migrations, upgrading
from slagbord.campaign.storage.connections import connect
from slagbord.campaign.storage.documents import DocumentRows
from slagbord.campaign.storage.failures import code_of, in_plain_words, not_a_campaign, refuse_damaged
from slagbord.campaign.storage.watch import Watch, add_mark
from slagbord.errors import StorageError, quoted
from slagbord.files import CAMPAIGN_MARK, new_file, refuse_taken
from slagbord.messages import Message, msg

APPLICATION_ID = int.from_bytes(CAMPAIGN_MARK)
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
    *migrations.TABLES_2,
)


class Database:
    """An open file. It keeps SQLite's rollback journal, not WAL, because people copy this one file."""

    def __init__(self, path: Path, draft: Path | None = None) -> None:
        self.path, file = path, draft or path
        self._lock = threading.RLock()
        self._patient = True
        with in_plain_words(path):
            if not file.is_file():
                raise StorageError(
                    msg("There is no campaign at {path}. Check the name, or create one.", path=str(path))
                )
            # The mode is looked at too, because the system lets an administrator write to any file.
            writable = os.access(file, os.W_OK) and file.stat().st_mode & 0o222
            self.connection = connect(file, bool(writable), BUSY_SECONDS)
        self.documents = DocumentRows(self.connection)
        self._writes_rolled_back = 0
        self.watch: Watch | None = None
        """Set for a file that is opened for play, and not for a draft or a source of a copy."""
        self.after_write: Callable[[], object] = lambda: None
        """The thread that has saved a write calls it, outside the transaction."""

    @classmethod
    def open(cls, path: Path) -> "Database":
        database = cls(path)
        try:
            with in_plain_words(path):
                database.watch = watch = Watch(path, database.connection)
            with database.transaction(write=False):
                if database._format() == migrations.present_format():
                    watch.begin()
            if watch.mark is None:
                database._migrate()
                with database.transaction(write=False):
                    watch.begin()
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
            add_mark(database.connection)
            fill(database)

    def close(self) -> None:
        with self._lock:
            if self.watch:
                self.watch.close()
            self.watch = None
            self.connection.close()

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """All or nothing. A writer takes the lock before it reads, so that two never act on one state."""
        with in_plain_words(self.path), self._turn(write) as began:
            if not began:
                yield
                return
            changes = self.connection.total_changes
            try:
                if self.connection.noted:
                    self.connection.noted.clear()
                yield
                if (wrote := self.connection.total_changes != changes) and self.watch:
                    self.watch.commit()
                self.connection.commit()
            except BaseException:
                self._writes_rolled_back += self.connection.total_changes != changes
                self.connection.rollback()
                raise
        if wrote:
            self.after_write()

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
        doubtful = self.watch if self.watch and self.watch.before_transaction(write) else None
        try:
            self._set_patient(not write)
            self.connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            self._set_patient(True)
            if doubtful:
                doubtful.verify()
        except sqlite3.DatabaseError as error:
            self.connection.rollback()
            if doubtful:
                doubtful.explain(error)
            if code_of(error) != sqlite3.SQLITE_BUSY or monotonic() > deadline:
                raise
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

    def revision(self) -> object:
        """Give a value that differs whenever this connection or any other has written."""
        if revision := self.revision_at_once():
            return revision
        with self.transaction(write=False):
            return self._revision()

    def revision_at_once(self) -> object:
        """Give the revision, or None instead of waiting for another thread or program."""
        if not self._lock.acquire(blocking=False):
            return None
        try:
            self._set_patient(self.connection.in_transaction)
            return self._revision() if self.watch and self.watch.is_quiet() else None
        except sqlite3.DatabaseError:
            return None
        finally:
            self._lock.release()

    def _revision(self) -> object:
        return self._pragma("data_version"), self.connection.total_changes, self.watch and self.watch.mark

    def epoch(self) -> object:
        """Give a value that differs when another connection has written, or a write here was rolled back."""
        return self._pragma("data_version"), self._writes_rolled_back, self.watch and self.watch.others_mark

    def keep_spare(self) -> None:
        """From now on keep a temporary copy, from which `rescue` can save what a replaced file has lost."""
        with self.transaction(write=False):
            if self.watch:
                self.watch.keep_spare()

    def loss(self, thorough: bool = False) -> Message | None:
        """Say how the file has been moved, deleted or replaced since it was opened, or give None."""
        if (watch := self.watch) is None or (watch.is_quiet() and not thorough):
            return None
        with self._lock, suppress(StorageError):
            watch.doubt()
            with self.transaction(write=False):
                pass
        return watch.loss()

    def rescue(self, path: Path) -> bool:
        """Save the campaign as it was last seen here, and tell whether there was anything to save it from."""
        with self._lock, in_plain_words(path):
            if source := self.watch and self.watch.source():
                _copy(source, self.path, path)
        return bool(source)

    def copy_to(self, path: Path, overwrite: bool = False) -> None:
        """Copy the file. A damaged one is refused, so that a backup that was made is one that works."""
        with self.transaction(write=False):
            self._format()
            _copy(self.connection, self.path, path, overwrite)

    def unused_name(self, label: str) -> Path:
        names = (self.path.with_name(f"{self.path.stem}.{label}-{n}{self.path.suffix}") for n in count(1))
        return next(name for name in names if not name.exists())

    def _pragma(self, name: str) -> int:
        return int(self.connection.execute(f"PRAGMA {name}").fetchone()[0])

    def _format(self) -> int:
        if self._pragma("application_id") != APPLICATION_ID or (stored := self._pragma("user_version")) < 1:
            raise StorageError(not_a_campaign(self.path))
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
                for statement in (each for step in steps for each in step.statements):
                    self.connection.execute(statement)
                upgrading.upgrade_rows(self.connection, game, stored)
                upgrading.note_stored_ids(self.connection)
            except (sqlite3.DatabaseError, *upgrading.FAILURES) as error:
                if self.watch and not self.watch.is_quiet():
                    raise self.watch.disturbed() from None  # The backup may now be the only copy.
                backup.unlink()
                if code_of(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                    raise
                refusal = msg(
                    "{path} could not be upgraded ({cause}) and is unchanged. "
                    "Open it with the slagbord that made it.",
                    path=str(self.path),
                    cause=quoted(repr(error)),
                )
                raise StorageError(refusal) from None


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


def _copy(source: sqlite3.Connection, name: Path, path: Path, overwrite: bool = False) -> None:
    # The copy is what is checked, since the source may be written over while it is read.
    with _new_database(path, overwrite) as draft, closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)
        with in_plain_words(name):
            refuse_damaged(copy)


@contextmanager
def _new_database(path: Path, overwrite: bool = False) -> Iterator[Path]:
    with new_file(path, overwrite) as draft, in_plain_words(path):
        yield draft
        if not overwrite:
            refuse_taken(path)
        # SQLite would roll what a crashed and deleted namesake left behind into the new file.
        if os.path.lexists(journal := Path(f"{path}-journal")):
            journal.unlink()
