"""Rolls the dice of an attack: the test, the target's Unnvike, then the damage die."""

from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.dice.source import Dice
from slagbord.vern.rules.attack_plan import AttackPlan
from slagbord.vern.rules.impact import AttackOutcome, Impact
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Trial, TrialOutcome, roll_trial, throw


class Witness:
    """Is told of each step as it happens, and can change none. This one keeps silent."""

    def tested(self, trial: Trial, outcome: TrialOutcome) -> None:
        pass

    def landed(self, face: int, impact: Impact) -> None:
        pass


_NOBODY = Witness()


def roll_attack(dice: Dice, plan: AttackPlan, witness: Witness = _NOBODY) -> AttackOutcome:
    if plan.test and not dice.stage(_passes, plan.test, witness):
        return AttackOutcome()
    if plan.dodge and dice.stage(_passes, plan.dodge, witness):
        return AttackOutcome(dodged=True)
    face = throw(dice, plan.damage)
    witness.landed(face, plan.impacts[face - 1])
    return plan.impacts[face - 1].outcome


def attack_odds(rules: VernRules, plan: AttackPlan) -> Distribution[AttackOutcome]:
    """Work out every outcome of a plan. Unlike one roll, they rest on the rulings of every face."""
    for impact in plan.impacts:
        rest_on(rules, impact)
    return exact(roll_attack, plan)


def shaken_after(plan: AttackPlan, outcome: AttackOutcome) -> bool:
    """Tell whether the target is shaken afterwards. Rystende lasts for one test, of whatever kind."""
    target, tried_to_dodge = plan.target, plan.dodge is not None and (outcome.hit or outcome.dodged)
    return (target.shaken and not tried_to_dodge) or (outcome.shaken and not target.monster)


def rest_on(rules: VernRules, impact: Impact) -> None:
    for ruling_id in impact.rulings:
        rules.ruling(ruling_id)


def _passes(dice: Dice, trial: Trial, witness: Witness) -> bool:
    outcome = roll_trial(dice, trial)
    witness.tested(trial, outcome)
    return outcome.success
