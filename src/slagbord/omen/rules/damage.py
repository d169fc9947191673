"""Skadetärningar, and how Påfrestning becomes Skada and Utmattning."""

from typing import NamedTuple

from slagbord.dice.source import Dice, Purpose
from slagbord.messages import msg
from slagbord.omen.rules.tables import OmenRules

HARM = ("damage_dice", "strain", "damage", "fatigue")
DAMAGE = Purpose("damage", msg("Damage dice"))


class DamageDice(NamedTuple):
    """How one source of harm rolls against one victim."""

    scores: tuple[int, ...]
    """What each face is worth."""
    once: int
    """What is added to the sum."""
    advantage: int = 0
    """Further dice, of which the lowest are dropped. Below 0, the highest are."""

    @staticmethod
    def under(rules: OmenRules, bonus: int, armour: int = 0, advantage: int = 0) -> "DamageDice":
        sides = int(rules.ruling("damage-die").removeprefix("d"))
        per_die = bonus == armour or rules.ruling("damage-bonus") == "per-die"
        each, once = (bonus - armour, 0) if per_die else (0, bonus - armour)
        return DamageDice(tuple(max(0, face + each) for face in range(1, sides + 1)), once, advantage)

    def strain(self, dice: Dice, count: int, purpose: Purpose = DAMAGE) -> int:
        """Påfrestning from `count` dice. It is never negative: a weak blow does not heal."""
        if count == 0:
            return 0
        kept = dice.kept(count + abs(self.advantage), count, self.scores, purpose, lowest=self.advantage < 0)
        return max(0, kept + self.once)


def split(strain: int) -> tuple[int, int]:
    """Skada and Utmattning. Skada takes the odd point."""
    return strain - strain // 2, strain // 2
