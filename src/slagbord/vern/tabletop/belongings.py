"""Moves weapons, armour and other items between sheets, chests and the stash."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import folded, lookup
from slagbord.core.state.belongings import MAX_COUNT, Belongings, Good, ItemsUsedUp, several
from slagbord.core.state.commands import Actor, Command
from slagbord.core.state.documents import Name
from slagbord.errors import LimitError, RuleError, unknown
from slagbord.messages import Message, msg, verbatim
from slagbord.vern.rules.tables import VernRules, VernTables
from slagbord.vern.sheet.character import MAX_ITEMS, VernCharacter
from slagbord.vern.sheet.items import OwnedArmour, OwnedWeapon
from slagbord.vern.sheet.plain_items import PlainItem
from slagbord.vern.tabletop.choosing_gear import Item, gear_of
from slagbord.vern.tabletop.command import VernCommand
from slagbord.vern.tabletop.state.fight import FightState, VernWorld

NO_TIME = msg("There is no time for that in a fight.")


def take_away(sheet: VernCharacter, item: Item) -> None:
    """Remove an item from a sheet. A hide that lay under an armour protects again."""
    if isinstance(item, OwnedWeapon):
        sheet.weapons.remove(item)
    elif item is not sheet.armour:
        sheet.spare_armours.remove(item)
    else:
        sheet.armour = next((each for each in sheet.spare_armours if each.natural), None)
        sheet.spare_armours = [each for each in sheet.spare_armours if each is not sheet.armour]


def new_things(rules: VernRules, typed: str) -> list[Item | PlainItem]:
    """Make what a line such as “2 Kniv” or “3 fakler” names. What the tables lack is a plain item."""
    item = PlainItem.read(typed)
    if lookup(rules.tables.weapons, item.name):
        return [OwnedWeapon.read(item.name, rules, "") for _ in range(_few(item.count))]
    if lookup(rules.tables.armours, item.name):
        return [OwnedArmour.read(item.name, rules) for _ in range(_few(item.count))]
    return [item]


def _few(count: int) -> int:
    if count > MAX_ITEMS:
        raise LimitError(msg("The limit is {limit}.", limit=MAX_ITEMS), "item")
    return count


def _packed(rules: VernRules, item: Item | PlainItem) -> Good:
    if isinstance(item, PlainItem):
        return Good.packed(item, "item", item.name, "count")
    if isinstance(item, OwnedArmour):
        return Good.packed(item, "armour", item.now(rules).name or "Rustning")
    return Good.packed(
        item.model_copy(update={"serial": 0, "place": "carried"}), "weapon", item.now(rules).name
    )


class UseUp(VernCommand):
    """Takes some of a plain item off the sheet. What that does is up to the people at the table."""

    id = "use-up"
    in_menus = False
    title = msg("Use up an item")
    player_fields = frozenset({"item", "count"})
    actor: Actor
    item: Annotated[Name, Ask(msg("Item"))]
    count: Annotated[int, Ask(msg("How many")), Field(ge=1, le=MAX_COUNT)] = 1

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        named = (
            each for each in sheet.items if each.id == self.item or folded(each.name) == folded(self.item)
        )
        if (item := next(named, None)) is None:
            what = msg("Item of {name}", name=sheet.name)
            raise unknown(what, self.item, [each.name for each in sheet.items], "item")
        if self.count > item.count:
            raise RuleError(msg("There is only {had} of that left.", had=item.count), "count")
        sheet.use_up(item, self.count)
        run.emit(ItemsUsedUp(sheet.name, (several(item.name, self.count),)))


class VernBelongings(Belongings[VernTables, VernCharacter]):
    def listed(self, rules: VernRules, owner: VernCharacter) -> list[Good]:
        things: list[Item | PlainItem] = [
            *(each for each in gear_of(owner) if not each.natural),
            *owner.items,
        ]
        return [_packed(rules, each) for each in things]

    def take_out(
        self, command: Command[Any, Any], world: VernWorld, owner: VernCharacter, good: Good
    ) -> None:
        if good.sort == "item":
            owner.use_up(next(each for each in owner.items if each.id == good.id), good.count or 1)
        else:
            take_away(owner, next(each for each in gear_of(owner) if each.id == good.id))

    def put_in(self, rules: VernRules, owner: VernCharacter, good: Good) -> None:
        if good.sort == "weapon":
            owner.carry(good.unpacked(OwnedWeapon))
        elif good.sort == "armour":
            owner.carry_armour(good.unpacked(OwnedArmour))
        else:
            owner.pack(good.unpacked(PlainItem, "count"))

    def made(self, rules: VernRules, typed: str) -> list[Good]:
        return [_packed(rules, each) for each in new_things(rules, typed)]

    def details(self, rules: VernRules, good: Good) -> tuple[Message, ...]:
        if good.sort == "armour":
            values = good.unpacked(OwnedArmour).values(rules)
            return (verbatim(f"Vern {values['vern']}/{values['max_vern']}"),)
        if good.sort != "weapon":
            return ()
        item = good.unpacked(OwnedWeapon)
        weapon = item.now(rules)
        dice = "/".join(weapon.dice_text(die) for die in (weapon.die, weapon.two_handed_die) if die)
        return verbatim(dice), verbatim(f"Holdbarhet {weapon.durability}/{item.new(rules).durability}")

    def is_fallen(self, rules: VernRules, character: VernCharacter) -> bool:
        return character.out

    def handle(
        self, command: Command[Any, Any], world: VernWorld, run: Run, character: VernCharacter
    ) -> None:
        """Leave it to the game master in a fight, where each action is declared."""
        command.require(not (world.player and character.id in world.get(FightState).fighters), NO_TIME)
