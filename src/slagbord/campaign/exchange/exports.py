"""A whole campaign as one JSON object, and the way back. Seats and request ids stay behind."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.commands.house_rules import stored_rules
from slagbord.campaign.exchange.text_files import naming_source, read_text
from slagbord.campaign.storage import migrations
from slagbord.campaign.storage.database import Database, refuse_newer
from slagbord.campaign.storage.records import Entry, OpenRoll
from slagbord.campaign.storage.store import Store
from slagbord.core.game import Game
from slagbord.core.model import Model, validated
from slagbord.core.state.documents import Settings
from slagbord.core.state.world import CHARACTER, Body, Change
from slagbord.errors import InputError, unknown
from slagbord.files import new_file
from slagbord.messages import msg

MAX_EXPORT_MEGABYTES = 1_000
MAX_NESTING = 100
_MARK = "slagbord campaign"


class _Version(Model):
    format: Annotated[int, Field(ge=1)]


class _Export(_Version):
    """The rows stay raw until they have been upgraded."""

    type: str
    game: str
    checksum: str | None = None
    documents: dict[str, Body]
    journal: list[Body]
    open_rolls: list[Body]


def exported(store: Store, game_id: str) -> dict[str, Any]:
    heading = {"type": _MARK, "format": migrations.present_format(), "game": game_id}
    rows = {
        "documents": store.documents(),
        "journal": [entry.model_dump(mode="json", exclude={"undone"}) for entry in store.entries()][::-1],
        "open_rolls": [roll.model_dump(mode="json") for roll in store.open_rolls()],
    }
    return {**heading, "checksum": _checksum(heading | rows), **rows}


def write(export: dict[str, Any], path: Path) -> None:
    # A lone surrogate, which UTF-8 cannot hold, becomes the JSON escape for it.
    with new_file(path) as draft, draft.open("w", encoding="utf-8", errors="backslashreplace") as file:
        json.dump(export, file, ensure_ascii=False, indent=1)
        file.write("\n")


def restore(source: Path, path: Path, game_of: Callable[[str], Game[Any]]) -> None:
    raw = _parsed(source)
    with naming_source(str(source)):
        stored_format = validated(_Version, {"format": raw.get("format")}).format
    # Before the rest is looked at: a newer format may have any shape.
    refuse_newer(source, stored_format)
    with naming_source(str(source)):
        export = _upgraded(validated(_Export, raw))
        game = game_of(export.game)
        _check_documents(export.documents, game)
        entries, rolls = (
            _entries(export.journal, game),
            _open_rolls(export.open_rolls, game, export.documents),
        )
        if export.checksum is not None and raw.pop("checksum") != _checksum(raw):
            raise InputError(
                msg(
                    "It has been changed since it was exported. Use the original, "
                    "or delete the line with “checksum” to accept the changes."
                )
            )

    def fill(database: Database) -> None:
        store = Store(database)
        store.write({key: Change(None, body) for key, body in export.documents.items()})
        for entry in entries:
            store.append(entry)
        for roll in rolls:
            store.keep_open(roll)
        database.note_stored_ids()

    Database.create(path, game.id, fill)


def _checksum(export: dict[str, Any]) -> str:
    """Blind to layout, to the order of keys, and to whether a tool writes 2 or 2.0."""

    def alike(value: object) -> bytes:
        return json.dumps(json.loads(json.dumps(value), parse_int=float), sort_keys=True).encode()

    # The digest is that of the whole, fed an entry at a time so that the journal is not copied.
    head, _, tail = alike(export | {"journal": []}).partition(b', "journal": [], "open_rolls": ')
    digest = sha256(head + b', "journal": [')
    for place, entry in enumerate(export["journal"]):
        digest.update(b", " * bool(place) + alike(entry))
    digest.update(b'], "open_rolls": ' + tail)
    return digest.hexdigest()


def _parsed(source: Path) -> dict[str, Any]:
    text = read_text(source, MAX_EXPORT_MEGABYTES)
    try:
        _refuse_deep(raw := json.loads(text))
    except (ValueError, RecursionError) as error:
        refusal = msg(
            "{path} is not whole JSON: {cause}. Use the file as it was exported.",
            path=str(source),
            cause=str(error),
        )
        raise InputError(refusal) from None
    if not isinstance(raw, dict) or raw.get("type") != _MARK:
        raise InputError(msg("{path} is not an exported campaign. Check the name.", path=str(source)))
    return raw


def _refuse_deep(raw: object) -> None:
    """Python reads deeper JSON than pydantic can write again."""
    level = [raw]
    for _ in range(MAX_NESTING):
        holders = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [inner for holder in holders for inner in holder if isinstance(inner, dict | list)]
    if level:
        raise ValueError(f"nested more than {MAX_NESTING} deep")


def _upgraded(export: _Export) -> _Export:
    game = export.game
    for step in migrations.since(export.format):
        try:
            rows = {
                "documents": {key: step.document(game, key, body) for key, body in export.documents.items()},
                "journal": [step.entry(game, body) for body in export.journal],
                "open_rolls": [step.open_roll(game, body) for body in export.open_rolls],
            }
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            refusal = msg(
                "It cannot be upgraded from format {stored} ({cause}). Use the file as it was exported.",
                stored=export.format,
                cause=repr(error),
            )
            raise InputError(refusal) from None
        export = export.model_copy(update=rows)
    return export


def _check_documents(documents: dict[str, Body], game: Game[Any]) -> None:
    if Settings.key not in documents:
        raise InputError(msg("Its settings are missing. Use the file as it was exported."), "documents")
    for key, body in documents.items():
        check_document(key, body, game)


def check_document(key: str, body: Body, game: Game[Any]) -> None:
    singletons = game.tabletop.singletons
    if not key.startswith(CHARACTER) and key not in singletons:
        raise unknown(msg("Document"), key, singletons)
    with naming_source(key):
        if key in singletons:
            validated(singletons[key], body)
        elif CHARACTER + validated(game.tabletop.sheet, body).id != key:
            raise InputError(msg("A character's id never changes. Edit the name instead."))


def _entries(journal: list[Body], game: Game[Any]) -> list[Entry]:
    entries: list[Entry] = []
    undone: dict[int | None, bool] = {}
    for number, body in enumerate(journal, 1):
        with naming_source(f"journal.{number}"):
            entry = validated(Entry, body)
            if entry.number != number:
                raise InputError(msg("An entry is missing or out of order. Use the file as it was exported."))
            if entry.kind in ("action", "notes"):
                undone[number] = False
            elif entry.kind != "cancel":
                if undone.get(entry.target) is not (entry.kind == "redo"):
                    raise InputError(msg("It is about no action that fits. Use the file as it was exported."))
                undone[entry.target] = entry.kind == "undo"
            for key, images in entry.changes.items():
                for image in images:
                    if image is not None:
                        check_document(key, image, game)
        entries.append(entry)
    return entries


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
