"""Getting, holding, dropping, reloading and repairing gear."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import folded
from slagbord.core.state.belongings import ItemsGained, ItemsUsedUp
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import Name
from slagbord.core.state.spelling import listed
from slagbord.core.state.unknowns import BLANK, Unknowns
from slagbord.errors import InputError, RuleError, quoted
from slagbord.messages import msg, verbatim, with_hint
from slagbord.vern.narration import belongings as events
from slagbord.vern.rules.tables import MAX_NUMBER, VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import is_held, take_in_hand
from slagbord.vern.sheet.items import OwnedArmour, OwnedWeapon
from slagbord.vern.sheet.plain_items import PlainItem
from slagbord.vern.tabletop.belongings import NO_TIME, new_things, take_away
from slagbord.vern.tabletop.choosing_gear import (
    ONE_ITEM,
    GearCommand,
    Item,
    MaybeWeapon,
    gear_of,
    items_called,
    labelled,
    which_of,
)
from slagbord.vern.tabletop.command import VernCommand, declared_by
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.actions import use_weapon
from slagbord.vern.tabletop.procedures.harm import wear_armour, wear_weapon
from slagbord.vern.tabletop.state.fight import Declaration, DeclaredAction, FightState, VernWorld


def _tell_of_grip(rules: VernRules, run: Run, sheet: VernCharacter, item: OwnedWeapon) -> None:
    event = events.WeaponHeld if is_held(rules, sheet, item) else events.WeaponCarried
    run.emit(event(sheet.name, item.new(rules).name))


class _Upkeep(GearCommand):
    def _outside_fight(self, world: VernWorld, sheet: VernCharacter) -> None:
        fighting = sheet.id in world.get(FightState).fighters
        self._require_now(not fighting, world, sheet, NO_TIME)


class Give(GearCommand):
    """Gives new items, which `value` can make differ from their type, or one that `giver` hands over."""

    id = "give"
    title = msg("Give an item")
    aliases = ("gi",)
    actor: Annotated[str, Ask(msg("Who gets it"), character=True)]
    giver: Annotated[str | None, Ask(msg("Taken from"), character=True)] = None
    value: Annotated[tuple[str, ...], Ask(msg("Its own values, such as die=8")), Field(max_length=30)] = ()
    item: Annotated[Name | None, Ask(msg("Anything else, such as 3 torches"))] = None

    def unknowns(self, world: VernWorld) -> Unknowns:
        if self.item:
            return Unknowns()
        if self.giver:
            return super().unknowns(world)
        unknowns, name = Unknowns(), folded(self.weapon or self.armour or "")
        # A name that is no type, but that someone's item has, can only be a hand-over.
        holders = {
            each.id: verbatim(each.name)
            for each in turns.by_name(world.characters.values())
            if each.id != self.actor
            and any(item.name and folded(item.name) == name for item in gear_of(each))
        }
        if holders and not self.value:
            unknowns.pick("giver", msg("Taken from"), holders)
        return unknowns

    def play(self, world: VernWorld, run: Run) -> None:
        rules, sheet = world.rules, world.characters[self.actor]
        for item in self._things(world, run):
            if isinstance(item, PlainItem):
                run.emit(ItemsGained(sheet.name, (item.title,)))
                sheet.pack(item)
                continue
            name = item.now(rules).name
            run.emit(
                events.ItemGained(sheet.name, name)
                if self.giver
                else ItemsGained(sheet.name, (verbatim(name),))
            )
            if isinstance(item, OwnedWeapon):
                sheet.carry(item)
                if item.place == "hand":
                    take_in_hand(rules, sheet, item)
            elif sheet.armour:
                sheet.carry_armour(item)
                run.emit(events.ArmourCarried(sheet.name, name))
            else:
                sheet.armour = item
                run.emit(events.ArmourPutOn(sheet.name, name))

    def _things(self, world: VernWorld, run: Run) -> list[Item | PlainItem]:
        if self.item is None:
            return [self._handed_over(world, run)] if self.giver else [*self._new_items(world.rules)]
        if self.giver or self.value:
            fault = msg("Such an item is new, and has no values. To move one, hand it over.")
            raise InputError(with_hint(fault, "hand-over"), "item")
        named = self._new_items(world.rules) if self.weapon or self.armour else []
        return [*named, *new_things(world.rules, self.item)]

    def _owner(self, world: VernWorld) -> VernCharacter:
        return world.characters[str(self.giver)]

    def _handed_over(self, world: VernWorld, run: Run) -> Item:
        giver, item = self._owner(world), self._meant(world)[0]
        if self.value:
            fault = msg("An item that is handed over keeps its values. Edit it afterwards.")
            raise InputError(fault, "value")
        take_away(giver, item)
        if isinstance(item, OwnedWeapon):
            item.serial, item.place = 0, "carried"
        run.emit(events.ItemLost(giver.name, item.now(world.rules).name))
        return item

    def _new_items(self, rules: VernRules) -> list[Item]:
        """Read the items as the editor does: several may be named, with commas between."""
        typed = self.weapon or self.armour or ""
        names = [typed] if self.value else listed(typed)
        if not names or bool(self.weapon) == bool(self.armour):
            raise InputError(ONE_ITEM, "weapon")
        if self.armour:
            return [OwnedArmour.read(self._values(name), rules) for name in names]
        weapons = [OwnedWeapon.read(self._values(name), rules, "") for name in names]
        for item in weapons:
            if item.die and not OwnedWeapon.has_second_die(self._values(typed)):
                item.use_die_in_both_grips(rules)
        return [*weapons]

    def _values(self, name: str) -> dict[str, Any]:
        values = {}
        for pair in self.value:
            key, equals, value = pair.partition("=")
            if not equals:
                raise InputError(
                    msg("“{pair}” lacks its value. Write it as NAME=VALUE.", pair=quoted(pair)), "value"
                )
            values[folded(key)] = value
        return {"type" if values.keys() & {"name", "navn", "namn"} else "name": name, **values}


class Equip(_Upkeep):
    """Takes a weapon in hand or puts on armour. In a fight a weapon is drawn by declaring it."""

    id = "equip"
    title = msg("Take in hand, or put on")
    player_fields = frozenset({"weapon", "armour", "two_handed"})
    two_handed: Annotated[bool | None, Ask(msg("In two hands"))] = None

    def _suits(self, rules: VernRules, sheet: VernCharacter, item: Item) -> bool:
        return item.usable(rules) if isinstance(item, OwnedWeapon) else item is not sheet.armour

    def play(self, world: VernWorld, run: Run) -> None:
        rules, sheet, item = world.rules, world.characters[self.actor], self._meant(world)[0]
        self._outside_fight(world, sheet)
        name = item.now(rules).name
        if isinstance(item, OwnedWeapon):
            unusable = msg("{weapon} must be picked up or repaired first.", weapon=name)
            self.require(item.usable(rules), unusable, "weapon")
            take_in_hand(rules, sheet, item)
            sheet.two_handed = self.two_handed
            _tell_of_grip(rules, run, sheet, item)
            return
        if item is not sheet.armour:
            take_away(sheet, item)
            sheet.spare_armours += [sheet.armour] if sheet.armour else []
            sheet.armour = item
        run.emit(events.ArmourPutOn(sheet.name, name))


class Drop(_Upkeep):
    """Lays a weapon on the ground or takes off armour. With `for_good` it leaves the sheet."""

    id = "drop"
    title = msg("Drop, or take off")
    aliases = ("slipp",)
    player_fields = frozenset({"weapon", "armour", "for_good"})
    for_good: Annotated[bool, Ask(msg("Take it off the sheet"))] = False

    def _suits(self, rules: VernRules, sheet: VernCharacter, item: Item) -> bool:
        in_use = item.place != "ground" if isinstance(item, OwnedWeapon) else item is sheet.armour
        return not item.natural and (in_use or self.for_good)

    def play(self, world: VernWorld, run: Run) -> None:
        sheet, item = world.characters[self.actor], self._meant(world)[0]
        name = item.now(world.rules).name
        if isinstance(item, OwnedArmour):
            self._outside_fight(world, sheet)
            self.require(not item.natural, msg("Natural Vern cannot be taken off."), "armour")
        if self.for_good:
            take_away(sheet, item)
            run.emit(ItemsUsedUp(sheet.name, (verbatim(name),)))
        elif isinstance(item, OwnedWeapon):
            item.place = "ground"
            run.emit(events.WeaponDropped(sheet.name, name))
        else:
            take_away(sheet, item)
            sheet.spare_armours.append(item)
            run.emit(events.ArmourCarried(sheet.name, name))


class Repair(_Upkeep):
    """Removes Slitasje from one item or, with none named, from every weapon and the armour that is worn."""

    id = "repair"
    title = msg("Repair")
    aliases = ("reparer",)
    amount: Annotated[int, Ask(msg("Slitasje removed, if not all")), Field(ge=1, le=MAX_NUMBER)] = MAX_NUMBER

    def unknowns(self, world: VernWorld) -> Unknowns:
        if self.weapon or self.armour:
            return super().unknowns(world)
        unknowns, sheet = Unknowns(), self._owner(world)
        options = labelled(world.rules, sheet, [item for item in gear_of(sheet) if item.wear])
        if len(self._in_use(sheet)) > 1:
            options[BLANK] = msg("Every weapon, and the armour that is worn")
        if options:
            unknowns.pick("weapon", msg("Which one?"), options)
        return unknowns

    def _suits(self, rules: VernRules, sheet: VernCharacter, item: Item) -> bool:
        return bool(item.wear)

    def play(self, world: VernWorld, run: Run) -> None:
        rules, sheet = world.rules, world.characters[self.actor]
        self._outside_fight(world, sheet)
        given = (("weapon", self.weapon), ("armour", self.armour))
        named = [items_called(rules, sheet, name, field) for field, name in given if name]
        items = [item for found in named for item in [each for each in found if each.wear][:1]]
        if not (items := items if named else self._in_use(sheet)):
            raise RuleError(msg("{name} has no Slitasje there to repair.", name=sheet.name))
        for item in items:
            if isinstance(item, OwnedWeapon):
                wear_weapon(rules, run, sheet, item, -self.amount)
            else:
                wear_armour(rules, run, sheet, item, -self.amount)

    @staticmethod
    def _in_use(sheet: VernCharacter) -> list[Item]:
        """List the weapons and the worn armour that have Slitasje."""
        return [item for item in (*sheet.weapons, sheet.armour) if item and item.wear]


class _Handling(VernCommand):
    """Something done with a weapon. In a fight it takes the action that was declared for it."""

    player_fields = frozenset({"weapon"})
    action: ClassVar[DeclaredAction]
    actor: Actor
    weapon: MaybeWeapon = None

    def unknowns(self, world: VernWorld) -> Unknowns:
        sheet = world.characters[self.actor]
        return which_of(world.rules, sheet, self._possible(world, sheet), "weapon", named=True)

    def _possible(self, world: VernWorld, sheet: VernCharacter) -> list[OwnedWeapon]:
        """List the weapons that need it, or only the declared one if that is among them."""
        rules, declared = world.rules, declared_by(world, sheet)
        found = [
            item
            for item in (items_called(rules, sheet, self.weapon, "weapon") if self.weapon else sheet.weapons)
            if isinstance(item, OwnedWeapon)
            and turns.obstacle(world, sheet, Declaration(action=self.action, weapon=item.id)) is None
        ]
        return [item for item in found if declared and declared.weapon == item.id] or found

    def _handled(self, world: VernWorld, run: Run, sheet: VernCharacter) -> OwnedWeapon:
        if not (possible := self._possible(world, sheet)):
            self._require_standing(sheet)
            raise RuleError(msg("{name} has no weapon that needs that.", name=sheet.name), "weapon")
        self._take_turn(world, sheet, action := Declaration(action=self.action, weapon=possible[0].id))
        use_weapon(world, run, sheet, possible[0], action, 0)
        return possible[0]


class PickUp(_Handling):
    id = "pick-up"
    title = msg("Pick up a weapon")
    aliases = ("plukk-opp",)
    action = "pick-up"

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        _tell_of_grip(world.rules, run, sheet, self._handled(world, run, sheet))


class Reload(_Handling):
    id = "reload"
    title = msg("Reload")
    aliases = ("lad",)
    action = "reload"

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        item = self._handled(world, run, sheet)
        run.emit(events.WeaponLoaded(sheet.name, item.new(world.rules).name))
