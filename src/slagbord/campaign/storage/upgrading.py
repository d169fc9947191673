"""Takes the rows of a database through migrations, one row at a time."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from slagbord.campaign.storage import journal, migrations
from slagbord.campaign.storage.differences import Difference, differences, dumped
from slagbord.campaign.storage.migrations import Json
from slagbord.core.state.identity import ID_PATTERN

FAILURES = (LookupError, TypeError, ValueError, AttributeError, RecursionError)
"""What a migration raises when a row is not as its format had it."""


def upgrade_rows(connection: sqlite3.Connection, game: str, stored_format: int) -> None:
    """Bring the rows to the present format. The tables must have the present shape already."""
    if not (steps := migrations.since(stored_format)):
        return
    for number, body in _with_whole_images(connection, stored_format):
        for step in steps:
            body = step.entry(game, body)
        journal.put(connection, number, body | {"changes": dumped(differences(body["changes"]))})
    for step in steps:
        _rewrite(connection, "documents", "key", partial(step.document, game))
        _rewrite(connection, "open_rolls", "number", lambda _, body, step=step: step.open_roll(game, body))


def note_stored_ids(connection: sqlite3.Connection) -> None:
    """Mark every id in the documents and the journal as used."""
    documents = [body for (body,) in connection.execute("SELECT body FROM documents")]
    found = {
        each for text in chain(documents, journal.texts(connection)) for each in re.findall(ID_PATTERN, text)
    }
    connection.executemany("INSERT OR IGNORE INTO used_ids VALUES (?)", [(each,) for each in found])


def _with_whole_images(connection: sqlite3.Connection, stored_format: int) -> Iterator[tuple[int, Json]]:
    """Give the entries, newest first, with each changed document whole as it was before and after.

    Format 1 stored them so. From later formats they are worked out by walking back from the present.
    """
    state = {key: json.loads(body) for key, body in connection.execute("SELECT key, body FROM documents")}
    for number in range(journal.last_number(connection), 0, -1):
        body = journal.get(connection, number)
        if stored_format > 1:
            action = journal.get(connection, target) if (target := body.get("target")) else body
            images = {}
            for key, raw in action.get("changes", {}).items():
                # Not strict, since an export may have been edited by hand.
                earlier = Difference.model_validate(raw).applied(
                    state.get(key), forward=body.get("kind") == "undo", strict=False
                )
                images[key], state[key] = [earlier, state.get(key)], earlier
            body["changes"] = {} if target else images
        yield number, body


def _rewrite(connection: sqlite3.Connection, table: str, key: str, upgrade: Callable[..., Json]) -> None:
    for name, body in connection.execute(f"SELECT {key}, body FROM {table}").fetchall():
        upgraded = json.dumps(upgrade(name, json.loads(body)))
        connection.execute(f"UPDATE {table} SET body = ? WHERE {key} = ?", (upgraded, name))
