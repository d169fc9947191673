"""Words the damage, healing and rest that the game master hands out."""

from collections.abc import Iterable

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line
from slagbord.messages import msg


class _Points(Event):
    kind, privacy = "outcome", "numbers"
    name: str
    points: int

    def lines(self) -> Iterable[Line]:
        return [self.line(self.text, value=self.points)]


class DamageGiven(_Points):
    text = msg("Damage")


class CourageTaken(_Points):
    text = msg("Pågangsmot lost")


class HealingGiven(_Points):
    text = msg("Healing")


class CourageGiven(_Points):
    text = msg("Pågangsmot regained")


class Rested(Event):
    kind, text = "outcome", msg("{name} rests.")
    name: str


class NobodyRested(Event):
    kind, text = "outcome", msg("Nobody rests: the party is empty.")
