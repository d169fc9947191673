"""OMEN's tactics and default builds."""

from collections.abc import Mapping, Sequence

from slagbord.core.combat.arena import LINE, TARGET, Arena, AxisValue
from slagbord.core.rules.rulings import Rules
from slagbord.omen.lab.fight_model import OmenFightModel
from slagbord.omen.lab.tactics import COMPLICATION, DISTANCE, LIGHT, TURN
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.tabletop.state.fight import Procedure, cost_of


def grid(rules: OmenRules) -> dict[str, Sequence[AxisValue]]:
    return {
        "combat": (3, 4, 5, 6),
        "armour": (0, 1, 2),
        "health": (8, 10, 12),
        "bonus": (2, 3, 4),
        "damage_bonus": (0, 1),
    }


def build(rules: OmenRules, point: Mapping[str, AxisValue]) -> OmenCharacter:
    """Build a fighter with Närkamp and one melee weapon, which has the two bonuses."""
    values = dict(point)
    weapon = {"name": "Vapen", "bonus": values.pop("bonus"), "damage_bonus": values.pop("damage_bonus")}
    sheet = OmenCharacter.from_sheet(
        {"name": "Build", "skills": ["close-combat"], "weapons": [weapon], **values}, rules
    )
    name = "Kamp {combat}, RV {armour}, Hälsa {health}, vapen +{bonus}, SB {damage_bonus}".format_map(point)
    return sheet.model_copy(update={"name": name})


def from_campaign(world: OmenWorld) -> tuple[OmenRules, dict[str, OmenCharacter]]:
    """Return a campaign's rules and characters. A campaign can have its own Handlingspoäng and costs."""
    tables = world.rules.tables
    points = world.get(Procedure).action_points or tables.fight.action_points
    changes = {
        "fight": tables.fight.model_copy(update={"action_points": points}),
        "fight_actions": {
            key: row.model_copy(update={"cost": cost_of(world, key)})
            for key, row in tables.fight_actions.items()
        },
    }
    return Rules(tables.model_copy(update=changes), world.rules.chosen), dict(world.characters)


ARENA = Arena(OmenFightModel, (TARGET, LINE, TURN, DISTANCE, LIGHT, COMPLICATION), grid, build, from_campaign)
