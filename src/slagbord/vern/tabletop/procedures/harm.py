"""Changes a sheet's numbers, and emits the event that tells of it."""

from collections.abc import Iterable

from slagbord.core.actions.run import Run
from slagbord.core.effects import conditions
from slagbord.vern.narration.harm import (
    ArmourWorn,
    CourageChanged,
    Exhausted,
    Fell,
    GotUp,
    HpChanged,
    Refreshed,
    Shaken,
    SpareArmourWorn,
    Steadied,
    WeaponWorn,
)
from slagbord.vern.rules.conditions import Given, can_hold
from slagbord.vern.rules.effects import exhaustion
from slagbord.vern.rules.subjects import SHAKEN
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.items import OwnedArmour, OwnedWeapon


def change_hp(run: Run, sheet: VernCharacter, change: int) -> None:
    before, after = sheet.hp, min(sheet.max_hp, max(0, sheet.hp + change))
    if after == before:
        return
    sheet.damage_taken = sheet.max_hp - after
    run.emit(HpChanged(sheet.name, before, after))
    if not (before and after):
        run.emit(GotUp(sheet.name) if after else Fell(sheet.name))


def change_courage(rules: VernRules, run: Run, sheet: VernCharacter, change: int) -> None:
    before, after = sheet.courage, min(sheet.max_courage, max(0, sheet.courage + change))
    if after == before:
        return
    sheet.courage = after
    run.emit(CourageChanged(sheet.name, before, after))
    was, now = bool(exhaustion(rules, before)), bool(exhaustion(rules, after))
    if now != was:
        run.emit(Exhausted(sheet.name) if now else Refreshed(sheet.name))


def wear_weapon(rules: VernRules, run: Run, sheet: VernCharacter, item: OwnedWeapon, points: int) -> None:
    """Give a weapon Slitasje. Negative points are a repair."""
    before, most = item.now(rules).durability, item.new(rules).durability
    if before is None or most is None or (after := min(most, max(0, before - points))) == before:
        return
    item.wear = most - after
    run.emit(WeaponWorn(sheet.name, before, after, item.new(rules).name))


def wear_armour(rules: VernRules, run: Run, sheet: VernCharacter, armour: OwnedArmour, points: int) -> None:
    """Give an armour Slitasje. Negative points are a repair."""
    before, most = armour.now(rules).vern, armour.values(rules)["max_vern"]
    if (after := min(most, max(0, before - points))) != before:
        armour.wear = most - after
        if armour is sheet.armour:
            run.emit(ArmourWorn(sheet.name, before, after))
        else:
            run.emit(SpareArmourWorn(sheet.name, before, after, armour.now(rules).name))


def give_conditions(rules: VernRules, run: Run, sheet: VernCharacter, given: Iterable[Given]) -> None:
    for key, lasts in given:
        if not can_hold(rules, key, sheet.kind == "monster"):
            continue
        if key == SHAKEN and lasts is None and rules.tables.conditions[key].status != "house-rule":
            sheet.shaken = True
            run.emit(Shaken(sheet.name))
        else:
            run.emit(*conditions.gain(sheet, rules, key, lasts))


def steady(rules: VernRules, run: Run, sheet: VernCharacter) -> None:
    """End the conditions that last until a test."""
    if sheet.shaken:
        sheet.shaken = False
        run.emit(Steadied(sheet.name))
    for row in rules.tables.conditions.values() if sheet.conditions else ():
        if row.until_test:
            run.emit(*conditions.lose(sheet, rules, row.id))
