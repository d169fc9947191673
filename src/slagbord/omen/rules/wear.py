"""Slitageslag: the roll that wears gear."""

from collections.abc import Sequence

from slagbord.dice.source import Dice, Purpose
from slagbord.messages import msg
from slagbord.omen.rules.tables import OmenTables

_WEAR_ROLL = Purpose("wear", msg("Slitageslag"))


def roll_wear(dice: Dice, tables: OmenTables, material: str | None = None) -> int:
    by_face = tables.wear_roll.wear
    bonus = tables.materials[material].wear_roll_bonus if material else 0
    face = dice.die(len(by_face), _WEAR_ROLL) + bonus
    return by_face[min(max(face, 1), len(by_face)) - 1]


def pick_at_random(dice: Dice, items: Sequence[str], key: str = "") -> str:
    """Pick the item that takes the Slitage, by a die with one face for each in the sheet's order."""
    purpose = Purpose(f"worn-item{key}", msg("Which item is worn"), private=True)
    return items[dice.die(len(items), purpose) - 1] if len(items) > 1 else items[0]
