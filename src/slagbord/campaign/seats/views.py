"""What each seat at the table is shown. `player` is the id of its character, or None for the game master.

The shared screen sees as `ANY_PLAYER`, who has no character.
"""

from collections.abc import Collection
from copy import copy
from functools import partial
from typing import Any, NamedTuple, cast

from pydantic import Field, SerializeAsAny

from slagbord.campaign.seats.log import log_page
from slagbord.campaign.seats.snapshot import Snapshot, snapshot_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.records import Entry, Step
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.seen import SeenEntry, SeenQuestion, seen_entry, seen_question
from slagbord.campaign.visibility.sight import ANY_PLAYER, Sight
from slagbord.core.model import Model
from slagbord.core.state.documents import Character, Settings
from slagbord.core.state.views import Glance
from slagbord.core.state.world import World
from slagbord.errors import AccessError
from slagbord.messages import msg

__all__ = [
    "Card",
    "Own",
    "SeenEntry",
    "SeenQuestion",
    "TableView",
    "absentees",
    "log_view",
    "seen",
    "sheet_view",
    "table_view",
    "table_views",
]

LOG_LENGTH = 30
MAX_LOG_PAGE = 200


class Card(Model):
    id: str
    name: str
    kind: str
    hidden: bool
    glance: Glance
    conditions: tuple[str, ...]
    absent: bool = Field(False, exclude=True)
    """Only a player's own card can be."""
    friendly: bool = Field(False, exclude=True)
    """Players know the side of those whose numbers they know."""
    rounds_left: tuple[tuple[str, int], ...] = Field((), exclude=True)
    """For the conditions that last some rounds."""

    @property
    def defeated(self) -> bool:
        return self.glance.tone == "bad"


class Absentee(NamedTuple):
    id: str
    name: str
    is_pc: bool


class Own(Model):
    coins: int
    conditions: tuple[str, ...]
    notes: str


class TableView(Model):
    """`log` has the newest entry first. `sheet` and `own` are a player's; the game master has none."""

    name: str
    game: str
    player: str | None
    characters: tuple[Card, ...]
    board: SerializeAsAny[Model]
    sheet: SerializeAsAny[Model] | None
    own: Own | None
    questions: tuple[SeenQuestion, ...]
    log: tuple[SeenEntry, ...]
    can_undo: bool
    can_redo: bool
    house_rules: str = Field("", exclude=True)
    """For pages to find the tables in use by."""


def table_view(campaign: Campaign, player: str | None) -> TableView:
    """The same object until the campaign changes."""
    known = cast(TableView | None, snapshot_of(campaign).tables.get(player))
    return known or table_views(campaign, [player])[player]


def table_views(campaign: Campaign, players: Collection[str | None]) -> dict[str | None, TableView]:
    """Of one and the same revision."""
    with campaign.database.transaction(write=False):
        snapshot = snapshot_of(campaign)
        for player in players:
            if player not in snapshot.tables:
                snapshot.tables[player] = _table(campaign, snapshot, player)
        return {player: cast(TableView, snapshot.tables[player]) for player in players}


def log_view(
    campaign: Campaign, player: str | None, skip: int = 0, limit: int = LOG_LENGTH
) -> tuple[SeenEntry, ...]:
    """Read a page of the log, newest first. `skip` and `limit` count only what this seat sees."""
    sight = snapshot_of(campaign).sight(player)
    return log_page(campaign, sight, skip, max(0, min(limit, MAX_LOG_PAGE))).entries


def sheet_view(campaign: Campaign, character_id: str, player: str | None) -> Model:
    world = snapshot_of(campaign).world(player)
    if player is None:
        return _sheet(campaign, world, world.find(character_id, "character"), None)
    if character_id != player:
        raise AccessError(msg("You can see only your own sheet."))
    return _sheet(campaign, world, _seated(world, player), player)


