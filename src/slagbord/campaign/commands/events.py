"""Words the events that every game has."""

from collections.abc import Iterable
from typing import ClassVar

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line, Privacy
from slagbord.messages import Argument, Message, msg, verbatim


class Overridden(Event):
    kind, text = "note", msg("The game master overrides: {note}")
    privacy = "numbers"
    note: str


class DummyRolled(Event):
    kind, privacy, text = "note", "secret", msg("A dummy roll: nothing below is kept.")


class HeldBack(Event):
    kind, privacy = "note", "secret"
    text = msg("Nothing is changed until the game master reveals the result or applies it.")


class Dropped(Event):
    """An open roll can no longer be made."""

    kind = "outcome"
    reason: Message
    for_players: bool

    def lines(self) -> Iterable[Line]:
        plain = msg("The roll can no longer be made.")
        told = msg("The roll can no longer be made. {reason}", reason=self.reason)
        return (
            [self.line(told)]
            if self.for_players
            else [self.line(plain), self.line(self.reason, privacy="secret")]
        )


class Noted(Event):
    kind = "outcome"
    note: str

    def wording(self) -> Message:
        return verbatim(self.note)


class Edited(Event):
    """A field of a sheet has a new value."""

    privacy: ClassVar[Privacy] = "own"
    text = msg("{key}: {before} → {after}")
    key: Argument
    before: Argument
    after: Argument


class EditedInSecret(Edited):
    """Notes, or a field of a document that is no sheet, have a new value."""

    privacy = "secret"


class Switched(Event):
    """A character, or its numbers, are hidden or revealed."""

    privacy = "own"
    button: Message

    def wording(self) -> Message:
        return self.button


class Removed(Event):
    text = msg("{name} has left the campaign.")
    name: str


class SettingChanged(Event):
    text = msg("{label}: {value}")
    label: Message
    value: Message


class HouseRulesSet(Event):
    text = msg("House rules: {changed}.")
    changed: Argument


class HouseRulesRemoved(Event):
    text = msg("The house rules are removed.")
