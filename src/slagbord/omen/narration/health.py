"""Words what happens to a body: harm, healing, conditions and doses."""

from collections.abc import Iterable
from typing import Literal

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line
from slagbord.messages import Argument, Message, msg, signed

Harm = Literal["damage", "fatigue", "temporary", "bleeding"]
HARMS: dict[Harm, Message] = {
    "damage": msg("Skada"),
    "fatigue": msg("Utmattning"),
    "temporary": msg("Temporary Påfrestning"),
    "bleeding": msg("Blodförlust"),
}


class HarmChanged(Event):
    privacy = "numbers"
    name: str
    harm: Harm
    change: int
    now: int

    def wording(self) -> Message:
        return msg(
            "{name}: {what} {change}, now {now}.",
            name=self.name,
            what=HARMS[self.harm],
            change=signed(self.change),
            now=self.now,
        )

    def lines(self) -> Iterable[Line]:
        return [self.line(self.wording(), tone="bad" if self.change > 0 else "good")]


class MembersFell(Event):
    topic = "fell"
    text = msg("{name}: {fallen} down, {left} left.")
    name: str
    fallen: int
    left: int


class ConditionGained(Event):
    text = msg("{name} is now {condition}.")
    name: str
    condition: Argument


class ConditionLost(Event):
    text = msg("{name} is no longer {condition}.")
    name: str
    condition: Argument


class ThresholdPassed(ConditionGained):
    worse: bool
    dying: bool
    down: bool

    def lines(self) -> Iterable[Line]:
        yield self.line(
            self.wording(),
            tone="bad" if self.worse else "good",
            topic="fell" if self.worse and self.down else None,
        )
        if self.dying:
            yield self.line(
                msg("The game master decides whether {name} lives.", name=self.name), kind="outcome"
            )


class EffectActed(Event):
    """What one source of effects came to while time passed."""

    name: str
    source: Message
    amount: int
    heals: bool
    secret: bool

    def lines(self) -> Iterable[Line]:
        text = msg(
            "{source}: Skada {change} for {name}.",
            source=self.source,
            change=signed(-self.amount if self.heals else self.amount),
            name=self.name,
        )
        return [self.line(text, privacy="secret" if self.secret else "numbers")]


class TreatmentBrokenOff(Event):
    tone, text = "bad", msg("The treatment of {name} is broken off.")
    name: str


class DoseTaken(Event):
    """Only the giver knows what was in it, and only the game master what a Gift will do."""

    privacy = "own"
    giver: str
    name: str
    dose: Message
    extract: Message
    effects: tuple[Message, ...]
    harms: bool
    taste_penalty: int

    def lines(self) -> Iterable[Line]:
        yield self.line(msg("{name} takes {dose}.", name=self.name, dose=self.dose))
        told = msg("{label}: {value}", label=self.extract, value=self.effects)
        yield self.line(told, kind="outcome", privacy="secret" if self.harms else "own")
        if self.taste_penalty:
            told = msg("Diskret smak: −{penalty} to notice its taste.", penalty=self.taste_penalty)
            yield self.line(told, kind="note")


class DoseEnded(Event):
    privacy, text = "own", msg("The dose no longer affects {name}.")
    name: str
