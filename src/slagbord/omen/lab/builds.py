"""OMEN's standard builds and sample duels."""

from collections.abc import Mapping, Sequence

from slagbord.core.combat.arena import Axis, AxisValue
from slagbord.messages import Argument, msg
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter

_FIGHTER = {"combat": 4, "skills": ["close-combat"], "weapons": [{"name": "Svärd", "bonus": 3}]}
_AXE = [{"name": "Yxa", "bonus": 3, "damage_bonus": 1}]
SAMPLE_DUELS = (
    (_FIGHTER | {"armour": 2}, _FIGHTER | {"weapons": _AXE}),
    (_FIGHTER | {"armour": 2}, _FIGHTER | {"combat": 5, "health": 14}),
    (_FIGHTER | {"armour": 1}, {"combat": 5, "health": 14, "size": 1, "weapons": _AXE}),
)


def grid(rules: OmenRules) -> dict[str, Sequence[AxisValue]]:
    return {
        "combat": (3, 4, 5, 6),
        "armour": (0, 1, 2),
        "health": (8, 10, 12),
        "bonus": (2, 3, 4),
        "damage_bonus": (0, 1),
    }


def axes(rules: OmenRules) -> dict[str, Axis]:
    return {
        "combat": Axis(rules.tables.attributes["combat"].title),
        "armour": Axis(msg("Armour")),
        "health": Axis(msg("Health")),
        "bonus": Axis(msg("Weapon bonus")),
        "damage_bonus": Axis(msg("Damage bonus")),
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


def carried(rules: OmenRules, character: OmenCharacter) -> list[Argument]:
    return [item.described(rules) for item in (*character.weapons, character.armour) if item]
