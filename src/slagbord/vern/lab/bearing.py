"""Tells what can bear on a fight. What cannot is left out, so that more states share their odds."""

from collections.abc import Iterable, Iterator

from slagbord.core.effects.model import DAMAGE, HIT, TURN_START, Effect, EffectSource
from slagbord.vern.rules.effects import exhaustion
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Armour, Weapon, trait_effects
from slagbord.vern.rules.subjects import EXHAUSTED, PIERCING, TOP_FACE
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.conditions import conditions_of

_OF_THE_BLOW = ("attack", "melee", "ranged", DAMAGE, HIT, TOP_FACE, PIERCING)


def effects_of(rules: VernRules, weapon: Weapon) -> Iterator[Effect]:
    """List the effects of a weapon's type and of its working traits."""
    if kind := rules.tables.weapons.get(weapon.type or ""):
        yield from kind.effects
    for trait in map(rules.tables.traits.__getitem__, weapon.traits):
        if trait.effects and (trait.always or rules.ruling("trait-effects") == "on"):
            yield from trait.effects


def guards(rules: VernRules, weapon: Weapon) -> bool:
    """Tell whether a weapon matters in the hand, and not only in its own blows."""
    in_hand = any(each.against or each.on not in _OF_THE_BLOW for each in effects_of(rules, weapon))
    return in_hand or bool(trait_effects(rules, weapon, "takes_wear"))


def armour_with_effects(rules: VernRules, armour: Armour) -> str | None:
    row = rules.tables.armours.get(armour.type or "")
    return row.id if row and row.effects else None


def as_attacker(rules: VernRules, fighter: Fighter) -> Fighter:
    weapon, shield = (
        each if each and any(effects_of(rules, each)) else None for each in (fighter.weapon, fighter.shield)
    )
    armour = Armour(agility=fighter.armour.agility, type=armour_with_effects(rules, fighter.armour))
    return fighter._replace(armour=armour, weapon=weapon, shield=shield)


def as_target(rules: VernRules, fighter: Fighter) -> Fighter:
    return fighter._replace(
        might=0,
        awareness=0,
        armour=fighter.armour._replace(name="", type=armour_with_effects(rules, fighter.armour)),
        weapon=fighter.weapon if fighter.weapon and guards(rules, fighter.weapon) else None,
    )


def own_effects(rules: VernRules, sheet: VernCharacter) -> list[Effect]:
    """List the effects of a sheet's talents, armour and conditions.

    Of Utmattet, which lasts all through a fight, only those count that do more than change a roll.
    """
    tables = rules.tables
    rows: list[EffectSource | None] = [
        *sheet.talent_rows(rules),
        tables.armours.get(sheet.worn(rules).type or ""),
        *(tables.conditions[each.id] for each in conditions_of(rules, sheet)),
    ]
    courage = None if sheet.kind == "monster" else sheet.courage
    tired = tables.conditions[EXHAUSTED].effects if exhaustion(rules, courage) else ()
    lasting = [each for each in tired if each.on == TURN_START or each.gives]
    return [effect for row in rows if row for effect in row.effects] + lasting


def weapon_effects(rules: VernRules, sheet: VernCharacter) -> list[Effect]:
    return [effect for item in sheet.weapons for effect in effects_of(rules, item.now(rules))]


def marks(rules: VernRules, sheet: VernCharacter) -> bool:
    """Tell whether its blows can give conditions."""
    return any(each.gives for each in own_effects(rules, sheet) + weapon_effects(rules, sheet))


def may_regain_hp(rules: VernRules, sheet: VernCharacter, everyone: Iterable[VernCharacter]) -> bool:
    """Tell whether an effect of its own, or a condition that someone can give, heals as a round starts."""

    def heal(effects: Iterable[Effect]) -> bool:
        return any(each.on == TURN_START and each.healing for each in effects)

    conditions = rules.tables.conditions
    if heal(own_effects(rules, sheet) + weapon_effects(rules, sheet)):
        return True
    if not (healing := {key for key, row in conditions.items() if heal(row.effects)}):
        return False
    given = {effect.gives for row in conditions.values() for effect in row.effects}
    for each in everyone:
        given |= {effect.gives for effect in own_effects(rules, each) + weapon_effects(rules, each)}
        given |= {gift.id for spell in each.spells for gift in spell.given(rules)}
    return bool(healing & given)
