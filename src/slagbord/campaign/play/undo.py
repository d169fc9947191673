"""Takes actions back and brings them back, by their stored changes. No rule runs and no die is rolled."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias

from slagbord.campaign.storage.differences import MisfitError
from slagbord.campaign.storage.records import Entry
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.seen import rewound
from slagbord.core.actions.report import Report
from slagbord.core.state.documents import Settings
from slagbord.core.state.identity import CHARACTER_ID, ID_PATTERN
from slagbord.core.state.stored import Stored
from slagbord.core.state.world import CHARACTER, Body, Change, folded_name
from slagbord.errors import RuleError
from slagbord.messages import msg

Check: TypeAlias = Callable[[str, Body], None]
"""Refuses a damaged document, so that damage in the journal cannot spread to the present."""


def undo(store: Store, number: int | None, time: str, check: Check) -> Entry:
    entry = store.next_to_undo() if number is None else store.entry(number)
    if entry is None and number is None:
        raise RuleError(msg("There is nothing left to undo."))
    if entry is None or entry.kind != "action" or entry.undone:
        raise RuleError(msg("Entry {number} is not an action that stands. See the log.", number=number or 0))
    if number is not None:
        _refuse_built_upon(store, entry)
    in_the_way = _notes_in_the_way(store, entry) if number is None else None
    return _rewind(store, in_the_way or entry, time, check, forward=False)


def _refuse_built_upon(store: Store, entry: Entry) -> None:
    """Refuse if a later action has touched the same fields, even if it left them at the same values."""
    own = _touched(entry)
    for later in store.standing_since(entry.number):
        if any(one[: len(other)] == other[: len(one)] for other in _touched(later) for one in own):
            raise _built_upon()


def _touched(entry: Entry) -> list[tuple[str, ...]]:
    return [(key, *path) for key, change in entry.changes.items() for path in change.paths()]


def _notes_in_the_way(store: Store, entry: Entry) -> Entry | None:
    """Notes go back only where the action cannot without them, as when it made their character."""
    documents, changed_since = store.shared_documents(), set()
    for key, change in entry.changes.items():
        try:
            change.applied(documents.get(key), forward=False)
        except MisfitError:
            changed_since.add(key)
    later = store.notes_since(entry.number) if changed_since else ()
    return next((notes for notes in later if changed_since & notes.changes.keys()), None)


def redo(store: Store, time: str, check: Check) -> Entry:
    if (entry := store.next_to_redo()) is None:
        raise RuleError(msg("There is nothing to redo. Only what was just undone can be redone."))
    return _rewind(store, entry, time, check, forward=True)


def _rewind(store: Store, entry: Entry, time: str, check: Check, *, forward: bool) -> Entry:
    """Write the documents as before or after the entry. Fields that it did not touch are left alone."""
    documents, changes = store.shared_documents(), {}
    for key, change in entry.changes.items():
        try:
            changes[key] = Change(documents.get(key), change.applied(documents.get(key), forward=forward))
        except MisfitError:
            raise _built_upon() from None
        if (body := changes[key].after) is not None:
            check(key, body)
    after = documents.with_changes({key: change.after for key, change in changes.items()})
    _refuse_dangling(store, documents, after)
    _refuse_namesakes(after)
    rules_now, rules_then = (each.get(Settings.key, {}).get("house_rules", "") for each in (documents, after))
    if rules_now != rules_then:
        refuse_open_rolls(store)
    store.write(changes)

    kind: Literal["undo", "redo"] = "redo" if forward else "undo"
    about = entry.model_dump(include={"command", "secrecy", "hides"})
    report = Report(title=rewound(kind, entry.report.title))
    return store.append(Entry(kind=kind, target=entry.number, time=time, report=report, **about))


def _refuse_dangling(store: Store, before: Stored, after: Stored) -> None:
    """Refuse a state that names a character who does not exist, unless the present one does so too."""

    def missing(state: Stored, keys: Iterable[str]) -> set[str]:
        named = re.findall(ID_PATTERN, json.dumps([state.get(key) for key in keys]))
        return {each for each in named if each[0] == CHARACTER_ID and CHARACTER + each not in state}

    # Unless someone goes, only the changed documents can come to name a missing character.
    someone_goes = before.folder(CHARACTER).keys() - after.folder(CHARACTER).keys()
    dangling = missing(after, after if someone_goes else after.differences(before))
    if dangling and any(map(store.was_used, dangling - missing(before, before))):
        raise _built_upon()


def _refuse_namesakes(after: Stored) -> None:
    """A name that the action gave up may since have been taken."""
    names = [folded_name(str(body.get("name"))) for body in after.folder(CHARACTER).values()]
    if len(set(names)) < len(names):
        raise _built_upon()


def refuse_open_rolls(store: Store) -> None:
    """An open roll is played again from its start, so its tables must stay as they are."""
    if store.open_rolls():
        raise RuleError(msg("House rules cannot change while a roll is open. Finish or cancel it first."))


def _built_upon() -> RuleError:
    return RuleError(msg("A later action has changed the same things. Undo that one first."))
