"""Makes a character from a player's choices, and takes the player's later changes as proposals."""

from itertools import count
from typing import Annotated, Any

from slagbord.campaign.adventure.wishes import (
    Alteration,
    Portraits,
    Proposal,
    Proposals,
    Wish,
    alterations,
    blank,
    granted,
)
from slagbord.campaign.commands import events
from slagbord.campaign.commands.imports import CharacterAdded
from slagbord.campaign.world import use_picture
from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Actor, Command
from slagbord.core.state.documents import MAX_NAME, Character, Settings
from slagbord.core.state.world import World, folded_name
from slagbord.errors import InputError, RuleError
from slagbord.messages import Message, msg

Choices = Annotated[Wish, Ask(msg("Changes"))]


class Altered(Event):
    privacy = "own"
    name: str
    what: Alteration

    def wording(self) -> Message:
        return msg("{label}: {value}", label=self.what.label, value=self.what.text)


class GaveUpName(Event):
    kind, privacy = "note", "secret"
    text = msg("A player chose the name of someone hidden, who is now called {name}.")
    name: str


class Declined(Event):
    kind, text = "outcome", msg("The changes to {name} are declined.")
    name: str


class Build(Command[Any, Any]):
    """Makes a player character from a `Wish`, or grants one to the `actor`."""

    id = "build-character"
    title = msg("Build a character")
    public = False
    reaches_absent = True
    actor: Annotated[str | None, Ask(msg("Character"), character=True)] = None
    wish: Choices
    by_player: Annotated[bool, Ask(msg("Players"))] = False

    def headline(self, world: World[Any, Any]) -> Message:
        return _changed(world, self.actor) if self.actor else msg("New character")

    def play(self, world: World[Any, Any], run: Run) -> None:
        wish = self.wish
        if self.actor:
            if not alterations(world, world.characters[self.actor], wish):
                raise RuleError(msg("Nothing has changed."))
            _grant(world, run, world.characters[self.actor], wish, self.by_player)
            return
        if wish.name is None:
            raise InputError(msg("{what}: this is needed. Fill it in.", what=msg("Name")), "name")
        if self.by_player:
            _free_name(world, run, wish.name)
        made = world.add(granted(world, blank(world, wish.name), wish))
        _set_portrait(world, made, wish)
        run.emit(CharacterAdded(made.name))


class Propose(Command[Any, Any]):
    """Keeps a wish for the game master, in the place of any earlier one. An empty wish takes that back.

    Its caller vouches for the portrait. A player could otherwise name any picture, and so get to see it.
    """

    id = "propose-changes"
    title = msg("Propose changes")
    public = False
    reaches_absent = True
    player_fields = frozenset({"wish"})
    actor: Actor
    wish: Choices

    def headline(self, world: World[Any, Any]) -> Message:
        return _changed(world, self.actor) if world.get(Settings).players_edit else super().headline(world)

    def play(self, world: World[Any, Any], run: Run) -> None:
        character, wish = world.characters[self.actor], self.wish
        proposals, altered = world.get(Proposals).of, alterations(world, character, wish)
        granted(world, character, wish)
        if wish.name:
            _refuse_taken(world, character, wish.name)
        if not proposals.pop(character.id, None) and not altered:
            raise RuleError(msg("Nothing has changed."))
        if altered and world.get(Settings).players_edit:
            _grant(world, run, character, wish)
            return
        if altered:
            proposals[character.id] = Proposal(wish=wish)
        run.secrecy = "secret"
        for each in altered:
            run.emit(Altered(character.name, each))


class AnswerProposal(Command[Any, Any]):
    id = "answer-proposal"
    title = msg("Accept or decline a proposal")
    public = False
    reaches_absent = True
    actor: Actor
    decline: Annotated[bool, Ask(msg("Decline"))] = False
    seen: Annotated[str, Ask(msg("Changes"))]
    """The mark of the wish that was read."""

    def headline(self, world: World[Any, Any]) -> Message:
        return super().headline(world) if self.decline else _changed(world, self.actor)

    def play(self, world: World[Any, Any], run: Run) -> None:
        character, proposals = world.characters[self.actor], world.get(Proposals).of
        if (proposal := proposals.get(character.id)) is None or proposal.declined:
            raise RuleError(msg("{name} has no proposal waiting.", name=character.name), "actor")
        if self.seen != proposal.wish.mark:
            raise RuleError(msg("The proposal was changed meanwhile. Look again."))
        if self.decline:
            proposal.declined, run.secrecy = True, "secret"
            run.emit(Declined(character.name))
        else:
            _grant(world, run, character, proposals.pop(character.id).wish)


class SetEditing(Command[Any, Any]):
    id = "set-editing"
    title = msg("Let players change their sheets")
    freely: Annotated[bool, Ask(msg("Without asking the game master"))] = False

    def play(self, world: World[Any, Any], run: Run) -> None:
        world.get(Settings).players_edit = self.freely
        way = msg("Count at once") if self.freely else msg("Wait for the game master")
        run.emit(events.SettingChanged(msg("The players’ changes"), way))


def _changed(world: World[Any, Any], actor: str) -> Message:
    return msg("{actor}: {action}", actor=world.characters[actor].name, action=msg("The sheet is changed"))


def _grant(
    world: World[Any, Any], run: Run, character: Character, wish: Wish, by_player: bool = True
) -> None:
    for each in alterations(world, character, wish):
        run.emit(Altered(character.name, each))
    if wish.name and by_player:
        _free_name(world, run, wish.name)
    world.replace(granted(world, character, wish))
    _set_portrait(world, character, wish)
    if not character.is_pc:
        run.secrecy = "secret"


def _set_portrait(world: World[Any, Any], character: Character, wish: Wish) -> None:
    if wish.portrait:
        use_picture(world, wish.portrait)
        world.get(Portraits).of[character.id] = wish.portrait
    elif wish.no_portrait:
        world.get(Portraits).of.pop(character.id, None)


def _refuse_taken(world: World[Any, Any], character: Character, name: str) -> None:
    """Tell the player at once of a namesake whom she can see."""
    for other in world.characters.values():
        if other is not character and not other.hidden and folded_name(other.name) == folded_name(name):
            refusal = msg("There is already a character called {name}. Use another name.", name=other.name)
            raise RuleError(refusal, "name")


def _free_name(world: World[Any, Any], run: Run, name: str) -> None:
    """Number a hidden NPC of this name, since refusing the name would give it away."""
    taken = {folded_name(each): key for key, each in world.names().items()}
    if (key := taken.get(folded_name(name))) and (other := world.find(key)).hidden and not other.is_pc:
        numbered = (f"{other.name[: MAX_NAME - 5]} {number}" for number in count(2))
        free = next(each for each in numbered if folded_name(each) not in taken)
        world.replace(renamed := other.model_copy(update={"name": free}))
        run.emit(GaveUpName(renamed.name))
