"""Writes a whole campaign as one JSON object, piece by piece. Seats and request ids stay behind."""

import json
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from slagbord.campaign.exchange.picture_rows import row_of
from slagbord.campaign.storage import journal, migrations, pictures
from slagbord.campaign.storage.database import Database
from slagbord.campaign.storage.differences import canonical
from slagbord.campaign.storage.store import Store, read_in_turn
from slagbord.files import new_file
from slagbord.messages import msg

MARK = "slagbord campaign"
NEEDS_NEW_LINKS = msg("An export holds no links, so the players need new ones.")
LONG_SECTIONS = ("journal", "pictures")
"""The lists that are written and read a row at a time."""


def exported(database: Database, only_ascii: bool = False) -> Iterator[str]:
    """Give the export of the campaign as it is now. The long sections are read as they are asked for."""
    store = Store(database)
    with database.transaction(write=False):
        heading = {"type": MARK, "format": migrations.present_format(), "game": database.game_id()}
        present = {
            "documents": store.documents(),
            "open_rolls": [roll.model_dump(mode="json") for roll in store.open_rolls()],
        }
        # Entries never change, so those up to this one belong to these documents whatever is played later.
        entries = read_in_turn(database, journal.last_number(database.connection))
        stored = pictures.read_in_turn(database, pictures.ids(database.connection))
    long = {
        "journal": (entry.model_dump(mode="json", exclude={"undone"}) for entry in entries),
        "pictures": map(row_of, stored),
    }
    return _pieces(heading, long, present, only_ascii)


def write(pieces: Iterable[str], path: Path) -> None:
    with new_file(path) as draft, draft.open("wb") as file:
        file.writelines(map(encoded, pieces))


def encoded(piece: str) -> bytes:
    """Encode as UTF-8. A lone surrogate, which that cannot hold, becomes the JSON escape for it."""
    return piece.encode("utf-8", "backslashreplace")


class Checksum:
    """Sums up an export, whatever its layout and the order of its keys."""

    def __init__(self) -> None:
        self.digest = sha256()

    def passing(self, export: Mapping[str, Any]) -> Iterator[tuple[str, Iterator[Any]]]:
        """Give each long section, whose rows are summed as they are taken. All of them must be taken."""
        for place, key in enumerate(sorted(export)):
            self.digest.update((b", " if place else b"{") + canonical(key) + b": ")
            if key in LONG_SECTIONS:
                yield key, self._rows(export[key])
            else:
                self.digest.update(canonical(export[key]))
        self.digest.update(b"}")

    def _rows(self, rows: Iterable[Any]) -> Iterator[Any]:
        self.digest.update(b"[")
        for place, row in enumerate(rows):
            self.digest.update(b", " * bool(place) + canonical(row))
            yield row
        self.digest.update(b"]")


def _pieces(
    heading: Mapping[str, Any], long: Mapping[str, Any], present: Mapping[str, Any], only_ascii: bool
) -> Iterator[str]:
    checksum = Checksum()
    yield "{\n" + _members(heading, only_ascii) + ",\n"
    for key, rows in checksum.passing({**heading, **long, **present}):
        yield f' "{key}": ['
        for place, row in enumerate(rows):
            yield f"{',' if place else ''}\n  {json.dumps(row, ensure_ascii=only_ascii)}"
        yield "\n ],\n"
    # The checksum is not the last line, so that deleting it leaves whole JSON.
    yield _members({"checksum": checksum.digest.hexdigest(), **present}, only_ascii) + "\n}\n"


def _members(members: Mapping[str, Any], only_ascii: bool) -> str:
    return json.dumps(members, ensure_ascii=only_ascii, indent=1).removeprefix("{\n").removesuffix("\n}")
