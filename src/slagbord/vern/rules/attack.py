"""Rolls the dice of an attack: the test, the target's Unnvike, then the damage die."""

from collections.abc import Sequence
from typing import NamedTuple

from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.dice.source import Dice
from slagbord.vern.rules.attack_plan import AttackPlan
from slagbord.vern.rules.conditions import Conditions, Given, after_gaining, after_test
from slagbord.vern.rules.gear import summed
from slagbord.vern.rules.impact import AttackOutcome, Blow, Impact, damage_dealt, damage_taken, impacts
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Trial, TrialDice, TrialOutcome, roll_trial, throw


class Witness:
    """Is told of each step as it happens, and can change none. This one keeps silent."""

    def tested(self, trial: Trial, outcome: TrialOutcome) -> None:
        pass

    def landed(self, impact: Impact) -> None:
        pass


_NOBODY = Witness()


class Struck(NamedTuple):
    """An attack's outcome, with the conditions that it gives the target."""

    outcome: AttackOutcome
    gives: tuple[Given, ...] = ()


def strike(dice: Dice, plan: AttackPlan, witness: Witness = _NOBODY) -> Struck:
    return struck_by(plan, roll_to_strike(dice, plan, witness), witness)


def roll_to_strike(dice: Dice, plan: AttackPlan, witness: Witness = _NOBODY) -> Struck | int:
    """Roll all the dice. Gives the attack that failed, or the place among the `falls` of one that hit."""
    if plan.test and not dice.stage(_passes, plan.test, witness):
        return Struck(AttackOutcome())
    if plan.dodge and dice.stage(_passes, plan.dodge, witness):
        return Struck(AttackOutcome(dodged=True))
    return plan.falls.index(_fall(dice, plan.damage))


def struck_by(plan: AttackPlan, rolled: Struck | int, witness: Witness = _NOBODY) -> Struck:
    if isinstance(rolled, Struck):
        return rolled
    witness.landed(impact := plan.impacts[rolled])
    return Struck(impact.outcome, impact.gives)


def roll_attack(dice: Dice, plan: AttackPlan) -> AttackOutcome:
    return strike(dice, plan).outcome


def _fall(dice: Dice, roll: TrialDice) -> tuple[int, ...]:
    if roll.pool == 1:
        return (throw(dice, roll),)
    fall = tuple(sorted(dice.faces(roll.pool, roll.sides, roll.purpose)))
    if roll.tries == 1:
        return fall
    return (max if roll.highest else min)(
        fall, dice.stage(_fall, roll._replace(tries=roll.tries - 1)), key=sum
    )


def attack_odds(rules: VernRules, plan: AttackPlan) -> Distribution[AttackOutcome]:
    """Work out every outcome of a plan. Unlike one roll, they rest on the rulings of every face."""
    rest_on(rules, *plan.impacts)
    return exact(roll_attack, plan)


def conditions_after(rules: VernRules, plan: AttackPlan, struck: Struck) -> Conditions:
    """Give the target's conditions afterwards. Its Unnvike ends those that last until a test."""
    target, outcome = plan.target, struck.outcome
    tested = plan.dodge is not None and (outcome.hit or outcome.dodged)
    held = after_test(rules, target.conditions) if tested else target.conditions
    return after_gaining(rules, held, struck.gives, target.monster)


def rest_on(rules: VernRules, *landed: Impact) -> None:
    for ruling_id in dict.fromkeys(each for impact in landed for each in impact.rulings):
        rules.ruling(ruling_id)


def _passes(dice: Dice, trial: Trial, witness: Witness) -> bool:
    outcome = roll_trial(dice, trial)
    witness.tested(trial, outcome)
    return outcome.success


def blow_outcome(rules: VernRules, blow: Blow, faces: Sequence[int], ignores_vern: bool) -> AttackOutcome:
    """Work out what the dice of a spell or a check do to one target."""
    if ignores_vern:
        force = sum(faces) + blow.weapon.damage_bonus + summed(damage_dealt(rules, blow))
        return AttackOutcome(hit=True, damage=max(0, force + summed(damage_taken(rules, blow))) * (force > 0))
    rest_on(rules, found := impacts(rules, blow, [faces])[0])
    return found.outcome
