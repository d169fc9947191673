"""Words what happens to items and stocks."""

from slagbord.core.actions.events import Event
from slagbord.messages import Argument, Message, counted, msg


class ItemPutAway(Event):
    text = msg("{name} puts {item} away.")
    name: str
    item: str


class ItemReadied(Event):
    text = msg("{name} has {item} at hand.")
    name: str
    item: str


class ArmourPutOn(Event):
    """It is all the way on after `rounds`."""

    name: str
    item: str
    rounds: int = 0

    def wording(self) -> Message:
        if not self.rounds:
            return msg("{name} wears {item}.", name=self.name, item=self.item)
        return counted(
            "{name} has {item} on in {count} round.",
            "{name} has {item} on in {count} rounds.",
            self.rounds,
            name=self.name,
            item=self.item,
        )


class WeaponLoaded(Event):
    text = msg("{name} has loaded {item}.")
    name: str
    item: str


class ItemWorn(Event):
    privacy, text = "own", msg("{name}: {item} takes {wear} Slitage and is now {quality}.")
    name: str
    item: str
    wear: int
    quality: Message


class WorkFinished(Event):
    privacy, text = "own", msg("{name} finishes {work}: {results}.")
    name: str
    work: Message
    results: Argument
