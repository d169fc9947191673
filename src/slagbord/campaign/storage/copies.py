"""Names a campaign's copies so that they can be told apart, and keeps one backup for each session."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple, cast

from slagbord.campaign.storage import journal
from slagbord.campaign.storage.connections import connect
from slagbord.campaign.storage.database import Database
from slagbord.campaign.storage.evenings import evening_of
from slagbord.campaign.storage.watch import Mark, has_mark, last_mark
from slagbord.files import file_errors

Kind = Literal["original", "backup", "restored", "rescued"]

BACKUP_FOLDER = "slagbord-backups"
EVENINGS_KEPT, MONTHS_KEPT = 10, 12
_ENDING = ".slagbord"
_LABELS = re.compile(r"(?:\.format-\d+|\.(backup|restored|rescued)-\d[\d-]*)+$")


class Listed(NamedTuple):
    """A campaign file. `stem` is its name without what marks it as a copy."""

    path: Path
    stem: str
    kind: Kind
    changed: datetime


def kind_of(path: Path) -> Kind:
    labels = _LABELS.search(_stem(path))
    return cast(Kind, (labels and labels[1]) or "original")


def is_automatic(path: Path) -> bool:
    return path.parent.name == BACKUP_FOLDER and kind_of(path) == "backup"


def listed(path: Path) -> Listed | None:
    """Describe a file, or give None if there is none."""
    with suppress(OSError, ValueError, OverflowError):
        if path.is_file():
            changed = datetime.fromtimestamp(path.stat().st_mtime)
            return Listed(path.resolve(), _LABELS.sub("", _stem(path)), kind_of(path), changed)
    return None


def files_in(folder: Path) -> list[Listed]:
    """List a folder's campaigns and their backups, without hidden files."""
    with suppress(OSError):
        paths = [path for each in (folder, folder / BACKUP_FOLDER) for path in each.glob(f"[!.]*{_ENDING}")]
        return list(filter(None, map(listed, paths)))
    return []


def unused_copy(folder: Path, source: Path, kind: Kind) -> Path:
    """Give a free name for a copy that is made today."""
    stem = _LABELS.sub("", source.stem)[:100].lstrip(".") or "campaign"
    return next(path for path in _names(folder, f"{stem}.{kind}", date.today()) if not path.exists())


def copy_for_play(backup: Path, path: Path) -> None:
    """Copy a backup without upgrading or otherwise changing it."""
    with closing(Database(backup)) as database:
        database.copy_to(path)


def back_up_evening(database: Database) -> None:
    """Bring the backup of the evening when the file last changed up to date, and prune the older ones."""
    file = database.path.resolve()
    folder, stem = file.parent / BACKUP_FOLDER, f"{_stem(file)}.backup"
    with database.transaction(write=False), file_errors(folder):
        present, dated = last_mark(database.connection), _dated(folder, stem)
        if dated and _mark_of(dated[0][1]) == present:
            return
        folder.mkdir(exist_ok=True)
        for path in _names(folder, stem, evening_of(datetime.fromtimestamp(file.stat().st_mtime))):
            if not path.exists() or _is_outdated(path, database):
                database.copy_to(path, overwrite=True)
                _prune(_dated(folder, stem), path)
                return


def _is_outdated(backup: Path, database: Database) -> bool:
    """Tell whether a backup may be written over: the file has all that it has, and is in the same session."""
    with suppress(sqlite3.DatabaseError), closing(connect(backup, writable=False)) as connection:
        mark, last = last_mark(connection), journal.last_number(connection)
        return has_mark(database.connection, mark) and not journal.has_new_session(database.connection, last)
    return False


def _prune(dated: list[tuple[str, Path]], newest: Path) -> None:
    """Keep the backups of the latest evenings, and the last evening of each of the latest months."""
    evenings = list(dict.fromkeys(day for day, _ in dated))
    last_of_month = {day[:7]: day for day in reversed(evenings)}
    kept = {*evenings[:EVENINGS_KEPT], *list(last_of_month.values())[-MONTHS_KEPT:]}
    for day, path in dated:
        if day not in kept and path != newest:
            path.unlink(missing_ok=True)


def _dated(folder: Path, stem: str) -> list[tuple[str, Path]]:
    """List one campaign's automatic backups with their dates, newest first."""
    name = re.compile(rf"{re.escape(stem)}-(\d{{4}}-\d\d-\d\d)(?:-(\d+))?{re.escape(_ENDING)}")
    found = [
        (each[1], int(each[2] or 1), path) for path in folder.glob("*") if (each := name.fullmatch(path.name))
    ]
    return [(day, path) for day, _, path in sorted(found, reverse=True)]


def _mark_of(path: Path) -> Mark | None:
    with suppress(sqlite3.DatabaseError), closing(connect(path, writable=False)) as connection:
        return last_mark(connection)
    return None


def _names(folder: Path, stem: str, day: date) -> Iterator[Path]:
    return (folder / f"{stem}-{day}{f'-{n}' if n > 1 else ''}{_ENDING}" for n in count(1))


def _stem(path: Path) -> str:
    return path.name.removesuffix(_ENDING)
