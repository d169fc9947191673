"""Works out what a blow does for each fall of its dice: damage, the 6/12 rule and Stål mot Stål."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from slagbord.core.actions.report import Modifier
from slagbord.core.effects.model import DAMAGE, HIT
from slagbord.messages import msg
from slagbord.vern.rules.conditions import Given
from slagbord.vern.rules.effects import Moment, effects_on, given_by, ignores_guard, met_by, modifiers_of
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Weapon, summed, trait_effects
from slagbord.vern.rules.subjects import PIERCING, SHAKEN, TOP_FACE, VERN
from slagbord.vern.rules.tables import VernRules, by_ruling

SIX_TWELVE = msg("the 6/12 rule")


class AttackOutcome(NamedTuple):
    """Wear (Slitasje) never exceeds what is left. A blow that was `dodged` is no `hit`."""

    hit: bool = False
    dodged: bool = False
    damage: int = 0
    weapon_wear: int = 0
    armour_wear: int = 0
    shield_wear: int = 0
    shaken: bool = False


class Blow(NamedTuple):
    """`attribute` is what the attacker added to the test, and `handicap` is Ulempe as a flat penalty."""

    weapon: Weapon
    target: Fighter
    sides: int
    attribute: int
    handicap: tuple[Modifier, ...]
    attacker: Fighter = Fighter()
    range: str | None = None
    by_weapon: bool = True
    """False for a spell or a check, whose `weapon` only stands for its dice."""
    wears: bool = True

    def dealt(self, *on: str) -> Moment:
        return Moment(on, self.target, self.weapon if self.by_weapon else None, self.range, striking=True)


class Impact(NamedTuple):
    """An outcome with its reasons, and the rulings that it rests on if this face comes up."""

    outcome: AttackOutcome
    bonuses: list[Modifier]
    protection: list[Modifier]
    weapon_wear: list[Modifier]
    shield_wear: list[Modifier]
    rulings: tuple[str, ...]
    taken: list[Modifier]
    """The target's effects on the damage that gets past its Vern."""
    gives: tuple[Given, ...]


class _EveryFace(NamedTuple):
    bonuses: list[Modifier]
    protection: list[Modifier]
    taken: list[Modifier]
    gives: tuple[Given, ...]
    rulings: tuple[str, ...]


class _Wear(NamedTuple):
    weapon: int = 0
    armour: int = 0
    shield: int = 0


_NO_WEAR = _Wear()


def impacts(rules: VernRules, blow: Blow, falls: Iterable[Sequence[int]]) -> tuple[Impact, ...]:
    """Work out each way in which the dice can fall. Vern counts once, but each die can wear."""
    rules = rules.fresh()
    gives = given_by(effects_on(rules, blow.attacker, blow.dealt(HIT))) if blow.by_weapon else ()
    parts = _bonuses(rules, blow), _protection(rules, blow), damage_taken(rules, blow), gives
    common = _EveryFace(*parts, tuple(rules.used))
    return tuple(_impact(rules.fresh(), blow, common, faces) for faces in falls)


def damage_dealt(rules: VernRules, blow: Blow) -> list[Modifier]:
    return modifiers_of(effects_on(rules, blow.attacker, blow.dealt(DAMAGE)))


def damage_taken(rules: VernRules, blow: Blow) -> list[Modifier]:
    return modifiers_of(met_by(rules, blow.attacker, blow.dealt(DAMAGE)))


def _impact(rules: VernRules, blow: Blow, common: _EveryFace, faces: Sequence[int]) -> Impact:
    weapon, target = blow.weapon, blow.target
    bonuses, protection, taken, gives, rulings = common
    if blow.by_weapon and blow.sides in faces:
        on_top = effects_on(rules, blow.attacker, blow.dealt(TOP_FACE))
        bonuses, gives = bonuses + modifiers_of(on_top), gives + given_by(on_top)
    force, vern = sum(faces) + summed(bonuses), summed(protection)
    wear = _NO_WEAR
    if blow.wears and (points := _points(rules, faces, blow.sides)):
        wear = _six_twelve(rules, blow, points)
        if force <= vern:
            wear = by_ruling(rules, "harmless-wear", {"on": wear, "off": _NO_WEAR})
        if (lost := min(wear.armour, vern)) and force > vern - lost:
            worn = [*protection, Modifier(msg("Worn away by this blow"), -lost)]
            protection = by_ruling(rules, "wear-timing", {"after": protection, "before": worn})
            vern = summed(protection)

    weapon_left, shield_left = _left(weapon), _left(target.shield)
    weapon_wear = [Modifier(SIX_TWELVE, wear.weapon)] if wear.weapon else []
    if wear.weapon < weapon_left and _steel_on_steel(rules, force, vern):
        weapon_wear.append(Modifier(msg("Stål mot Stål"), rules.tables.numbers.steel_wear))
    shield_wear = [Modifier(SIX_TWELVE, wear.shield)] if wear.shield else []
    if wear.shield < shield_left:
        shield_wear += trait_effects(rules, weapon, "shield_wear")
    outcome = AttackOutcome(
        hit=True,
        damage=max(0, force - vern + summed(taken)) if force > vern else 0,
        weapon_wear=min(summed(weapon_wear), weapon_left),
        armour_wear=wear.armour,
        shield_wear=min(summed(shield_wear), shield_left),
        shaken=bool(gives) and any(each.id == SHAKEN for each in gives),
    )
    return Impact(
        outcome, bonuses, protection, weapon_wear, shield_wear, (*rulings, *rules.used), taken, gives
    )


