"""Describes what a command cannot find out from the sheets and the scene, and who can tell."""

from collections.abc import Mapping
from typing import NamedTuple

from slagbord.core.actions.questions import Decider, Option
from slagbord.errors import InputError
from slagbord.messages import Message, msg

DIFFICULTY = "difficulty"
BLANK = ""
"""The key of an option that leaves the field blank on purpose, such as a throw at nobody."""


class Unknown(NamedTuple):
    """A field that is still open. Without options it is typed; without a field it only needs a yes."""

    field: str | None
    prompt: Message
    options: tuple[Option, ...]
    teller: Decider


class Unknowns(list[Unknown]):
    """Gathers what a plan had to do without. Pages ask for it first, and scripts roll as they are."""

    def pick(
        self, field: str, prompt: Message, options: Mapping[str, Message], teller: Decider = "actor"
    ) -> None:
        choices = tuple(Option(key=key, label=label) for key, label in options.items())
        self.append(Unknown(field, prompt, choices, teller))

    def text(self, field: str, prompt: Message) -> None:
        self.append(Unknown(field, prompt, (), "actor"))

    def difficulty(self, options: Mapping[str, Message]) -> None:
        """Ask for the field `difficulty`, which a standing difficulty fills in if it is among the options."""
        self.pick(DIFFICULTY, msg("How hard is it?"), options, "game-master")

    def consent(self, warning: Message) -> None:
        """Ask the game master before a player does something that affects everyone."""
        self.append(Unknown(None, warning, (Option(key="allow", label=msg("Allow it")),), "game-master"))


class Missing(InputError):
    """Whoever gave the command on a page must first say more."""

    def __init__(self, unknown: Unknown) -> None:
        super().__init__(unknown.prompt, unknown.field)
        self.unknown = unknown
