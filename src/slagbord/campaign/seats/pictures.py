"""Takes in pictures, and gives each one only to the seats that may see it."""

from collections.abc import Callable, Iterable
from typing import Any

from slagbord.campaign.adventure.pictures import Picture
from slagbord.campaign.adventure.wishes import Proposals, portraits_in_sight
from slagbord.campaign.seats.handouts import pictures_handed_out
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage import pictures
from slagbord.core.state.world import World

MAX_UNUSED_BY_PLAYER = 5
MAX_UNUSED_BY_MASTER = 60
_IN_SIGHT: tuple[Callable[[World[Any, Any], str], Iterable[str]], ...] = (
    pictures_handed_out,
    portraits_in_sight,
)
"""Each gives the ids of some pictures that a player may see. The shared screen sees as `ANY_PLAYER`."""


def keep_picture(campaign: Campaign, picture: Picture) -> str:
    """Store a picture and give its id. Only the game master sees it until a document shows it to others."""
    with campaign.database.transaction():
        pictures.put(campaign.database.connection, picture)
    return picture.id


def receive_picture(campaign: Campaign, picture: Picture, sender: str | None) -> str:
    """Store a picture that a page may yet use, in the place of its sender's oldest unused one.

    None is the game master. A portrait that waits in a proposal is spared.
    """
    most = MAX_UNUSED_BY_MASTER if sender is None else MAX_UNUSED_BY_PLAYER
    with campaign.database.transaction():
        proposals = snapshot_of(campaign).world(None).get(Proposals).of.values()
        spared = {picture.id, *(each.wish.portrait or "" for each in proposals)}
        pictures.drop_unused(campaign.database.connection, sender or "", most - 1, spared)
        pictures.put_unused(campaign.database.connection, picture, sender or "")
    return picture.id


def picture_for(campaign: Campaign, identity: str, player: str | None) -> Picture | None:
    """Give None both for a picture that this seat may not see, and for one that does not exist."""
    with campaign.database.transaction(write=False):
        if player is not None and identity not in _seen_by(campaign, player):
            return None
        return pictures.get(campaign.database.connection, identity)


def _seen_by(campaign: Campaign, player: str) -> frozenset[str]:
    snapshot = snapshot_of(campaign)
    found = (identity for source in _IN_SIGHT for identity in source(snapshot.world(player), player))
    return snapshot.once(("pictures", player), lambda: frozenset(found))
