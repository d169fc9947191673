"""The calculator's forms for crafting, brewing and repair."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.messages import msg
from slagbord.omen.rolls.base import (
    BaseCheck,
    FromTable,
    Untrained,
)
from slagbord.omen.rules.brew import BrewPlan
from slagbord.omen.rules.craft import CraftPlan
from slagbord.omen.rules.repair import RepairPlan


class Craft(BaseCheck):
    """Without `item` it makes anything else, from `units` of material, against the Motstånd that you give."""

    id = "craft"
    plan_type = CraftPlan
    item: Annotated[str | None, Ask(msg("Item"), table="recipes")] = None
    weight: Annotated[str | None, Ask(msg("Weight"), table="weights")] = None
    material: Annotated[str | None, Ask(msg("Material"), table="materials")] = None
    material_quality: Annotated[str, Ask(msg("The material's quality"), table="qualities")] = "normal"
    form: Annotated[str | None, Ask(msg("Kind of ranged weapon"), table="forms", rare=True)] = None
    units: Annotated[
        int | None, Ask(msg("Units of material, for an item with no recipe"), rare=True), Field(ge=1, le=1000)
    ] = None
    untrained: Untrained = False
    station: Annotated[str | None, Ask(msg("Station"), table="stations")] = None
    small_kit: Annotated[bool, Ask(msg("The kit or station is smaller than the item"))] = False
    unsupported: Annotated[bool, Ask(msg("Allow a material that has no rules yet"), rare=True)] = False


class Brew(BaseCheck):
    id = "brew"
    plan_type = BrewPlan
    extract: Annotated[str | None, Ask(msg("Extract"), table="extracts")] = None
    ingredient_quality: Annotated[str, Ask(msg("The worse ingredient's quality"), table="qualities")] = (
        "normal"
    )
    knowledge: FromTable = None
    effect: Annotated[
        tuple[str, ...], Ask(msg("Extra effect"), table="extra_effects"), Field(max_length=50)
    ] = ()
    doses: Annotated[int, Ask(msg("Doses"), rare=True), Field(ge=1, le=1000)] = 1


class Repair(BaseCheck):
    id = "repair"
    plan_type = RepairPlan
    wear: Annotated[int | None, Ask(msg("The item's Slitage")), Field(ge=1, le=3)] = None
    unusable: Annotated[bool, Ask(msg("The item is Obrukbar"))] = False
    untrained: Untrained = False
    soft_kit: Annotated[bool, Ask(msg("The kit is 1 Hårdhet too soft"))] = False
    light: FromTable = None
