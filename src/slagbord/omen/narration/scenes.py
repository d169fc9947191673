"""Words the scene, and time that passes."""

from collections.abc import Iterable

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line
from slagbord.core.state import clock
from slagbord.messages import Argument, Message, counted, msg


class SceneSet(Event):
    text = msg("The scene: {settings}.")
    settings: Argument


class SceneKept(SceneSet):
    kind = "outcome"


class SessionBegan(clock.SessionBegan):
    text = msg("Spelmöte {number} begins.")


class RerollRegained(Event):
    privacy, text = "own", msg("{name} has Noggrann's reroll again.")
    name: str


class RoundsPassed(Event):
    """`unseen` are the further rounds that only someone hidden counted."""

    rounds: int
    unseen: int

    def lines(self) -> Iterable[Line]:
        if self.rounds:
            yield self.line(counted("{count} round passes.", "{count} rounds pass.", self.rounds))
        if self.unseen:
            told = counted(
                "{count} round passes for the hidden.", "{count} rounds pass for the hidden.", self.unseen
            )
            yield self.line(told, privacy="secret")


class RoundsStopped(Event):
    kind, tone, text = "outcome", "bad", msg("The rounds stop at a threshold.")


class TimeStopped(Event):
    kind, tone, text = "outcome", "bad", msg("Time stops at a threshold, with {time} to go.")
    time: Message


class FellAsleep(Event):
    text = msg("{name} goes to sleep.")
    name: str


class SleptInArmour(Event):
    kind, text = "outcome", msg("{name} has slept in armour, and feels it for a day.")
    name: str


class Woke(Event):
    text = msg("{name} wakes.")
    name: str


class RestHealedNothing(Event):
    kind, privacy = "note", "secret"
    text = msg("The source has no natural healing. The game master says what a rest heals.")


class Sailed(Event):
    kind, text = "verdict", msg("{ship}: {km} km.")
    ship: Message
    km: float
