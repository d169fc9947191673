"""What a game hands to the rest of the program."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from slagbord.core.action import Action
from slagbord.core.rules import Rules, T
from slagbord.messages import Argument, Message


@dataclass(frozen=True)
class Listing(Generic[T]):
    """A rule table to look things up in. `columns` maps the rows' JSON keys to their headings."""

    title: Message
    columns: Mapping[str, Message]
    rows: Callable[[Rules[T]], Sequence[Mapping[str, Argument | None]]]


@dataclass(frozen=True)
class Game(Generic[T]):
    id: str
    name: str
    rules: Callable[[], Rules[T]]
    """The rules as printed, with every ruling at its default."""
    actions: Callable[[Rules[T]], Mapping[str, type[Action[T, Any]]]]
    listings: Mapping[str, Listing[T]] = field(default_factory=dict)
