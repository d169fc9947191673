"""Plays what follows from a blow: wear, harm, and the Konsentrasjonstest of a caster who is struck."""

from slagbord.vern.narration.trials import ConcentrationTested, TestCalled, labelled
from slagbord.vern.rules.attack import Struck, conditions_after
from slagbord.vern.rules.attack_plan import AttackPlan
from slagbord.vern.rules.conditions import Conditions, after_test
from slagbord.vern.rules.tables import VernRules, by_ruling
from slagbord.vern.rules.trials import CONCENTRATION, casting_trial
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.procedures.changes import LoseSpell, Steady, Suffer, UseWeapon
from slagbord.vern.tabletop.procedures.stage import Stage
from slagbord.vern.tabletop.procedures.victims import Victim


def follow_attack(stage: Stage, plan: AttackPlan, struck: Struck, victim: Victim | None) -> None:
    """Play all that follows from an attack's dice."""
    outcome = struck.outcome
    if plan.test:
        stage.change(stage.actor, Steady())
    if victim and plan.dodge and (outcome.hit or outcome.dodged):
        stage.change(victim.id, Steady())
    stage.change(stage.actor, UseWeapon(outcome.weapon_wear))
    if victim and outcome.hit:
        suffer(stage, victim, struck)
        if victim.spells:
            disturb(stage, victim, outcome.damage, conditions_after(stage.rules, plan, struck))


def suffer(stage: Stage, victim: Victim, struck: Struck) -> None:
    outcome, gives = struck
    stage.change(
        victim.id, Suffer(outcome.damage, outcome.armour_wear, outcome.shield_wear, gives, victim.gear)
    )


def tests_concentration(rules: VernRules, spell: Spell, damage: int, *, by_spell: bool = False) -> bool:
    """Tell whether a blow that is not dodged, or another's spell, puts a pending spell to the test."""
    if spell.time != "round" and rules.ruling("concentration") == "slow-only":
        return False
    hurt = bool(damage)
    readings = {"failed-dodge": not by_spell, "damage": hurt and not by_spell, "any-damage": hurt}
    return by_ruling(rules, "concentration-trigger", readings)


def disturb(
    stage: Stage, victim: Victim, damage: int, conditions: Conditions, *, by_spell: bool = False
) -> None:
    """Make a Konsentrasjonstest for each spell that is at stake."""
    rules, run = stage.rules, stage.run
    for key, spell in stage.at_stake(victim):
        if not tests_concentration(rules, spell, damage, by_spell=by_spell):
            continue
        purpose = CONCENTRATION._replace(key=f"concentration-{key}")
        fighter, conditions = victim.fighter._replace(conditions=conditions), after_test(rules, conditions)
        trial = casting_trial(rules, fighter, victim.resonance, spell.tier or 1, purpose=purpose)
        test, of_the_action = (
            TestCalled(rules, labelled(trial, stage.name_of(victim.id)), True),
            dict(run.data),
        )
        # An NPC's test would give its declaration away.
        with run.acting(victim.id, "own"):
            held = stage.passes(test, ConcentrationTested)
            stage.change(victim.id, Steady())
        run.data = of_the_action | {"concentration": held}
        if not held:
            stage.change(victim.id, LoseSpell(key))
