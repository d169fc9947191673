"""Defines what a game hands to the rest of the program. All but its rules and rolls is optional."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, cast

from slagbord.core.actions.action import Action
from slagbord.core.rules.rulings import Rules, T
from slagbord.errors import InputError
from slagbord.messages import Argument, Message, msg

if TYPE_CHECKING:
    from slagbord.core.book import BookParts
    from slagbord.core.builder import Builder
    from slagbord.core.chapters import Chapter, Chapters
    from slagbord.core.combat.arena import Arena
    from slagbord.core.findings import Topic
    from slagbord.core.probes import Probe
    from slagbord.core.rules.house.overlay import HouseRuleLimits
    from slagbord.core.rules.tables import Row
    from slagbord.core.state.tabletop import Tabletop
    from slagbord.core.state.views import Views
    from slagbord.core.state.world import World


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

    @cached_property
    def tabletop(self) -> "Tabletop[T, Any]":
        """How the game is played in a campaign."""
        return cast("Tabletop[T, Any]", self._needed("tabletop", "TABLETOP", msg("campaigns")))

    @cached_property
    def views(self) -> "Views[T, Any]":
        """What each seat at the table is shown."""
        return cast("Views[T, Any]", self._needed("tabletop.views", "VIEWS", msg("the table")))

    def builder(self, world: "World[T, Any]") -> "Builder":
        """Return what a player is offered when making a character."""
        from slagbord.core.builder import NAME_ONLY

        offer = self._part("tabletop.builder", "builder")
        return offer(world) if offer else NAME_ONLY

    @property
    def arena(self) -> "Arena[T, Any]":
        """How the game is fought in the lab."""
        return cast("Arena[T, Any]", self._needed("lab.arena", "ARENA", msg("fights in the lab")))

    @property
    def topics(self) -> "Sequence[Topic[T]]":
        """The questions that the lab's audit answers."""
        return self._part("lab.audit", "TOPICS") or ()

    @property
    def probes(self) -> "Mapping[str, Probe[T]]":
        """For each ruling, an example that shows what it does."""
        return self._part("reference.probes", "PROBES") or {}

    @property
    def house_limits(self) -> "HouseRuleLimits[T]":
        """What house rules may do to its tables."""
        from slagbord.core.rules.house.overlay import HouseRuleLimits

        return self._part("house_limits", "HOUSE_LIMITS") or HouseRuleLimits()

    @property
    def reference(self) -> "Chapters":
        """The game's own chapters of the rule reference."""
        return self._part("reference.chapters", "chapters") or (lambda rules: [])

    def book(self, rules: Rules[T]) -> "BookParts":
        """Return what the players' book has beyond the chapters."""
        from slagbord.core.book import BookParts

        parts = self._part("reference.players", "book")
        return parts(rules) if parts else BookParts()

    def chapters(self, rules: Rules[T]) -> "list[Chapter]":
        """Return the game's own chapters, and one for the rows with effects that they leave out."""
        from slagbord.core.book import with_effects

        return with_effects(self.reference(rules), rules.tables, self.book(rules))

    def book_sections(self, rules: Rules[T]) -> "Mapping[str, Row]":
        """List the sections that house rules can give a text."""
        from slagbord.core.book import sections_in

        return sections_in(self.chapters(rules))

    def has(self, module: str) -> bool:
        """Tell whether the game has this optional module, such as `tabletop`."""
        return _module(f"slagbord.{self.id}.{module}") is not None

    def _part(self, module: str, name: str) -> Any:
        """Load an optional part when it is first needed. None if the game lacks it."""
        found = _module(f"slagbord.{self.id}.{module}")
        return found and getattr(found, name)

    def _needed(self, module: str, name: str, use: Message) -> object:
        if (part := self._part(module, name)) is None:
            refusal = msg("{game} has no rules for {use}. Choose another game.", game=self.name, use=use)
            raise InputError(refusal, "game")
        return part


def upgrade_of(game_id: str, name: str) -> Callable[..., dict[str, Any]] | None:
    """Find a function in a game's module `upgrades`, which brings stored JSON to a later format."""
    known = game_id.isidentifier() and _module(f"slagbord.{game_id}.upgrades")
    return getattr(known, name, None)


@cache
def _module(name: str) -> ModuleType | None:
    try:
        return import_module(name)
    except ModuleNotFoundError as missing:
        if f"{name}.".startswith(f"{missing.name}."):
            return None
        raise
