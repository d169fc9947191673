"""Removes a character from the campaign."""

from typing import Any

from slagbord.campaign.adventure.pages import forget_reader
from slagbord.campaign.adventure.wishes import Portraits, Proposals
from slagbord.campaign.commands import events
from slagbord.campaign.world import game_of
from slagbord.core.actions.run import Run
from slagbord.core.combat.positions import Positions
from slagbord.core.state.commands import Actor, Command
from slagbord.core.state.world import World
from slagbord.messages import msg


class RemoveCharacter(Command[Any, Any]):
    id = "remove"
    title = msg("Remove a character")
    reaches_absent = True
    actor: Actor

    def play(self, world: World[Any, Any], run: Run) -> None:
        character = world.characters[self.actor]
        game_of(world).tabletop.forget(world, character)
        world.get(Positions).at.pop(character.id, None)
        forget_reader(world, character.id)
        world.get(Portraits).of.pop(character.id, None)
        world.get(Proposals).of.pop(character.id, None)
        del world.characters[character.id]
        run.emit(events.Removed(character.name))
