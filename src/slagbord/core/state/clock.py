"""Keeps a campaign's day, time of day and session. What passing time does is each game's own."""

import re
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask, Inputs
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Between, Singleton
from slagbord.core.state.world import World
from slagbord.errors import InputError
from slagbord.messages import Message, msg

HOUR = 60
DAY = 24 * HOUR
MAX_HOURS = 1000
MAX_DAY = 100_000
NEW_SESSION = "new-session"


class PartOfDay(NamedTuple):
    title: Message
    begins: int
    aliases: tuple[str, ...]


PARTS_OF_DAY = {
    "morning": PartOfDay(msg("Morning"), 6 * HOUR, ("morgon", "morgen")),
    "midday": PartOfDay(msg("Midday"), 12 * HOUR, ("noon", "mitt på dagen", "midt på dagen")),
    "afternoon": PartOfDay(msg("Afternoon"), 14 * HOUR, ("eftermiddag", "ettermiddag")),
    "evening": PartOfDay(msg("Evening"), 18 * HOUR, ("kväll", "kveld")),
    "night": PartOfDay(msg("Night"), 22 * HOUR, ("natt",)),
}


class Reading(NamedTuple):
    """What the clock shows. Everyone at the table may know it."""

    day: int
    minute: int
    session: int

    @property
    def time(self) -> str:
        return f"{self.minute // HOUR:02}:{self.minute % HOUR:02}"

    @property
    def part(self) -> Message:
        parts = list(PARTS_OF_DAY.values())
        return ([each for each in parts if each.begins <= self.minute] or parts)[-1].title

    @property
    def text(self) -> Message:
        return msg("Day {day}, {time}", day=self.day, time=self.time)


class Clock(Singleton):
    """A game may keep it in a document of its own, by making that a subclass."""

    key = "clock"
    minutes: Annotated[int, Between(0, 10**9)] = 0
    """Those that have passed since the campaign began. Rounds are not converted to minutes."""
    session: Annotated[int, Between(0, 10**9)] = 1
    began_at: Annotated[int, Between(-(10**9), 10**9)] = 8 * HOUR
    """In minutes from the start of day 1. Setting the clock moves this, so that no time passes."""

    @property
    def now(self) -> int:
        """The minutes since the start of day 1."""
        return max(0, self.began_at + self.minutes)

    @property
    def reading(self) -> Reading:
        return Reading(self.now // DAY + 1, self.now % DAY, self.session)


def clock_of(world: World[Any, Any]) -> Clock:
    return world.get(next((each for each in world.shapes.documents if issubclass(each, Clock)), Clock))


def minute_of_day(typed: str, field: str) -> int:
    """Read a time such as 18:30, or a part of the day in any of the languages."""
    for key, part in PARTS_OF_DAY.items():
        if folded(typed) in (key, *part.aliases):
            return part.begins
    if found := re.fullmatch(r"([01]?[0-9]|2[0-3])(?:[:.]?([0-5][0-9]))?", typed.strip()):
        return int(found[1]) * HOUR + int(found[2] or 0)
    parts = tuple(each.title for each in PARTS_OF_DAY.values())
    raise InputError(msg("Give a time such as 18:30, or one of: {parts}.", parts=parts), field)


def duration(minutes: int) -> Message:
    hours, rest = divmod(minutes, HOUR)
    if hours and rest:
        return msg("{hours} h {minutes} min", hours=hours, minutes=rest)
    return msg("{hours} h", hours=hours) if hours else msg("{minutes} min", minutes=rest)


class TimePassed(Event):
    text = msg("{time} passes. The clock shows {clock}.")
    minutes: int
    time: Message
    clock: Message


def move_on(clock: Clock, minutes: int) -> TimePassed:
    clock.minutes += minutes
    return TimePassed(minutes, duration(minutes), clock.reading.text)


class SessionBegan(Event):
    text = msg("Session {number} begins.")
    number: int


def begin_session(world: World[Any, Any], run: Run, event: type[SessionBegan] = SessionBegan) -> None:
    clock = clock_of(world)
    clock.session += 1
    run.emit(event(clock.session))


class Waiting(Inputs):
    """The fields of a command that lets time pass."""

    id = "wait"
    title = msg("Let time pass")
    aliases = ("skip",)
    hours: Annotated[float, Ask(msg("Hours")), Field(ge=0, le=MAX_HOURS)] = 0
    minutes: Annotated[int, Ask(msg("Minutes")), Field(ge=0, le=MAX_HOURS * HOUR)] = 0
    until: Annotated[str | None, Ask(msg("Or until, such as 18:30 or evening")), Field(max_length=40)] = None

    def minutes_from(self, clock: Clock) -> int:
        minutes = round(self.hours * HOUR) + self.minutes
        if self.until is None:
            return minutes
        if minutes:
            raise InputError(msg("Give how long, or until when, but not both."), "until")
        return (minute_of_day(self.until, "until") - clock.now) % DAY or DAY
