"""Notices when an open campaign's file is moved, deleted or replaced, and can keep a spare copy of it.

Each write adds a random mark to the file. A file that has the last mark seen here has all that was saved up
to it, whoever has written since. A file without it is another version.

Marks go in two tables by turns. A copy that lands during a commit gets that commit's pages, and so its mark,
but not the mark before.
"""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from slagbord.campaign.storage.connections import NotingConnection, connect
from slagbord.campaign.storage.failures import code_of, refuse_damaged
from slagbord.errors import StorageError
from slagbord.messages import Message, msg, sentences


class Mark(NamedTuple):
    """A write's number, its random value, and the value of the write before it."""

    number: int
    value: int
    previous: int


def last_mark(connection: sqlite3.Connection) -> Mark:
    last = "SELECT * FROM writes_0 UNION ALL SELECT * FROM writes_1 ORDER BY number DESC LIMIT 1"
    return Mark(*connection.execute(last).fetchone() or (0, 0, 0))


def has_mark(connection: sqlite3.Connection, mark: Mark) -> bool:
    return all(
        connection.execute(
            f"SELECT 1 FROM writes_{number % 2} WHERE number = ? AND mark = ?", (number, value)
        ).fetchone()
        for number, value in ((mark.number, mark.value), (mark.number - 1, mark.previous))
        if number > 0
    )


def add_mark(connection: sqlite3.Connection, last: Mark | None = None) -> Mark:
    """Add the mark that follows the last one. That is looked up, unless the caller knows it."""
    last = last or last_mark(connection)
    mark = Mark(last.number + 1, secrets.randbits(47), last.value)
    connection.execute(f"INSERT INTO writes_{mark.number % 2} VALUES (?, ?, ?)", mark)
    return mark


class Watch:
    """Its methods are called with the database's lock held."""

    def __init__(self, path: Path, connection: NotingConnection) -> None:
        self._path, self._file, self._connection = path, path.resolve(), connection
        self._identity, self._state = self._look()
        self._replaced = False
        self.mark: Mark | None = None
        """None until the file is known to have the present format."""
        self.others_mark: Mark | None = None
        """The last one found that was not written here."""
        self.spare: sqlite3.Connection | None = None
        # Nothing reaches the file before the commit, so a change up to then is someone else's.
        connection.execute("PRAGMA cache_spill = OFF")

    def begin(self) -> None:
        """Note the last write of a file that has the present format. It is called in a transaction."""
        self.mark = last_mark(self._connection)
        if not has_mark(self._connection, self.mark):
            raise sqlite3.DatabaseError("a mix of two versions")

    def loss(self) -> Message | None:
        """Say why the file is no longer the one that was opened, or give None."""
        identity, name = self._look()[0], str(self._path)
        if identity is None:
            return msg("{path} was moved or deleted while it was open.", path=name)
        if self._replaced or identity != self._identity:
            return msg("{path} was replaced by another version while it was open.", path=name)
        return None

    def is_quiet(self) -> bool:
        """Tell whether the file looks as it did when it was last checked."""
        return not self._replaced and self._look() == (self._identity, self._state)

    def doubt(self) -> None:
        """Have the next transaction verify the file, whatever its size and time."""
        self._state = None

    def disturbed(self) -> StorageError:
        return StorageError(msg("Another program changed {path} just now. Try again.", path=str(self._path)))

    def before_transaction(self, write: bool) -> bool:
        """Refuse what the file's fate forbids, and tell whether the transaction must `verify` the file."""
        if not write and self.is_quiet():  # A writer does not trust the clock, which may be coarse.
            return False
        if loss := self.loss():
            if write or self._replaced:
                raise self._refusal(loss)
            return False  # What was opened can still be read, and so backed up.
        # SQLite trusts its cached pages if the file counts as many writes as before, which a copy can.
        self._connection.execute("PRAGMA shrink_memory")
        return True

    def verify(self) -> None:
        """Refuse a file that lacks the last write seen here. It is called first in a transaction."""
        self._connection.execute("PRAGMA user_version")  # Takes the file's lock, and ends a crashed write.
        self._state = self._look()[1]
        if self.mark is None:
            return
        mark = last_mark(self._connection)
        if not all(has_mark(self._connection, each) for each in {self.mark, mark}):
            raise sqlite3.DatabaseError("another version")
        if mark != self.mark:
            if self.spare is not None:
                self.keep_spare()
            self.mark = self.others_mark = mark

    def explain(self, error: sqlite3.DatabaseError) -> None:
        """Raise a refusal if this failure to verify means that the file is another, or half of another."""
        unreadable = (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        if self.mark is not None and code_of(error) in unreadable:
            self._replaced = True
        self.doubt()
        if loss := self.loss():
            raise self._refusal(loss) from None

    def commit(self) -> None:
        """Mark and commit a write, unless the file has been touched since the transaction began."""
        mark = add_mark(self._connection, self.mark)
        if not self.is_quiet():
            raise self.disturbed()
        self._connection.commit()
        self.mark = mark
        if self.spare is not None:
            try:
                with self.spare:
                    for statement in self._connection.noted or ():
                        self.spare.execute(*statement)
            except sqlite3.DatabaseError:  # The write itself is saved, and must not be reported as failed.
                self.close()

    def keep_spare(self) -> None:
        """Copy the file to a temporary database, which gets each later write too."""
        spare = sqlite3.connect("", check_same_thread=False)
        try:
            # A connection that is writing cannot be copied from.
            with closing(connect(self._file, writable=False)) as reader:
                reader.backup(spare)
            refuse_damaged(spare)
            if self.mark and not has_mark(spare, self.mark):
                raise sqlite3.DatabaseError("another version")
        except sqlite3.DatabaseError as error:
            spare.close()
            if code_of(error) not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
                raise
            self.close()  # Play goes on even if there is no room for a spare.
        else:
            self.close()
            self.spare, self._connection.noted = spare, []

    def source(self) -> sqlite3.Connection | None:
        """Give a connection to the campaign as it was last seen here, if there still is one."""
        return self.spare or (None if self._replaced else self._connection)

    def close(self) -> None:
        if self.spare is not None:
            self.spare.close()
        self.spare = self._connection.noted = None

    def _refusal(self, loss: Message) -> StorageError:
        if self._replaced:
            return StorageError(sentences([loss, msg("Nothing more is written to it. Open it again.")]))
        only = msg("This program may hold the only copy, so make a backup before you close it.")
        return StorageError(sentences([loss, only]))

    def _look(self) -> tuple[tuple[int, int] | None, tuple[int, int] | None]:
        """Give which file has the name, and its size and time. Opening it would drop SQLite's locks."""
        try:
            found = self._file.stat()
        except OSError:
            return None, None
        return (found.st_dev, found.st_ino), (found.st_size, found.st_mtime_ns)
