"""Puts characters and named places on the line of positions."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.combat.positions import MAX_POSITION, Place, Positions, clear_positions, tidy, with_place
from slagbord.core.state.commands import Actor, Command
from slagbord.core.state.documents import Name
from slagbord.core.state.world import World
from slagbord.errors import InputError, unknown
from slagbord.messages import msg

_At = Annotated[float | None, Ask(msg("Position on the line")), Field(ge=-MAX_POSITION, le=MAX_POSITION)]
_Remove = Annotated[bool, Ask(msg("Take off the line"))]


class Positioned(Event):
    text = msg("{name} is at {at}.")
    name: str
    at: float


class TakenOffTheLine(Event):
    text = msg("{name} is no longer on the line.")
    name: str


class LinedUp(Event):
    text = msg("The party’s side is at 0, and the others are at {at}.")
    at: float


def _place(positions: Positions, name: str, field: str) -> Place:
    if (place := positions.place_named(name)) is None:
        raise unknown(msg("Place"), name, [each.name for each in positions.places], field)
    return place


class SetPosition(Command[Any, Any]):
    """Puts a character somewhere on the line, at no cost. It is the game master's word, not a move."""

    id = "position"
    title = msg("Set a position")
    actor: Actor
    at: _At = None
    place: Annotated[Name | None, Ask(msg("At this named place"))] = None
    remove: _Remove = False

    def play(self, world: World[Any, Any], run: Run) -> None:
        positions, name = world.get(Positions), world.characters[self.actor].name
        if [self.at is not None, self.place is not None, self.remove].count(True) != 1:
            raise InputError(msg("Give one of a position, a place and remove."), "at")
        at = _place(positions, self.place, "place").at if self.place else self.at
        if at is None:
            positions.at.pop(self.actor, None)
            run.emit(TakenOffTheLine(name))
        else:
            positions.at[self.actor] = tidy(at)
            run.emit(Positioned(name, tidy(at)))


class SetPlace(Command[Any, Any]):
    """Names a point on the line, or moves the place that has this name. Everyone sees places."""

    id = "place"
    title = msg("Name a place")
    name: Annotated[Name, Ask(msg("Name"))]
    at: _At = None
    remove: _Remove = False

    def play(self, world: World[Any, Any], run: Run) -> None:
        positions = world.get(Positions)
        if (self.at is not None) == self.remove:
            raise InputError(msg("Give either a position or remove."), "at")
        if self.at is None:
            positions.places.remove(place := _place(positions, self.name, "name"))
            run.emit(TakenOffTheLine(place.name))
            return
        positions.places = with_place(positions.places, Place(name=self.name, at=self.at))
        run.emit(Positioned(self.name, tidy(self.at)))


class LineUp(Command[Any, Any]):
    """Puts the party's side at 0 and everyone else at a distance, or clears the whole line."""

    id = "line-up"
    title = msg("Line up friends and foes")
    apart: Annotated[float | None, Ask(msg("Distance")), Field(ge=0, le=MAX_POSITION)] = None
    remove: Annotated[bool, Ask(msg("Play without positions"))] = False

    def play(self, world: World[Any, Any], run: Run) -> None:
        positions = world.get(Positions)
        if (self.apart is not None) == self.remove:
            raise InputError(msg("Give either a distance or remove."), "apart")
        if self.apart is None:
            clear_positions(world)
            return
        for each in world.characters.values():
            positions.at[each.id] = 0 if each.is_friendly else tidy(self.apart)
        run.emit(LinedUp(tidy(self.apart)))
