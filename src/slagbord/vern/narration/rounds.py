"""Puts the course of a fight into words."""

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line
from slagbord.messages import Argument, Message, msg, sentences, verbatim


class SideFormed(Event):
    side: str
    names: tuple[str, ...]

    def wording(self) -> Message:
        if self.side == "players":
            return msg("With the players: {names}.", names=self.names)
        return msg("Against them: {names}.", names=self.names)


class HiddenFought(Event):
    names: tuple[str, ...]
    text = msg("Hidden in the fight: {names}.")
    privacy = "secret"


class FightJoined(Event):
    name: str
    text = msg("{name} is in the fight.")


class FightLeft(Event):
    name: str
    text = msg("{name} has left the fight.")


class FightEnded(Event):
    text = msg("The fight is over.")


class StalemateReached(Event):
    text = msg("Nobody can hurt the other side with what they have. Try something else, or end the fight.")
    kind, privacy = "note", "secret"


class Declared(Event):
    topic = "routine"
    name: str
    action: Message
    text = msg("{name} declares: {action}.")
    privacy = "own"


class DeclarationCorrected(Declared):
    text = msg("{name} corrects a mistaken entry to: {action}.")


class ActionLost(Event):
    name: str
    why: Message | None
    text = msg("{name} loses this round's action.")
    privacy = "own"

    def lines(self) -> list[Line]:
        return [self.line(sentences([self.why, self.wording()]) if self.why else self.wording())]


class TurnFinished(Event):
    """A turn without a roll. What is `described` now is told to all, in place of the `declared`."""

    topic = "routine"
    name: str
    described: str
    declared: str
    text = msg("{name} is done for this round.")

    def lines(self) -> list[Line]:
        deed, privacy = (self.described, "open") if self.described else (self.declared, "own")
        told = [self.line(verbatim(deed), kind="outcome", privacy=privacy, topic=None)] if deed else []
        return [*told, self.line(self.wording())]


class RoundMovedOn(Event):
    topic = "routine"
    state: Message
    kind = "outcome"

    def wording(self) -> Message:
        return self.state


class GameMasterCalled(Event):
    topic = "routine"
    who: tuple[Argument, ...]
    text = msg("For the game master: {who}.")
    kind, privacy = "note", "secret"


class SceneBegun(Event):
    text = msg("A new scene begins.")


class SceneSet(Event):
    label: Message
    value: Argument
    text = msg("{label}: {value}")


class Moved(Event):
    text = msg("{name} moves {steps} Skritt, to {at}.")
    name: str
    steps: float
    at: float
