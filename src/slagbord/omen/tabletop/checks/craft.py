"""Tillverka in a campaign: from the worker's stock, with the kit or the station at hand."""

from typing import Annotated

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.documents import Name
from slagbord.core.state.unknowns import Unknowns
from slagbord.messages import msg
from slagbord.omen.narration import checks as told
from slagbord.omen.rolls.base import with_keywords
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rolls.workshop import Craft
from slagbord.omen.rules.craft import CraftPlan
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.sheet.items import ARMOUR, MELEE_WEAPON, OTHER, RANGED_WEAPON, Item, MaterialStock
from slagbord.omen.sheet.stock import level_of, materials_of, picked
from slagbord.omen.tabletop.checks.base import Planned, number
from slagbord.omen.tabletop.checks.matchups import from_sheet
from slagbord.omen.tabletop.checks.questions import titles
from slagbord.omen.tabletop.checks.workshop import NO_FIRE, WORKERS_CHOICES, WorkCheck
from slagbord.omen.tabletop.state.scene import (
    Scene,
)


class CraftItem(WorkCheck, Craft):
    player_fields = WORKERS_CHOICES | {
        "item",
        "weight",
        "material",
        "material_quality",
        "form",
        "name",
        "long",
    }
    long: Annotated[bool, Ask(msg("A long weapon"), rare=True)] = False
    name: Annotated[Name | None, Ask(msg("What to call it"))] = None

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        recipes = world.rules.tables.recipes
        if self.item is None and not (self.units or self.resistance):
            unknowns.pick("item", msg("What is to be made?"), titles(recipes))
        elif self.item and self.material is None and len(recipes[self.item].resistance) > 1:
            self.ask_for_material(world, unknowns, recipes[self.item].resistance)

    def tool_kinds(self, world: OmenWorld) -> tuple[str, ...]:
        return self.kit_for(world, self._job(world).material)

    def tool_rank(self, world: OmenWorld, item: Item) -> tuple[int, ...]:
        return (-self.softness(world, item, self._job(world).material), item.present_bonus(world.rules))

    def look_up(self, world: OmenWorld, tool: Item | None) -> CraftPlan:
        tables, scene = world.rules.tables, world.get(Scene)
        work = from_sheet(self._job(world), self.who(world), world.rules, tool)
        # The biggest station that the workers at hand can man, up to the one that is there.
        material = tables.materials.get(work.material or "")
        soft = material and scene.station_hardness is not None and scene.station_hardness < material.hardness
        there = None if soft else tables.stations.get(scene.station or "")
        manned = [
            each.id
            for each in tables.stations.values()
            if there and each.crew <= min(there.crew, scene.workers)
        ]
        work.station = self.station or next(reversed(manned), None)
        if work.station and scene.station_size:
            work.small_kit = scene.station_size < (work.units or 1)
        elif work.item and not work.station and tool and tool.weight:
            work.small_kit = tool.own_bulk(tables) < (work.units or 1)
        if used := self._material_used(world, work, best="material_quality" not in self.model_fields_set):
            work.material_quality = used[0].quality
        return work

    def find_subjects(self, world: OmenWorld, plan: Planned[CraftPlan]) -> None:
        plan.check = plan.check.completed(world.rules.tables)
        if plan.check.material is None:
            plan.reach.blank = "material"
            plan.reach.unapplied.add("material_saved")

    def permit(self, world: OmenWorld, plan: Planned[CraftPlan]) -> None:
        tables, work, kit = world.rules.tables, plan.check, self.who(world).owned(plan.tool)
        self.require_peace(world)
        refusal = msg("Only the Medvetna can craft, and {name} is not.", name=self.who(world).name)
        self.require(self.who(world).sentient, refusal, "actor")
        if work.material is None:
            return
        material = tables.materials[work.material]
        refusal = msg(
            "That needs a usable {kit} of Hårdhet {hardness} or more, or a station. Get one first.",
            kit=tables.kits[self.tool_kinds(world)[0]].title,
            hardness=material.hardness,
        )
        self.require(work.station or (kit and not self.softness(world, kit, material.id)), refusal, "tool")
        self.require(world.get(Scene).fire or not material.needs_fire, NO_FIRE)
        self.require_stock(world, material.title, self._material_used(world, work), work.units or 1)

    def apply(self, world: OmenWorld, run: Run, plan: Planned[CraftPlan], outcome: CheckOutcome) -> None:
        used, quality = self._material_used(world, plan.check), outcome.effects["quality"]
        self.use_up(world, run, self.who(world).materials, used)
        saved = picked(world.rules.tables, used, number(outcome.effects, "material_saved"))
        made = self._made(world, plan.check, str(quality)) if quality else None
        self.begin(world, run, outcome, materials=saved, item=made)
        if quality and self.item == ARMOUR:
            run.emit(told.ArmourValueLeftOpen())

    def _job(self, world: OmenWorld) -> CraftPlan:
        return with_keywords(CraftPlan(), self, self.row(world.rules).modifiers).completed(world.rules.tables)

    def _material_used(self, world: OmenWorld, work: CraftPlan, *, best: bool = False) -> list[MaterialStock]:
        stock, at_least = (
            materials_of(self.who(world), work.material),
            None if best else work.material_quality,
        )
        return picked(world.rules.tables, stock, work.units or 1, at_least, best=best)

    def _made(self, world: OmenWorld, work: CraftPlan, quality: str) -> Item:
        rules, tables = world.rules, world.rules.tables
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
            long=self.long and work.item in (MELEE_WEAPON, RANGED_WEAPON),
        )
