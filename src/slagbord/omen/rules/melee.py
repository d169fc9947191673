"""Närstridsanfall, and what it shares with attacks at range."""

from dataclasses import dataclass

from slagbord.core.effects.matching import Active
from slagbord.core.effects.model import HIT
from slagbord.dice.source import Dice, Purpose
from slagbord.errors import RuleError
from slagbord.messages import Message, msg, signed
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.damage import HARM, DamageDice, split
from slagbord.omen.rules.effect_terms import Meeting, remark_on, with_talent
from slagbord.omen.rules.effect_words import AIMING, MELEE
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
    brutal: bool | None = None
    """A keyword that gives or takes the talent, whatever the bearer has."""

    def range_words(self, rules: OmenRules) -> tuple[str, ...]:
        return (MELEE,)

    def meeting(self, rules: OmenRules) -> Meeting:
        doer, receiver, circumstances, _ = super().meeting(rules)
        doer = with_talent(doer, rules.tables.skills["brutal"], self.brutal)
        if self.aim:
            doer = doer._replace(states=doer.states | {AIMING})
        return Meeting(doer, receiver, {**circumstances, "range": self.range_words(rules)})

    def given_on_hit(self, rules: OmenRules) -> dict[str, list[Active]]:
        """List the effects that give a condition, by the rolled Påfrestning that sets them off."""
        return {"strain": self.meeting(rules).given_on_hit()}

    def attack_terms(self, rules: OmenRules, terms: Terms, aim: Message) -> None:
        if self.aim > (most := rules.tables.attacks.most_aim):
            raise RuleError(msg("{aim} adds at most +{most}. Give 0 to {most}.", aim=aim, most=most), "aim")
        terms.add(aim, self.aim)
        terms.resist(msg("Defence"), self.defence)
        if self.damage_bonus:
            terms.notes.append(msg("Skadebonus {bonus}.", bonus=signed(self.damage_bonus)))
        for (label, effect, secret), theirs in self.meeting(rules).effects(HIT):
            row = rules.tables.conditions[str(effect.gives)]
            note = msg("{source}: a hit that hurts gives {condition}.", source=label, condition=row.title)
            remark_on(terms, note, secret or row.secret, theirs)
        if self.armour:
            terms.target_notes.append(msg("The target's Rustningsvärde is {armour}.", armour=self.armour))


@dataclass(kw_only=True)
class MeleePlan(AttackPlan):
    id: str = "melee"
    counter: bool = False
    counter_damage_bonus: int = 0
    counter_brutal: bool | None = None
    counter_weapon: tuple[str, ...] = ()
    """The words that hold for the defender's weapon."""
    own_armour: int = 0

    def counter_meeting(self, rules: OmenRules) -> Meeting:
        attacker, defender, circumstances, _ = self.meeting(rules)
        defender = with_talent(defender, rules.tables.skills["brutal"], self.counter_brutal)
        return Meeting(defender, attacker, {**circumstances, "weapon": self.counter_weapon}, reverse=True)

    def given_on_hit(self, rules: OmenRules) -> dict[str, list[Active]]:
        back = self.counter_meeting(rules).given_on_hit() if self.counter else []
        return super().given_on_hit(rules) | {"counter_strain": back}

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
        bonus, advantage = self.meeting(rules).damage(terms)
        blow = DamageDice.under(rules, self.damage_bonus + bonus, self.armour, advantage)
        answer = None
        if self.counter:
            bonus, advantage = self.counter_meeting(rules).damage(terms)
            answer = DamageDice.under(rules, self.counter_damage_bonus + bonus, self.own_armour, advantage)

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
