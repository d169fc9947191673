"""Applies a blow or a spell to its target, and tests the concentration of a caster who is struck."""

from typing import NamedTuple

from slagbord.core.actions.run import Run
from slagbord.vern.narration.magic import SpellLost
from slagbord.vern.narration.trials import ConcentrationTested, TestCalled, labelled, tell_trial
from slagbord.vern.rules.attack import Struck
from slagbord.vern.rules.conditions import Conditions, after_test
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.tables import VernRules, by_ruling
from slagbord.vern.rules.trials import CONCENTRATION, casting_trial
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import grip_of
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.procedures.harm import (
    change_hp,
    give_conditions,
    steady,
    wear_armour,
    wear_weapon,
)
from slagbord.vern.tabletop.procedures.rounds import lose_action
from slagbord.vern.tabletop.state.fight import FightState, VernWorld
from slagbord.vern.tabletop.state.scene import fighter_in


class Victim(NamedTuple):
    """A target as a plan holds it. `gear` has the ids of its armour and shield, `spells` what it can lose."""

    id: str
    fighter: Fighter
    gear: tuple[str, ...]
    resonance: int
    spells: dict[str, Spell]

    @staticmethod
    def of(world: VernWorld, sheet: VernCharacter) -> "Victim":
        grip = grip_of(world.rules, sheet)
        gear = tuple(item.id for item in (sheet.armour, grip.shield) if item)
        fighter = fighter_in(world, sheet, grip)
        return Victim(sheet.id, fighter, gear, sheet.resonance, _at_stake(world, sheet))


def _at_stake(world: VernWorld, sheet: VernCharacter) -> dict[str, Spell]:
    """Give the spells that a caster could lose, by the key of the dice that test them."""
    if sheet.out or sheet.kind == "monster":
        return {}
    fight = world.get(FightState)
    found = {
        f"pending-{each.due}-{each.spell.id}": each.spell for each in fight.queue if each.caster == sheet.id
    }
    part = fight.fighters.get(sheet.id)
    if part and part.declared and not part.done and (spell := part.declared.spell) and spell.time != "now":
        found["declared"] = spell
    return found


def suffer(world: VernWorld, run: Run, victim: Victim, struck: Struck) -> None:
    """Apply damage, Slitasje and conditions. The gear that met the blow wears, if it is still there."""
    rules, sheet, outcome = world.rules, world.characters[victim.id], struck.outcome
    change_hp(run, sheet, -outcome.damage)
    for armour in (sheet.armour, *sheet.spare_armours):
        if armour and armour.id in victim.gear:
            wear_armour(rules, run, sheet, armour, outcome.armour_wear)
    for shield in sheet.weapons:
        if shield.id in victim.gear:
            wear_weapon(rules, run, sheet, shield, outcome.shield_wear)
    give_conditions(rules, run, sheet, struck.gives)


def tests_concentration(rules: VernRules, spell: Spell, damage: int, *, by_spell: bool = False) -> bool:
    """Tell whether a blow that is not dodged, or another's spell, puts a pending spell to the test."""
    if spell.time != "round" and rules.ruling("concentration") == "slow-only":
        return False
    hurt = bool(damage)
    readings = {"failed-dodge": not by_spell, "damage": hurt and not by_spell, "any-damage": hurt}
    return by_ruling(rules, "concentration-trigger", readings)


def disturb(
    world: VernWorld, run: Run, victim: Victim, damage: int, conditions: Conditions, *, by_spell: bool = False
) -> None:
    """Make a Konsentrasjonstest for each spell that was at stake when the roll began, and still is."""
    rules, caster = world.rules, world.characters[victim.id]
    for key, spell in _at_stake(world, caster).items():
        if victim.spells.get(key) != spell or not tests_concentration(
            rules, spell, damage, by_spell=by_spell
        ):
            continue
        purpose = CONCENTRATION._replace(key=f"concentration-{key}")
        fighter, conditions = victim.fighter._replace(conditions=conditions), after_test(rules, conditions)
        trial = casting_trial(rules, fighter, victim.resonance, spell.tier or 1, purpose=purpose)
        test, of_the_action = TestCalled(rules, labelled(trial, caster.name), True), dict(run.data)
        # An NPC's test would give its declaration away.
        with run.acting(caster.id, "own"):
            held = tell_trial(run, test, ConcentrationTested).success
            steady(world.rules, run, caster)
        run.data = of_the_action | {"concentration": held}
        if not held:
            lose_spell(world, run, caster, key, spell)


def lose_spell(world: VernWorld, run: Run, caster: VernCharacter, key: str, spell: Spell) -> None:
    """Cancel one of a `Victim`'s `spells`."""
    fight, lost = world.get(FightState), SpellLost(caster.name, spell.name)
    if key == "declared":
        lose_action(run, caster, fight.fighters[caster.id], lost.wording())
    else:
        fight.queue = [each for each in fight.queue if each.spell is not spell]
        run.emit(lost)
