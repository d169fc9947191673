"""An attack without a campaign: its inputs become the fighters and gear that the rule takes."""

from operator import attrgetter
from typing import Annotated, ClassVar

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.errors import InputError
from slagbord.messages import Message, msg
from slagbord.vern.narration.attacks import (
    Veil,
    breaks,
    item_wear_lines,
    plan_lines,
    target_lines,
    tell_attack,
)
from slagbord.vern.rolls.trials import Courage, Disadvantaged, VernAction
from slagbord.vern.rules.attack import attack_odds
from slagbord.vern.rules.attack_plan import AttackPlan, plan_attack
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Armour, Weapon
from slagbord.vern.rules.impact import AttackOutcome
from slagbord.vern.rules.tables import MAX_NUMBER, Positive, Signed, VernRules
from slagbord.vern.rules.trials import STANDARD_DIFFICULTY

OptionalAmount = Annotated[int | None, Field(ge=0, le=MAX_NUMBER)]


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
        plan = self._plan(rules, run.hides_opposition)
        veil = Veil(run.hides_opposition and self.monster, run.hides_opposition and not self.monster)
        outcome = tell_attack(rules, run, plan, veil)
        run.tell(item_wear_lines(plan.weapon, outcome.weapon_wear, veil.attacker))
        run.tell(target_lines(plan.target, outcome, veil.target))
        return outcome

    def compute_odds(self, rules: VernRules) -> tuple[list[Line], list[Measure]]:
        return self._plan_odds(rules, self._plan(rules, veiled=False))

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
        broken = outcomes.map(lambda outcome: breaks(plan.weapon, outcome.weapon_wear))
        if broken.probability(True):
            measures.append(Measure(("weapon_broken",), msg("The weapon breaks"), broken, yes_or_no=True))
        return plan_lines(rules, plan), measures

    def _plan(self, rules: VernRules, veiled: bool) -> AttackPlan:
        self._refuse_contradictions()
        attacker = Fighter(
            might=self.might,
            agility=self.agility,
            awareness=self.awareness,
            courage=self.courage,
            armour=Armour.of(rules, self.own_armour),
            monster=self.monster,
            dodge_difficulty=self.dodge_difficulty,
        )
        situation = Situation(
            range=self.range,
            thrown=self.thrown,
            two_handed=self.two_handed,
            unaware=self.unaware,
            modifier=self.modifier,
            disadvantage=self.disadvantage,
            target_dodges=self.dodge,
            target_hidden=veiled and not self.monster,
        )
        weapon = _worn(rules, self.weapon, self.durability)
        return plan_attack(rules, attacker, weapon, self._target(rules), situation)

    def _target(self, rules: VernRules) -> Fighter:
        armour = Armour(vern=self.vern, natural=True) if self.vern else Armour.of(rules, self.armour)
        weapon, shield = self.target_weapon, self.shield
        if shield is None and weapon in rules.tables.shields:
            weapon, shield = None, weapon
        return Fighter(
            agility=self.target_agility,
            courage=self.target_courage,
            armour=armour if self.armour_left is None else armour._replace(vern=self.armour_left),
            weapon=Weapon.of(rules, weapon) if weapon else None,
            shield=_worn(rules, shield, self.shield_left) if shield else None,
            hit_difficulty=self.difficulty,
        )

    def _refuse_contradictions(self) -> None:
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
        for_dodging = self.target_agility or self.target_courage is not None
        if not self.dodge and (for_dodging or self.dodge_difficulty != STANDARD_DIFFICULTY):
            fault = msg("Numbers for Unnvike are given, but the target does not dodge. Let it dodge too.")
            raise InputError(fault, "dodge")


def _worn(rules: VernRules, name: str, durability: int | None) -> Weapon:
    weapon = Weapon.of(rules, name)
    return weapon if durability is None else weapon._replace(durability=durability)
