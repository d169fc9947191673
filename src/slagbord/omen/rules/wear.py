"""Slitageslag: the roll that wears gear."""

from slagbord.dice.source import Dice, Purpose
from slagbord.messages import msg
from slagbord.omen.rules.tables import OmenTables

_WEAR_ROLL = Purpose("wear", msg("Slitageslag"))


def roll_wear(dice: Dice, tables: OmenTables, material: str | None = None) -> int:
    by_face = tables.wear_roll.wear
    bonus = tables.materials[material].wear_roll_bonus if material else 0
    face = dice.die(len(by_face), _WEAR_ROLL) + bonus
    return by_face[min(max(face, 1), len(by_face)) - 1]


def pick_at_random(dice: Dice, count: int, key: str = "") -> int:
    """Pick the place, from 0, of the item that takes the Slitage. The die has one face for each."""
    purpose = Purpose(f"worn-item{key}", msg("Which item is worn"), private=True)
    return dice.die(count, purpose) - 1 if count > 1 else 0
