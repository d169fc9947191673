"""A rule set: a game's tables, and the option chosen wherever its source can be read in several ways."""

from collections.abc import Mapping
from typing import Annotated, Generic, TypeVar

from pydantic import Field

from slagbord.core.model import Model, Text
from slagbord.core.rules.references import Longest
from slagbord.core.rules.tables import Row, Table, find, folded
from slagbord.errors import unknown
from slagbord.messages import msg, typed_or_read

MAX_PROSE = 8000


class Ruling(Row):
    """A place where the source can be read in ways that change the odds. The first option is the default."""

    reason: Text
    options: Annotated[dict[str, Text], Field(min_length=2)]

    @property
    def default(self) -> str:
        return next(iter(self.options))

    def option(self, name: str) -> str:
        for option in self.options:
            if folded(option) == folded(name):
                return option
        what = msg("Option of the ruling {id}", id=typed_or_read(self.id, self.title))
        raise unknown(what, name, self.options, "ruling")


class SourceNote(Row):
    """A gap in the source that has one sensible filling, or none."""

    text: Text


class Prose(Model):
    """The author's own words in the rule book: for the section with this id, or as a new one."""

    title: Text | None = None
    text: Annotated[Text, Longest(MAX_PROSE)]
    after: str | None = None
    """The section that a new one follows. Without it, a new one comes before the rules."""
    replace: bool = False
    """The text stands instead of the section's own statements. Its tables stay."""


class Tables(Model):
    rulings: Table[Ruling]
    notes: Table[SourceNote]
    book: dict[str, Prose] = {}


T = TypeVar("T", bound=Tables)


class Rules(Generic[T]):
    """A game's tables with the options chosen.

    `used` gathers the rulings that were read, so that a result can name those it rested on.
    """

    def __init__(self, tables: T, chosen: Mapping[str, str] | None = None) -> None:
        self.tables = tables
        self.chosen: Mapping[str, str] = chosen or {}
        self.used: dict[str, str] = {}

    def ruling(self, ruling_id: str) -> str:
        """Return the option in force, and note the ruling as used.

        Read it only where it can change the result.
        """
        option = self.used[ruling_id] = self.option(ruling_id)
        return option

    def option(self, ruling_id: str) -> str:
        """Return the option in force, without noting the ruling as used."""
        return self.chosen.get(ruling_id) or self.tables.rulings[ruling_id].default

    def with_rulings(self, overrides: Mapping[str, str]) -> "Rules[T]":
        """Return a copy with other options, which has used no ruling yet."""
        chosen = dict(self.chosen)
        for name, option in overrides.items():
            ruling = find(self.tables.rulings, name, msg("Ruling"), "ruling")
            chosen[ruling.id] = ruling.option(option)
        return Rules(self.tables, chosen)

    def fresh(self) -> "Rules[T]":
        return Rules(self.tables, self.chosen)
