"""Keeps count of what each chest has shown the party, so that one that is opened again is no news."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple, cast

from slagbord.campaign.adventure.loot import Chest, PartyLoot
from slagbord.campaign.adventure.loot_events import coins_text
from slagbord.campaign.storage.records import Entry
from slagbord.core.state.belongings import several
from slagbord.core.state.identity import ID_PATTERN, RECORD_ID
from slagbord.messages import Message


class Source(NamedTuple):
    """The chest that an entry opened, or else added to."""

    chest: str
    opened: bool


def source_of(entry: Entry) -> Source:
    if change := entry.changes.get(PartyLoot.key):
        listed = change.fields.get("opened", change)
        parts = [(listed.was, listed.now), *((each.was, each.now) for each in listed.splices)]
        was, now = (set(re.findall(ID_PATTERN, json.dumps(side))) for side in zip(*parts, strict=True))
        if opened := [each for each in now - was if each.startswith(RECORD_ID)]:
            return Source(opened[0], opened=True)
    prefix = Chest.key_of("")
    return Source(next((key[len(prefix) :] for key in entry.changes if key.startswith(prefix)), ""), False)


class Finds:
    def __init__(self) -> None:
        self._shown = defaultdict[str, Counter[Message | None]](Counter)

    def new_in(self, source: Source, titles: Iterable[Message]) -> tuple[Message, ...]:
        """Give what is new of the next find, in the order of the log."""
        shown, new = self._shown[source.chest], []
        known = shown.copy() if source.opened else Counter()
        for what, count in map(_counted, titles):
            if (more := count - known[what]) > 0:
                new.append(coins_text(more) if what is None else several(what, more))
                shown[what] += more
            known[what] = max(0, -more)
        return tuple(new)


def _counted(title: Message) -> tuple[Message | None, int]:
    """Give what a title names, or None for coins, and how many."""
    args = dict(title.args)
    if title.id in (coins_text(1).id, several("", 2).id):
        return cast(Message | None, args.get("what")), cast(int, args["count"])
    return title, 1
