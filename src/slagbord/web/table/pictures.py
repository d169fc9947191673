"""Takes in a picture from a page, and serves those that a seat may see."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import JSONResponse, Response

from slagbord.campaign.adventure.pictures import MEDIA_TYPE, saved_anew
from slagbord.campaign.seats.pictures import picture_for, receive_picture
from slagbord.campaign.visibility.sight import ANY_PLAYER
from slagbord.web.access import GameMaster, Watched, visitor_of
from slagbord.web.guard import PICTURE_UPLOADS
from slagbord.web.table.replies import refusing

router = APIRouter()


async def _body(request: Request) -> bytes:
    return await request.body()


Uploaded = Annotated[bytes, Depends(_body)]
"""The file, sent as the whole body. List it after the seat, so that a stranger's is never read."""


@router.post(PICTURE_UPLOADS)
@refusing
def upload(visitor: GameMaster, content: Uploaded) -> Response:
    return JSONResponse({"picture": receive_picture(visitor.campaign, saved_anew(content), None)})


@router.get("/pictures/{picture_id}")
def picture(request: Request, campaign: Watched, picture_id: str) -> Response:
    visitor = visitor_of(request)
    if (found := picture_for(campaign, picture_id, visitor.player if visitor else ANY_PLAYER)) is None:
        raise HTTPException(404)
    # The browser asks each time, since a picture can be taken back, but fetches it only once.
    headers = {"ETag": f'"{found.id}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(found.content, media_type=MEDIA_TYPE, headers=headers)
