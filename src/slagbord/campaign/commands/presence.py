"""Sends characters out of play, and brings them back."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.world import game_of
from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Command
from slagbord.core.state.world import MAX_CHARACTERS, World
from slagbord.errors import RuleError
from slagbord.messages import msg


class SentAway(Event):
    text = msg("{name} leaves the scene.")
    name: str


class BroughtBack(Event):
    text = msg("{name} enters the scene.")
    name: str


class Presence(Command[Any, Any]):
    """An absent character keeps its sheet, but is in no fight or list, and no time passes for it."""

    id = "presence"
    title = msg("Send away or bring back")
    reaches_absent = True

    who: Annotated[
        tuple[str, ...],
        Ask(msg("Characters"), character=True),
        Field(min_length=1, max_length=MAX_CHARACTERS),
    ]
    back: Annotated[bool, Ask(msg("Bring them back"))] = False

    def play(self, world: World[Any, Any], run: Run) -> None:
        moved = [each for each in map(world.characters.__getitem__, self.who) if each.absent == self.back]
        if not moved:
            raise RuleError(msg("Nothing has changed."), "who")
        for character in moved:
            character.absent = not self.back
            if character.absent:
                game_of(world).tabletop.forget(world, character)
            run.emit((BroughtBack if self.back else SentAway)(character.name))
        world.require_room()
