"""Removes a character from the campaign."""

from typing import Any

from slagbord.campaign.world import game_of
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Actor, Command
from slagbord.core.state.world import World
from slagbord.errors import RuleError
from slagbord.messages import msg


class RemoveCharacter(Command[Any, Any]):
    id = "remove"
    title = msg("Remove a character")
    actor: Actor

    def play(self, world: World[Any, Any], run: Run) -> None:
        character = world.characters[self.actor]
        if character.id in world.waiting:
            raise RuleError(msg("{name} has a roll open. Finish or cancel it first.", name=character.name))
        game_of(world).tabletop.forget(world, character)
        del world.characters[character.id]
        run.say("change", msg("{name} has left the campaign.", name=character.name))
