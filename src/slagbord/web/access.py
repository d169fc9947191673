"""Who is asking. A link's token is exchanged for a cookie; a program may send it as a bearer token."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse, Response
from starlette.requests import HTTPConnection

from slagbord.campaign.service import Campaign
from slagbord.errors import AccessError
from slagbord.messages import msg
from slagbord.web.pages import render
from slagbord.web.server_state import ServerState, Visitor

__all__ = [
    "GameMaster",
    "Host",
    "NoSeatError",
    "Seated",
    "Visitor",
    "Watched",
    "is_host",
    "router",
    "visitor_of",
]

_COOKIE = "slagbord-"
_COOKIE_SECONDS = 365 * 24 * 3600

router = APIRouter(include_in_schema=False)


class NoSeatError(AccessError):
    def __init__(self) -> None:
        super().__init__(msg("You need a link that is still valid. Ask the game master for one."))


def server_state_of(request: HTTPConnection) -> ServerState:
    server_state: ServerState = request.app.state.server_state
    return server_state


def token_of(request: HTTPConnection) -> str:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return bearer.strip()
    if (own := request.cookies.get(_cookie_name(request))) is not None:
        return own
    # The server may have been started on another port last time.
    others = (token for name, token in request.cookies.items() if name.startswith(_COOKIE))
    return min(
        filter(server_state_of(request).has_seen, others), key=server_state_of(request).is_key, default=""
    )


def is_host(request: HTTPConnection) -> bool:
    """Whether it is the game master, with or without a campaign."""
    return server_state_of(request).is_key(token_of(request))


def visitor_of(request: HTTPConnection) -> Visitor | None:
    """None for a stranger, and for the game master while no campaign is open."""
    return server_state_of(request).visitor(token) if (token := token_of(request)) else None


def _host(request: Request) -> ServerState:
    if not is_host(request):
        raise _not_for_players() if visitor_of(request) else NoSeatError()
    return server_state_of(request)


def seated(request: Request) -> Visitor:
    if (visitor := visitor_of(request)) is None:
        raise server_state_of(request).why_closed() if is_host(request) else NoSeatError()
    return visitor


async def _seated(request: Request) -> Visitor:
    return server_state_of(request).visitor_at_hand(token_of(request)) or await run_in_threadpool(
        seated, request
    )


async def _game_master(request: Request) -> Visitor:
    if (visitor := await _seated(request)).player is not None:
        raise _not_for_players()
    return visitor


def watched(request: Request) -> Campaign:
    """Give the campaign to those who may watch its shared screen: every seat, and the screen's own token."""
    return server_state_of(request).watched_by(token_of(request)) or seated(request).campaign


Watched = Annotated[Campaign, Depends(watched)]
Host = Annotated[ServerState, Depends(_host)]
Seated = Annotated[Visitor, Depends(_seated)]
GameMaster = Annotated[Visitor, Depends(_game_master)]


@router.get("/join/{token}")
def join(token: str, request: Request) -> Response:
    """Gives the browser the link's seat. A browser has one seat, and the game master's is never given up."""
    server_state = server_state_of(request)
    if server_state.opened_by(token):
        return _at_the_door(request)
    only_watches = server_state.watched_by(token) is not None
    if not (only_watches or server_state.is_key(token) or server_state.visitor(token)):
        raise NoSeatError
    if only_watches and visitor_of(request):
        return RedirectResponse("/screen", 303)
    if is_host(request) and not server_state.is_key(token):
        return render("players_link.html")
    response = RedirectResponse("/screen" if only_watches else "/", 303)
    return with_cookie(request, response, token)


def with_cookie(request: Request, response: Response, token: str) -> Response:
    # Lax, as a link is followed from a camera or a chat. The guard checks where each change comes from.
    response.set_cookie(_cookie_name(request), token, _COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def _at_the_door(request: Request) -> Response:
    """Answer one who has scanned the table's code. A seat, or a place in the queue, is kept."""
    if is_host(request):
        return render("players_link.html")
    phone = server_state_of(request).phone(token_of(request))
    if visitor_of(request) or (phone and phone.state in ("waiting", "building")):
        return RedirectResponse("/", 303)
    return render("door/asking.html", address=request.url.path, name=phone.name if phone else "")


def _cookie_name(request: HTTPConnection) -> str:
    """A browser shares its cookies between all the ports of a host."""
    return _COOKIE + request.headers.get("host", "").partition(":")[2]


def _not_for_players() -> AccessError:
    return AccessError(msg("Only the game master can do that."))
