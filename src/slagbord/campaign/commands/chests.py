"""What the game master does with loot: filling chests, opening them, and searching the fallen."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.adventure import loot_events as events
from slagbord.campaign.adventure.loot import (
    MAX_GOODS,
    Contents,
    PartyLoot,
    add_chest,
    carried_by,
    carries_loot,
    close_chest,
    drop_chest,
    is_open,
    open_chest,
    read_contents,
)
from slagbord.campaign.commands.places import (
    MaybeChest,
    Moving,
    Sheet,
    chests_called,
    find_chest,
    is_id,
    pile_of,
)
from slagbord.campaign.world import game_of
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import MAX_COINS, MAX_NAME, MAX_NOTES, Character, Name
from slagbord.core.state.world import MAX_CHARACTERS, World
from slagbord.errors import InputError, RuleError
from slagbord.messages import Message, msg

_EMPTY = msg("There is nothing there.")


class FillChest(Command[Any, Any]):
    """Makes a secret chest, or adds to the one that has this name, or to the stash."""

    id = "chest"
    in_menus = False
    title = msg("Fill a chest")
    name: Annotated[Name | None, Ask(msg("Name"))] = None
    item: Annotated[
        tuple[Annotated[str, Field(max_length=MAX_NOTES)], ...],
        Ask(msg("Things, such as 3 torches")),
        Field(max_length=MAX_GOODS),
    ] = ()
    coins: Annotated[int, Ask(msg("Coins")), Field(ge=0, le=MAX_COINS)] = 0
    rename: Annotated[Name | None, Ask(msg("New name"), rare=True)] = None
    new: Annotated[bool, Ask(msg("Make a new one, though the name is in use"), rare=True)] = False
    stash: Annotated[bool, Ask(msg("Fill the party’s stash instead"), rare=True)] = False

    def play(self, world: World[Any, Any], run: Run) -> None:
        if (self.name is not None) == self.stash:
            raise InputError(msg("Give the chest a name, or else choose the stash."), "name")
        added = read_contents(world, self.item, self.coins)
        if self.name:
            self._fill(world, run, self.name, added)
        elif added:
            run.emit(events.FoundForStash(added.titles))
            world.get(PartyLoot).stash.add(added.coins, added.items)
        else:
            raise InputError(msg("Name an item or some coins."), "item")

    def _fill(self, world: World[Any, Any], run: Run, name: str, added: Contents) -> None:
        if not self.new and (self.rename or is_id(name) or chests_called(world, name)):
            chest = find_chest(world, name, "name")
        else:
            chest = add_chest(world, name, Contents())
        chest.name = self.rename or chest.name
        titles = added.titles
        chest.contents.add(added.coins, added.items)
        if titles and is_open(world, chest):
            run.emit(events.LootFound(chest.name, titles))
        else:
            run.secrecy = "secret"
            run.emit(events.ChestFilled(chest.name, chest.contents.titles or (msg("Nothing"),)))


class OpenChest(Command[Any, Any]):
    id = "open-chest"
    in_menus = False
    title = msg("Open a chest to the party")
    chest: Annotated[Name, Ask(msg("Chest"))]
    close: Annotated[bool, Ask(msg("Make it secret again"))] = False

    def headline(self, world: World[Any, Any]) -> Message:
        return msg("Loot")

    def play(self, world: World[Any, Any], run: Run) -> None:
        chest = find_chest(world, self.chest)
        if is_open(world, chest) != self.close:
            raise RuleError(msg("Nothing has changed."), "chest")
        if self.close:
            close_chest(world, chest)
            run.emit(events.ChestClosed(chest.name))
        elif chest.contents:
            open_chest(world, run, chest)
        else:
            raise RuleError(_EMPTY, "chest")


class Discard(Moving):
    """Takes things out of the campaign, from a chest or the stash. With everything, a chest goes too."""

    id = "discard"
    in_menus = False
    title = msg("Remove loot")
    chest: MaybeChest = None

    def play(self, world: World[Any, Any], run: Run) -> None:
        pile = pile_of(world, self.chest)
        if not pile.in_sight:
            run.secrecy = "secret"
        if pile.chest and self.everything and not (self.item or self.coins):
            run.emit((events.ChestClosed if pile.in_sight else events.ChestRemoved)(pile.chest.name))
            drop_chest(world, pile.chest)
            return
        gone = self.taken_from(world, pile).titles
        event = events.StashSpent if pile.chest is None else events.LootRemoved
        run.emit(event(pile.name, gone))
        if pile.chest and pile.in_sight and not pile.contents:
            drop_chest(world, pile.chest)


class LootFallen(Command[Any, Any]):
    """Moves all that the fallen carry into one chest, and opens it unless one of them is hidden."""

    id = "loot"
    title = msg("Loot the fallen")
    reaches_absent = True
    who: Annotated[
        tuple[str, ...],
        Ask(msg("These, if not all fallen foes"), character=True),
        Field(max_length=MAX_CHARACTERS),
    ] = ()
    secret: Annotated[bool, Ask(msg("Keep the chest secret for now"))] = False

    def play(self, world: World[Any, Any], run: Run) -> None:
        found, fallen = Contents(), self._fallen(world)
        for each in fallen:
            sheet = Sheet(self, world, each)
            share = sheet.take(sheet.contents)
            found.add(share.coins, share.items)
        names = ", ".join(each.name for each in fallen)
        chest = add_chest(world, names if len(names) <= MAX_NAME else names[: MAX_NAME - 1] + "…", found)
        chest.from_play = True
        chest.numbers_hidden = not all(each.shows_numbers for each in fallen)
        if self.secret or self.hide or any(each.hidden for each in fallen):
            run.secrecy = "secret"
            run.emit(events.ChestFilled(chest.name, found.titles))
        else:
            open_chest(world, run, chest)

    def _fallen(self, world: World[Any, Any]) -> list[Character]:
        """Give those who are named, or the foes who lie here, or else those who have been cleared away."""
        belongings = game_of(world).tabletop.belongings
        named: list[Character] = [world.characters[key] for key in self.who]
        for each in named:
            self.require(
                belongings.is_fallen(world.rules, each), msg("{name} has not fallen.", name=each.name), "who"
            )
        if not named:
            foes = [each for each in world.everyone() if carries_loot(world, each) and not each.hidden]
            ids = [each.id for each in foes if not each.absent] or [each.id for each in foes]
            world.call_in(*ids)
            named = [world.characters[key] for key in ids]
        if not (found := [each for each in named if carried_by(world, each)]):
            raise RuleError(msg("The fallen carry nothing."), "who")
        return sorted(found, key=lambda each: each.name)
