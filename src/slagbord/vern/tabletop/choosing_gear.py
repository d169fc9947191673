"""Finds the weapon or armour that a command means, and asks on a page when that is not clear."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from slagbord.core.actions.inputs import Ask
from slagbord.core.rules.tables import folded, lookup
from slagbord.core.state.commands import Actor
from slagbord.core.state.identity import is_thing_id
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import InputError, RuleError, unknown
from slagbord.messages import Message, msg
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter, armour_text, weapon_text
from slagbord.vern.sheet.grip import is_held, weapons_called
from slagbord.vern.sheet.items import OwnedArmour, OwnedWeapon
from slagbord.vern.tabletop.command import VernCommand
from slagbord.vern.tabletop.state.fight import VernWorld

Item: TypeAlias = OwnedWeapon | OwnedArmour
MaybeWeapon = Annotated[str | None, Ask(msg("Weapon"))]
ONE_ITEM = msg("Name one weapon or one armour.")


def gear_of(sheet: VernCharacter) -> list[Item]:
    return [*sheet.weapons, *filter(None, (sheet.armour, *sheet.spare_armours))]


def items_called(rules: VernRules, sheet: VernCharacter, name: str, field: str) -> Sequence[Item]:
    """Find gear of either kind by its id, or that of the kind `field` by its name or type."""
    if found := [item for item in gear_of(sheet) if item.id == name]:
        return found
    armours = [item for item in gear_of(sheet) if isinstance(item, OwnedArmour) and not item.natural]
    row = lookup(rules.tables.armours, name)
    if field == "weapon":
        found = [*weapons_called(rules, sheet, name)]
    else:
        found = [item for item in armours if folded(item.now(rules).name) == folded(name)]
        found = found or [item for item in armours if row and item.type == row.id]
    if found:
        return found
    if is_thing_id(name):
        raise RuleError(msg("That is no longer there: someone has removed it or handed it over."), field)
    what = msg("Weapon of {name}", name=sheet.name)
    if field == "armour":
        what = msg("Armour of {name}", name=sheet.name)
    names = [item.now(rules).name for item in (sheet.weapons if field == "weapon" else armours)]
    raise unknown(what, name, dict.fromkeys(names), field)


def labelled(rules: VernRules, sheet: VernCharacter, items: Sequence[Item]) -> dict[str, Message]:
    """Describe items by id, with the wear and the place that tell two of one name apart."""
    found = {}
    for item in items:
        if isinstance(item, OwnedArmour):
            text = armour_text(item, rules)
            where = msg("Being worn") if item is sheet.armour else msg("Spare")
            found[item.id] = msg("{item} ({state})", item=text, state=where)
        elif is_held(rules, sheet, item):
            found[item.id] = msg("{item} ({state})", item=weapon_text(item, rules), state=msg("In hand"))
        else:
            found[item.id] = weapon_text(item, rules)
    return found


def which_of(
    rules: VernRules, sheet: VernCharacter, items: Sequence[Item], field: str, *, named: bool
) -> Unknowns:
    """Ask which item is meant, unless a name leaves only ones that are alike in every way."""
    unknowns = Unknowns()
    states = {(item is sheet.armour, item.model_dump_json(exclude={"id", "serial"})) for item in items}
    if len(states) > named:
        unknowns.pick(field, msg("Which one?"), labelled(rules, sheet, items))
    return unknowns


class GearCommand(VernCommand):
    """A command for one weapon or one armour. Of several namesakes, a script gets the first that suits."""

    actor: Actor
    weapon: MaybeWeapon = None
    armour: Annotated[str | None, Ask(msg("Armour"))] = None

    def unknowns(self, world: VernWorld) -> Unknowns:
        sheet, field = self._owner(world), "armour" if self.armour else "weapon"
        if self.weapon or self.armour:
            return which_of(world.rules, sheet, self._meant(world), field, named=True)
        suitable = [item for item in gear_of(sheet) if self._suits(world.rules, sheet, item)]
        return which_of(world.rules, sheet, suitable, field, named=False)

    def _owner(self, world: VernWorld) -> VernCharacter:
        return world.characters[self.actor]

    def _suits(self, rules: VernRules, sheet: VernCharacter, item: Item) -> bool:
        """Whether the command has anything to do with this item."""
        return not item.natural

    def _meant(self, world: VernWorld) -> Sequence[Item]:
        if bool(self.weapon) == bool(self.armour):
            raise InputError(ONE_ITEM, "weapon")
        sheet, field = self._owner(world), "weapon" if self.weapon else "armour"
        found = items_called(world.rules, sheet, str(self.weapon or self.armour), field)
        return [item for item in found if self._suits(world.rules, sheet, item)] or found
