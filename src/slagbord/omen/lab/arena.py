"""OMEN's tactics and default builds."""

from collections.abc import Mapping, Sequence

from slagbord.core.arena import LINE, TARGET, Arena, AxisValue
from slagbord.core.rules import Rules
from slagbord.messages import Message, msg
from slagbord.omen.lab.bout import OmenBout
from slagbord.omen.lab.kit import DISTANCE, TURN
from slagbord.omen.tables import OmenRules
from slagbord.omen.tabletop.fight import Procedure, cost_of
from slagbord.omen.tabletop.sheet import OmenCharacter, OmenWorld


def grid(rules: OmenRules) -> dict[str, Sequence[AxisValue]]:
    return {
        "combat": (3, 4, 5, 6),
        "armour": (0, 1, 2),
        "health": (8, 10, 12),
        "bonus": (2, 3, 4),
        "damage_bonus": (0, 1),
    }


def build(rules: OmenRules, point: Mapping[str, AxisValue]) -> OmenCharacter:
    """With Närkamp and one melee weapon, which has the two bonuses."""
    values = dict(point)
    weapon = {"name": "Vapen", "bonus": values.pop("bonus"), "damage_bonus": values.pop("damage_bonus")}
    sheet = OmenCharacter.from_sheet(
        {"name": "Build", "skills": ["close-combat"], "weapons": [weapon], **values}, rules
    )
    name = "Kamp {combat}, RV {armour}, Hälsa {health}, vapen +{bonus}, SB {damage_bonus}".format_map(point)
    return sheet.model_copy(update={"name": name})


def from_campaign(world: OmenWorld) -> tuple[OmenRules, dict[str, OmenCharacter]]:
    """A campaign can have its own Handlingspoäng and costs."""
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


def members(sheet: OmenCharacter) -> tuple[list[OmenCharacter], Message | None]:
    """A horde's wounds are its foremost member's."""
    if sheet.count == 1:
        return [sheet], None
    foremost = sheet.model_copy(update={"count": 1})
    unhurt = {"damage": 0, "poison_damage": 0, "fatigue": 0, "bleeding": 0, "treatment": None, "doses": []}
    note = msg(
        "The horde {name} fights as {number} individuals, so Antal adds nothing to shots or to Ducka.",
        name=sheet.name,
        number=sheet.count,
    )
    return [foremost, *[foremost.model_copy(update=unhurt)] * (sheet.count - 1)], note


ARENA = Arena(OmenBout, (TARGET, LINE, TURN, DISTANCE), grid, build, from_campaign, members)
