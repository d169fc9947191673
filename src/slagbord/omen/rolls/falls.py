"""Falls: the height gives the dice, the ground their bonus, and a rope may catch the faller."""

from collections.abc import Callable
from typing import Annotated

from slagbord.core.actions.inputs import Ask, Inputs
from slagbord.dice.source import Dice
from slagbord.messages import Message, msg, signed
from slagbord.omen.rolls.base import AMOUNT
from slagbord.omen.rolls.melee import HARM
from slagbord.omen.rules.damage import DamageDice, split
from slagbord.omen.rules.outcomes import Values
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.rules.wear import roll_wear

FALL_EFFECTS = (*HARM, "rope_wear", "rope_holds")


class Landing(Inputs):
    """All about a fall but its height."""

    ground: Annotated[str | None, Ask(msg("Ground"), table="grounds")] = None
    armour: Annotated[int, Ask(msg("Rustningsvärde"), rare=True), AMOUNT] = 0
    helpless: Annotated[bool, Ask(msg("Handlöst fall"), rare=True)] = False
    rope: Annotated[str | None, Ask(msg("Tied to a rope of quality"), table="qualities", rare=True)] = None

    def fall(self, rules: OmenRules, metres: float, notes: list[Message]) -> Callable[[Dice], Values]:
        """The rule for a fall from `metres`, giving FALL_EFFECTS."""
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
        """How many rows of the table the fall has reached."""
        heights = [row.metres for row in rules.tables.falls.heights]
        on_a_row = metres in heights and rules.ruling("fall-boundary") == "inclusive"
        return sum(metres > height for height in heights) + on_a_row

    def _dice_at(self, rules: OmenRules, level: int) -> int:
        by_level = [0, *(row.dice for row in rules.tables.falls.heights)]
        level += self.helpless
        if level < len(by_level):
            return by_level[level]
        return by_level[-1] * (2 if rules.ruling("helpless-fall") == "doubled" else 1)
