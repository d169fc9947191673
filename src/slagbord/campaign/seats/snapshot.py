"""A campaign as it stands at one revision, read once and shared by every seat. Nothing may change it.

A document that has not changed is the same object as in the snapshot before.
"""

from collections.abc import Callable, Hashable
from copy import copy
from functools import cached_property
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage import phones
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.sight import ANY_PLAYER, Sight, waiting_in_sight
from slagbord.core.state.documents import Character, Settings
from slagbord.core.state.world import World, folded_name

V = TypeVar("V")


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
        self.links = seats
        """Whose each link is, by its token: a character's, the shared screen's or the whole table's."""
        self.phones = phones.read(campaign.database.connection)
        held = seats | {token: phone.character or "" for token, phone in self.phones.items()}
        self.seats = {token: character for token, character in held.items() if character in players}
        """Characters' ids by token. A seat lapses while its character is gone or is not a player's."""
        self.watchers = frozenset(token for token, character in seats.items() if character == ANY_PLAYER)
        """The tokens that can only watch the shared screen."""
        self._once: dict[Hashable, Any] = {}
        self._steady_before: dict[Hashable, Any] = earlier._steady if earlier else {}
        alike = earlier and earlier.open_rolls == self.open_rolls and not world.differences(earlier._world)
        self._steady: dict[Hashable, Any] = self._steady_before.copy() if alike else {}
        kept = earlier._kept if earlier else {}
        self._kept: dict[str, dict[Hashable, tuple[object, Any]]] = {
            key: kept.get(key, {}) for key in world.characters
        }

    def world(self, player: str | None) -> World[Any, Any]:
        return self._world if player is None else self._players_world

    def sight(self, player: str | None) -> Sight:
        return Sight(player, self._hidden)

    def made(self, key: Hashable) -> object:
        """Give what `once` has made under this key, or None."""
        return self._once.get(key)

    def once(self, key: Hashable, make: Callable[[], V]) -> V:
        """Make it once for this revision."""
        if key not in self._once:
            self._once[key] = make()
        return cast(V, self._once[key])

    def steady(self, key: Hashable, make: Callable[[], V]) -> V:
        """Like `once`, for what follows from the world alone.

        It gives the object of the revision before if that is equal, since that one is drawn already.
        """
        if key not in self._steady:
            self._steady[key] = _same_if_equal(make(), self._steady_before.get(key))
        return cast(V, self._steady[key])

    def kept(self, character: Character, key: Hashable, inputs: object, make: Callable[[], V]) -> V:
        """Like `steady`, for a character. It is made again only if the character or the inputs differ."""
        known, made_from = self._kept.setdefault(character.id, {}), (character, inputs)
        made_from_before, value = known.get(key, (None, None))
        if made_from != made_from_before:
            value = _same_if_equal(make(), value)
        known[key] = made_from, value
        return cast(V, value)

    @cached_property
    def _players_world(self) -> World[Any, Any]:
        world = copy(self._world)
        world.waiting = waiting_in_sight(self.open_rolls)
        return world


def _same_if_equal(made: object, before: object) -> object:
    return before if made == before else made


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
