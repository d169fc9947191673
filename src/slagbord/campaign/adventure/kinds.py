"""Tells which class a stored document has."""

from typing import Any

from slagbord.campaign.adventure.bundle import Bookmark
from slagbord.campaign.adventure.encounters import Encounter, InPlay
from slagbord.campaign.adventure.loot import Chest, PartyLoot
from slagbord.campaign.adventure.pages import Handout, Page, SharedScreen
from slagbord.campaign.adventure.summaries import Summary
from slagbord.campaign.adventure.wishes import Portraits, Proposals
from slagbord.core.game import Game
from slagbord.core.state.clock import Clock
from slagbord.core.state.documents import Character, Record, Singleton
from slagbord.core.state.world import CHARACTER

SINGLETONS: list[type[Singleton]] = [Portraits, Proposals, Clock, PartyLoot, SharedScreen, Bookmark, InPlay]
RECORDS: list[type[Record]] = [Summary, Encounter, Chest, Page, Handout]


def class_of(game: Game[Any], key: str) -> type[Character | Record | Singleton] | None:
    """Give the class of the document with this key, or None if a campaign has no such document."""
    if key.startswith(CHARACTER):
        return game.tabletop.sheet
    records = (each for each in RECORDS if key.startswith(each.key_of("")))
    singletons = game.tabletop.singletons | {each.key: each for each in SINGLETONS}
    return singletons.get(key) or next(records, None)
