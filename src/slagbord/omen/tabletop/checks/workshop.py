"""Crafting, brewing and repair. The roll and the cost come first, and the result when the hours have run."""

from math import ceil
from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.documents import Name
from slagbord.errors import InputError
from slagbord.messages import Message, msg
from slagbord.omen.rolls.brew import Brew
from slagbord.omen.rolls.craft import Craft
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rolls.repair import Repair
from slagbord.omen.rules.plan import Plan
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, unused_name
from slagbord.omen.sheet.items import ARMOUR, OTHER, ExtractStock, Item, MaterialStock
from slagbord.omen.sheet.stock import (
    Stock,
    amount_in,
    ingredients_of,
    level_of,
    materials_of,
    picked,
    restock,
)
from slagbord.omen.sheet.timers import HOUR, Work
from slagbord.omen.tabletop.checks.base import PLAYERS_CHOICES, ToolCheck, number
from slagbord.omen.tabletop.gear.doses import require_rate
from slagbord.omen.tabletop.state.scene import Scene, duration

_WORKERS_CHOICES = PLAYERS_CHOICES | {"tool"}
_NO_FIRE = msg("That needs fire, and the scene has none. The game master lights one with scene --fire.")


class _Work(ToolCheck):
    moves_clock = False

    def require_stock(self, world: OmenWorld, what: Message, found: list[Stock], needed: int) -> None:
        refusal = msg(
            "That takes {needed} × {what}, and {name} has {had} that will do. Add more with give.",
            needed=needed,
            what=what,
            name=self.who(world).name,
            had=amount_in(found),
        )
        self.require(amount_in(found) >= needed, refusal)

    def use_up(self, world: OmenWorld, run: Run, stocks: list[Stock], spent: list[Stock]) -> None:
        actor = self.who(world)
        restock(stocks, spent, -1)
        if what := tuple(stock.described(world.rules.tables) for stock in spent):
            run.say("change", msg("{name} uses {what}.", name=actor.name, what=what), audience=actor.audience)

    def begin(self, world: OmenWorld, run: Run, outcome: CheckOutcome, **gives: Any) -> None:
        actor = self.who(world)
        actor.work.append(
            Work(check=self.id, minutes=ceil(float(outcome.effects["hours"] or 0) * HOUR), **gives)
        )
        left = duration(sum(work.minutes for work in actor.work))
        run.say("change", msg("{name} is done after {time} of work.", name=actor.name, time=left))

    def kit_for(self, world: OmenWorld, material: str | None) -> tuple[str, ...]:
        row = world.rules.tables.materials.get(material or "")
        return (row.kit or "rough-kit",) if row else ("rough-kit", "sewing-kit")

    def softness(self, world: OmenWorld, kit: Item | None, material: str | None) -> int:
        """By how much Hårdhet the kit falls short."""
        tables = world.rules.tables
        hardness = kit.hardness(tables) if kit else 0
        if hardness is None or material not in tables.materials:
            return 0
        return max(0, tables.materials[material].hardness - hardness)


