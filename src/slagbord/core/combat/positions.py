"""Holds where everyone stands: one number each along a line, in the game's own unit, and named places."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Character, Fact, Name, Number, Part, Singleton
from slagbord.core.state.world import MAX_CHARACTERS, World
from slagbord.errors import LimitError
from slagbord.messages import msg, verbatim

MAX_POSITION = 10_000
MAX_PLACES = 50

Point = Annotated[Number, Field(ge=-MAX_POSITION, le=MAX_POSITION)]


class Place(Part):
    name: Name
    at: Point


class Positions(Singleton):
    """Positions are optional. They last until the fight or the scene ends."""

    key = "positions"
    at: Annotated[dict[str, Point], Field(max_length=MAX_CHARACTERS)] = {}
    """By character id."""
    places: Annotated[list[Place], Field(max_length=MAX_PLACES)] = []

    def of(self, character_id: str | None) -> float | None:
        return None if (at := self.at.get(character_id or "")) is None else tidy(at)

    def between(self, one: str | None, other: str | None) -> float | None:
        """Give the distance between two characters, if both have a position."""
        here, there = self.of(one), self.of(other)
        return None if here is None or there is None else tidy(abs(here - there))

    def place_named(self, name: str) -> Place | None:
        return next((each for each in self.places if folded(each.name) == folded(name)), None)


class Token(NamedTuple):
    id: str
    name: str
    at: float


def tidy(length: float) -> float:
    """Round to hundredths, and make a whole number an int, so that it is written without decimals."""
    rounded = round(length, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def with_place(places: Sequence[Place], new: Place) -> list[Place]:
    """Add a place to a line, or move its namesake."""
    others = [each for each in places if folded(each.name) != folded(new.name)]
    if len(others) >= MAX_PLACES:
        raise LimitError(msg("The line holds at most {limit} places. Remove some.", limit=MAX_PLACES))
    return sorted([*others, Place(name=new.name, at=tidy(new.at))], key=lambda each: each.at)


def towards(here: float, there: float, most: float) -> float:
    """Give where someone ends up who goes from `here` to `there`, but no farther than `most`."""
    return tidy(max(here - most, min(here + most, there)))


def tokens_in_sight(world: World[Any, Any], player: str | None) -> list[Token]:
    """List those with a position from left to right. A player gets nobody hidden but herself."""
    found = (
        Token(key, each.name, tidy(at))
        for key, at in world.get(Positions).at.items()
        if (each := world.characters.get(key)) and (player in (None, key) or not each.hidden)
    )
    return sorted(found, key=lambda token: (token.at, folded(token.name)))


def line_facts(world: World[Any, Any]) -> list[Fact]:
    """Word the line for the game master."""
    marks = [(each.at, each.name) for each in world.get(Positions).places]
    marks += [(each.at, each.name) for each in tokens_in_sight(world, None)]
    worded = tuple(verbatim(f"{name} {tidy(at)}") for at, name in sorted(marks))
    return [Fact(msg("Positions"), worded)] if worded else []


def clear_positions(world: World[Any, Any], fighters: Sequence[Character] = ()) -> None:
    """End the line with its scene or fight. A fight among the hidden takes only its own fighters off."""
    if fighters and all(each.hidden for each in fighters):
        for each in fighters:
            world.get(Positions).at.pop(each.id, None)
    else:
        world.put(Positions())
