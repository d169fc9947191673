"""Reparera in a campaign: one's own gear or the party's, with a unit of its material."""

from typing import Annotated

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.documents import Name
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import InputError
from slagbord.messages import msg, verbatim
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rolls.workshop import Repair
from slagbord.omen.rules.repair import RepairPlan
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, unused_name
from slagbord.omen.sheet.items import Item, MaterialStock
from slagbord.omen.sheet.stock import materials_of, picked
from slagbord.omen.tabletop.checks.base import Planned, number
from slagbord.omen.tabletop.checks.matchups import from_sheet, known_material
from slagbord.omen.tabletop.checks.workshop import WORKERS_CHOICES, WorkCheck
from slagbord.omen.tabletop.procedures.clock import being_repaired


class RepairItem(WorkCheck, Repair):
    """With its Slitage given and nothing worn on the sheet, the item is one that no sheet lists."""

    player_fields = WORKERS_CHOICES | {"item", "owner", "material"}
    item: Annotated[Name | None, Ask(msg("Item, if not the first that is worn"))] = None
    owner: Annotated[str | None, Ask(msg("Its owner, if another"), character=True, rare=True)] = None
    material: Annotated[
        str | None, Ask(msg("Material, if the item has none"), table="materials", rare=True)
    ] = None

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        worn = {each.id: verbatim(each.name) for each in self._owner(world).gear if each.wear}
        if self.item is None and len(worn) > 1:
            unknowns.pick("item", msg("Which item?"), worn)
        # A group's own table may have taken the keyword.
        elif self._material(world) is None and "material" not in self.row(world.rules).modifiers:
            workable = [key for key, each in world.rules.tables.materials.items() if each.kit]
            self.ask_for_material(world, unknowns, workable, optional=self.wear is not None)

    def tool_kinds(self, world: OmenWorld) -> tuple[str, ...]:
        return self.kit_for(world, self._material(world))

    def tool_rank(self, world: OmenWorld, item: Item) -> tuple[int, ...]:
        return (-self.softness(world, item, self._material(world)), item.present_bonus(world.rules))

    def look_up(self, world: OmenWorld, tool: Item | None) -> RepairPlan:
        item = self._worn(world)
        check = RepairPlan(
            wear=item.wear or None,
            unusable=not item.level(world.rules.tables),
            soft_kit=self.softness(world, tool, self._material(world)) > 0,
        )
        return from_sheet(check, self.who(world), world.rules, tool)

    def find_subjects(self, world: OmenWorld, plan: Planned[RepairPlan]) -> None:
        plan.about = self._worn(world).id
        if self._material(world) is None:
            plan.reach.blank = "material"
            plan.reach.unapplied.add("material_spent")

    def permit(self, world: OmenWorld, plan: Planned[RepairPlan]) -> None:
        item, material = self._worn(world, plan.about), self._material(world, plan.about)
        self.require_peace(world)
        refusal = msg("{item} is being repaired. Let the work finish first.", item=item.name)
        self.require(not being_repaired(world, item), refusal, "item")
        refusal = msg("{item} has no Slitage. Choose another item.", item=item.name)
        self.require(self.wear or item.wear, refusal, "item")
        refusal = msg("{item} is too hard for the kit at hand. Get a harder kit.", item=item.name)
        self.require(self.softness(world, self.who(world).owned(plan.tool), material) < 2, refusal, "tool")
        if material:
            self.require_stock(
                world, world.rules.tables.materials[material].title, self._patch(world, plan), 1
            )

    def apply(self, world: OmenWorld, run: Run, plan: Planned[RepairPlan], outcome: CheckOutcome) -> None:
        if number(outcome.effects, "material_spent"):
            self.use_up(world, run, self.who(world).materials, self._patch(world, plan))
        removed, item = number(outcome.effects, "wear_removed"), self._worn(world, plan.about)
        owner = self._owner(world).id
        self.begin(
            world, run, outcome, wear_removed=removed, owner=owner, repairs=item.name, repairs_id=item.id
        )

    def _owner(self, world: OmenWorld) -> OmenCharacter:
        owner = world.characters[self.owner or self.actor]
        # Questions and refusals would list an NPC's belongings.
        refusal = msg("Have {name} give the item to the one who repairs it.", name=owner.name)
        self.require(owner.is_pc or owner.id == self.actor, refusal, "owner")
        return owner

    def _worn(self, world: OmenWorld, planned: str | None = None) -> Item:
        owner = self._owner(world)
        if named := planned or self.item:
            return owner.item(named)
        if worn := [item for item in owner.gear if item.wear]:
            return min(worn, key=lambda item: being_repaired(world, item))
        if self.wear is None:
            refusal = msg(
                "{name} has nothing with Slitage. For something else, give its Slitage.", name=owner.name
            )
            raise InputError(refusal, "wear")
        return Item(name=unused_name("Föremål", owner.gear), wear=self.wear, quality="excellent")

    def _material(self, world: OmenWorld, planned: str | None = None) -> str | None:
        return known_material(world.rules, self._worn(world, planned)) or self.material

    def _patch(self, world: OmenWorld, plan: Planned[RepairPlan]) -> list[MaterialStock]:
        return picked(world.rules.tables, materials_of(self.who(world), self._material(world, plan.about)), 1)
