"""What a game tells the campaign about things that can change hands, and the events of getting and losing."""

import re
from typing import Annotated, Generic, Self, TypeVar

from pydantic import JsonValue

from slagbord.core.actions.events import Event
from slagbord.core.actions.run import Run
from slagbord.core.model import Text, validated
from slagbord.core.rules.rulings import Rules, T
from slagbord.core.rules.tables import folded
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Between, Character, Name, Thing
from slagbord.core.state.world import C, World
from slagbord.errors import InputError
from slagbord.messages import Message, msg, verbatim

MAX_COUNT = 100_000
_COUNT_FIRST = re.compile(r"(\d{1,9})\s*[x×]?\s+(.+)")

Owned = TypeVar("Owned", bound=Thing)


def split_count(written: str) -> tuple[str, int | None]:
    """Read “3 Järn” as a name and a number."""
    found = _COUNT_FIRST.fullmatch(written.strip())
    return (found[2], int(found[1])) if found else (written, None)


def several(name: str | Message, count: int) -> Message:
    what = verbatim(name) if isinstance(name, str) else name
    return msg("{count} × {what}", count=count, what=what) if count > 1 else what


class Good(Thing):
    """A thing that is on no sheet, with the id that it had there. Only its game reads `sort` and `values`."""

    name: Name
    label: Text | None = None
    """What it is called in the reader's language, if it is a row of the rules that is translated."""
    count: Annotated[int, Between(1, MAX_COUNT)] | None = None
    """How many there are of something that is counted. Such piles can be parted and joined."""
    sort: Name
    values: dict[str, JsonValue] = {}

    @classmethod
    def packed(cls, thing: Thing, sort: str, name: str, counted_by: str | None = None) -> Self:
        """Pack a thing of a sheet. `counted_by` is its field that says how many there are."""
        values = thing.model_dump(mode="json", exclude={"id", counted_by or "id"}, exclude_defaults=True)
        count = getattr(thing, counted_by) if counted_by else None
        return validated(cls, {"id": thing.id, "name": name, "count": count, "sort": sort, "values": values})

    def unpacked(self, kind: type[Owned], counted_by: str | None = None) -> Owned:
        return validated(
            kind, self.values | {"id": self.id} | ({counted_by: self.count} if counted_by else {})
        )

    @property
    def title(self) -> Message:
        return several(self.label or self.name, self.count or 1)

    def is_called(self, name: str) -> bool:
        return name == self.id or folded(name) in (folded(self.name), folded(str(self.label or self.name)))

    def is_like(self, other: "Good") -> bool:
        return (self.name, self.sort, self.values) == (other.name, other.sort, other.values)


class Belongings(Generic[T, C]):
    """How things get onto a game's sheets and off them. The defaults serve a game that has only coins."""

    def listed(self, rules: Rules[T], owner: C) -> list[Good]:
        """List what could leave a sheet, each as it would be when put down. Claws and hides cannot."""
        return []

    def take_out(self, command: Command[T, C], world: World[T, C], owner: C, good: Good) -> None:
        """Take one of the listed goods off the sheet, or as many of a pile as `good` counts."""
        raise NotImplementedError

    def put_in(self, rules: Rules[T], owner: C, good: Good) -> None:
        """Put a good on a sheet, to be carried."""
        raise NotImplementedError

    def made(self, rules: Rules[T], typed: str) -> list[Good]:
        """Make what one typed line names."""
        raise InputError(msg("This game has no gear."), "item")

    def details(self, rules: Rules[T], good: Good) -> tuple[Message, ...]:
        """Give the numbers and the wear that tell a good from its namesakes."""
        return ()

    def is_fallen(self, rules: Rules[T], character: C) -> bool:
        return False

    def handle(self, command: Command[T, C], world: World[T, C], run: Run, character: C) -> None:
        """Charge a fighter for picking things up or handing them over, or refuse it."""


class _OwnThings(Event):
    privacy = "own"
    name: str
    what: tuple[Message, ...]


class ItemsGained(_OwnThings):
    """They are new to the campaign."""

    topic = "found"
    text = msg("{name} gets {what}.")


class ItemsDropped(_OwnThings):
    topic = "spent"
    text = msg("{name} drops {what}.")


class ItemsUsedUp(_OwnThings):
    topic = "spent"
    text = msg("{name} no longer has {what}.")


class ItemsHandedOver(Event):
    """The party hears of it if either of the two is one of them, so `witness` is that one."""

    privacy, text = "own", ItemsGained.text
    witness: str
    name: str
    what: tuple[Message, ...]


class ItemsGivenAway(ItemsHandedOver):
    """They leave the party."""

    topic = "spent"


def handed_over(giver: Character, taker: Character, what: tuple[Message, ...]) -> Event:
    """Tell of things that go from one sheet to another."""
    if giver.is_pc and taker.hidden and not giver.hidden:
        return ItemsUsedUp(giver.name, what)
    if giver.is_pc == taker.is_pc:
        return ItemsHandedOver((taker if giver.hidden else giver).name, taker.name, what)
    return ItemsGivenAway(giver.name, taker.name, what) if giver.is_pc else ItemsGained(taker.name, what)