class CraftItem(_Work, Craft):
    player_fields = _WORKERS_CHOICES | {"item", "weight", "material", "material_quality", "form", "name"}
    name: Annotated[Name | None, Ask(msg("What to call it"))] = None

    def tool_kinds(self, world: OmenWorld) -> tuple[str, ...]:
        return self.kit_for(world, self.completed(world.rules.tables).material)

    def tool_rank(self, world: OmenWorld, item: Item) -> tuple[int, ...]:
        material = self.completed(world.rules.tables).material
        return (-self.softness(world, item, material), item.present_bonus(world.rules))

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        tables, kit, scene = world.rules.tables, self.tool_of(world), world.get(Scene)
        work = self.completed(tables)
        # The biggest station that the workers at hand can man, up to the one that is there.
        there = tables.stations.get(scene.station or "")
        manned = [
            each.id
            for each in tables.stations.values()
            if there and each.crew <= min(there.crew, scene.workers)
        ]
        station = self.station or next(reversed(manned), None)
        used = self._material_used(world, best="material_quality" not in self.model_fields_set)
        small = work.item and not station and kit and kit.weight and kit.own_bulk(tables) < (work.units or 1)
        found = {"station": station, "small_kit": bool(small)}
        return found | {"material_quality": used[0].quality} if used else found

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        tables, kit = world.rules.tables, self.tool_of(world)
        self.require_peace(world)
        work = self.completed(tables)
        if work.material is None:
            return
        material = tables.materials[work.material]
        refusal = msg(
            "That needs a usable {kit} of Hårdhet {hardness} or more, or a station. Add a kit with give.",
            kit=tables.kits[self.tool_kinds(world)[0]].title,
            hardness=material.hardness,
        )
        self.require(self.station or (kit and not self.softness(world, kit, material.id)), refusal, "tool")
        self.require(world.get(Scene).fire or not material.needs_fire, _NO_FIRE)
        self.require_stock(world, material.title, self._material_used(world), work.units or 1)

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        used, quality = self._material_used(world), outcome.effects["quality"]
        self.use_up(world, run, self.who(world).materials, used)
        saved = picked(world.rules.tables, used, number(outcome.effects, "material_saved"))
        self.begin(
            world, run, outcome, materials=saved, item=self._made(world, str(quality)) if quality else None
        )
        if quality and self.item == ARMOUR:
            run.say(
                "outcome", msg("The source gives no Rustningsvärde. The game master sets it on the sheet.")
            )

    def _material_used(self, world: OmenWorld, *, best: bool = False) -> list[MaterialStock]:
        tables = world.rules.tables
        work, at_least = self.completed(tables), None if best else self.material_quality
        return picked(
            tables, materials_of(self.who(world), work.material), work.units or 1, at_least, best=best
        )

    def _made(self, world: OmenWorld, quality: str) -> Item:
        rules, tables = world.rules, world.rules.tables
        work = self.completed(tables)
        bonus, gives_bonus = 0, work.item not in (None, ARMOUR, "shield", "travel-gear")
        if gives_bonus and rules.ruling("crafted-bonus") == "by-weight":
            bonus = (
                tables.gear_bonus[str(work.weight)] + level_of(tables, quality) - level_of(tables, "normal")
            )
        row = tables.forms[self.form] if self.form else tables.recipes.get(self.item or "")
        return Item(
            name=self.name or (row.name if row else "Föremål"),
            kind=work.item or OTHER,
            bonus=bonus,
            quality=quality,
            material=work.material,
            weight=work.weight,
            bulk=None if work.item else work.units,
            form=work.form,
        )


class BrewExtract(_Work, Brew):
    player_fields = _WORKERS_CHOICES | {
        "extract",
        "ingredient_quality",
        "effect",
        "doses",
        "per_hour",
        "delay_hours",
        "shorter",
    }
    per_hour: Annotated[
        int, Ask(msg("Points each hour, for Gift or Motgift"), rare=True), Field(ge=1, le=100)
    ] = 1
    delay_hours: Annotated[
        float | None, Ask(msg("Hours of Uppskjuten effekt"), rare=True), Field(gt=0, le=1000)
    ] = None
    shorter: Annotated[bool, Ask(msg("Ändrad verkningstid shortens it"), rare=True)] = False

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        found = {"knowledge": self.who(world).knowledge_of(world.rules, "Extrakt", "extracts")}
        used = self._ingredients(world)
        return found | {"ingredient_quality": used[0].quality} if used else found

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        tables, kit = world.rules.tables, self.tool_of(world)
        if self.extract is None:
            raise InputError(
                msg("Choose the extract to refine: {choices}.", choices=tuple(tables.extracts)), "extract"
            )
        most_delay = max((tables.extra_effects[name].most_delay_hours for name in self.effect), default=0)
        if bool(most_delay) != bool(self.delay_hours) or (self.delay_hours or 0) > most_delay:
            refusal = msg("Uppskjuten effekt and its hours go together, and the hours are at most a day.")
            raise InputError(refusal, "delay_hours")
        require_rate(tables, self._brewed("excellent"))
        self.require_peace(world)
        self.require(kit, msg("That needs a usable Brygdpaket. Add one with give."), "tool")
        self.require(world.get(Scene).fire, _NO_FIRE)
        if kit:
            refusal = msg(
                "{item} makes at most {batch} at a time. Brew fewer.", item=kit.name, batch=kit.batch
            )
            self.require(self.doses <= kit.batch, refusal, "doses")
        needed = self.doses * tables.brewing.ingredients_per_dose
        self.require_stock(world, tables.extracts[self.extract].title, self._ingredients(world), needed)

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        used, quality = self._ingredients(world), outcome.effects["quality"]
        self.use_up(world, run, self.who(world).extracts, used)
        saved = picked(world.rules.tables, used, number(outcome.effects, "ingredients_saved"))
        hours = next((stock.hours for stock in used if stock.hours is not None), None)
        self.begin(world, run, outcome, extracts=[self._brewed(str(quality), hours)] if quality else saved)

    def _ingredients(self, world: OmenWorld) -> list[ExtractStock]:
        tables = world.rules.tables
        at_least = self.ingredient_quality if "ingredient_quality" in self.model_fields_set else None
        needed = self.doses * tables.brewing.ingredients_per_dose
        return picked(tables, ingredients_of(self.who(world), self.extract), needed, at_least)

    def _brewed(self, quality: str, hours: float | None = None) -> ExtractStock:
        return ExtractStock(
            extract=str(self.extract),
            quality=quality,
            doses=self.doses,
            effects=sorted(set(self.effect)),
            per_hour=self.per_hour,
            delay_hours=self.delay_hours or 0,
            hours=hours,
            longer=not self.shorter,
        )


