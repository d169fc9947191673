"""Works out what a sheet fights with. It needs no campaign, so that the lab can use it too."""

from typing import NamedTuple

from slagbord.core.effects.matching import NOBODY
from slagbord.core.rules.tables import folded, lookup
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import trait_effects
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.conditions import conditions_of
from slagbord.vern.sheet.items import OwnedWeapon


class Grip(NamedTuple):
    """What is in hand. `weapon` is the shield too if that strikes. `two_handed` concerns only Allsidig."""

    weapon: OwnedWeapon | None
    shield: OwnedWeapon | None
    two_handed: bool


def is_shield(rules: VernRules, item: OwnedWeapon) -> bool:
    return rules.tables.categories[item.new(rules).category].shield


def weapons_in_order(rules: VernRules, sheet: VernCharacter) -> list[OwnedWeapon]:
    """List the usable weapons as they are taken up: the one in hand, the spares as listed, shields last."""
    usable = [item for item in sheet.weapons if item.usable(rules)]
    if len(usable) < 2:
        return usable
    return sorted(usable, key=lambda item: (is_shield(rules, item), item.place != "hand"))


def next_weapon(rules: VernRules, sheet: VernCharacter) -> OwnedWeapon | None:
    return next(iter(weapons_in_order(rules, sheet)), None)


def grip_of(
    rules: VernRules, sheet: VernCharacter, weapon: OwnedWeapon | None = None, two_handed: bool | None = None
) -> Grip:
    """Give the grip: by default the next weapon, in both hands if it is Allsidig and there is no shield."""
    usable = weapons_in_order(rules, sheet)
    weapon = weapon or next(iter(usable), None)
    if weapon is None or is_shield(rules, weapon):
        return Grip(weapon, weapon, False)
    shield = next((item for item in usable if item is not weapon and is_shield(rules, item)), None)
    held = weapon.now(rules)
    wanted = sheet.two_handed if two_handed is None else two_handed
    both = (shield is None if wanted is None else wanted) and bool(trait_effects(rules, held, "versatile"))
    return Grip(weapon, None if both or held.hands == 2 else shield, both)


def is_held(rules: VernRules, sheet: VernCharacter, item: OwnedWeapon) -> bool:
    weapon, shield, _ = grip_of(rules, sheet)
    return item is weapon or item is shield


def fighter_of(
    rules: VernRules, sheet: VernCharacter, grip: Grip | None = None, light: str = "", terrain: str = ""
) -> Fighter:
    weapon, shield, _ = grip or grip_of(rules, sheet)
    monster = sheet.kind == "monster"
    return Fighter(
        might=sheet.might,
        agility=sheet.agility,
        awareness=sheet.awareness,
        courage=None if monster else sheet.courage,
        armour=sheet.worn(rules),
        weapon=weapon.now(rules) if weapon and weapon is not shield else None,
        shield=shield.now(rules) if shield else None,
        monster=monster,
        hit_difficulty=sheet.hit_difficulty,
        dodge_difficulty=sheet.dodge_difficulty,
        conditions=conditions_of(rules, sheet),
        bearer=NOBODY.carrying(sheet.talent_rows(rules)) if sheet.talents else NOBODY,
        light=light,
        terrain=terrain,
    )


def take_in_hand(rules: VernRules, sheet: VernCharacter, item: OwnedWeapon) -> None:
    """Put an item in hand, in the place of the weapon or shield that was there."""
    for other in sheet.weapons:
        if other is not item and other.place == "hand" and is_shield(rules, other) == is_shield(rules, item):
            other.place = "carried"
    item.place = "hand"


def weapons_called(rules: VernRules, sheet: VernCharacter, name: str) -> list[OwnedWeapon]:
    """Find weapons by id, name, type or place in the list. Usable ones come first."""
    row = lookup(rules.tables.weapons, name)
    named = [
        item
        for number, item in enumerate(sheet.weapons, 1)
        if folded(name) in (item.id or None, folded(item.new(rules).name), str(number))
    ]
    found = named or [item for item in sheet.weapons if row and item.type == row.id]
    return sorted(found, key=lambda item: (not item.usable(rules), not item.loaded, item.place != "hand"))
