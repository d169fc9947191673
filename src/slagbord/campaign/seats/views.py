"""What each seat at the table is shown. `player` is the id of its character, or None for the game master.

The shared screen sees as `ANY_PLAYER`, who has no character.
"""

from copy import copy
from functools import partial
from typing import Annotated, Any, NamedTuple, cast

from pydantic import Field, GetPydanticSchema, SerializeAsAny

from slagbord.campaign.adventure.wishes import Portraits, Proposal, Proposals
from slagbord.campaign.seats.colours import colours_of, first_choice
from slagbord.campaign.seats.handouts import SeenPage, handouts_in
from slagbord.campaign.seats.line import SeenLine, Spot, seen_line, spots
from slagbord.campaign.seats.log import log_page
from slagbord.campaign.seats.loot import SeenLoot, seen_loot
from slagbord.campaign.seats.snapshot import Snapshot, snapshot_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.records import Entry, Step
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.seen import SeenEntry, SeenQuestion, seen_entry, seen_question
from slagbord.campaign.visibility.sight import ANY_PLAYER, Sight
from slagbord.campaign.world import game_of
from slagbord.core.model import Model, Text
from slagbord.core.state.clock import Reading, clock_of, duration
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
    "checks_in",
    "log_view",
    "screen_view",
    "seen",
    "sheet_for",
    "sheet_in",
    "sheet_view",
    "snapshot_and_view",
    "table_view",
    "view_in",
    "view_made",
]

LOG_LENGTH = 30
MAX_LOG_PAGE = 200
_AS_IT_IS = GetPydanticSchema(lambda _type, handler: handler(Any))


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
    time_left: tuple[tuple[str, int | None, Text | None], ...] = Field((), exclude=True)
    """The name, the rounds and the time of each condition that runs out."""
    spot: Annotated[Spot | None, _AS_IT_IS] = Field(None, exclude=True)
    portrait: str | None = Field(None, exclude=True)
    """The id of its picture."""
    colour: int = Field(0, exclude=True)

    @property
    def defeated(self) -> bool:
        return self.glance.tone == "bad"


class Absentee(NamedTuple):
    id: str
    name: str
    is_pc: bool

    @property
    def colour(self) -> int:
        return first_choice(self.id)


class Own(Model):
    coins: int
    conditions: tuple[str, ...]
    notes: str
    experience_points: int = Field(0, exclude=True)
    proposal: Annotated[Proposal | None, _AS_IT_IS] = Field(None, exclude=True)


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
    line: Annotated[SeenLine | None, _AS_IT_IS] = Field(None, exclude=True)
    handouts: Annotated[tuple[SeenPage, ...], _AS_IT_IS] = Field((), exclude=True)
    """The pages that this player has been shown, newest first."""
    on_screen: Annotated[SeenPage | None, _AS_IT_IS] = Field(None, exclude=True)
    loot: Annotated[SeenLoot | None, _AS_IT_IS] = Field(None, exclude=True)
    clock: Annotated[Reading, _AS_IT_IS] = Field(exclude=True)


def table_view(campaign: Campaign, player: str | None) -> TableView:
    """Give all that a seat is shown. It is the same object until the campaign changes."""
    snapshot, view = snapshot_and_view(campaign, player)
    sheet = sheet_for(snapshot, view)
    return snapshot.once(("table", player), lambda: view.model_copy(update={"sheet": sheet}))


def sheet_for(snapshot: Snapshot, view: TableView) -> Model | None:
    """Give the sheet that completes a view from this snapshot. That reads nothing from the file."""
    return view.own and sheet_in(snapshot, str(view.player), view.player)


def screen_view(campaign: Campaign, player: str | None) -> TableView:
    """Give a seat's view without its sheet, which costs the most and which few screens draw."""
    return snapshot_and_view(campaign, player)[1]


def snapshot_and_view(campaign: Campaign, player: str | None) -> tuple[Snapshot, TableView]:
    """Give the view without its sheet, and the snapshot that `sheet_in` makes the matching sheet from."""
    if known := view_made(snapshot := snapshot_of(campaign), player):
        return snapshot, known
    with campaign.database.transaction(write=False):
        snapshot = snapshot_of(campaign)
        return snapshot, view_in(campaign, snapshot, player)


def view_in(campaign: Campaign, snapshot: Snapshot, player: str | None) -> TableView:
    """Give the view without its sheet, inside the transaction in which the snapshot was asked for."""
    return snapshot.once(("screen", player), lambda: _screen(campaign, snapshot, player))


def view_made(snapshot: Snapshot, player: str | None) -> TableView | None:
    return cast(TableView | None, snapshot.made(("screen", player)))


def log_view(
    campaign: Campaign, player: str | None, skip: int = 0, limit: int = LOG_LENGTH
) -> tuple[SeenEntry, ...]:
    """Read a page of the log, newest first. `skip` and `limit` count only what this seat sees."""
    sight = snapshot_of(campaign).sight(player)
    return log_page(campaign, sight, skip, max(0, min(limit, MAX_LOG_PAGE))).entries


def sheet_view(campaign: Campaign, character_id: str, player: str | None) -> Model:
    return sheet_in(snapshot_of(campaign), character_id, player)


