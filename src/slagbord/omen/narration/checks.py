"""Tells what a check did in a campaign, beyond its own result."""

from collections.abc import Iterable

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line
from slagbord.messages import Message, counted, msg, signed


class ClockWarned(Event):
    kind = "note"
    privacy = "secret"
    warning: Message

    def wording(self) -> Message:
        return self.warning


class RerollUsed(Event):
    text = msg("{name} has used this Spelmöte's reroll.")
    privacy = "numbers"
    name: str


class ComplicationPointsChanged(Event):
    text = msg("{name} now has {points} Komplikationspoäng.")
    name: str
    points: int


class OwnPointsChanged(Event):
    text = msg("The game master now has {points} Komplikationspoäng.")
    privacy = "secret"
    points: int


class PointsPaid(Event):
    text = msg("{what} is bought for {price} Komplikationspoäng.")
    what: Message
    price: int


class RollShared(Event):
    text = msg("The roll also counts for {name}.")
    kind = "note"
    name: str


class Misinformed(Event):
    text = msg("{name} was told something false. The secret notes mark it as “{mark}”.")
    privacy = "secret"
    name: str
    mark: str


class FreeAttackTaken(Event):
    topic = "routine"
    text = msg("{name} has taken the free attack.")
    name: str


class WeaponThrown(Event):
    text = msg("{item} lies where it fell. Equip it to pick it up.")
    name: str
    item: str


class UnnamedAllyHit(Event):
    text = msg("No ally is named, so the game master deals out that Påfrestning.")
    kind = "outcome"


class TreatmentBegun(Event):
    name: str
    rounds: int

    def wording(self) -> Message:
        return counted(
            "{name} stops bleeding after {count} round.",
            "{name} stops bleeding after {count} rounds.",
            self.rounds,
            name=self.name,
        )


class StockUsed(Event):
    text = msg("{name} uses {what}.")
    privacy = "own"
    name: str
    what: tuple[Message, ...]


class WorkBegun(Event):
    text = msg("{name} is done after {time} of work.")
    name: str
    time: Message


class ArmourValueLeftOpen(Event):
    text = msg("The source gives no Rustningsvärde. The game master sets it on the sheet.")
    kind = "outcome"


class LockSet(Event):
    text = msg("{lock} is locked.")
    lock: str


class LockOpened(Event):
    text = msg("{lock} is open.")
    lock: str


class LockHeld(Event):
    text = msg("{name} can try {lock} again with a Värde above {value}.")
    privacy = "numbers"
    name: str
    lock: str
    value: int


class TrapSprung(Event):
    text = msg("The trap goes off.")
    tone = "bad"


class NoiseMade(Event):
    kind = "outcome"
    level: Message
    bonus: int

    def wording(self) -> Message:
        return msg(
            "{level}: those nearby may roll Vaksamhet at {bonus}, with no Lönndom against it.",
            level=self.level,
            bonus=signed(self.bonus),
        )


class StretchBegun(Event):
    text = msg("{name} sneaks stretch {number}, with Lönndom {value}.")
    privacy = "numbers"
    name: str
    number: int
    value: int


class SneakingStopped(Event):
    text = msg("{name} stops sneaking.")
    name: str


class SneakerWatched(Event):
    """`observer` is None for one whom the sneaker does not know of. `felt` tells the party."""

    kind = "outcome"
    name: str
    observer: str | None
    noticed: bool
    felt: bool

    def lines(self) -> Iterable[Line]:
        if self.observer is None:
            text = msg("{name} is noticed.", name=self.name)
        elif self.noticed:
            text = msg("{observer} notices {name}.", observer=self.observer, name=self.name)
        else:
            text = msg("{observer} does not notice {name}.", observer=self.observer, name=self.name)
        tone = "bad" if self.noticed else "good"
        return [self.line(text, tone=tone, privacy="felt" if self.felt else "secret")]


class SpotLeftToPick(Event):
    privacy = "secret"
    who_picks: Message

    def wording(self) -> Message:
        return self.who_picks
