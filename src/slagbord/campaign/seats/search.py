"""Finds entries in the log while play goes on. Only what the seat sees of an entry can match."""

from collections.abc import Hashable, Iterator
from time import sleep
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

from slagbord.campaign.seats.sessions import last_entry
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage import journal
from slagbord.campaign.storage.failures import as_damage, in_plain_words
from slagbord.campaign.storage.records import Entry
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.seen import SeenEntry, seen_entry
from slagbord.campaign.visibility.sight import Sight
from slagbord.core.actions.report import ShownLine

_BATCH = 50
_SEARCHES_KEPT = 16
_BREATH_SECONDS = 0.0002


class Words(Protocol):
    """What is searched for. `key` is equal for two that let the same stored entries through."""

    @property
    def key(self) -> Hashable: ...
    def may_be_in(self, stored: str) -> bool: ...
    def are_in(self, entry: SeenEntry) -> bool: ...


class Wanted(NamedTuple):
    words: Words | None = None
    character: str | None = None
    """The id of someone whom the entry is about."""
    first: int = 0
    last: int | None = None
    routine: bool = True
    """False leaves out turn ends and the like, and all that has been undone."""


class Found(NamedTuple):
    entry: Entry
    seen: SeenEntry


# A page of results is drawn again after each action, and must then not read the whole journal again.
_sifted: WeakKeyDictionary[Campaign, dict[Hashable, dict[int, list[int]]]] = WeakKeyDictionary()


def found_in_log(campaign: Campaign, sight: Sight, wanted: Wanted) -> Iterator[Found]:
    """Give the entries that are wanted, newest first."""
    for number in _candidates(campaign, wanted, secrets=sight.player is None):
        entry, target = read_entry(campaign, number)
        seen = seen_entry(entry, sight, target)
        if seen and not wanted.routine:
            seen = _without_routine(seen)
        if seen and _is_about(seen, wanted.character) and (not wanted.words or wanted.words.are_in(seen)):
            yield Found(entry, seen)


def read_entry(campaign: Campaign, number: int) -> tuple[Entry, Entry | None]:
    """Read an entry and the one that it takes back, in a transaction of their own."""
    with campaign.database.transaction(write=False):
        store = Store(campaign.database)
        entry = store.entry(number)
        assert entry is not None
        return entry, store.entry(entry.target) if entry.target else None


def topic_of(line: ShownLine) -> str | None:
    return getattr(line, "topic", None)


def _candidates(campaign: Campaign, wanted: Wanted, *, secrets: bool) -> Iterator[int]:
    """Give the numbers of the entries whose stored text could match, newest first."""
    searches, newest = _sifted.setdefault(campaign, {}), last_entry(campaign)
    key: Hashable = wanted.words.key if wanted.words else None, wanted.character, secrets
    if key not in searches and len(searches) >= _SEARCHES_KEPT:
        searches.clear()
    batches, last = searches.setdefault(key, {}), newest if wanted.last is None else min(newest, wanted.last)
    for start in range(last - last % _BATCH, wanted.first - _BATCH, -_BATCH):
        if (numbers := batches.get(start)) is None:
            numbers = _sift(campaign, wanted, start, secrets)
            if start + _BATCH <= newest:
                batches[start] = numbers
        yield from (each for each in numbers if wanted.first <= each <= last)


def _sift(campaign: Campaign, wanted: Wanted, start: int, secrets: bool) -> list[int]:
    database, words, character = campaign.database, wanted.words, wanted.character
    with database.transaction(write=False):
        rows = database.connection.execute(
            "SELECT number, body FROM journal WHERE number >= ? AND number < ? AND +kind != 'notes'"
            " AND (? OR NOT secret) ORDER BY number DESC",
            (start, start + _BATCH, secrets),
        ).fetchall()
    sleep(_BREATH_SECONDS)  # Lets a thread that waits for the file have it.
    with in_plain_words(database.path), as_damage():
        texts = ((number, journal.text_of(body)) for number, body in rows)
        return [
            number
            for number, text in texts
            if (character or "") in text and (not words or words.may_be_in(text))
        ]


def _without_routine(seen: SeenEntry) -> SeenEntry | None:
    lines = tuple(line for line in seen.lines if topic_of(line) != "routine")
    if seen.undone or seen.kind in ("undo", "redo") or (seen.lines and not lines):
        return None
    return seen.model_copy(update={"lines": lines})


def _is_about(seen: SeenEntry, character: str | None) -> bool:
    named = (each for line in seen.lines for each in getattr(line, "subjects", ()))
    return character is None or character in (seen.actor, *seen.subjects, *named)
