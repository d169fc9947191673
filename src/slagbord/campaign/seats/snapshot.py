"""A campaign as it stands at one revision, read once and shared by every seat. Nothing may change it.

A document that has not changed is the same object as in the snapshot before, and so is what was derived from
unchanged documents alone.
"""

from collections.abc import Callable, Hashable
from copy import copy, deepcopy
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast
from weakref import WeakKeyDictionary

from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.sight import ANY_PLAYER, Sight, waiting_in_sight
from slagbord.core.model import Model
from slagbord.core.state.documents import Character, Settings
from slagbord.core.state.world import CHARACTER, S, World, folded_name

V = TypeVar("V")

_EVERYTHING = ""
_Survey: TypeAlias = tuple[Callable[..., Any], tuple[Hashable, ...]]


class _Derived(NamedTuple):
    """`read` holds the starts of the keys of the documents that it was made from, `surveys` the answers."""

    value: Any
    read: tuple[str, ...]
    surveys: dict[_Survey, object]
    waiting: frozenset[str]


class Snapshot:
    def __init__(
        self, campaign: Campaign, seats: dict[str, str], revision: object, earlier: "Snapshot | None"
    ) -> None:
        store = Store(campaign.database)
        self.revision = revision
        self.open_rolls = store.open_rolls()
        world = campaign.read_world(earlier.world(None) if earlier else None)
        self._world: World[Any, Any] = world
        self.name = world.get(Settings).name
        self.characters: list[Character] = sorted(
            world.characters.values(), key=lambda each: (not each.is_pc, folded_name(each.name))
        )
        """Those who are present, the party first."""
        self.commands = commands_of(campaign.game, world.rules)
        self._hidden = Sight.of(world, None).hidden
        players = {each.id for each in self.characters if each.is_pc}
        players |= {key for key, body in world.absent.items() if body.get("kind") == "pc"}
        self.seats = {token: character for token, character in seats.items() if character in players}
        """Characters' ids by token. A seat lapses while its character is gone or is not a player's."""
        self.watchers = frozenset(token for token, character in seats.items() if character == ANY_PLAYER)
        """The tokens that can only watch the shared screen."""
        self.tables: dict[str | None, Model] = {}
        """The seats' views, as they are made."""
        self._once: dict[Hashable, Any] = {}
        self._derived = earlier._still_true(world) if earlier else {}

    def world(self, player: str | None) -> World[Any, Any]:
        return self._world if player is None else self._players_world

    def sight(self, player: str | None) -> Sight:
        return Sight(player, self._hidden)

    def once(self, key: Hashable, make: Callable[[], V]) -> V:
        """Made once for this revision."""
        if key not in self._once:
            self._once[key] = make()
        return cast(V, self._once[key])

    def derived(
        self, what: str, player: str | None, about: Character | None, derive: Callable[[World[Any, Any]], V]
    ) -> V:
        """Made again only when something that it read has changed."""
        world, key = self.world(player), (what, player, about and about.id)

        def answer(survey: _Survey) -> object:
            return self.once((survey, player is None), lambda: survey[0](world, *survey[1]))

        known = self._derived.get(key)
        if (
            known is None
            or known.waiting != world.waiting
            or any(answer(survey) != earlier for survey, earlier in known.surveys.items())
        ):
            watched = _Watched(world, answer)
            value = derive(watched)
            read = (Settings.key, *watched.read, *([CHARACTER + about.id] if about else []))
            known = self._derived[key] = _Derived(value, read, watched.surveys, world.waiting)
        return cast(V, known.value)

    @cached_property
    def _players_world(self) -> World[Any, Any]:
        world = copy(self._world)
        world.waiting = waiting_in_sight(self.open_rolls)
        return world

    def _still_true(self, later: World[Any, Any]) -> dict[Hashable, _Derived]:
        changed = later.differences(self._world)
        return {
            key: known
            for key, known in self._derived.items()
            if not any(document.startswith(known.read) for document in changed)
        }


class _Watched(World[Any, Any]):
    """Stands in for a world, and notes which documents are read."""

    def __init__(self, world: World[Any, Any], answer: Callable[[_Survey], object]) -> None:
        self.rules, self.shapes, self.sheet = world.rules, world.shapes, world.sheet
        self.waiting = world.waiting
        self.read: set[str] = set()
        self.surveys: dict[_Survey, object] = {}
        self._world, self._answer = world, answer

    @cached_property
    def characters(self) -> dict[str, Any]:
        self.read.add(CHARACTER)
        return self._world.characters

    def get(self, document: type[S]) -> S:
        self.read.add(document.key)
        return self._world.get(document)

    def survey(self, question: Callable[..., V], *terms: Hashable) -> V:
        answer = self.surveys[question, terms] = self._answer((question, terms))
        return cast(V, answer)

    def __getattr__(self, name: str) -> Any:
        self.read.add(_EVERYTHING)
        return getattr(self._world, name)

    def __copy__(self) -> World[Any, Any]:
        self.read.add(_EVERYTHING)
        return copy(self._world)

    def __deepcopy__(self, memo: dict[int, Any]) -> World[Any, Any]:
        return deepcopy(copy(self), memo)


_latest: WeakKeyDictionary[Campaign, Snapshot] = WeakKeyDictionary()


def snapshot_at_hand(campaign: Campaign) -> Snapshot | None:
    """The present snapshot, if that takes no reading and no waiting."""
    known = _latest.get(campaign)
    return known if known is not None and known.revision == campaign.database.revision_at_once() else None


def snapshot_of(campaign: Campaign) -> Snapshot:
    database, known = campaign.database, _latest.get(campaign)
    if known is not None and known.revision == database.revision():
        return known
    with database.transaction(write=False):
        # Reading first takes the file's lock, so that the revision is that of the rows.
        seats = dict(database.connection.execute("SELECT token, character FROM seats"))
        known, revision = _latest.get(campaign), database.revision()
        if known is None or known.revision != revision:
            known = _latest[campaign] = Snapshot(campaign, seats, revision, known)
        return known
