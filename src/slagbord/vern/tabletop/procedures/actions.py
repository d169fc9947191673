"""Applies what a fighter's own action does to it. The table's commands and the lab both play these steps."""

from collections.abc import Iterable, Sequence

from slagbord.core.actions.run import Run
from slagbord.vern.narration.belongings import WeaponDropped, WeaponHeld
from slagbord.vern.narration.harm import SpareNeeded, WeaponEmptied
from slagbord.vern.rules.gear import trait_effects
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import grip_of, next_weapon, take_in_hand
from slagbord.vern.sheet.items import OwnedWeapon
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.harm import wear_weapon
from slagbord.vern.tabletop.state.fight import (
    Declaration,
    DeclaredAction,
    FightState,
    VernWorld,
)


def with_each(
    rules: VernRules,
    sheet: VernCharacter,
    items: Iterable[OwnedWeapon],
    actions: Sequence[DeclaredAction],
    two_handed: bool | None = None,
) -> list[Declaration]:
    """List each of the actions with each of the weapons, possible or not."""
    return [
        Declaration(
            action=each,
            weapon=item.id,
            two_handed=each == "attack" and grip_of(rules, sheet, item, two_handed).two_handed,
        )
        for item in items
        for each in actions
    ]


def declare(world: VernWorld, sheet: VernCharacter, declared: Declaration, two_handed: bool | None) -> None:
    """Bind a fighter to an action. Its weapon is taken in hand at once, in the grip that is asked for."""
    part = world.get(FightState).fighters[sheet.id]
    part.declared, part.done = declared, False
    if declared.action in ("attack", "throw", "reload") and (item := turns.implement(sheet, declared)):
        take_in_hand(world.rules, sheet, item)
        sheet.two_handed = two_handed


def use_weapon(
    world: VernWorld, run: Run, sheet: VernCharacter, item: OwnedWeapon, action: Declaration, wear: int
) -> None:
    """Apply what an action does to its weapon. Outside a fight there is time to reload."""
    rules = world.rules
    if action.action == "reload":
        item.loaded = True
        return
    if item.place != "hand" and action.action == "attack":
        run.emit(WeaponHeld(sheet.name, item.new(rules).name))
    take_in_hand(rules, sheet, item)
    if action.action == "pick-up":
        return
    wear_weapon(rules, run, sheet, item, wear)
    weapon = item.now(rules)
    if action.action == "throw":
        item.place = "ground"
        run.emit(WeaponDropped(sheet.name, weapon.name))
    elif trait_effects(rules, weapon, "reloads") and sheet.id in world.get(FightState).fighters:
        item.loaded = False
        run.emit(WeaponEmptied(sheet.name, weapon.name))
    if not item.usable(rules):
        spare = next_weapon(rules, sheet)
        run.emit(SpareNeeded(sheet.name, spare.new(rules).name if spare else None))
