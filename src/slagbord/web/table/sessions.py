"""The clock's dialog."""

from fastapi import APIRouter
from fastapi.responses import Response

from slagbord.core.state.clock import PARTS_OF_DAY
from slagbord.web.access import GameMaster
from slagbord.web.table.rendering import dialog, view_of

router = APIRouter(prefix="/table")


@router.get("/clock")
def clock(visitor: GameMaster) -> Response:
    return dialog(view_of(visitor), "clock", parts=PARTS_OF_DAY)
