"""Makes the plan of an attack from typed-in numbers, which a campaign lays over its sheets."""

from functools import partial
from operator import attrgetter
from typing import Annotated, ClassVar

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.errors import InputError, RuleError
from slagbord.messages import Message, msg
from slagbord.vern.narration.attacks import (
    breaks,
    plan_lines,
    tell_attack,
    tell_loose_target,
    tell_loose_wear,
)
from slagbord.vern.rolls.trials import Courage, Disadvantaged, VernAction
from slagbord.vern.rules.attack import Struck, attack_odds, strike
from slagbord.vern.rules.attack_plan import AttackPlan, plan_attack
from slagbord.vern.rules.fighters import Fighter, Situation, ordinary
from slagbord.vern.rules.gear import Armour, Weapon
from slagbord.vern.rules.impact import AttackOutcome
from slagbord.vern.rules.subjects import SHAKEN
from slagbord.vern.rules.tables import MAX_NUMBER, Positive, Signed, VernRules
from slagbord.vern.rules.trials import STANDARD_DIFFICULTY

OptionalAmount = Annotated[int | None, Field(ge=0, le=MAX_NUMBER)]


def _gives(condition: str, struck: Struck) -> bool:
    return any(each.id == condition for each in struck.gives)


def condition_measure(rules: VernRules, condition: str, given: Distribution[bool]) -> Measure:
    label = msg("Gives {condition}", condition=rules.tables.conditions[condition].title)
    return Measure(("gives", condition), label, given, yes_or_no=True)


