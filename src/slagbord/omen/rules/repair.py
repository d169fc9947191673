"""Reparera: taking Slitage off an item."""

from dataclasses import dataclass
from fractions import Fraction

from slagbord.dice.source import Dice
from slagbord.messages import msg
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict, whole_if_possible
from slagbord.omen.rules.results import printed_number
from slagbord.omen.rules.roll import Terms
from slagbord.omen.rules.tables import OmenRules


@dataclass(kw_only=True)
class RepairPlan(CheckPlan):
    id: str = "repair"
    wear: int | None = None
    unusable: bool = False
    soft_kit: bool = False

    def lack_of_training_resists(self, rules: OmenRules) -> bool:
        return rules.ruling("repair-skill") != "bonus-only"

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        tables, numbers = rules.tables, rules.tables.repairing
        if not self.untrained and rules.ruling("repair-skill") != "penalty-only":
            terms.add(tables.skills["crafting"].title, numbers.training_bonus)
        if self.wear:
            terms.resist(msg("{wear} Slitage", wear=self.wear), self._wear_resistance(rules, self.wear))
        # Even the best item is Obrukbar once its Slitage has used up every level of quality.
        worn_out = (self.wear or 0) >= max(quality.level for quality in tables.qualities.values())
        terms.resist(msg("The item is Obrukbar"), numbers.unusable * (self.unusable or worn_out))
        terms.resist(msg("The kit is 1 Hårdhet too soft"), numbers.soft_kit * self.soft_kit)

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        row = self.row(rules)
        hours = whole_if_possible(Fraction(row.duration(self.take_time), 60))

        def fix(dice: Dice, verdict: Verdict) -> Values:
            removed = printed_number(row, verdict.degree, "wear_removed")
            kept = (
                printed_number(row, verdict.degree, "keeps_material")
                and rules.ruling("repair-material") == "kept"
            )
            return (min(removed, self.wear or removed), 0 if kept else 1, hours)

        return [Consequence(("wear_removed", "material_spent", "hours"), fix)]

    @staticmethod
    def _wear_resistance(rules: OmenRules, wear: int) -> int:
        printed = rules.tables.repairing.wear
        if wear <= len(printed):
            return printed[wear - 1]
        step = printed[-1] - printed[-2] if rules.ruling("repair-three-wear") == "extrapolated" else 0
        return printed[-1] + step * (wear - len(printed))
