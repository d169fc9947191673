"""An adventure that is in no campaign, and the bookmark at the page where one begins."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from slagbord.campaign.adventure.encounters import Encounter
from slagbord.campaign.adventure.loot import Chest
from slagbord.campaign.adventure.pages import Page
from slagbord.campaign.adventure.pictures import Picture
from slagbord.core.state.documents import Character, Singleton, Whole
from slagbord.core.state.world import World


class Adventure(NamedTuple):
    """What an adventure file holds, once it is checked. Nothing in it has an id, and it is never changed."""

    name: str
    game: str
    pages: Sequence[Page]
    templates: Sequence[Character]
    definitions: Mapping[str, Sequence[Any]]
    """What else the game keeps beside its templates, by the shelf's name for it."""
    encounters: Sequence[Encounter]
    chests: Sequence[Chest]
    house_rules: str
    pictures: Sequence[Picture]


class Bookmark(Singleton):
    """The first page of the adventure that came last."""

    key = "bookmark"
    page: str = ""
    entry: Whole = 0
    """The log's last entry when it had come. The table leads to the page until there is a later one."""


def first_page(world: World[Any, Any], last_entry: int) -> Page | None:
    """Give the page to begin with, if an adventure has come and nothing has been done since."""
    bookmark = world.get(Bookmark)
    return world.record(Page, bookmark.page) if last_entry <= bookmark.entry else None