def _left(item: Weapon | None) -> int:
    """How much Slitasje an item can still take."""
    return (item.durability or 0) if item else 0


def _bonuses(rules: VernRules, blow: Blow) -> list[Modifier]:
    found = list(blow.handicap)
    if blow.weapon.damage_bonus:
        found.append(Modifier(msg("Bonus of {weapon}", weapon=blow.weapon.name), blow.weapon.damage_bonus))
    if blow.attribute and rules.ruling("damage-attribute") == "on":
        found.append(Modifier(msg("The attack's attribute"), blow.attribute))
    return found + damage_dealt(rules, blow)


def _protection(rules: VernRules, blow: Blow) -> list[Modifier]:
    """The Vern that the blow meets. Its sum is never negative."""
    armour = blow.target.armour
    label = msg("Vern of {armour}", armour=armour.name) if armour.name else msg("Natural Vern")
    found = [Modifier(label, armour.vern)] if armour.vern else []
    met = blow.dealt(VERN)._replace(other=blow.attacker, striking=False)
    for each in sorted(modifiers_of(effects_on(rules, blow.target, met)), key=lambda each: each.value < 0):
        found.append(each if each.value >= 0 else each._replace(value=max(each.value, -summed(found))))
    for each in modifiers_of(effects_on(rules, blow.attacker, blow.dealt(PIERCING))) if found else ():
        found.append(each._replace(value=-min(each.value, summed(found))))
    return found


def _points(rules: VernRules, faces: Sequence[int], sides: int) -> int:
    """The Slitasje that the dice give, each by itself."""
    points = 0
    for face in faces:
        exactly = reached = 0
        for step in rules.tables.numbers.wear:
            if step.face <= face:
                reached = max(reached, step.points)
            if step.face == face:
                exactly = max(exactly, step.points)
        if reached:
            readings = {"exact": exactly, "at-least": reached, "maximum": exactly if face == sides else 0}
            points += by_ruling(rules, "wear-faces", readings)
    return points


def _six_twelve(rules: VernRules, blow: Blow, points: int) -> _Wear:
    on_weapon = min(points, _left(blow.weapon))
    if rules.tables.categories[blow.weapon.category].shoots:
        on_weapon = by_ruling(rules, "ranged-wear", {"on": on_weapon, "off": 0})
    on_target = _wear_on_target(rules, blow, points)
    sides = {"both": on_target._replace(weapon=on_weapon), "weapon": _Wear(on_weapon), "armour": on_target}
    return by_ruling(rules, "wear-on", sides)


def _wear_on_target(rules: VernRules, blow: Blow, points: int) -> _Wear:
    """A blocking shield takes what it can, and the armour takes the rest."""
    target = blow.target
    shield = target.shield if _left(target.shield) else None
    blocks = shield and trait_effects(rules, shield, "takes_wear") and not ignores_guard(rules, blow.weapon)
    on_shield = min(points, _left(target.shield)) if blocks else 0
    on_armour = min(points - on_shield, target.armour.vern)
    if target.armour.natural:
        on_armour = by_ruling(rules, "natural-wear", {"off": 0, "on": on_armour})
    return _Wear(armour=on_armour, shield=on_shield)


def _steel_on_steel(rules: VernRules, force: int, vern: int) -> bool:
    if vern < rules.tables.numbers.steel_vern or force > vern or rules.ruling("steel-on-steel") == "off":
        return False
    return by_ruling(rules, "steel-trigger", {"at-most": True, "equal": force == vern})
