"""The journal's pages."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from slagbord.messages import msg
from slagbord.web.access import GameMaster
from slagbord.web.table.rendering import page, view_of

router = APIRouter()


@router.get("/table/journal")
def journal(request: Request, visitor: GameMaster) -> Response:
    return page(request, view_of(visitor), "journal", msg("Journal"))
