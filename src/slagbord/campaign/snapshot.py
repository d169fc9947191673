"""A campaign as it stands at one revision, read once and shared by every seat. Nothing may change it."""

from collections.abc import Callable, Hashable
from copy import copy
from functools import cached_property
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from slagbord.campaign.everyday import commands_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.veil import waiting_in_sight
from slagbord.core.documents import Character
from slagbord.core.model import Model
from slagbord.core.world import World

V = TypeVar("V")


class Snapshot:
    def __init__(self, campaign: Campaign, seats: dict[str, str], revision: object) -> None:
        overview = campaign.show()
        self.revision = revision
        self.commands = commands_of(campaign.game, overview.world.rules)
        self.name = overview.settings.name
        self.characters: list[Character] = overview.characters
        self.open_rolls = overview.open_rolls
        players = {each.id for each in self.characters if each.is_pc}
        self.seats = {token: character for token, character in seats.items() if character in players}
        """Characters' ids by token. A seat lapses while its character is gone or is not a player's."""
        self.tables: dict[str | None, Model] = {}
        """The seats' views, as they are made."""
        self._world = overview.world
        self._derived: dict[Hashable, Any] = {}

    def world(self, player: str | None) -> World[Any, Any]:
        return self._world if player is None else self._players_world

    def once(self, key: Hashable, derive: Callable[[], V]) -> V:
        if key not in self._derived:
            self._derived[key] = derive()
        return cast(V, self._derived[key])

    @cached_property
    def _players_world(self) -> World[Any, Any]:
        world = copy(self._world)
        world.waiting = waiting_in_sight(self.open_rolls)
        return world


_latest: WeakKeyDictionary[Campaign, Snapshot] = WeakKeyDictionary()


def snapshot_of(campaign: Campaign) -> Snapshot:
    database, known = campaign.database, _latest.get(campaign)
    if known is not None and known.revision == database.revision():
        return known
    with database.transaction(write=False):
        # Reading first takes the file's lock, so that the revision is that of the rows.
        seats = dict(database.connection.execute("SELECT token, character FROM seats"))
        known, revision = _latest.get(campaign), database.revision()
        if known is None or known.revision != revision:
            known = _latest[campaign] = Snapshot(campaign, seats, revision)
        return known
