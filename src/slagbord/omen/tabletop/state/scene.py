"""The documents beside the sheets: the scene with its clock, the locks, and a stretch of sneaking."""

from typing import Annotated, Self

from pydantic import Field

from slagbord.core.combat.positions import Positions
from slagbord.core.rules.tables import folded
from slagbord.core.state.clock import Clock
from slagbord.core.state.documents import Between, Name, Number, Part, Singleton, Thing
from slagbord.omen.rules.effect_words import light_words
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.timers import Count


class Scene(Clock):
    key = "scene"
    light: str | None = None
    terrain: str | None = None
    wind: bool = False
    fire: bool = False
    distance: Annotated[Number, Field(ge=0, le=10_000)] | None = None
    ground: str | None = None
    station: str | None = None
    station_hardness: Annotated[int, Between(-10, 10)] | None = None
    station_size: Annotated[int, Between(1, 10_000)] | None = None
    """In units of material."""
    workers: Annotated[int, Between(1, 1000)] = 1


def surroundings(world: OmenWorld) -> dict[str, tuple[str, ...]]:
    """Give the scene's light and terrain, as the circumstances of effects."""
    scene = world.get(Scene)
    return {"light": light_words(scene.light), "terrain": (scene.terrain,) if scene.terrain else ()}


def distance_between(world: OmenWorld, one: OmenCharacter, other: OmenCharacter | None) -> float | None:
    """Give the metres between two characters, by their positions or else by the scene's distance."""
    apart = world.get(Positions).between(one.id, other.id if other else None)
    return world.get(Scene).distance if apart is None else apart


class Lock(Thing):
    name: Name
    difficulty: str | None = None
    trap: bool = False
    opened: bool = False
    hidden: bool = False
    """It is only prepared, and the players do not know of it."""
    failed: dict[str, int] = {}
    """The Värde with which each character has failed."""


class Locks(Singleton):
    key = "locks"
    locks: Annotated[list[Lock], Field(max_length=500)] = []

    def named(self, name: str | None) -> Lock | None:
        """Find a lock by its id, or by its name in any letter case."""
        by_id = next((lock for lock in self.locks if name and lock.id == name), None)
        return by_id or next((lock for lock in self.locks if folded(lock.name) == folded(name or "")), None)

    def known_to(self, character: OmenCharacter) -> Self:
        """Leave out the hidden locks for a player character. The rest are the same objects."""
        known = [lock for lock in self.locks if not (lock.hidden and character.is_pc)]
        return self.model_copy(update={"locks": known})

    @property
    def shut(self) -> list[Lock]:
        return [lock for lock in self.locks if not lock.opened]

    def as_seen(self) -> Self:
        ordinary = {"difficulty": "normal", "trap": False}
        return self.model_copy(update={"locks": [lock.model_copy(update=ordinary) for lock in self.locks]})


class OwnPoints(Singleton):
    """The Komplikationspoäng that the game master holds."""

    key = "gm-points"
    secret = True
    points: Count = 0
    bought: dict[str, Count] = {}
    """How often each thing has been bought in the Spelmöte `session`."""
    session: Count = 0

    def as_seen(self) -> Self:
        return type(self)()


class Sighting(Part):
    outcome: int
    state: str
    spot: str | None = None


class Stretch(Singleton):
    """One sneaker's value, against which each observer rolls once."""

    key = "stretch"
    secret = True
    sneaker: str | None = None
    number: Count = 0
    defence: int = 0
    exposure: str | None = None
    activity: str | None = None
    noise: str | None = None
    metres: Annotated[Number, Field(ge=0, le=10_000)] | None = None
    sightings: dict[str, Sighting] = {}

    def as_seen(self) -> Self:
        return type(self)()
