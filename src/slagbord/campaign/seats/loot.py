"""Shows every seat the stash and the open chests, and the game master the secret ones and the fallen."""

from copy import copy
from typing import Any, NamedTuple

from slagbord.campaign.adventure.loot import (
    Chest,
    Contents,
    PartyLoot,
    carried_by,
    carries_loot,
    is_open,
    open_chests,
)
from slagbord.campaign.adventure.loot_events import coins_text
from slagbord.campaign.commands.places import one_of, pile_of
from slagbord.campaign.world import game_of
from slagbord.core.state.belongings import Good
from slagbord.core.state.world import World
from slagbord.messages import Message


class SeenGood(NamedTuple):
    id: str
    title: Message
    number: int
    details: tuple[Message, ...]


class SeenPile(NamedTuple):
    """A chest, or with no id and no name the stash."""

    id: str
    name: str
    coins: int
    goods: tuple[SeenGood, ...]
    is_open: bool = True

    @property
    def coins_text(self) -> Message:
        return coins_text(self.coins)


class SeenLoot(NamedTuple):
    chests: tuple[SeenPile, ...]
    stash: SeenPile


class Fallen(NamedTuple):
    id: str
    name: str
    hidden: bool
    absent: bool
    carried: tuple[Message, ...]


def seen_loot(world: World[Any, Any], *, detailed: bool = False) -> SeenLoot:
    """Give what the party may take. Only a screen that lists it needs it `detailed`."""
    chests = (
        _pile(world, each, each.contents, detailed and not each.numbers_hidden) for each in open_chests(world)
    )
    return SeenLoot(tuple(chests), _pile(world, None, world.get(PartyLoot).stash, detailed))


def all_loot(world: World[Any, Any]) -> SeenLoot:
    """Give the game master every chest."""
    chests = (_pile(world, each, each.contents, True) for each in world.records(Chest))
    return SeenLoot(tuple(chests), _pile(world, None, world.get(PartyLoot).stash, True))


def the_fallen(world: World[Any, Any]) -> list[Fallen]:
    """List for the game master the fallen foes who still carry something, present or cleared away."""
    return [
        Fallen(each.id, each.name, each.hidden, each.absent, carried_by(world, each).titles)
        for each in world.everyone()
        if carries_loot(world, each)
    ]


def on_offer(
    world: World[Any, Any], player: str | None, giver: str | None, chest: str, item: str
) -> tuple[SeenGood | None, int]:
    """Give the item that is named, and the coins, of a giver's sheet or else of a chest or the stash."""
    world = copy(world)
    world.player = player
    contents = carried_by(world, world.find(giver)) if giver else pile_of(world, chest).contents
    detailed = giver is not None or player is None
    return _good(world, one_of(world, contents, item), detailed) if item else None, contents.coins


def _good(world: World[Any, Any], good: Good, detailed: bool) -> SeenGood:
    details = game_of(world).tabletop.belongings.details(world.rules, good) if detailed else ()
    return SeenGood(good.id, good.title, good.count or 1, details)


def _pile(world: World[Any, Any], chest: Chest | None, contents: Contents, detailed: bool) -> SeenPile:
    goods = tuple(_good(world, each, detailed) for each in contents.items)
    if chest is None:
        return SeenPile("", "", contents.coins, goods)
    return SeenPile(chest.id, chest.name, contents.coins, goods, is_open(world, chest))