class Attack(VernAction[AttackOutcome]):
    """Angrep."""

    id: ClassVar[str] = "attack"
    title: ClassVar[Message] = msg("Attack")
    aliases: ClassVar[tuple[str, ...]] = ("angrep", "angrip", "angripe")

    weapon: Annotated[str, Ask(msg("Weapon"), table="weapons")]
    two_handed: Annotated[bool, Ask(msg("In two hands"))] = False
    might: Annotated[Signed, Ask(msg("Makt"))] = 0
    agility: Annotated[Signed, Ask(msg("Smidighet"))] = 0
    awareness: Annotated[Signed, Ask(msg("Årvåkenhet"))] = 0
    courage: Courage = None
    own_armour: Annotated[str | None, Ask(msg("Own armour"), table="armours")] = None
    difficulty: Annotated[Positive, Ask(msg("Difficulty (VG)"))] = STANDARD_DIFFICULTY
    armour: Annotated[str | None, Ask(msg("Target's armour"), table="armours")] = None
    vern: Annotated[OptionalAmount, Ask(msg("Target's natural Vern"))] = None
    disadvantage: Disadvantaged = False

    modifier: Annotated[Signed, Ask(msg("Other modifiers"), rare=True)] = 0
    range: Annotated[str | None, Ask(msg("Distance to the target"), table="ranges", rare=True)] = None
    thrown: Annotated[bool, Ask(msg("Thrown"), rare=True)] = False
    durability: Annotated[OptionalAmount, Ask(msg("Holdbarhet left in the weapon"), rare=True)] = None
    monster: Annotated[bool, Ask(msg("The attacker is a monster, and makes no test"), rare=True)] = False
    armour_left: Annotated[OptionalAmount, Ask(msg("Vern left in the target's armour"), rare=True)] = None
    shield: Annotated[str | None, Ask(msg("Target's shield"), table="shields", rare=True)] = None
    shield_left: Annotated[OptionalAmount, Ask(msg("Holdbarhet left in the shield"), rare=True)] = None
    target_weapon: Annotated[str | None, Ask(msg("Target's weapon"), table="weapons", rare=True)] = None
    unaware: Annotated[bool, Ask(msg("The target is unaware"), rare=True)] = False
    dodge: Annotated[bool, Ask(msg("The target dodges (Unnvike)"), rare=True)] = False
    target_agility: Annotated[Signed, Ask(msg("Target's Smidighet"), rare=True)] = 0
    target_courage: Annotated[OptionalAmount, Ask(msg("Target's Pågangsmot"), rare=True)] = None
    dodge_difficulty: Annotated[Positive, Ask(msg("VG to dodge"), rare=True)] = STANDARD_DIFFICULTY

    def resolve(self, rules: VernRules, run: Run) -> AttackOutcome:
        plan = self._typed_plan(rules)
        struck = tell_attack(rules, run, plan)
        tell_loose_wear(run, plan.weapon, struck.outcome.weapon_wear)
        tell_loose_target(rules, run, plan.target, struck)
        return struck.outcome

    def compute_odds(self, rules: VernRules) -> tuple[list[Line], list[Measure]]:
        return self._plan_odds(rules, self._typed_plan(rules))

    @staticmethod
    def _plan_odds(rules: VernRules, plan: AttackPlan) -> tuple[list[Line], list[Measure]]:
        outcomes = attack_odds(rules, plan)

        def measure(key: str, label: Message, yes_or_no: bool = False) -> Measure:
            return Measure((key,), label, outcomes.map(attrgetter(key)), yes_or_no=yes_or_no)

        measures = [
            measure("hit", msg("Hit"), yes_or_no=True),
            measure("damage", msg("Damage")),
            measure("weapon_wear", msg("Slitasje on the weapon")),
            measure("armour_wear", msg("Slitasje on the armour")),
        ]
        if plan.target.shield:
            measures.append(measure("shield_wear", msg("Slitasje on the shield")))
        if plan.dodge:
            measures.append(measure("dodged", msg("Dodged"), yes_or_no=True))
        if any(outcome.shaken for outcome in outcomes.weights):
            measures.append(measure("shaken", msg("The target is shaken"), yes_or_no=True))
        for key in dict.fromkeys(each.id for impact in plan.impacts for each in impact.gives):
            if key != SHAKEN:
                given = exact(strike, plan).map(partial(_gives, key))
                measures.append(condition_measure(rules, key, given))
        broken = outcomes.map(lambda outcome: breaks(plan.weapon, outcome.weapon_wear))
        if broken.probability(True):
            measures.append(Measure(("weapon_broken",), msg("The weapon breaks"), broken, yes_or_no=True))
        return plan_lines(rules, plan), measures

    def _typed_plan(self, rules: VernRules) -> AttackPlan:
        situation = Situation(self.range, self.thrown, self.two_handed, target_dodges=False)
        plan = self._plan(rules, ordinary(rules), Weapon.of(rules, self.weapon), None, situation)
        if plan.forbidden:
            raise RuleError(plan.forbidden, "weapon")
        return plan

    def _plan(
        self,
        rules: VernRules,
        attacker: Fighter,
        weapon: Weapon,
        target: Fighter | None,
        situation: Situation,
    ) -> AttackPlan:
        """Plan the attack, with the keywords that are set laid over what is known."""
        if target is None:
            self._refuse_contradictions(rules)
        numbers = ("might", "agility", "awareness", "monster", "dodge_difficulty")
        attacker = attacker._replace(**{name: self._own(name, getattr(attacker, name)) for name in numbers})
        situation = situation._replace(
            unaware=self.unaware,
            modifier=self.modifier,
            disadvantage=self.disadvantage,
            target_dodges=self._own("dodge", situation.target_dodges),
        )
        weapon = weapon._replace(durability=self._own("durability", weapon.durability))
        struck = self._target(rules, target or ordinary(rules))
        return plan_attack(rules, self._roller(rules, attacker), weapon, struck, situation)

    def _target(self, rules: VernRules, known: Fighter) -> Fighter:
        armour, weapon, shield = known.armour, self.target_weapon, self.shield
        if self.armour or self.vern is not None:
            armour = Armour(vern=self.vern, natural=True) if self.vern else Armour.of(rules, self.armour)
        if shield is None and weapon in rules.tables.shields:
            weapon, shield = None, weapon
        held = Weapon.of(rules, shield) if shield else known.shield
        return known._replace(
            agility=self._own("target_agility", known.agility),
            courage=self._own("target_courage", known.courage),
            armour=armour._replace(vern=self._own("armour_left", armour.vern)),
            weapon=Weapon.of(rules, weapon) if weapon else known.weapon,
            shield=held and held._replace(durability=self._own("shield_left", held.durability)),
            monster=known.monster and not self.dodge,
            hit_difficulty=self._own("difficulty", known.hit_difficulty),
        )

    def _refuse_contradictions(self, rules: VernRules) -> None:
        if self.armour and self.vern is not None:
            raise InputError(msg("The target has both armour and natural Vern. Give one of them."), "vern")
        if self.armour_left is not None and not self.armour:
            raise InputError(
                msg("You gave the Vern that is left, but no armour. Name the target's armour too."), "armour"
            )
        if self.shield_left is not None and not self.shield:
            raise InputError(
                msg("You gave the Holdbarhet that is left, but no shield. Name the target's shield too."),
                "shield",
            )
        standard = rules.tables.numbers.standard_difficulty
        for_dodging = self.target_agility or self.target_courage is not None
        if not self.dodge and (for_dodging or self._own("dodge_difficulty", standard) != standard):
            fault = msg("Numbers for Unnvike are given, but the target does not dodge. Let it dodge too.")
            raise InputError(fault, "dodge")
