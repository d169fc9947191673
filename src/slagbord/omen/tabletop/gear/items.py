"""Gives, drops, equips and puts away items."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import lookup
from slagbord.core.state.belongings import ItemsDropped, ItemsGained, handed_over
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import Name
from slagbord.core.state.identity import is_thing_id
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import AccessError, InputError, RuleError
from slagbord.messages import Message, msg, with_hint
from slagbord.omen.narration import belongings as events
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name, donning_rounds
from slagbord.omen.sheet.items import ARMOUR, MAX_STOCK, Item
from slagbord.omen.sheet.stock import (
    Stock,
    amount_in,
    ingredients_of,
    materials_of,
    part_with,
    picked,
    receive,
    restock,
)
from slagbord.omen.sheet.timers import Donning
from slagbord.omen.tabletop.command import OmenCommand, pay_for_handling
from slagbord.omen.tabletop.gear.belongings import give_up, hand_to
from slagbord.omen.tabletop.gear.new_things import Belonging, new_things


class _Handling(OmenCommand):
    """Takes something from its owner. `item` is a name, or the id of an item or of a row of the stock."""

    item: Annotated[Name, Ask(msg("Item, material or extract"))]
    count: Annotated[int, Ask(msg("Units or doses")), Field(ge=1, le=MAX_STOCK)] = 1
    quality: Annotated[str | None, Ask(msg("Quality"), table="qualities")] = None

    def taken_from(self, world: OmenWorld, owner: OmenCharacter) -> list[Belonging]:
        tables = world.rules.tables
        if materials := [each for each in owner.materials if each.id == self.item]:
            return [*self._share(world, owner.materials, materials)]
        if extracts := [each for each in owner.extracts if each.id == self.item]:
            return [*self._share(world, owner.extracts, extracts)]
        if owner.owned(self.item) is None:
            if material := lookup(tables.materials, self.item):
                return [*self._share(world, owner.materials, materials_of(owner, material.id))]
            if extract := lookup(tables.extracts, self.item):
                return [*self._share(world, owner.extracts, ingredients_of(owner, extract.id))]
        item = owner.item(self.item)
        give_up(self, world, owner, item)
        return [item]

    def _share(self, world: OmenWorld, stocks: list[Stock], alike: list[Stock]) -> list[Stock]:
        share = picked(
            world.rules.tables, [each for each in alike if self.quality in (None, each.quality)], self.count
        )
        if (had := amount_in(share)) < self.count:
            raise RuleError(msg("There is only {had} of that in the stock. Take less.", had=had), "count")
        restock(stocks, share, -1)
        return share


def _described(world: OmenWorld, things: list[Belonging]) -> tuple[Message, ...]:
    rules = world.rules
    return tuple(
        each.described(rules) if isinstance(each, Item) else each.described(rules.tables) for each in things
    )


class Give(_Handling):
    """Hands something over to the target. Without one, the actor gets something new by that name."""

    id = "give"
    title = msg("Give an item")
    player_fields = frozenset({"item", "count", "quality", "target"})
    actor: Annotated[str, Ask(msg("Who gets it new, or hands it over"), character=True)]
    target: Annotated[str | None, Ask(msg("Hand it over to"), character=True)] = None
    kind: Annotated[Name | None, Ask(with_hint(msg("Kind of item"), "melee-weapon, armour, …"))] = None
    bonus: Annotated[int | None, Ask(msg("Its bonus")), Field(ge=0, le=5)] = None
    damage_bonus: Annotated[int | None, Ask(msg("Skadebonus"), rare=True), Field(ge=-100, le=100)] = None
    armour: Annotated[int | None, Ask(msg("Rustningsvärde"), rare=True), Field(ge=0, le=100)] = None
    material: Annotated[str | None, Ask(msg("Material"), table="materials", rare=True)] = None
    weight: Annotated[str | None, Ask(msg("Weight"), table="weights", rare=True)] = None

    def admit_player(self, character_id: str) -> None:
        super().admit_player(character_id)
        if self.target is None and not is_thing_id(self.item):
            raise AccessError(
                msg("Only the game master can give something new. Name who gets yours."), "target"
            )

    def unknowns(self, world: OmenWorld) -> Unknowns:
        found = Unknowns()
        others = {
            each.id: msg("{value}", value=each.name)
            for each in by_name(world)
            if each.id != self.actor and not each.hidden
        }
        if self.target is None and is_thing_id(self.item) and others:
            found.pick("target", msg("Who gets it?"), others)
        return found

    def act(self, world: OmenWorld, run: Run) -> None:
        actor, taker = world.characters[self.actor], world.characters[self.target or self.actor]
        things = self.taken_from(world, actor) if self.target else self._new(world)
        # What is taken from the fallen costs them nothing.
        if self.target and not actor.is_down(world.rules):
            pay_for_handling(self, world, run, actor)
        for thing in things:
            if self.target and isinstance(thing, Item) and thing.size is None and actor.size != taker.size:
                thing.size = actor.size
            hand_to(taker, thing)
        what = _described(world, things)
        if self.target:
            run.emit(handed_over(actor, taker, what))
        else:
            run.emit(ItemsGained(taker.name, what))

    def _new(self, world: OmenWorld) -> list[Belonging]:
        if is_thing_id(self.item):
            raise InputError(msg("Nobody was named to get it. Choose who does."), "target")
        values = self.model_dump(
            include={"kind", "bonus", "damage_bonus", "armour", "material", "weight"}, exclude_none=True
        )
        return new_things(world.rules.tables, self.item, self.count, self.quality or "normal", values)


class Drop(_Handling):
    id = "drop"
    title = msg("Drop an item")
    player_fields = frozenset({"item", "count", "quality"})
    actor: Actor

    def act(self, world: OmenWorld, run: Run) -> None:
        actor = world.characters[self.actor]
        run.emit(ItemsDropped(actor.name, _described(world, self.taken_from(world, actor))))


class Equip(OmenCommand):
    id = "equip"
    title = msg("Equip or put away")
    player_fields = frozenset({"item", "put_away", "helper"})
    actor: Actor
    item: Annotated[Name, Ask(msg("Item"))]
    put_away: Annotated[bool, Ask(msg("Put it away"))] = False
    helper: Annotated[str | None, Ask(msg("Who helps with the armour"), character=True, rare=True)] = None

    def act(self, world: OmenWorld, run: Run) -> None:
        actor = world.characters[self.actor]
        item, begun = actor.item(self.item), actor.donning
        if item is actor.armour and not self.put_away and begun is None:
            raise RuleError(msg("{name} already wears {item}.", name=actor.name, item=item.name), "item")
        pay_for_handling(self, world, run, actor)
        rounds_done = begun.rounds if begun and item is actor.armour else 0
        part_with(actor, item)
        receive(actor, item).equipped = not self.put_away
        if self.put_away:
            item.loaded = False
            run.emit(events.ItemPutAway(actor.name, item.name))
        elif item.kind == ARMOUR:
            self._put_on(world, run, actor, item, rounds_done)
        else:
            actor.weapons.sort(key=lambda weapon: weapon is not item)
            run.emit(events.ItemReadied(actor.name, item.name))

    def _put_on(self, world: OmenWorld, run: Run, actor: OmenCharacter, item: Item, rounds_done: int) -> None:
        if worn := actor.armour:
            part_with(actor, worn)
            receive(actor, worn)
        part_with(actor, item)
        actor.armour = item
        if world.rules.ruling("donning") == "off":
            run.emit(events.ArmourPutOn(actor.name, item.name))
            return
        helped = self.helper not in (None, self.actor)
        actor.donning = Donning(item=item.name, item_id=item.id, rounds=rounds_done, helped=helped)
        run.data["rounds"] = rounds = max(1, donning_rounds(world.rules, item.weight, helped) - rounds_done)
        run.emit(events.ArmourPutOn(actor.name, item.name, rounds))
