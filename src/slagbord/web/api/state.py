"""Reading a campaign."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from slagbord.campaign.exchange.exports import exported
from slagbord.campaign.seats.views import (
    LOG_LENGTH,
    MAX_LOG_PAGE,
    Card,
    SeenEntry,
    TableView,
    log_view,
    sheet_for,
    sheet_view,
    table_view,
)
from slagbord.web.access import GameMaster, Seated, seated, server_state_of, token_of
from slagbord.web.api.bodies import as_json, list_json, respond, view_json
from slagbord.web.downloads import streamed

router = APIRouter(tags=["State"])


@router.get("/view", response_model=TableView)
async def view(request: Request) -> Response:
    """Return all that this seat's screen shows."""
    # Every seat asks for this after each event, when the view is already made. That needs no thread.
    known = server_state_of(request).view_at_hand(token_of(request))
    if known:
        return as_json(view_json(known[1], sheet_for(*known)))
    whole = await run_in_threadpool(_read_view, request)
    return as_json(view_json(whole, whole.sheet))


def _read_view(request: Request) -> TableView:
    visitor = seated(request)
    return table_view(visitor.campaign, visitor.player)


@router.get("/log", response_model=list[SeenEntry])
def log(
    visitor: Seated,
    skip: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_LOG_PAGE)] = LOG_LENGTH,
) -> Response:
    """List the entries that this seat sees, newest first."""
    return as_json(list_json(log_view(visitor.campaign, visitor.player, skip, limit)))


@router.get("/characters", response_model=list[Card])
def characters(visitor: Seated) -> Response:
    return respond(table_view(visitor.campaign, visitor.player).characters)


@router.get("/characters/{character}")
def sheet(character: str, visitor: Seated) -> Response:
    """Return a sheet, in the game's own shape. A player gets only their own."""
    return respond(sheet_view(visitor.campaign, character, visitor.player))


@router.get("/export")
def export(visitor: GameMaster) -> Response:
    """Export the whole campaign but its seats, for the game master. `slagbord campaign restore` reads it."""
    return streamed(exported(visitor.campaign.database, only_ascii=True), "application/json")
