"""What a game tells the editor: `EDITING` in the module `slagbord.web.GAME.editing`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from slagbord.core.actions.run import Run
from slagbord.core.rules.references import RefersTo
from slagbord.core.state.world import World
from slagbord.messages import Message, msg, verbatim

BEARER, FOE = "Ada", "Bo"
"""The two characters of every example."""
OWN, AT_FOE, AT_BEARER = {"actor": BEARER}, {"actor": BEARER, "target": FOE}, {"actor": FOE, "target": BEARER}


def pair(body: Mapping[str, Any], **carried: object) -> list[dict[str, Any]]:
    """Give two sheets that differ only in what the bearer carries."""
    return [{"name": BEARER, **body, **carried}, {"name": FOE, **body}]


class Trial(NamedTuple):
    """A command of the table, and the names of the odds to show of it. Without any, all are shown."""

    about: Message
    command: str
    fields: Mapping[str, Any]
    measures: tuple[str, ...] = ()


class Example(NamedTuple):
    """Two sheets, the commands that are played to set the scene, and the rolls to weigh."""

    sheets: Sequence[Mapping[str, Any]]
    trials: Sequence[Trial]
    setup: Sequence[tuple[str, Mapping[str, Any]]] = ()
    bearer: str = BEARER
    """Who has the row's effects."""


@dataclass(frozen=True)
class Offer:
    """A table that can be edited."""

    table: str
    title: Message
    new: Message
    example: Callable[[Any, Any, Any], Example] | None = None
    """Gets the row to try or None, the row being written (which decides the rolls), and the tables."""
    start: Mapping[str, Any] = field(default_factory=dict)
    """What a new row begins with."""
    labels: Mapping[str, Message] = field(default_factory=dict)
    """Labels that hold in this table only."""


@dataclass(frozen=True)
class Editing:
    about: Message
    """Who the two in the examples are."""
    offers: tuple[Offer, ...]
    labels: Mapping[str, Message]
    """By a field's name, or by `outer.inner`. A word that a field allows is `field.word`."""
    text_only: frozenset[str] = frozenset()
    """The fields without a label. A form carries them along unchanged."""
    lists: Mapping[str, RefersTo] = field(default_factory=dict)
    """Pick lists for fields that also allow other words, and so have no marker."""
    pass_round: Callable[[World[Any, Any], Run, Any], Mapping[Message, int]] | None = None
    """Lets a round pass for a character, and gives any numbers of that round that its sheet does not show."""


BOOK = Offer("book", msg("Rule book"), msg("New section"), labels={"text": msg("Your text")})
LABELS = {
    "name": msg("Name"),
    "label": msg("Shown as"),
    "text": msg("Description"),
    "effects": msg("Effects"),
    "effects.add": msg("Add an effect"),
    "on": msg("Applies to"),
    "against": msg("When others do it to the bearer"),
    "when": msg("Only if"),
    "unless": msg("But not if"),
    "lasts": msg("How long it lasts"),
    "rounds": msg("Rounds"),
    "minutes": msg("Minutes"),
    "lasts.scene": msg("To the end of the scene"),
    "stacks": msg("Counts again each time it is given"),
    "secret": msg("Secret from the players"),
    "gives": msg("Gives a condition"),
    "ends": msg("Ends a condition"),
    "damage": msg("Damage"),
    "healing": msg("Healing"),
    "actor": msg("For the one who acts"),
    "target": msg("For the target"),
    "title": msg("Heading"),
    "after": msg("Place it after"),
    "replace": msg("Instead of the section’s own text"),
}


@cache
def editing_of(game_id: str) -> Editing:
    """A game without the module is offered only the book's text."""
    name = f"slagbord.web.{game_id}.editing"
    found: Editing = import_module(name).EDITING if find_spec(name) else Editing(verbatim(""), (), {})
    return found
