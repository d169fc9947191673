"""Words the course of a fight: who is in it, whose turn it is, and what a turn is spent on."""

from collections.abc import Iterable

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line
from slagbord.messages import Message, counted, msg


class FightBegan(Event):
    """`names` are those in sight."""

    text = msg("Turn order: {names}.")
    names: tuple[str, ...]


class PlaceTaken(Event):
    """The place counts the hidden, so it is the game master's to know."""

    topic = "routine"
    privacy, text = "secret", msg("{name} has place {place}.")
    name: str
    place: int


class FightJoined(Event):
    text = msg("{name} joins the fight.")
    name: str


class FightLeft(Event):
    text = msg("{name} leaves the fight.")
    name: str


class OrderChanged(Event):
    topic = "routine"
    text = msg("{name} has a new place in the turn order.")
    name: str


class FightEnded(Event):
    text = msg("The fight ends in round {round}.")
    round: int
    in_sight: bool

    def lines(self) -> Iterable[Line]:
        return [self.line(self.wording(), privacy="open" if self.in_sight else "secret")]


class StillBleeding(Event):
    kind, tone, text = "outcome", "bad", msg("{name} still bleeds, so rounds go on.")
    name: str


class TurnBegan(Event):
    topic = "routine"
    kind, text = "verdict", msg("Round {round}: {name} acts.")
    name: str
    round: int


class TurnWentOn(TurnBegan):
    """A turn that was already open is the foremost, now that `after` is done."""

    after: str


class TurnEnded(Event):
    topic = "routine"
    text = msg("{name} ends the turn.")
    name: str


class AllFell(Event):
    kind, text = "verdict", msg("Nobody is left standing.")


class PointsSpent(Event):
    topic, privacy = "routine", "own"
    name: str
    action: Message
    left: int

    def wording(self) -> Message:
        return counted(
            "{name}: {action}, {count} Handlingspoäng left.",
            "{name}: {action}, {count} Handlingspoäng left.",
            self.left,
            name=self.name,
            action=self.action,
        )

    def lines(self) -> Iterable[Line]:
        return [self.line(self.wording(), mask=msg("{actor}: {action}", actor=self.name, action=self.action))]


class Aimed(Event):
    text = msg("The next attack gets +{aim}.")
    name: str
    aim: int


class FreeAttackGained(Event):
    text = msg("{name} may attack {target} for free.")
    name: str
    target: str


class MeleeEntered(Event):
    text = msg("{name} is in Närstrid with {other}.")
    name: str
    other: str


class MeleeLeft(Event):
    text = msg("{name} leaves the Närstrid.")
    name: str


class Moved(Event):
    text = msg("{name} moves to {at} m: {speed}.")
    name: str
    speed: Message
    at: float


class FellShort(Event):
    text = msg("{name} is still {metres} m from {other}.")
    name: str
    other: str
    metres: float
