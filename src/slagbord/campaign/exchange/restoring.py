"""Makes a campaign file from an export, an entry at a time, and checks every part of it."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.adventure.kinds import class_of
from slagbord.campaign.adventure.wishes import Portraits
from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.commands.house_rules import stored_rules
from slagbord.campaign.exchange import long_json
from slagbord.campaign.exchange.adventures import shape
from slagbord.campaign.exchange.exports import LONG_SECTIONS, MARK, Checksum
from slagbord.campaign.exchange.picture_rows import picture_in
from slagbord.campaign.exchange.text_files import check_size, naming_source, not_text
from slagbord.campaign.storage import journal, pictures, upgrading
from slagbord.campaign.storage.database import Database, refuse_newer
from slagbord.campaign.storage.records import Entry, OpenRoll
from slagbord.campaign.storage.store import Store
from slagbord.core.game import Game
from slagbord.core.model import Model, validated
from slagbord.core.state.documents import Character, Record, Settings
from slagbord.core.state.world import CHARACTER, Body, Change
from slagbord.errors import InputError, unknown
from slagbord.files import file_errors
from slagbord.messages import msg

MAX_EXPORT_MEGABYTES = 1_000


class _Version(Model):
    format: Annotated[int, Field(ge=1)]


class _Export(_Version):
    """An export's shape. The rows are raw until they have been upgraded."""

    type: str
    game: str
    checksum: str | None = None
    documents: dict[str, Body]
    journal: list[Body]
    open_rolls: list[Body]
    pictures: list[Body] = []


def restore(source: Path, path: Path, game_of: Callable[[str], Game[Any]]) -> None:
    raw = _parsed(source)
    with naming_source(str(source)):
        stored_format = validated(_Version, {"format": raw.get("format")}).format
    # Before the rest is looked at: a newer format may have any shape.
    refuse_newer(source, stored_format)
    with naming_source(str(source)):
        export = validated(_Export, raw | {key: [] for key in raw if isinstance(raw[key], long_json.Rows)})
        game = game_of(export.game)
    raw.pop("checksum", None)

    def fill(database: Database) -> None:
        connection, store, checksum = database.connection, Store(database), Checksum()
        with naming_source(str(source)):
            # The rows go in as they are, to be upgraded like those of a file, and are checked after that.
            store.write({key: Change(None, body) for key, body in export.documents.items()})
            for key, rows in checksum.passing(raw):
                _PUT_RAW[key](connection, rows)
            connection.executemany(
                "INSERT INTO open_rolls VALUES (?, ?)", enumerate(map(json.dumps, export.open_rolls), 1)
            )
            _upgrade(connection, export)
            _check_documents(documents := store.documents(), game)
            _check_pictures_of(documents, store)
            for number in range(1, journal.last_number(connection) + 1):
                store.put(_entry(journal.get(connection, number), number, store, game), number)
            bodies = connection.execute("SELECT body FROM open_rolls ORDER BY number").fetchall()
            connection.execute("DELETE FROM open_rolls")
            for roll in _open_rolls([json.loads(body) for (body,) in bodies], game, documents):
                store.keep_open(roll)
            if export.checksum not in (None, checksum.digest.hexdigest()):
                raise InputError(
                    msg(
                        "It has been changed since it was exported. Use the original, "
                        "or delete the line with “checksum” to accept the changes."
                    )
                )
        upgrading.note_stored_ids(connection)

    try:
        Database.create(path, game.id, fill)
    except UnicodeEncodeError:  # SQLite takes no half of a character in a key.
        raise not_text(str(source)) from None


def _parsed(source: Path) -> dict[str, Any]:
    check_size(source, MAX_EXPORT_MEGABYTES)
    try:
        with file_errors(source):
            raw = long_json.read_object(source, LONG_SECTIONS)
    except UnicodeError:
        raise not_text(str(source)) from None
    except (ValueError, RecursionError) as error:
        refusal = msg(
            "{path} is not whole JSON: {cause}. Use the file as it was exported.",
            path=str(source),
            cause=str(error),
        )
        raise InputError(refusal) from None
    if raw.get("type") == shape.MARK:
        refusal = msg("{path} is an adventure. Import it, or make a new campaign from it.", path=str(source))
        raise InputError(refusal)
    if raw.get("type") != MARK:
        raise InputError(msg("{path} is not an exported campaign. Check the name.", path=str(source)))
    return raw