def absentees(campaign: Campaign) -> list[Absentee]:
    """List the absent for the game master, without reading their sheets."""
    absent = snapshot_of(campaign).world(None).absent
    return [Absentee(key, str(body.get("name")), body.get("kind") == "pc") for key, body in absent.items()]


def seen(campaign: Campaign, step: Step, player: str | None) -> SeenEntry | SeenQuestion | None:
    """Give what a seat sees of an entry or an open roll, or None."""
    sight = Sight(None) if player is None else snapshot_of(campaign).sight(player)
    return seen_entry(step, sight) if isinstance(step, Entry) else seen_question(step, sight)


def _log(campaign: Campaign, snapshot: Snapshot, player: str | None) -> tuple[SeenEntry, ...]:
    """Give the newest entries. All players share one page, unless it leaves out one of their own."""
    anyone = player and ANY_PLAYER
    shared = snapshot.once(("log", anyone), lambda: log_page(campaign, snapshot.sight(anyone), 0, LOG_LENGTH))
    return log_view(campaign, player) if player in shared.concealed else shared.entries


def _seated(world: World[Any, Any], player: str) -> Character:
    if player not in world.characters and player not in world.absent:
        raise AccessError(msg("Your character has left the campaign. Ask the game master for a new link."))
    character: Character = world.characters.get(player) or world.find(player)
    return character


def _sheet(campaign: Campaign, world: World[Any, Any], who: Character, player: str | None) -> Model:
    if who.absent:
        world = copy(world)
        world.call_in(who.id)
    return campaign.game.views.sheet(
        world, who if player is None else who.without_secret_conditions(), player
    )


def _table(campaign: Campaign, snapshot: Snapshot, player: str | None) -> TableView:
    world, views, store = snapshot.world(player), campaign.game.views, Store(campaign.database)
    own = None if player is None or player == ANY_PLAYER else _seated(world, player)
    viewer = ANY_PLAYER if own and not (own.hidden or own.absent) else player
    questions = (seen_question(roll, snapshot.sight(player)) for roll in snapshot.open_rolls)
    # The parts are checked already, and those that the seats share must stay the same objects.
    return TableView.model_construct(
        name=snapshot.name,
        game=campaign.game.id,
        player=player,
        characters=snapshot.once(("cards", viewer), lambda: _cards(campaign, snapshot, viewer)),
        board=snapshot.derived("board", viewer, None, lambda world: views.board(world, viewer)),
        sheet=None
        if own is None
        else snapshot.derived("sheet", player, own, lambda world: _sheet(campaign, world, own, player)),
        own=None
        if own is None
        else Own(coins=own.coins, conditions=tuple(own.open_conditions), notes=own.notes),
        questions=tuple(filter(None, questions)),
        log=_log(campaign, snapshot, player),
        can_undo=player is None and store.can_undo(),
        can_redo=player is None and store.next_to_redo() is not None,
        house_rules=world.get(Settings).house_rules,
    )


def _cards(campaign: Campaign, snapshot: Snapshot, player: str | None) -> tuple[Card, ...]:
    """List the characters in sight. The party's numbers are open, and the others' are not."""
    glance, anyone = campaign.game.views.glance, player and ANY_PLAYER

    def card(character: Character, world: World[Any, Any]) -> Card:
        return Card(
            id=character.id,
            name=character.name,
            kind=character.kind,
            hidden=character.hidden,
            glance=glance(world, character, player is None or character.is_pc),
            conditions=tuple(character.conditions if player is None else character.open_conditions),
            absent=character.absent,
            friendly=character.is_friendly and (player is None or character.shows_numbers),
            rounds_left=tuple(
                (term.name, term.rounds)
                for term in character.condition_terms
                if term.rounds and (player is None or (character.shows_numbers and not term.secret))
            ),
        )

    world = snapshot.world(player)
    away = [world.find(player)] if player is not None and player in world.absent else []
    return tuple(
        snapshot.derived("card", anyone, each, partial(card, each))
        for each in (*away, *snapshot.characters)
        if player in (None, each.id) or not each.hidden
    )
