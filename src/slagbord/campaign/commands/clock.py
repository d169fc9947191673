"""Sets the clock, and starts a session."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.clock import DAY, MAX_DAY, NEW_SESSION, begin_session, clock_of, minute_of_day
from slagbord.core.state.commands import Command
from slagbord.core.state.world import World
from slagbord.errors import InputError
from slagbord.messages import Message, msg


class ClockSet(Event):
    text = msg("The clock shows {clock}.")
    clock: Message


class SetClock(Command[Any, Any]):
    """Says what day and time it is. No time passes, so nothing ends or acts."""

    id = "clock"
    title = msg("Set the clock")
    day: Annotated[int | None, Ask(msg("Day")), Field(ge=1, le=MAX_DAY)] = None
    time: Annotated[str | None, Ask(msg("Time, such as 18:30 or evening")), Field(max_length=40)] = None

    def play(self, world: World[Any, Any], run: Run) -> None:
        if self.day is None and self.time is None:
            raise InputError(msg("Give a day, a time or both."), "time")
        clock = clock_of(world)
        minute = clock.reading.minute if self.time is None else minute_of_day(self.time, "time")
        clock.began_at = ((self.day or clock.reading.day) - 1) * DAY + minute - clock.minutes
        run.emit(ClockSet(clock.reading.text))


class NewSession(Command[Any, Any]):
    id = NEW_SESSION
    title = msg("Start a new session")

    def play(self, world: World[Any, Any], run: Run) -> None:
        begin_session(world, run)
