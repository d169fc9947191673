"""The game master's view of the journal: each page, and who has been shown it."""

from collections import defaultdict
from typing import NamedTuple
from weakref import WeakKeyDictionary

from slagbord.campaign.adventure.pages import Handout, Page, Written
from slagbord.campaign.seats.handouts import handouts_in
from slagbord.campaign.seats.snapshot import Snapshot
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.failures import as_damage


class Listed(NamedTuple):
    """A page with its `copies`, newest first. Of a removed page there is only the newest copy to read."""

    id: str
    page: Written
    copies: tuple[Handout, ...]

    @property
    def removed(self) -> bool:
        return not isinstance(self.page, Page)

    @property
    def to_all(self) -> bool:
        return any(each.readers is None for each in self.copies)

    @property
    def readers(self) -> list[str]:
        return [key for each in self.copies for key in each.readers or ()]

    @property
    def changed(self) -> bool:
        """Someone has a copy that no longer reads as the page does."""
        return not all(map(self.page.reads_as, self.copies))

    def mentions(self, words: str) -> bool:
        text = self.page.text.casefold()
        return all(word in text for word in words.casefold().split())


_latest: WeakKeyDictionary[Campaign, tuple[object, dict[str, Listed]]] = WeakKeyDictionary()


def journal_in(campaign: Campaign, snapshot: Snapshot) -> dict[str, Listed]:
    """Give the pages by id. It is the same object until a page or a copy changes."""
    world, handouts = snapshot.world(None), handouts_in(campaign, snapshot)
    made_from = handouts, world.stored_records(Page)
    if (known := _latest.get(campaign)) is not None and known[0] == made_from:
        return known[1]
    copies = defaultdict[str, list[Handout]](list)
    for each in handouts.copies:
        copies[each.page].append(each)
    pages: dict[str, Written] = {key: kept[0] for key, kept in copies.items()}
    with as_damage():
        pages |= {each.id: each for each in world.records(Page)}
    listed = {key: Listed(key, page, tuple(copies.get(key, ()))) for key, page in pages.items()}
    _latest[campaign] = made_from, listed
    return listed
