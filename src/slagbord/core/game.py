"""What a game hands to the rest of the program."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic

from slagbord.core.action import Action
from slagbord.core.rules import Rules, T
from slagbord.messages import Argument, Message

if TYPE_CHECKING:
    from slagbord.core.arena import Arena
    from slagbord.core.house.overlay import Leeway
    from slagbord.core.probes import Probe
    from slagbord.core.reference import Chapters
    from slagbord.core.tabletop import Tabletop
    from slagbord.core.views import Views


@dataclass(frozen=True)
class Listing(Generic[T]):
    """A rule table to look things up in. `columns` maps the rows' JSON keys to their headings."""

    title: Message
    columns: Mapping[str, Message]
    rows: Callable[[Rules[T]], Sequence[Mapping[str, Argument | None]]]
    terms: tuple[str, ...] = ()
    """What the game itself calls it."""


@dataclass(frozen=True)
class Game(Generic[T]):
    id: str
    name: str
    rules: Callable[[], Rules[T]]
    """The rules as printed, with every ruling at its default."""
    actions: Callable[[Rules[T]], Mapping[str, type[Action[T, Any]]]]
    listings: Mapping[str, Listing[T]] = field(default_factory=dict)

    @property
    def tabletop(self) -> "Tabletop[T, Any]":
        """How the game is played in a campaign. A roll without one need not wait for it to load."""
        found: Tabletop[T, Any] = import_module(f"{self.package}.tabletop").TABLETOP
        return found

    @property
    def views(self) -> "Views[T, Any]":
        found: Views[T, Any] = import_module(f"{self.package}.tabletop.views").VIEWS
        return found

    @property
    def arena(self) -> "Arena[T, Any]":
        """How the game is fought in the lab."""
        found: Arena[T, Any] = import_module(f"{self.package}.lab.arena").ARENA
        return found

    @property
    def probes(self) -> "Mapping[str, Probe[T]]":
        """For each ruling, an example that shows what it does."""
        found: Mapping[str, Probe[T]] = import_module(f"{self.package}.probes").PROBES
        return found

    @property
    def leeway(self) -> "Leeway[T]":
        """What house rules may do to its tables."""
        found: Leeway[T] = import_module(f"{self.package}.leeway").LEEWAY
        return found

    @property
    def reference(self) -> "Chapters":
        """The game's own chapters of the rule reference."""
        found: Chapters = import_module(f"{self.package}.reference").chapters
        return found

    @property
    def package(self) -> str:
        return f"slagbord.{self.id}"