def _put_entries(connection: sqlite3.Connection, rows: Iterable[Any]) -> None:
    for number, body in enumerate(rows, 1):
        if not isinstance(body, dict) or body.get("number") != number:
            with naming_source(f"journal.{number}"):
                raise InputError(msg("An entry is missing or out of order. Use the file as it was exported."))
        journal.put(connection, number, body)


def _put_pictures(connection: sqlite3.Connection, rows: Iterable[Any]) -> None:
    for place, row in enumerate(rows, 1):
        with naming_source(f"pictures.{place}"):
            pictures.put(connection, picture_in(row))


_PUT_RAW = {"journal": _put_entries, "pictures": _put_pictures}
"""What stores the rows of each of the LONG_SECTIONS."""


def _upgrade(connection: sqlite3.Connection, export: _Export) -> None:
    try:
        upgrading.upgrade_rows(connection, export.game, export.format)
    except (*upgrading.FAILURES, OverflowError) as error:
        refusal = msg(
            "It cannot be upgraded from format {stored} ({cause}). Use the file as it was exported.",
            stored=export.format,
            cause=repr(error),
        )
        raise InputError(refusal) from None


def _check_documents(documents: dict[str, Body], game: Game[Any]) -> None:
    if Settings.key not in documents:
        raise InputError(msg("Its settings are missing. Use the file as it was exported."), "documents")
    for key, body in documents.items():
        check_document(key, body, game)


def _check_pictures_of(documents: Mapping[str, Body], store: Store) -> None:
    for key, body in documents.items():
        used = body.get("of", {}).values() if key == Portraits.key else body.get("pictures", ())
        if not all(map(store.has_picture, used)):
            with naming_source(key):
                raise InputError(msg("A picture of it is missing. Use the file as it was exported."))


def check_document(key: str, body: Body, game: Game[Any]) -> None:
    if (kind := class_of(game, key)) is None:
        raise unknown(msg("Document"), key, game.tabletop.singletons)
    with naming_source(key):
        document = validated(kind, body)
        if isinstance(document, Character) and CHARACTER + document.id != key:
            raise InputError(msg("A character's id never changes. Edit the name instead."))
        if isinstance(document, Record) and document.key_of(document.id) != key:
            raise InputError(msg("Its id does not fit its key. Use the file as it was exported."))


def _entry(body: Body, number: int, store: Store, game: Game[Any]) -> Entry:
    """Check an entry, and the documents that it makes or removes. An undo checks what else it puts back."""
    with naming_source(f"journal.{number}"):
        entry = validated(Entry, body)
        if entry.kind in ("undo", "redo"):
            fits = 0 < (entry.target or 0) < number and store.is_action(
                entry.target, undone=entry.kind == "redo"
            )
        else:
            fits = entry.target is None
        if not fits:
            raise InputError(msg("It is about no action that fits. Use the file as it was exported."))
        for key, change in entry.changes.items():
            for image in (*change.was, *change.now):
                check_document(key, image, game)
    return entry


def _open_rolls(bodies: list[Body], game: Game[Any], documents: dict[str, Body]) -> list[OpenRoll]:
    rolls: list[OpenRoll] = []
    commands = commands_of(game, stored_rules(game, documents))
    for place, body in enumerate(bodies, 1):
        with naming_source(f"open_rolls.{place}"):
            roll = validated(OpenRoll, body)
            if not (rolls[-1].number if rolls else 0) < roll.number < 2**53:
                raise InputError(msg("Its number is out of order. Use the file as it was exported."))
            if roll.command not in commands:
                raise unknown(msg("Command"), roll.command, commands)
            for key, image in roll.frozen.items():
                if image is not None:
                    check_document(key, image, game)
            commands[roll.command](**roll.input)
        rolls.append(roll)
    return rolls
