"""Sets up an attack: every modifier and ruling is settled here, before any die is rolled."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from slagbord.core.actions.report import Modifier
from slagbord.core.effects.matching import Applied
from slagbord.dice.source import Purpose
from slagbord.errors import RuleError
from slagbord.messages import Message, msg
from slagbord.vern.rules.effects import NO_EFFECTS, Moment, forbidden_by, roll_effects, turned_over
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Armour, Weapon, armour_penalty, summed, trait_effects
from slagbord.vern.rules.impact import Blow, Impact, impacts
from slagbord.vern.rules.pools import check_falls
from slagbord.vern.rules.subjects import UNAWARE
from slagbord.vern.rules.tables import VernRules, WeaponAttribute, by_ruling
from slagbord.vern.rules.trials import (
    CIRCUMSTANCES,
    Disadvantage,
    Trial,
    TrialDice,
    disadvantage_outside_tests,
    set_up_trial,
)

_ANYONE, _AT_BEST_RANGE = Fighter(), Situation()
_ATTACK = Purpose("attack", msg("Attack test"), private=True)
_DODGE = Purpose("dodge", msg("Unnvike"), role="target", private=True)
_DAMAGE = Purpose("damage", msg("Damage die"), private=True)


class AttackPlan(NamedTuple):
    """An attack that is ready to roll.

    `test` and `dodge` are None where nobody rolls. Each of the `falls` of the damage dice has its impact.
    """

    weapon: Weapon
    target: Fighter
    thrown: bool
    test: Trial | None
    dodge: Trial | None
    damage: TrialDice
    damage_disadvantage: Disadvantage
    impacts: tuple[Impact, ...]
    falls: tuple[tuple[int, ...], ...]
    forbidden: Message | None
    """Why it may not be made, if an effect forbids it."""
    undodged: Applied
    """The effects that keep the target from dodging."""
    blow: Blow

    def with_gear(self, rules: VernRules, weapon: Weapon, armour: Armour) -> "AttackPlan":
        """Work out the impacts, for the weapon and the target's armour as worn as these."""
        blow = self.blow._replace(weapon=weapon, target=self.target._replace(armour=armour))
        return self._replace(
            weapon=weapon, target=blow.target, impacts=impacts(rules, blow, self.falls), blow=blow
        )


def plan_attack(
    rules: VernRules, attacker: Fighter, weapon: Weapon, target: Fighter, situation: Situation
) -> AttackPlan:
    """Settle all the numbers of an attack, or refuse one that cannot be made."""
    return plan_rolls(rules, attacker, weapon, target, situation).with_gear(rules, weapon, target.armour)


def plan_rolls(
    rules: VernRules, attacker: Fighter, weapon: Weapon, target: Fighter, situation: Situation
) -> AttackPlan:
    """Settle all but the impacts. Slitasje that has not broken the weapon bears on none of this."""
    if weapon.broken:
        raise RuleError(msg("{weapon} is broken. Use another weapon.", weapon=weapon.name), "durability")
    shoots = rules.tables.categories[weapon.category].shoots
    thrown = _is_thrown(rules, weapon, situation, shoots)
    off_best = off_range(rules, weapon, situation.range) if shoots or thrown else []

    if situation.unaware:
        target = target._replace(bearer=target.bearer._replace(states=target.bearer.states | {UNAWARE}))
    aim = _aim(rules, weapon, target, situation, shoots or thrown)
    evasion = aim._replace(on=("dodge", "agility", f"{aim.on[1]}-dodge"), other=attacker, striking=False)
    dodges = situation.target_dodges and not target.monster
    aiming = roll_effects(rules, attacker, aim)
    evading = roll_effects(rules, target, evasion) if dodges or target.monster else NO_EFFECTS

    test, attribute, tired = None, [], Disadvantage()
    if not attacker.monster:
        attribute = weapon_attribute(rules, attacker, weapon, thrown)
        effects = Applied((*aiming, *turned_over(evading))) if target.monster else aiming
        test = attack_test(rules, attacker, weapon, attribute, target, situation, off_best, effects)
        tired = disadvantage_outside_tests(rules, attacker)
    dodge, undodged = None, Applied(each for each in evading if dodges and each.effect.forbid)
    if dodges and not undodged:
        modifiers = [
            Modifier(rules.tables.tests["agility"].term, target.agility),
            *armour_penalty(rules, target.armour, dodging=True),
        ]
        effects = Applied((*evading, *turned_over(aiming))) if attacker.monster else evading
        dodge = set_up_trial(rules, effects, _DODGE, modifiers, attacker.dodge_difficulty)

    sides = weapon.die
    if situation.two_handed and weapon.two_handed_die and trait_effects(rules, weapon, "versatile"):
        sides = weapon.two_handed_die
    check_falls(weapon.dice, sides, "weapon")
    falls = tuple(combinations_with_replacement(range(1, sides + 1), weapon.dice))
    blow = Blow(weapon, target, sides, summed(attribute), tired.modifiers, attacker, aim.range)
    damage = TrialDice(_DAMAGE, weapon.dice, sides, tired.tries, tired.highest)
    return AttackPlan(
        weapon, target, thrown, test, dodge, damage, tired, (), falls, forbidden_by(aiming), undodged, blow
    )


