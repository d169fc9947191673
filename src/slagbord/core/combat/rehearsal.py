"""Lets the lab play a game's own commands, so that the table and the lab have one fight procedure.

A command takes a world and its dice, changes the world and emits events. The lab builds a small world from
the states of an actor and a target, plays the command once for each kind of outcome, and reads them back.
"""

from collections.abc import Iterable

from slagbord.core.actions.events import Event
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules, T
from slagbord.core.state.documents import Singleton
from slagbord.core.state.world import C, Shapes, World
from slagbord.messages import verbatim


class SilentRun(Run):
    """A run that has no dice, takes every default and words nothing."""

    def __init__(self) -> None:
        super().__init__(verbatim(""), Progress(), None)

    def emit(self, *events: Event) -> None:
        pass


def small_world(
    rules: Rules[T], shapes: Shapes[C], characters: Iterable[C], *documents: Singleton
) -> World[T, C]:
    """Make a world that is never saved. The characters need ids, and are changed in place."""
    world = World(rules, shapes, {})
    world.characters = {each.id: each for each in characters}
    for document in documents:
        world.put(document)
    return world
