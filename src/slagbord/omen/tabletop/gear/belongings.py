"""Moves items, materials and extracts between sheets, chests and the stash."""

from typing import Any

from slagbord.core.actions.run import Run
from slagbord.core.state.belongings import Belongings, Good, split_count
from slagbord.core.state.commands import Command
from slagbord.errors import LimitError
from slagbord.messages import Message, msg
from slagbord.omen.rules.tables import OmenRules, OmenTables
from slagbord.omen.sheet.character import MAX_ENTRIES, OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import OTHER, ExtractStock, Item, MaterialStock, title_in
from slagbord.omen.sheet.stock import part_with, receive, restock
from slagbord.omen.tabletop.command import pay_for_handling
from slagbord.omen.tabletop.gear.new_things import Belonging, new_thing
from slagbord.omen.tabletop.procedures.clock import being_repaired
from slagbord.omen.tabletop.procedures.harm import harm_told

_COUNTED_BY = {"material": "units", "extract": "doses"}


def give_up(command: Command[Any, Any], world: OmenWorld, owner: OmenCharacter, item: Item) -> None:
    """Take an item from its owner, unless someone is at work on it."""
    refusal = msg("{item} is being repaired. Let the work finish first.", item=item.name)
    command.require(not being_repaired(world, item), refusal, "item")
    part_with(owner, item)


def hand_to(taker: OmenCharacter, thing: Belonging) -> None:
    if isinstance(thing, Item):
        receive(taker, thing)
    elif isinstance(thing, MaterialStock):
        restock(taker.materials, [thing])
    else:
        restock(taker.extracts, [thing])
    if max(len(taker.weapons), len(taker.items), len(taker.materials), len(taker.extracts)) > MAX_ENTRIES:
        refusal = msg("{name} has room for at most {limit} such things.", name=taker.name, limit=MAX_ENTRIES)
        raise LimitError(refusal, "item")


def _packed(tables: OmenTables, thing: Belonging) -> Good:
    if isinstance(thing, Item):
        return Good.packed(thing, "item", thing.name)
    sort, key = (
        ("material", thing.material) if isinstance(thing, MaterialStock) else ("extract", thing.extract)
    )
    row = getattr(tables, f"{sort}s").get(key)
    good = Good.packed(thing, sort, (row and row.name) or key, _COUNTED_BY[sort])
    good.label = title_in(tables, f"{sort}s", key)
    return good


def _unpacked(good: Good) -> Belonging:
    if good.sort == "material":
        return good.unpacked(MaterialStock, "units")
    return good.unpacked(ExtractStock, "doses") if good.sort == "extract" else good.unpacked(Item)


class OmenBelongings(Belongings[OmenTables, OmenCharacter]):
    def listed(self, rules: OmenRules, owner: OmenCharacter) -> list[Good]:
        # An item stays the size that it was made for.
        items = [
            item.model_copy(update={"equipped": True, "size": owner.size if item.size is None else item.size})
            for item in owner.gear
        ]
        materials = [each for each in owner.materials if each.units]
        extracts = [each for each in owner.extracts if each.doses]
        things: list[Belonging] = [*items, *materials, *extracts]
        return [_packed(rules.tables, each) for each in things]

    def take_out(
        self, command: Command[Any, Any], world: OmenWorld, owner: OmenCharacter, good: Good
    ) -> None:
        if good.sort == "item":
            give_up(command, world, owner, owner.item(good.id))
            return
        stocks: list[Any] = owner.materials if good.sort == "material" else owner.extracts
        row, field = next(each for each in stocks if each.id == good.id), _COUNTED_BY[good.sort]
        setattr(row, field, getattr(row, field) - (good.count or 0))
        stocks[:] = [each for each in stocks if each is not row or getattr(row, field)]

    def put_in(self, rules: OmenRules, owner: OmenCharacter, good: Good) -> None:
        thing = _unpacked(good)
        if isinstance(thing, Item) and thing.size == owner.size:
            thing.size = None
        hand_to(owner, thing)

    def made(self, rules: OmenRules, typed: str) -> list[Good]:
        """Make “2 Dolk +1” two daggers. A sheet counts no plain items, so “3 facklor” is one entry."""
        tables, (name, count) = rules.tables, split_count(typed)
        one = new_thing(tables, name, 1, "normal", {})
        if count and isinstance(one, Item) and (one.kind != OTHER or one.like):
            return [_packed(tables, one) for _ in range(min(count, MAX_ENTRIES + 1))]
        return [_packed(tables, new_thing(tables, typed, 1, "normal", {}))]

    def details(self, rules: OmenRules, good: Good) -> tuple[Message, ...]:
        thing, tables = _unpacked(good), rules.tables
        if isinstance(thing, Item):
            return (
                () if thing == Item(id=thing.id, name=thing.name, size=thing.size) else thing.details(rules)
            )
        effects = thing.effects if isinstance(thing, ExtractStock) else ()
        extras = (title_in(tables, "extra_effects", effect) for effect in effects)
        return title_in(tables, "qualities", thing.quality), *extras

    def is_fallen(self, rules: OmenRules, character: OmenCharacter) -> bool:
        return character.is_down(rules)

    def handle(
        self, command: Command[Any, Any], world: OmenWorld, run: Run, character: OmenCharacter
    ) -> None:
        with harm_told(world, run):
            pay_for_handling(command, world, run, character)
