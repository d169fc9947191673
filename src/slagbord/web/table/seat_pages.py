"""The pages that every seat has. A player's are drawn from views alone."""

from functools import cache, partial
from importlib.resources import files
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse, Response
from fastapi.staticfiles import StaticFiles

from slagbord import catalog
from slagbord.campaign.adventure.bundle import first_page
from slagbord.campaign.adventure.loot import carries_loot
from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.commands.settings import SetDifficulty
from slagbord.campaign.seats.encounters import in_play
from slagbord.campaign.seats.loot import seen_loot
from slagbord.campaign.seats.snapshot import Snapshot, snapshot_of
from slagbord.campaign.seats.views import (
    Card,
    TableView,
    backdrop,
    checks_in,
    screen_view,
    sheet_in,
    sheet_view,
    snapshot_and_view,
)
from slagbord.campaign.visibility.sight import ANY_PLAYER
from slagbord.messages import Message, msg
from slagbord.web.access import Seated, Watched, seated, server_state_of, token_of
from slagbord.web.pages import Same
from slagbord.web.server_state import Visitor
from slagbord.web.table.admission import arrivals
from slagbord.web.table.command_form import Offer, offer
from slagbord.web.table.log_cards import log_items
from slagbord.web.table.page_links import for_player
from slagbord.web.table.rendering import card_in, in_order, page, tabs_of, view_of
from slagbord.web.table.screens import screens_of

_LATEST_ENTRIES = 12
_ENTRIES_ON_A_PHONE = 2
_ENTRIES_ON_A_WALL = 4

router = APIRouter()


async def table(request: Request) -> Response:
    """Draw a seat's first screen, which every phone asks for after each event.

    A player's view is made by then, and the screen reads nothing else, so it is drawn without a thread.
    """
    known = server_state_of(request).view_at_hand(token_of(request))
    if known and known[1].player is not None:
        return _now(request, *known)
    return await run_in_threadpool(_read_and_draw_table, request)


def _now(request: Request, snapshot: Snapshot, view: TableView) -> Response:
    context = {
        "entries": log_items(view.log[:_ENTRIES_ON_A_PHONE], view),
        "opened": server_state_of(request).opening.key,
        "read_checks": partial(checks_in, snapshot, str(view.player)),
        **_about(snapshot, view, card_in(view, str(view.player))),
    }
    return page(request, in_order(view), "now", msg("Now"), **context)


def _read_and_draw_table(request: Request) -> Response:
    visitor, character = seated(request), request.query_params.get("character", "")
    snapshot, view = snapshot_and_view(visitor.campaign, visitor.player)
    if visitor.player is not None:
        return _now(request, snapshot, view)
    world, entries = snapshot.world(None), log_items(view.log[:_LATEST_ENTRIES], view)
    context = {
        "everyday": _everyday(view.game),
        "arrivals": arrivals(visitor),
        "inviting": visitor.server_state.inviting,
        "difficulty": SetDifficulty.in_force(world),
        "absent": len(world.absent),
        "opened": visitor.server_state.opening.key,
        "first_page": first_page(world, (view.log[0].number or 0) if view.log else 0),
        "in_play": in_play(world),
        "to_loot": _to_loot(snapshot, view),
        **_opened(snapshot, view, character),
    }
    return page(request, in_order(view), "master", msg("Table"), entries=entries, **context)


@router.get("/table/sheet")
def own_sheet(request: Request, visitor: Seated) -> Response:
    return _own_screen(request, visitor, "sheet", msg("Sheet"))


@router.get("/table/gear")
def own_gear(request: Request, visitor: Seated) -> Response:
    with visitor.campaign.database.transaction(write=False):
        snapshot = snapshot_of(visitor.campaign)
        piles = snapshot.once("piles", lambda: seen_loot(snapshot.world(None), detailed=True))
    return _own_screen(request, visitor, "gear", msg("Gear"), piles=piles)


@router.get("/table/story")
def story(request: Request, visitor: Seated) -> Response:
    return _own_screen(request, visitor, "story", msg("Story"))


@router.get("/table/more")
def more(request: Request, visitor: Seated) -> Response:
    return _own_screen(request, visitor, "more", msg("More"), tabs=tabs_of(view_of(visitor)))