def _aim(rules: VernRules, weapon: Weapon, target: Fighter, situation: Situation, flies: bool) -> Moment:
    band = situation.range if flies else next(iter(rules.tables.ranges))
    return Moment(("attack", "ranged" if flies else "melee"), target, weapon, band, striking=True)


def attack_test(
    rules: VernRules,
    attacker: Fighter,
    weapon: Weapon,
    attribute: list[Modifier],
    target: Fighter = _ANYONE,
    situation: Situation = _AT_BEST_RANGE,
    off_best: Sequence[Message] = (),
    effects: Applied | None = None,
) -> Trial:
    if effects is None:
        shoots = rules.tables.categories[weapon.category].shoots
        effects = roll_effects(rules, attacker, _aim(rules, weapon, target, situation, shoots))
    modifiers = list(attribute)
    if situation.modifier:
        modifiers.append(Modifier(msg("Other modifiers"), situation.modifier))
    causes = [*too_weak(rules, attacker, weapon), *off_best]
    if situation.disadvantage:
        causes.append(CIRCUMSTANCES)
    return set_up_trial(rules, effects, _ATTACK, modifiers, target.hit_difficulty, causes)


def too_weak(rules: VernRules, attacker: Fighter, weapon: Weapon) -> list[Message]:
    """Give an unmet Makt-Krav as a cause of Ulempe."""
    needed = weapon.requirement
    if needed is None and attacker.might < 0:
        needed = by_ruling(rules, "blank-requirement", {"none": None, "zero": 0})
    if needed is None or attacker.might >= needed:
        return []
    return [msg("{weapon} needs Makt {needed}", weapon=weapon.name, needed=needed)]


def weapon_attribute(rules: VernRules, attacker: Fighter, weapon: Weapon, thrown: bool) -> list[Modifier]:
    """Pick the best attribute that the weapon allows, after S.Mod."""

    def scored(attribute: WeaponAttribute) -> list[Modifier]:
        score = Modifier(rules.tables.tests[attribute].term, getattr(attacker, attribute))
        if attribute != "agility":
            return [score]
        return [score, *armour_penalty(rules, attacker.armour, dodging=False)]

    listed = max(map(scored, weapon.attributes), key=summed)
    general = rules.tables.categories["ranged" if thrown else weapon.category].attribute
    if general is None or summed(by_category := scored(general)) == summed(listed):
        return listed
    return by_ruling(rules, "weapon-attribute", {"listed": listed, "category": by_category})


def _is_thrown(rules: VernRules, weapon: Weapon, situation: Situation, shoots: bool) -> bool:
    """Tell whether it is thrown, as a melee weapon must be to reach past the nearest band."""
    far = situation.range is not None and rules.tables.band(situation.range) > 0
    if not situation.thrown and (shoots or not far):
        return False
    if trait_effects(rules, weapon, "throwable"):
        return True
    if situation.thrown:
        fault = msg("{weapon} cannot be thrown. Choose a weapon that is Kastbar.", weapon=weapon.name)
        raise RuleError(fault, "thrown")
    fault = msg("{weapon} works only in melee. Move near, or use another weapon.", weapon=weapon.name)
    raise RuleError(fault, "range")


def off_range(rules: VernRules, weapon: Weapon, range_id: str | None) -> list[Message]:
    """Give a distance outside the Rekkevidde as a cause of Ulempe, or refuse it."""
    if range_id is None or weapon.range is None:
        return []
    tables = rules.tables
    band, nearest, farthest = map(tables.band, (range_id, *weapon.range))
    if nearest <= band <= farthest:
        return []
    if band <= farthest + 1 and rules.ruling("off-range") == "disadvantage":
        return [msg("outside the best range of {weapon}", weapon=weapon.name)]
    fault = msg(
        "{weapon} cannot attack at that range. Choose one from {nearest} to {farthest}.",
        weapon=weapon.name,
        nearest=tables.ranges[weapon.range[0]].title,
        farthest=tables.ranges[weapon.range[1]].title,
    )
    raise RuleError(fault, "range")
