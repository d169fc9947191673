"""Närstridsanfall, and what it shares with attacks at range."""

from dataclasses import dataclass

from slagbord.dice.source import Dice, Purpose
from slagbord.errors import RuleError
from slagbord.messages import Message, msg, signed
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.damage import HARM, DamageDice, split
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict
from slagbord.omen.rules.results import printed_number
from slagbord.omen.rules.roll import Terms
from slagbord.omen.rules.tables import OmenRules

_COUNTER = Purpose("counter", msg("Motvärn dice"), role="target")


@dataclass(kw_only=True)
class AttackPlan(CheckPlan):
    defence: int = 0
    aim: int = 0
    damage_bonus: int = 0
    armour: int = 0
    brutal: bool = False

    def attack_terms(self, rules: OmenRules, terms: Terms, aim: Message) -> None:
        if self.aim > (most := rules.tables.attacks.most_aim):
            raise RuleError(msg("{aim} adds at most +{most}. Give 0 to {most}.", aim=aim, most=most), "aim")
        terms.add(aim, self.aim)
        terms.resist(msg("Defence"), self.defence)
        if self.damage_bonus:
            terms.notes.append(msg("Skadebonus {bonus}.", bonus=signed(self.damage_bonus)))
        if self.brutal:
            terms.notes.append(msg("Brutal: one more damage die, and the lowest is dropped."))
        if self.armour:
            terms.target_notes.append(msg("The target's Rustningsvärde is {armour}.", armour=self.armour))


@dataclass(kw_only=True)
class MeleePlan(AttackPlan):
    id: str = "melee"
    counter: bool = False
    counter_damage_bonus: int = 0
    counter_brutal: bool = False
    own_armour: int = 0

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        self.attack_terms(rules, terms, msg("Manöver"))
        if self.counter:
            terms.target_notes.append(
                msg(
                    "Motvärn strikes back with Skadebonus {bonus} against Rustningsvärde {armour}.",
                    bonus=signed(self.counter_damage_bonus),
                    armour=self.own_armour,
                )
            )
        elif self.counter_damage_bonus or self.counter_brutal:
            terms.target_notes.append(msg("Without Motvärn the defender does not strike back."))

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        row = self.row(rules)
        blow = DamageDice.under(rules, self.damage_bonus, self.armour, int(self.brutal))
        answer = None
        if self.counter:
            answer = DamageDice.under(
                rules, self.counter_damage_bonus, self.own_armour, int(self.counter_brutal)
            )

        def strike(dice: Dice, verdict: Verdict) -> Values:
            count = printed_number(row, verdict.degree, "damage_dice")
            strain = blow.strain(dice, count)
            return (count, strain, *split(strain))

        def strike_back(dice: Dice, verdict: Verdict) -> Values:
            if answer is None:
                return (0, 0)
            count = printed_number(row, verdict.degree, "counter_dice")
            return (count, answer.strain(dice, count, _COUNTER))

        return [Consequence(HARM, strike), Consequence(("counter_dice", "counter_strain"), strike_back)]
