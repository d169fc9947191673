"""The rolls that are not checks: a fall, and a Slitageslag."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from slagbord.dice.source import Dice
from slagbord.messages import Message, msg, signed
from slagbord.omen.rules.damage import HARM, DamageDice, split
from slagbord.omen.rules.outcomes import Values
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.rules.wear import roll_wear

FALL_EFFECTS = (*HARM, "rope_wear", "rope_holds")


class SidePlan(ABC):
    names: ClassVar[tuple[str, ...]]
    """The effects that its rule gives."""
    headline: ClassVar[str]

    @abstractmethod
    def rule(self, rules: OmenRules, notes: list[Message]) -> Callable[[Dice], Values]: ...


@dataclass(kw_only=True)
class Landing:
    """All about a fall but its height. The ground gives the dice a bonus, and a rope may catch the faller."""

    ground: str | None = None
    armour: int = 0
    helpless: bool = False
    rope: str | None = None

    def fall(self, rules: OmenRules, metres: float, notes: list[Message]) -> Callable[[Dice], Values]:
        """Make the rule for a fall from `metres`, giving FALL_EFFECTS."""
        tables = rules.tables
        ground = tables.grounds[self.ground].damage_bonus if self.ground else 0
        free_fall = (
            self._dice_at(rules, self._level(rules, metres)),
            DamageDice.under(rules, ground, self.armour),
        )
        notes.append(
            msg(
                "A fall of {metres} m: {dice} damage dice, Skadebonus {bonus}, Rustningsvärde {armour}.",
                metres=metres,
                dice=free_fall[0],
                bonus=signed(ground),
                armour=self.armour,
            )
        )

        def rule(dice: Dice) -> Values:
            (count, harm), worn, holds = free_fall, 0, False
            if self.rope:
                level = tables.qualities[self.rope].level
                worn = min(roll_wear(dice, tables), level)
                holds = worn == 0 or (worn < level and rules.ruling("rope-holds") == "usable")
            if holds:
                caught = self._dice_at(rules, 1)
                if count >= caught or rules.ruling("rope-short-fall") == "catch":
                    count, harm = caught, DamageDice.under(rules, 0, self.armour)
            strain = harm.strain(dice, count)
            shares = (strain, 0) if strain and rules.ruling("fall-strain") == "damage" else split(strain)
            return (count, strain, *shares, worn, holds)

        return rule

    @staticmethod
    def _level(rules: OmenRules, metres: float) -> int:
        """Count the rows of the table that the fall has reached."""
        heights = [row.metres for row in rules.tables.falls.heights]
        on_a_row = metres in heights and rules.ruling("fall-boundary") == "inclusive"
        return sum(metres > height for height in heights) + on_a_row

    def _dice_at(self, rules: OmenRules, level: int) -> int:
        by_level = [0, *(row.dice for row in rules.tables.falls.heights)]
        level += self.helpless
        if level < len(by_level):
            return by_level[level]
        return by_level[-1] * (2 if rules.ruling("helpless-fall") == "doubled" else 1)


@dataclass(kw_only=True)
class FallPlan(Landing, SidePlan):
    names = FALL_EFFECTS
    headline = "strain"
    height: float = 0

    def rule(self, rules: OmenRules, notes: list[Message]) -> Callable[[Dice], Values]:
        return self.fall(rules, self.height, notes)


@dataclass(kw_only=True)
class WearPlan(SidePlan):
    names = ("wear", "quality", "unusable")
    headline = "wear"
    quality: str = "normal"
    material: str | None = None

    def rule(self, rules: OmenRules, notes: list[Message]) -> Callable[[Dice], Values]:
        tables = rules.tables
        level = tables.qualities[self.quality].level
        if self.material and (material := tables.materials[self.material]).wear_roll_bonus:
            notes.append(
                msg(
                    "{material}: {bonus} on the die.",
                    material=material.title,
                    bonus=signed(material.wear_roll_bonus),
                )
            )

        def wear(dice: Dice) -> Values:
            worn = min(roll_wear(dice, tables, self.material), level)
            return (worn, tables.quality_at(level - worn), worn == level)

        return wear
