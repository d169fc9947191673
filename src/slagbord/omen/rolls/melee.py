"""Närstridsanfall, and what it shares with attacks at range."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.dice.source import Dice, Purpose
from slagbord.errors import RuleError
from slagbord.messages import Message, msg, signed
from slagbord.omen.rolls.base import AMOUNT, NUMBER, BaseCheck, FromTable
from slagbord.omen.rules.damage import DamageDice, split
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict
from slagbord.omen.rules.plan import Terms
from slagbord.omen.rules.results import printed_number
from slagbord.omen.rules.tables import OmenRules

HARM = ("damage_dice", "strain", "damage", "fatigue")
_COUNTER = Purpose("counter", msg("Motvärn dice"))


class AttackCheck(BaseCheck):
    defence: Annotated[int, Ask(msg("Defence")), NUMBER] = 0
    aim: Annotated[int, Ask(msg("Manöver or Sikta")), Field(ge=0)] = 0
    light: FromTable = None
    damage_bonus: Annotated[int, Ask(msg("Skadebonus")), NUMBER] = 0
    armour: Annotated[int, Ask(msg("The target's Rustningsvärde")), AMOUNT] = 0
    brutal: Annotated[bool, Ask(msg("Brutal"), rare=True)] = False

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


class Melee(AttackCheck):
    id = "melee"
    counter: Annotated[bool, Ask(msg("The defender has Motvärn"))] = False
    counter_damage_bonus: Annotated[int, Ask(msg("The defender's Skadebonus"), rare=True), NUMBER] = 0
    counter_brutal: Annotated[bool, Ask(msg("The defender is Brutal"), rare=True)] = False
    own_armour: Annotated[int, Ask(msg("Own Rustningsvärde"), rare=True), AMOUNT] = 0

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