def sheet_in(snapshot: Snapshot, character_id: str, player: str | None) -> Model:
    """Give a character's sheet as it was at one revision."""
    if player not in (None, character_id):
        raise AccessError(msg("You can see only your own sheet."))

    def sheet() -> Model:
        world = snapshot.world(player)
        who = world.find(character_id, "character") if player is None else _seated(world, player)
        if who.absent:
            world = copy(world)
            world.call_in(who.id)
        known, make = who.without_secret_conditions() if player else who, game_of(world).views.sheet
        inputs = world.waiting, _scene(snapshot), _outlines(snapshot)
        return snapshot.kept(who, ("sheet", player), inputs, partial(make, world, known, player))

    return snapshot.once(("sheet", character_id, player), sheet)


def checks_in(snapshot: Snapshot, player: str) -> Model:
    """Give the part of a player's sheet that has her everyday rolls."""
    world = snapshot.world(player)
    if (checks := game_of(world).views.checks) is None:
        return sheet_in(snapshot, player, player)
    return checks(world, _seated(world, player).without_secret_conditions())


def backdrop(snapshot: Snapshot) -> object:
    """Give the scene without its fight. It is the same object until any of it changes."""
    world = snapshot.world(None)
    game = game_of(world)
    kinds = (each for each in game.tabletop.singletons.values() if each is not game.views.fight)
    return snapshot.steady("backdrop", lambda: [*map(world.get, kinds)])


def _scene(snapshot: Snapshot) -> object:
    """Give all that a sheet or a glance reads beside the characters."""
    world = snapshot.world(None)
    fight = game_of(world).views.fight
    return snapshot.steady("scene", lambda: (backdrop(snapshot), fight and world.get(fight)))


def _outlines(snapshot: Snapshot) -> object:
    """Give all that a sheet reads of the other characters."""
    world = snapshot.world(None)
    outline = partial(game_of(world).views.outline, world)
    return snapshot.steady("outlines", lambda: {key: outline(each) for key, each in world.characters.items()})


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


def _screen(campaign: Campaign, snapshot: Snapshot, player: str | None) -> TableView:
    world, views, store = snapshot.world(player), campaign.game.views, Store(campaign.database)
    own = None if player is None or player == ANY_PLAYER else _seated(world, player)
    viewer = ANY_PLAYER if own and not (own.hidden or own.absent) else player
    questions = (seen_question(roll, snapshot.sight(player)) for roll in snapshot.open_rolls)
    handouts = handouts_in(campaign, snapshot)
    # The parts are checked already, and those that the seats share must stay the same objects.
    return TableView.model_construct(
        name=snapshot.name,
        game=campaign.game.id,
        player=player,
        characters=snapshot.steady(("cards", viewer), lambda: _cards(campaign, snapshot, viewer)),
        board=snapshot.steady(("board", viewer), lambda: views.board(world, viewer)),
        sheet=None,
        own=snapshot.steady(("own", player), lambda: _own(snapshot, own)) if own else None,
        questions=tuple(filter(None, questions)),
        log=_log(campaign, snapshot, player),
        can_undo=player is None and store.can_undo(),
        can_redo=player is None and store.next_to_redo() is not None,
        house_rules=world.get(Settings).house_rules,
        line=snapshot.steady(("line", player), lambda: seen_line(world, player)),
        handouts=handouts.of(player) if player else (),
        on_screen=handouts.on_screen(world),
        loot=snapshot.steady("loot", lambda: seen_loot(world)),
        clock=clock_of(world).reading,
    )


def _own(snapshot: Snapshot, character: Character) -> Own:
    return Own(
        coins=character.coins,
        conditions=tuple(character.open_conditions),
        notes=character.notes,
        experience_points=character.experience_points,
        proposal=snapshot.world(None).get(Proposals).of.get(character.id),
    )


def _cards(campaign: Campaign, snapshot: Snapshot, player: str | None) -> tuple[Card, ...]:
    """List the characters in sight. The party's numbers are open, and the others' are not."""
    glance, world = campaign.game.views.glance, snapshot.world(player)
    standing, portraits = spots(world, player), world.get(Portraits).of
    away = [world.find(player)] if player is not None and player in world.absent else []
    shown = [each for each in (*away, *snapshot.characters) if player in (None, each.id) or not each.hidden]
    colours, scene = colours_of(shown), (_scene(snapshot), world.waiting)

    def card(character: Character) -> Card:
        return Card(
            id=character.id,
            name=character.name,
            kind=character.kind,
            hidden=character.hidden,
            glance=glance(world, character, player is None or character.is_pc),
            conditions=tuple(character.conditions if player is None else character.open_conditions),
            absent=character.absent,
            spot=standing.get(character.id),
            portrait=portraits.get(character.id),
            colour=colours[character.id],
            friendly=character.is_friendly and (player is None or character.shows_numbers),
            time_left=tuple(
                (term.name, term.rounds, duration(term.minutes) if term.minutes else None)
                for term in character.condition_terms
                if (term.rounds or term.minutes)
                and (player is None or (character.shows_numbers and not term.secret))
            ),
        )

    def kept(character: Character) -> Card:
        key = character.id
        inputs = scene, standing.get(key), portraits.get(key), colours[key]
        return snapshot.kept(character, ("card", player), inputs, partial(card, character))

    return tuple(map(kept, shown))
