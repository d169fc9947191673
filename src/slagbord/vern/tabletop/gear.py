"""Getting, holding, dropping, reloading and repairing gear."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import folded, lookup
from slagbord.core.state.commands import Actor
from slagbord.errors import InputError, RuleError, quoted, unknown
from slagbord.messages import msg
from slagbord.vern.rules.tables import MAX_NUMBER, VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import take_in_hand
from slagbord.vern.sheet.items import OwnedArmour, OwnedWeapon
from slagbord.vern.tabletop.command import VernCommand, declared_by, owned
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.harm import wear_armour, wear_weapon
from slagbord.vern.tabletop.state.fight import Declaration, DeclaredAction, FightState, VernWorld

MaybeWeapon = Annotated[str | None, Ask(msg("Weapon"))]
MaybeArmour = Annotated[str | None, Ask(msg("Armour"))]


def _armour_of(rules: VernRules, sheet: VernCharacter, name: str) -> OwnedArmour:
    every = [each for each in (sheet.armour, *sheet.spare_armours) if each and not each.natural]
    row = lookup(rules.tables.armours, name)
    for each in every:
        if folded(name) in (each.id, folded(each.now(rules).name)) or (row and each.type == row.id):
            return each
    raise unknown(
        msg("Armour of {name}", name=sheet.name), name, [each.now(rules).name for each in every], "armour"
    )


def _take_away(sheet: VernCharacter, armour: OwnedArmour) -> OwnedArmour:
    if armour is sheet.armour:
        sheet.armour = None
    else:
        sheet.spare_armours.remove(armour)
    return armour


class _GearCommand(VernCommand):
    actor: Actor
    weapon: MaybeWeapon = None
    armour: MaybeArmour = None

    def _one_item(self) -> None:
        if bool(self.weapon) == bool(self.armour):
            raise InputError(msg("Name one weapon or one armour."), "weapon")

    def _outside_fight(self, world: VernWorld, sheet: VernCharacter) -> None:
        fighting = sheet.id in world.get(FightState).fighters
        self._require_now(not fighting, world, sheet, msg("There is no time for that in a fight."))


class Give(_GearCommand):
    """A new item, which `value` can make differ from its type, or one that `giver` hands over."""

    id = "give"
    title = msg("Give an item")
    aliases = ("gi",)
    giver: Annotated[str | None, Ask(msg("Taken from"), character=True)] = None
    value: Annotated[tuple[str, ...], Ask(msg("Its own values, such as die=8")), Field(max_length=30)] = ()

    def play(self, world: VernWorld, run: Run) -> None:
        self._one_item()
        rules, sheet, giver = (
            world.rules,
            world.characters[self.actor],
            world.characters.get(self.giver or ""),
        )
        if giver and self.value:
            raise InputError(
                msg("An item that is handed over keeps its values. Edit it afterwards."), "value"
            )
        if self.weapon:
            item = (
                owned(rules, giver, self.weapon)[0]
                if giver
                else OwnedWeapon.read(self._new(self.weapon), rules, "")
            )
            if giver:
                giver.weapons.remove(item)
            item.serial, item.place, name = 0, "carried", item.new(rules).name
            sheet.carry(item)
        else:
            if giver:
                armour = _take_away(giver, _armour_of(rules, giver, str(self.armour)))
            else:
                armour = OwnedArmour.read(self._new(str(self.armour)), rules)
            name = armour.now(rules).name
            if sheet.armour:
                sheet.spare_armours.append(armour)
            else:
                sheet.armour = armour
        if giver:
            run.say(
                "change",
                msg("{name} no longer has {item}.", name=giver.name, item=name),
                audience=giver.audience,
            )
        run.say("change", msg("{name} gets {item}.", name=sheet.name, item=name), audience=sheet.audience)

    def _new(self, name: str) -> dict[str, Any]:
        values = {}
        for pair in self.value:
            key, equals, value = pair.partition("=")
            if not equals:
                raise InputError(
                    msg("“{pair}” lacks its value. Write it as NAME=VALUE.", pair=quoted(pair)), "value"
                )
            values[folded(key)] = value
        return {"type" if values.keys() & {"name", "navn"} else "name": name, **values}


class Equip(_GearCommand):
    """In a fight a weapon is drawn by declaring it."""

    id = "equip"
    title = msg("Take in hand, or put on")
    player_fields = frozenset({"weapon", "armour", "two_handed"})
    two_handed: Annotated[bool | None, Ask(msg("In two hands"))] = None

    def play(self, world: VernWorld, run: Run) -> None:
        self._one_item()
        rules, sheet = world.rules, world.characters[self.actor]
        self._outside_fight(world, sheet)
        if self.weapon:
            item = owned(rules, sheet, self.weapon)[0]
            name = item.new(rules).name
            self.require(
                item.usable(rules),
                msg("{weapon} must be picked up or repaired first.", weapon=name),
                "weapon",
            )
            take_in_hand(rules, sheet, item)
            sheet.two_handed = self.two_handed
            text = msg("{name} holds {item}.", name=sheet.name, item=name)
        else:
            armour = _take_away(sheet, _armour_of(rules, sheet, str(self.armour)))
            sheet.spare_armours += [sheet.armour] if sheet.armour else []
            sheet.armour = armour
            text = msg("{name} wears {item}.", name=sheet.name, item=armour.now(rules).name)
        run.say("change", text, audience=sheet.audience)


class Drop(_GearCommand):
    """A weapon lies on the ground, and armour is carried, unless it is dropped `for_good`."""

    id = "drop"
    title = msg("Drop, or take off")
    aliases = ("slipp",)
    player_fields = frozenset({"weapon", "armour", "for_good"})
    for_good: Annotated[bool, Ask(msg("Take it off the sheet"))] = False

    def play(self, world: VernWorld, run: Run) -> None:
        self._one_item()
        rules, sheet = world.rules, world.characters[self.actor]
        if self.weapon:
            item = owned(rules, sheet, self.weapon)[0]
            item.place, name = "ground", item.new(rules).name
            text = msg("{weapon} is on the ground.", weapon=name)
            if self.for_good:
                sheet.weapons.remove(item)
        else:
            self._outside_fight(world, sheet)
            armour = _take_away(sheet, _armour_of(rules, sheet, str(self.armour)))
            name = armour.now(rules).name
            text = msg("{name} carries {item}, and does not wear it.", name=sheet.name, item=name)
            sheet.spare_armours += [] if self.for_good else [armour]
        gone = msg("{name} no longer has {item}.", name=sheet.name, item=name)
        run.say("change", gone if self.for_good else text, audience=sheet.audience)


class Repair(_GearCommand):
    """With no item named, every weapon and the armour that is worn."""

    id = "repair"
    title = msg("Repair")
    aliases = ("reparer",)
    amount: Annotated[int, Ask(msg("Slitasje removed, if not all")), Field(ge=1, le=MAX_NUMBER)] = MAX_NUMBER

    def play(self, world: VernWorld, run: Run) -> None:
        rules, sheet = world.rules, world.characters[self.actor]
        self._outside_fight(world, sheet)
        everything = not (self.weapon or self.armour)
        named = owned(rules, sheet, self.weapon) if self.weapon else []
        weapons = [item for item in (sheet.weapons if everything else named) if item.wear]
        armour = (
            _armour_of(rules, sheet, self.armour) if self.armour else sheet.armour if everything else None
        )
        if not weapons and not (armour and armour.wear):
            raise RuleError(msg("{name} has no Slitasje there to repair.", name=sheet.name))
        for item in weapons if everything else weapons[:1]:
            wear_weapon(rules, run, sheet, item, -self.amount)
        if armour:
            wear_armour(rules, run, sheet, armour, -self.amount)


class _Handling(VernCommand):
    """In a fight it takes the action that was declared for it."""

    player_fields = frozenset({"weapon"})
    actor: Actor
    weapon: MaybeWeapon = None

    def _handled(self, world: VernWorld, sheet: VernCharacter, action: DeclaredAction) -> OwnedWeapon:
        declared = declared_by(world, sheet)
        items = owned(world.rules, sheet, self.weapon) if self.weapon else sheet.weapons
        for item in sorted(items, key=lambda item: not (declared and declared.weapon == item.id)):
            wished = Declaration(action=action, weapon=item.id)
            if turns.obstacle(world.rules, sheet, wished) is None:
                self._take_turn(world, sheet, wished)
                return item
        self._require_standing(sheet)
        raise RuleError(msg("{name} has no weapon that needs that.", name=sheet.name), "weapon")


class PickUp(_Handling):
    id = "pick-up"
    title = msg("Pick up a weapon")
    aliases = ("plukk-opp",)

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        item = self._handled(world, sheet, "pick-up")
        take_in_hand(world.rules, sheet, item)
        text = msg("{name} holds {item}.", name=sheet.name, item=item.new(world.rules).name)
        run.say("change", text, audience=sheet.audience)


class Reload(_Handling):
    id = "reload"
    title = msg("Reload")
    aliases = ("lad",)

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        item = self._handled(world, sheet, "reload")
        item.loaded = True
        run.say(
            "change", msg("{weapon} is loaded.", weapon=item.new(world.rules).name), audience=sheet.audience
        )