@router.get("/screen")
def shared_screen(request: Request, campaign: Watched) -> Response:
    view = in_order(screen_view(campaign, ANY_PLAYER))
    entries = log_items(view.log[:_ENTRIES_ON_A_WALL], view)
    shown_page = view.on_screen and for_player(view.on_screen, view)
    return page(request, view, "shared_screen", msg("Shared screen"), shown_page=shown_page, entries=entries)


@router.get("/table/pages/{page_id}")
def game_page(request: Request, visitor: Seated, page_id: str, character: str = "") -> Response:
    view, player = view_of(visitor), visitor.player
    extra = next((each for each in screens_of(view.game).pages if each.id == page_id), None)
    if extra is None or (player is not None and not extra.for_players):
        raise HTTPException(404)
    if extra.personal and not view.characters:
        return page(request, view, "extra", extra.title, card=None, page_id=None)
    card = card_in(view, player or character or view.characters[0].id) if extra.personal else None
    world = snapshot_of(visitor.campaign).world(player)
    return page(
        request,
        view,
        "extra",
        extra.title,
        page_id=page_id,
        card=card,
        sheet=card and sheet_view(visitor.campaign, card.id, player),
        page=extra.view and extra.view(world, card and world.find(card.id), player),
    )


@router.get("/table/print")
def printable(request: Request, visitor: Seated, character: str = "") -> Response:
    view, sheets = view_of(visitor), list[tuple[object, ...]]()
    if view.player is not None:
        sheets.append(
            (card_in(view, view.player), sheet_view(visitor.campaign, view.player, view.player), view.own)
        )
    else:
        party = [card for card in view.characters if card.kind == "pc"]
        for card in [card_in(view, character)] if character else party:
            chosen = _opened(snapshot_of(visitor.campaign), view, card.id)
            sheets.append((card, chosen["sheet"], chosen["own"]))
    return page(request, view, "print", msg("Printable sheets"), sheets=sheets)


@router.get("/screens/{game_id}/{path:path}")
async def asset(request: Request, game_id: str, path: str) -> Response:
    if game_id not in catalog.GAME_IDS:
        raise HTTPException(404)
    return await _assets(game_id).get_response(path, request.scope)


def _own_screen(request: Request, visitor: Visitor, name: str, title: Message, **context: object) -> Response:
    """Draw one of a phone's screens. The game master has all of it on the table."""
    if visitor.player is None:
        return RedirectResponse("/table", 303)
    snapshot, view = snapshot_and_view(visitor.campaign, visitor.player)
    about = _about(snapshot, view, card_in(view, visitor.player))
    return page(request, in_order(view), name, title, **about, **context)


def _to_loot(snapshot: Snapshot, view: TableView) -> list[str]:
    """Give the ids of the fallen foes in the players' sight who still carry something."""
    world, fallen = (
        snapshot.world(None),
        (card for card in view.characters if card.defeated and not card.hidden),
    )
    return [card.id for card in fallen if carries_loot(world, world.characters[card.id])]


def _about(snapshot: Snapshot, view: TableView, card: Card) -> dict[str, Any]:
    """Give what the templates of one character get. A document is the same object until it changes."""
    world = snapshot.world(None)
    return {
        "card": card,
        "read_sheet": partial(sheet_in, snapshot, card.id, view.player),
        "made_from": (view.player, Same(world.characters.get(card.id), backdrop(snapshot))),
    }


def _opened(snapshot: Snapshot, view: TableView, character_id: str) -> dict[str, Any]:
    """Give the game master a character's whole sheet. One who has left is simply not open."""
    card = next((card for card in view.characters if card.id == character_id), None)
    if card is None:
        return {"card": None}
    world, sheet = snapshot.world(None), sheet_in(snapshot, card.id, None)
    own = world.find(card.id)
    return {**_about(snapshot, view, card), "sheet": sheet, "own": own, "warnings": own.warnings(world.rules)}


@cache
def _everyday(game_id: str) -> list[Offer]:
    game = catalog.game(game_id)
    commands = commands_of(game, rules := game.rules())
    return [offer(commands[each], rules) for each in screens_of(game_id).everyday]


@cache
def _assets(game_id: str) -> StaticFiles:
    return StaticFiles(directory=str(files(f"slagbord.web.{game_id}") / "static"))
