"""The pages that each player has been shown. They are worked out anew only when a handout changes."""

import json
from hashlib import sha256
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from slagbord.campaign.adventure.pages import Handout, SharedScreen
from slagbord.campaign.seats.snapshot import Snapshot
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.failures import as_damage
from slagbord.campaign.visibility.sight import ANY_PLAYER
from slagbord.core.state.world import World


class SeenPage(NamedTuple):
    """A player's copy. Its `key` follows from what it says, since an id could tell of others' copies."""

    key: str
    title: str
    text: str
    pictures: tuple[str, ...]


class Handouts:
    """All the copies at one time, newest first."""

    def __init__(self, world: World[Any, Any], earlier: "Handouts | None") -> None:
        self.stored = world.stored_records(Handout)
        with as_damage():
            self.copies = sorted(world.records(Handout), key=lambda each: -each.number)
        # A copy's words never change, so what was made of them holds for as long as it does.
        known = earlier._seen if earlier else {}
        self._seen: dict[str, SeenPage] = {each.id: known.get(each.id) or _seen(each) for each in self.copies}
        self._for_all = {each.page: self._seen[each.id] for each in self.copies if each.readers is None}
        self._by_player: dict[str, tuple[SeenPage, ...]] = {}

    def of(self, player: str) -> tuple[SeenPage, ...]:
        """Give the newest copy of each page that this player has, newest first."""
        if player not in self._by_player:
            self._by_player[player] = tuple(dict.fromkeys(self.by_page(player).values()))
        return self._by_player[player]

    def by_page(self, player: str) -> dict[str, SeenPage]:
        """Give the same by the ids of the game master's pages, which are not for the player's eyes."""
        newest: dict[str, SeenPage] = {}
        for each in self.copies:
            if each.is_for(player):
                newest.setdefault(each.page, self._seen[each.id])
        return newest

    def on_screen(self, world: World[Any, Any]) -> SeenPage | None:
        return self._for_all.get(world.get(SharedScreen).page or "")


_latest: WeakKeyDictionary[Campaign, Handouts] = WeakKeyDictionary()


def handouts_in(campaign: Campaign, snapshot: Snapshot) -> Handouts:
    def read() -> Handouts:
        known, world = _latest.get(campaign), snapshot.world(None)
        if known is None or known.stored != world.stored_records(Handout):
            known = _latest[campaign] = Handouts(world, known)
        return known

    return snapshot.once("handouts", read)


def shown_to_all(world: World[Any, Any]) -> list[tuple[str, str]]:
    """Give the title and the text of each page that every player has, oldest first."""
    return [(each.title, each.text) for each in reversed(Handouts(world, None).of(ANY_PLAYER))]


def pictures_handed_out(world: World[Any, Any], player: str) -> list[str]:
    with as_damage():
        return [
            picture for each in world.records(Handout) if each.is_for(player) for picture in each.pictures
        ]


def _seen(handout: Handout) -> SeenPage:
    words = handout.title, handout.text, tuple(handout.pictures)
    return SeenPage(sha256(json.dumps(words).encode()).hexdigest()[:16], *words)
