"""Connects to an SQLite file that exists."""

import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote


class NotingConnection(sqlite3.Connection):
    """Notes the statements that change rows, while `noted` is a list."""

    noted: list[tuple[str, Any]] | None = None

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        before, cursor = self.total_changes, super().execute(sql, parameters)
        if self.noted is not None and self.total_changes != before:
            self.noted.append((sql, parameters))
        return cursor

    def executemany(self, sql: str, rows: Iterable[Any], /) -> sqlite3.Cursor:
        for row in rows:
            self.execute(sql, row)
        return self.cursor()


def connect(file: Path, writable: bool, timeout: float = 5) -> NotingConnection:
    return sqlite3.connect(
        f"{sqlite_uri(file.resolve())}?mode={'rw' if writable else 'ro'}",
        timeout=timeout,
        isolation_level=None,
        check_same_thread=False,
        factory=NotingConnection,
        uri=True,
    )


def sqlite_uri(file: PurePath) -> str:
    """Name an absolute path to SQLite. Unlike `as_uri`, it never makes a host of a network drive's server."""
    path = file.as_posix()
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"), safe="/:")
