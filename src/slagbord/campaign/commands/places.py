"""The places that coins and things move between: a sheet, a chest and the party's stash."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.adventure.loot import (
    Chest,
    Contents,
    PartyLoot,
    carried_by,
    is_open,
    more_coins,
    open_chests,
)
from slagbord.campaign.world import game_of
from slagbord.core.actions.inputs import Ask
from slagbord.core.rules.tables import folded
from slagbord.core.state.belongings import MAX_COUNT, Good
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import MAX_COINS, Character, Name
from slagbord.core.state.identity import ID_PATTERN
from slagbord.core.state.world import World
from slagbord.errors import InputError, RuleError, SlagbordError, unknown
from slagbord.messages import Argument, msg

MaybeChest = Annotated[Name | None, Ask(msg("Chest"))]
TAKEN = msg("That is no longer there. Someone may have been quicker.")


class Place(ABC):
    name: Argument

    @property
    @abstractmethod
    def contents(self) -> Contents:
        """What could be taken from here."""

    @property
    def coins(self) -> int:
        return self.contents.coins

    @abstractmethod
    def remove(self, coins: int, goods: Sequence[Good]) -> None: ...

    @abstractmethod
    def add(self, share: Contents) -> None: ...

    def take(self, share: Contents) -> Contents:
        """Take out some of the contents. A part of a pile is a new thing, and the rest keeps the id."""
        whole = {each.id: each.count for each in self.contents.items}
        self.remove(share.coins, share.items)
        parted = (
            each.model_copy(update={} if each.count == whole[each.id] else {"id": ""}) for each in share.items
        )
        return Contents.model_construct(coins=share.coins, items=list(parted))


class Pile(Place):
    """A chest, or without one the stash."""

    def __init__(self, world: World[Any, Any], chest: Chest | None = None) -> None:
        self.chest, self.in_sight = chest, chest is None or is_open(world, chest)
        self.name = chest.name if chest else msg("the stash")
        self._contents = chest.contents if chest else world.get(PartyLoot).stash

    @property
    def contents(self) -> Contents:
        return self._contents

    def remove(self, coins: int, goods: Sequence[Good]) -> None:
        taken = {each.id: each.count or 0 for each in goods}
        left = ((each, (each.count or 0) - taken.get(each.id, 0)) for each in self.contents.items)
        self.contents.coins -= coins
        self.contents.items = [
            each.model_copy(update={"count": count}) if each.id in taken else each
            for each, count in left
            if count or each.id not in taken
        ]

    def add(self, share: Contents) -> None:
        self.contents.add(share.coins, share.items)


class Sheet(Place):
    def __init__(self, command: Command[Any, Any], world: World[Any, Any], owner: Character) -> None:
        self.name, self._owner = owner.name, owner
        self._command, self._world, self._belongings = command, world, game_of(world).tabletop.belongings

    @property
    def contents(self) -> Contents:
        return carried_by(self._world, self._owner)

    @property
    def coins(self) -> int:
        return self._owner.coins

    def remove(self, coins: int, goods: Sequence[Good]) -> None:
        self._owner.coins -= coins
        for good in goods:
            self._belongings.take_out(self._command, self._world, self._owner, good)

    def add(self, share: Contents) -> None:
        self._owner.coins = more_coins(self._owner.coins, share.coins)
        for good in share.items:
            self._belongings.put_in(self._world.rules, self._owner, good)


def chests_called(world: World[Any, Any], name: str) -> list[Chest]:
    """Find chests by id or by name. A player finds only those that are open."""
    if world.player:
        return [each for each in open_chests(world) if each.id == name or folded(each.name) == folded(name)]
    stored = world.stored_records(Chest)
    ids = [name] if name in stored else [key for key in stored if folded(stored[key]["name"]) == folded(name)]
    return [chest for key in ids if (chest := world.record(Chest, key))]


def find_chest(world: World[Any, Any], name: str, field: str = "chest") -> Chest:
    found = chests_called(world, name)
    if len(found) > 1:
        ids = tuple(each.id for each in found)
        raise InputError(msg("Several chests have that name. Give the id of one: {ids}.", ids=ids), field)
    if found:
        return found[0]
    if world.player or is_id(name):
        raise RuleError(TAKEN, field)
    names = sorted(body["name"] for body in world.stored_records(Chest).values())
    raise unknown(msg("Chest"), name, names, field)


def pile_of(world: World[Any, Any], chest: str | None) -> Pile:
    return Pile(world, find_chest(world, chest) if chest else None)


def is_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, f'"{text}"') is not None


def coins_in(place: Place, wanted: int, field: str) -> int:
    """Give the number back, or refuse it if the place has fewer coins."""
    if wanted <= (had := place.coins):
        return wanted
    if isinstance(place, Sheet):
        raise RuleError(
            msg("{name} has only {coins} in coins. Spend less.", name=place.name, coins=had), field
        )
    raise RuleError(msg("There is only {had} of that left.", had=had) if had else TAKEN, field)


class Moving(Command[Any, Any]):
    """A command for one thing, for some coins or for all that a place holds."""

    item: Annotated[Name | None, Ask(msg("Item"))] = None
    count: Annotated[int | None, Ask(msg("How many, if not all")), Field(ge=1, le=MAX_COUNT)] = None
    coins: Annotated[int | None, Ask(msg("Coins")), Field(ge=1, le=MAX_COINS)] = None
    everything: Annotated[bool, Ask(msg("Everything"))] = False

    def taken_from(self, world: World[Any, Any], place: Place) -> Contents:
        if bool(self.item or self.coins) == self.everything:
            raise InputError(msg("Name an item or some coins, or else choose everything."), "item")
        if self.everything:
            if not (contents := place.contents):
                raise RuleError(msg("There is nothing there."), "everything")
            return place.take(contents.model_copy())
        goods = [one_of(world, place.contents, self.item, self.count)] if self.item else []
        return place.take(Contents(coins=coins_in(place, self.coins or 0, "coins"), items=goods))


def one_of(world: World[Any, Any], contents: Contents, name: str, count: int | None = None) -> Good:
    """Find a thing by its id, or the first of a name. Of a pile, `count` takes only some."""
    goods = contents.items
    found = next((each for each in goods if each.is_called(name)), None)
    if found is None:
        raise (
            _gone(world, name)
            if is_id(name)
            else unknown(msg("Item"), name, [each.name for each in goods], "item")
        )
    if count and count > (found.count or 1):
        raise RuleError(msg("There is only {had} of that left.", had=found.count or 1), "count")
    return found.model_copy(update={"count": count if found.count and count else found.count})


def _gone(world: World[Any, Any], identity: str) -> SlagbordError:
    listed = game_of(world).tabletop.belongings.listed
    for each in world.characters.values():
        if each.is_pc and not each.hidden and any(good.id == identity for good in listed(world.rules, each)):
            return RuleError(msg("{name} has that now.", name=each.name), "item")
    return RuleError(TAKEN, "item")
