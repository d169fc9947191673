"""Reads the log as each seat sees it."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from slagbord.campaign.seats.handouts import shown_to_all
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage import journal
from slagbord.campaign.storage.records import Entry
from slagbord.campaign.storage.store import Store, read_in_turn
from slagbord.campaign.visibility.seen import SeenEntry, seen_entry
from slagbord.campaign.visibility.sight import ANY_PLAYER, Sight
from slagbord.core.state.documents import Settings

_MOST_ENTRIES_KEPT = 1_000


class LogPage(NamedTuple):
    entries: tuple[SeenEntry, ...]
    concealed: set[str]
    """Those who were left out of it. Their own players would see more."""


class _Kept(NamedTuple):
    """An entry, the action that it is or takes back, and what was seen of it with each set left out."""

    entry: Entry
    target: Entry | None
    mentioned: frozenset[str]
    seen: dict[frozenset[str] | None, SeenEntry | None]


_kept: WeakKeyDictionary[Campaign, dict[tuple[int, bool], _Kept]] = WeakKeyDictionary()


def log_page(campaign: Campaign, sight: Sight, skip: int, limit: int) -> LogPage:
    """Read entries, newest first. `skip` and `limit` count only those that this seat sees."""
    store, kept, concealed = Store(campaign.database), _kept.setdefault(campaign, {}), set[str]()

    def seen(row: tuple[int, bool]) -> SeenEntry | None:
        if len(kept) > _MOST_ENTRIES_KEPT:
            kept.clear()
        known = kept.get(row) or kept.setdefault(row, _read(store, row[0]))
        key = None
        if sight.player is not None:
            concealed.update(key := sight.concealed(known.target or known.entry) & known.mentioned)
        if key not in known.seen:
            known.seen[key] = seen_entry(known.entry, sight, known.target)
        return known.seen[key]

    with (
        campaign.database.transaction(write=False),
        closing(store.logged(secrets=sight.player is None)) as rows,
    ):
        skip = min(max(0, skip), 10**9)
        page = islice(filter(None, map(seen, rows)), skip, skip + limit)
        return LogPage(tuple(page), concealed)


def _whole_log(campaign: Campaign, sight: Sight, last: int) -> Iterator[SeenEntry]:
    """Read the entries up to number `last`, oldest first, while play goes on."""
    store = Store(campaign.database)
    for entry in read_in_turn(campaign.database, last):
        target = None
        if entry.target:
            with campaign.database.transaction(write=False):
                target = store.entry(entry.target)
        if entry.kind != "notes" and (seen := seen_entry(entry, sight, target)):
            yield seen


def story_of(campaign: Campaign, for_players: bool) -> tuple[str, Iterator[SeenEntry], list[tuple[str, str]]]:
    """Give the name, the log as the game master or any player sees it, and the pages shown to all."""
    with campaign.database.transaction(write=False):
        world, last = campaign.world(), journal.last_number(campaign.database.connection)
    sight = Sight.of(world, ANY_PLAYER if for_players else None)
    return world.get(Settings).name, _whole_log(campaign, sight, last), shown_to_all(world)


def _read(store: Store, number: int) -> _Kept:
    entry = store.entry(number)
    assert entry is not None
    target = store.entry(entry.target) if entry.target else None
    action = target or entry
    mentioned = frozenset(action.subjects).union(*(line.subjects for line in action.report.lines))
    slim: dict[str, object] = {"changes": {}}
    return _Kept(entry.model_copy(update=slim), target and target.model_copy(update=slim), mentioned, {})
