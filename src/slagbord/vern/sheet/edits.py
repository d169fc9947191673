"""Reads an edited sheet. Where two values bear on each other, the one that was changed wins."""

from collections.abc import Mapping
from typing import Any

from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.vern.rules.tables import MAX_NUMBER, VernRules
from slagbord.vern.sheet.character import VernCharacter, proper_keys
from slagbord.vern.sheet.grip import take_in_hand
from slagbord.vern.sheet.items import OwnedWeapon
from slagbord.vern.sheet.terms import whole

HIDE_AND_ARMOUR = msg("Natural Vern and armour do not add up. Give one of them.")


def edited(rules: VernRules, old: VernCharacter, sheet: Mapping[str, Any]) -> VernCharacter:
    """Read `sheet`, which is the dump of `old` with some values changed."""
    values = proper_keys(sheet, rules)
    if old.armour is None and values.get("armour") and whole(values.pop("vern", 0), "vern", MAX_NUMBER):
        raise InputError(HIDE_AND_ARMOUR, "vern")
    new = VernCharacter.from_sheet(values, rules)
    if "max_courage" in values:
        _settle_courage(old, new, whole(values["max_courage"], "max_courage", MAX_NUMBER))
    before = {item.id: item for item in old.weapons}
    for item, was in [(item, before[item.id]) for item in new.weapons if item.id in before]:
        _settle_weapon(rules, new, item, was)
    return new


def _settle_courage(old: VernCharacter, new: VernCharacter, most: int) -> None:
    if most == old.max_courage or new.courage <= most:
        return
    if new.courage != old.courage:
        raise InputError(msg("Pågangsmot cannot be above its most. Change one of them."), "courage")
    new.courage = new.max_courage = most


def _settle_weapon(rules: VernRules, sheet: VernCharacter, item: OwnedWeapon, was: OwnedWeapon) -> None:
    set_apart = was.two_handed_die not in (None, was.new(rules).die)
    if item.die != was.die and item.two_handed_die == was.two_handed_die and not set_apart:
        item.use_die_in_both_grips(rules)
    if item.place == "hand" and was.place != "hand":
        take_in_hand(rules, sheet, item)
    if was.natural and item.max_durability not in (None, was.max_durability):
        item.natural = False
