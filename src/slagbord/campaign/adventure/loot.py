"""Holds the coins and things that are on nobody's sheet: in chests, and in the party's stash."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.adventure.loot_events import LootFound, coins_text
from slagbord.campaign.world import game_of
from slagbord.core.actions.run import Run
from slagbord.core.model import validated
from slagbord.core.rules.tables import folded
from slagbord.core.state.belongings import MAX_COUNT, Good
from slagbord.core.state.documents import (
    MAX_COINS,
    Between,
    Character,
    Fact,
    Name,
    Part,
    Record,
    Singleton,
)
from slagbord.core.state.world import World
from slagbord.errors import InputError, LimitError
from slagbord.messages import Message, msg

MAX_GOODS = 200
MAX_CHESTS = 500
MAX_OPEN_CHESTS = 20
_COINS = re.compile(r"(\d{1,3}(?:[\s.,]\d{3}){1,5}|\d{1,18})\s*[x×]?\s*(?:coins?|mynt|mynter)\.?", re.I)


class Contents(Part):
    coins: Annotated[int, Between(0, MAX_COINS)] = 0
    items: Annotated[list[Good], Field(max_length=MAX_GOODS)] = []

    def __bool__(self) -> bool:
        return bool(self.coins or self.items)

    @property
    def titles(self) -> tuple[Message, ...]:
        """The coins and each thing in words, without the things' numbers."""
        return (*([coins_text(self.coins)] if self.coins else ()), *(each.title for each in self.items))

    def add(self, coins: int = 0, items: Iterable[Good] = ()) -> None:
        """Put coins and things in. Something that is counted joins a pile of its like."""
        self.coins = more_coins(self.coins, coins)
        for good in items:
            pile = next((each for each in self.items if each.is_like(good)), None) if good.count else None
            if pile and pile.count and good.count and pile.count + good.count <= MAX_COUNT:
                pile.count += good.count
            elif len(self.items) < MAX_GOODS:
                self.items.append(good.model_copy())
            else:
                refusal = msg("There is room for at most {limit} things there.", limit=MAX_GOODS)
                raise LimitError(refusal, "item")


class Chest(Record):
    """Loot in one place. It is secret until it is opened to the party, and is gone once they empty it."""

    folder = "chest"
    id_is_seen = True
    name: Name
    contents: Contents = Field(default_factory=Contents)
    numbers_hidden: bool = False
    """It came from foes whose numbers are secret, so players read only the names until they take a thing."""
    from_play: bool = False
    """An encounter's start or the fallen made it, so it is not among what the game master prepared."""


class PartyLoot(Singleton):
    """All that the players may take. It names the open chests, so that no page has to look for them."""

    key = "loot"
    stash: Contents = Field(default_factory=Contents)
    opened: Annotated[list[str], Field(max_length=MAX_OPEN_CHESTS)] = []


def more_coins(had: int, added: int) -> int:
    if had + added > MAX_COINS:
        raise LimitError(msg("There is room for at most {limit} coins there.", limit=MAX_COINS), "amount")
    return had + added


def read_contents(world: World[Any, Any], typed: Iterable[str], coins: int = 0) -> Contents:
    """Make contents of texts with one thing a line, such as “3 torches”, “50 coins” or a weapon's name."""
    contents, belongings = Contents(), game_of(world).tabletop.belongings
    contents.add(coins)
    for line in filter(None, (line.strip() for text in typed for line in text.splitlines())):
        if found := _COINS.fullmatch(line):
            contents.add(int(re.sub(r"\D", "", found[1])))
            continue
        try:
            contents.add(items=belongings.made(world.rules, line))
        except InputError as error:
            # Its field is one of the thing's own, which a form may have too, such as the chest's name.
            raise type(error)(error.message, "item") from None
    return contents


def carried_by(world: World[Any, Any], character: Character) -> Contents:
    """Give a copy of all that could be taken from a character."""
    goods = game_of(world).tabletop.belongings.listed(world.rules, character)
    return Contents.model_construct(coins=character.coins, items=goods)


def carries_loot(world: World[Any, Any], character: Character) -> bool:
    """Tell whether it is a fallen foe with something left to take."""
    belongings = game_of(world).tabletop.belongings
    fallen = not character.is_friendly and belongings.is_fallen(world.rules, character)
    return fallen and bool(carried_by(world, character))


def add_chest(world: World[Any, Any], name: str, contents: Contents) -> Chest:
    """Make a secret chest with a copy of the contents."""
    if len(world.stored_records(Chest)) >= MAX_CHESTS:
        raise LimitError(msg("A campaign holds at most {limit} chests. Remove some.", limit=MAX_CHESTS))
    return world.add_record(validated(Chest, {"name": name, "contents": contents.model_dump()}), name)


def open_chests(world: World[Any, Any]) -> list[Chest]:
    """List the chests that the party may take from, the newest first."""
    found = (world.record(Chest, each) for each in reversed(world.get(PartyLoot).opened))
    return [chest for chest in found if chest]


def is_open(world: World[Any, Any], chest: Chest) -> bool:
    return chest.id in world.get(PartyLoot).opened


def open_chest(world: World[Any, Any], run: Run, chest: Chest) -> None:
    """Show a chest to the party, and let them take from it."""
    others = [each.id for each in reversed(open_chests(world)) if each is not chest]
    if len(others) >= MAX_OPEN_CHESTS:
        raise LimitError(msg("At most {limit} chests can be open. Close some.", limit=MAX_OPEN_CHESTS))
    world.get(PartyLoot).opened = [*others, chest.id]
    run.emit(LootFound(chest.name, chest.contents.titles))


def loot_facts(world: World[Any, Any]) -> list[Fact]:
    """List the stash and each chest for the game master."""
    stash = world.get(PartyLoot).stash
    facts = [Fact(msg("The party’s stash"), stash.titles)] if stash else []
    for chest in _by_name(world):
        state = msg("Open to the party") if is_open(world, chest) else msg("Only you see it")
        label = msg("{item} ({state})", item=chest.name, state=state)
        facts.append(Fact(label, chest.contents.titles or msg("Nothing")))
    return facts


def loot_shown(world: World[Any, Any]) -> dict[str, Any]:
    """Give the same as JSON."""

    def shown(contents: Contents) -> dict[str, Any]:
        items = [{"id": each.id, "name": each.name, "count": each.count or 1} for each in contents.items]
        return {"coins": contents.coins, "items": items}

    chests = [
        {"id": each.id, "name": each.name, "open": is_open(world, each), **shown(each.contents)}
        for each in _by_name(world)
    ]
    return {"stash": shown(world.get(PartyLoot).stash), "chests": chests}


def _by_name(world: World[Any, Any]) -> list[Chest]:
    return sorted(world.records(Chest), key=lambda each: (folded(each.name), is_open(world, each), each.id))


def close_chest(world: World[Any, Any], chest: Chest) -> None:
    loot = world.get(PartyLoot)
    loot.opened = [each for each in loot.opened if each != chest.id]


def drop_chest(world: World[Any, Any], chest: Chest) -> None:
    close_chest(world, chest)
    world.drop_record(chest)