class RepairItem(_Work, Repair):
    """With its Slitage given and nothing worn on the sheet, the item is one that no sheet lists."""

    player_fields = _WORKERS_CHOICES | {"item", "owner"}
    item: Annotated[Name | None, Ask(msg("Item, if not the first that is worn"))] = None
    owner: Annotated[str | None, Ask(msg("Its owner, if another"), character=True, rare=True)] = None

    def tool_kinds(self, world: OmenWorld) -> tuple[str, ...]:
        return self.kit_for(world, self._worn(world).material)

    def tool_rank(self, world: OmenWorld, item: Item) -> tuple[int, ...]:
        return (-self.softness(world, item, self._worn(world).material), item.present_bonus(world.rules))

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        item = self._worn(world)
        return {
            "item": item.name if self._owner(world).owned(item.name) else None,
            "wear": item.wear or None,
            "unusable": not item.level(world.rules.tables),
            "soft_kit": self.softness(world, self.tool_of(world), item.material) > 0,
        }

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        item, tables = self._worn(world), world.rules.tables
        self.require_peace(world)
        self.require(self.wear, msg("{item} has no Slitage. Choose another item.", item=item.name), "item")
        refusal = msg("{item} is too hard for the kit at hand. Get a harder kit.", item=item.name)
        self.require(self.softness(world, self.tool_of(world), item.material) < 2, refusal, "tool")
        if item.material in tables.materials:
            self.require_stock(world, tables.materials[item.material].title, self._patch(world), 1)

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        if number(outcome.effects, "material_spent"):
            self.use_up(world, run, self.who(world).materials, self._patch(world))
        removed, item = number(outcome.effects, "wear_removed"), self._worn(world)
        link = {"owner": self._owner(world).id, "repairs": item.name, "repairs_id": item.id}
        self.begin(world, run, outcome, wear_removed=removed, **link)

    def _owner(self, world: OmenWorld) -> OmenCharacter:
        return world.characters[self.owner or self.actor]

    def _worn(self, world: OmenWorld) -> Item:
        owner = self._owner(world)
        if owner.id != self.actor:
            # The errors below would list an NPC's belongings.
            refusal = msg("Have {name} give the item to the one who repairs it.", name=owner.name)
            self.require(owner.is_pc, refusal, "owner")
        if self.item:
            return owner.item(self.item)
        if first := next((item for item in owner.gear if item.wear), None):
            return first
        if self.wear is None:
            refusal = msg(
                "{name} has nothing with Slitage. For something else, give its Slitage.", name=owner.name
            )
            raise InputError(refusal, "wear")
        return Item(name=unused_name("Föremål", owner.gear), wear=self.wear, quality="excellent")

    def _patch(self, world: OmenWorld) -> list[MaterialStock]:
        return picked(world.rules.tables, materials_of(self.who(world), self._worn(world).material), 1)
