"""Vern's tactics and default builds."""

from collections.abc import Mapping, Sequence

from slagbord.core.combat.arena import LINE, TARGET, Arena, AxisValue
from slagbord.core.rules.tables import folded
from slagbord.vern.lab.fight_model import VernFightModel
from slagbord.vern.lab.tactics import DISTANCE, LIGHT, MAGIC, RANGE, TURN
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import ATTRIBUTES, VernCharacter
from slagbord.vern.tabletop.state.fight import VernWorld
from slagbord.vern.tabletop.state.library import spells_of

NO_ARMOUR = "none"


def grid(rules: VernRules) -> dict[str, Sequence[AxisValue]]:
    weapons, armours = (
        [row.name or row.id for row in table.values()]
        for table in (rules.tables.weapons, rules.tables.armours)
    )
    attributes = dict.fromkeys(ATTRIBUTES, (2,))
    return {
        "weapon": weapons,
        "armour": [NO_ARMOUR, *armours],
        "base_hp": [rules.tables.numbers.base_hp],
        **attributes,
    }


def build(rules: VernRules, point: Mapping[str, AxisValue]) -> VernCharacter:
    values: dict[str, object] = dict(point)
    parts = [weapon := str(values.pop("weapon"))]
    if folded(armour := str(values.pop("armour"))) != NO_ARMOUR:
        parts.append(armour)
    usual = grid(rules)
    unusual = "".join(f", {axis} {value}" for axis, value in values.items() if value not in usual[axis])
    gear = {"weapons": [weapon], "armour": armour} if len(parts) > 1 else {"weapons": [weapon]}
    sheet = VernCharacter.from_sheet({"name": "Build", **gear, **values}, rules)
    return sheet.model_copy(update={"name": " + ".join(parts) + unusual})


def from_campaign(world: VernWorld) -> tuple[VernRules, dict[str, VernCharacter]]:
    """Return a campaign's rules and characters.

    A spell on a sheet may be no more than a name in the campaign's library.
    """
    return world.rules, {
        key: sheet.model_copy(update={"spells": spells_of(world, sheet)})
        for key, sheet in world.characters.items()
    }


ARENA = Arena(VernFightModel, (TARGET, LINE, RANGE, MAGIC, TURN, DISTANCE, LIGHT), grid, build, from_campaign)
