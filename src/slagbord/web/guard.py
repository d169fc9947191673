"""What every request must pass, and the headers that every response carries."""

import re
from time import monotonic

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from slagbord import messages
from slagbord.campaign.adventure.pictures import MAX_PICTURE_MEGABYTES, too_heavy
from slagbord.campaign.exchange.adventures.shape import MAX_MEGABYTES
from slagbord.campaign.exchange.sheets import MAX_SHEET_MEGABYTES
from slagbord.messages import msg
from slagbord.text.language import for_pages, printable, say, speaking
from slagbord.web.access import is_host, server_state_of, token_of
from slagbord.web.allowance import Allowance, Allowances
from slagbord.web.language import language_of
from slagbord.web.network import LOOPBACK

MAX_BODY_BYTES = 256 * 1024
PICTURE_UPLOADS = "/table/pictures"
"""At and below this path, a seat may send a picture."""
ADVENTURE_UPLOADS = {"table": "/table/adventure", "lobby": "/lobby/adventure"}
"""The game master may send an adventure file to these paths."""
_UPLOAD_MEGABYTES = {"/table/sheets": MAX_SHEET_MEGABYTES} | dict.fromkeys(
    ADVENTURE_UPLOADS.values(), MAX_MEGABYTES
)

_HOST = re.compile(r"([\w.]+)(:\d{1,5})?", re.ASCII)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache, private",
    "Vary": "Accept-Language, Cookie",
}
_RAW_HEADERS = {name.lower().encode(): value.encode() for name, value in _HEADERS.items()}


class Guard:
    """Keeps out other sites that are open in the same browser, also those that rebind their name, and keeps
    any one caller from using up the server."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._allowances = Allowances()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        with speaking(language_of(request)), for_pages(not is_for_program(request)):
            return await self._admit(request, receive, send)

    async def _admit(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        scope = request.scope
        allowance, token = self._allowance(request)
        for_odds = scope["path"].endswith("/odds")
        may_write = scope["method"] not in ("GET", "HEAD") and not for_odds

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = (header for header in message["headers"] if header[0] not in _RAW_HEADERS)
                message["headers"] = [*own, *_RAW_HEADERS.items()]
                if may_write and token:
                    request.app.state.broadcaster.poke()
            await send(message)

        if refused := _refusal(request, allowance):
            return await refused(scope, receive, send_with_headers)
        if not for_odds:
            return await self.app(scope, receive, send_with_headers)
        async with allowance.lane:
            answer = _too_fast(request) if allowance.odds_seconds.empty else self.app
            start = monotonic()
            try:
                return await answer(scope, receive, send_with_headers)
            finally:
                allowance.odds_seconds.take(monotonic() - start)

    def _allowance(self, request: HTTPConnection) -> tuple[Allowance, str | None]:
        path: str = request.scope["path"]
        token = path.removeprefix("/join/") if path.startswith("/join/") else token_of(request)
        if token and server_state_of(request).has_seen(token):
            return self._allowances.of_seat(token), token
        return self._allowances.of_stranger(request.client.host if request.client else ""), None


def is_for_program(request: HTTPConnection) -> bool:
    return bool(request.scope["path"].startswith("/api/"))


def refusal(
    request: HTTPConnection, status: int, cause: messages.Message, field: str | None = None
) -> Response:
    if is_for_program(request):
        return JSONResponse({"error": say(cause), "field": field and printable(field)}, status)
    return PlainTextResponse(say(cause), status)


def _too_fast(request: HTTPConnection) -> Response:
    response = refusal(request, 429, msg("That is more than the server takes at once. Wait a few seconds."))
    response.headers["Retry-After"] = "5"
    return response


def _is_picture(request: HTTPConnection) -> bool:
    uploading = request.scope["path"].startswith(PICTURE_UPLOADS)
    return uploading and server_state_of(request).has_seen(token_of(request))


def _most_bytes(request: HTTPConnection) -> int:
    if _is_picture(request):
        return MAX_PICTURE_MEGABYTES * 10**6
    megabytes = _UPLOAD_MEGABYTES.get(request.scope["path"], 0)
    return MAX_BODY_BYTES + (megabytes * 10**6 if megabytes and is_host(request) else 0)


def _refusal(request: HTTPConnection, allowance: Allowance) -> Response | None:
    headers = request.headers
    host, length = headers.get("host", ""), headers.get("content-length", "0")
    knocking = request.scope["method"] == "POST" and request.scope["path"].startswith("/join/")
    named = _HOST.fullmatch(host.lower())
    if not named or named[1] not in (LOOPBACK, "localhost", *server_state_of(request).addresses):
        status, cause = 400, msg("This is not slagbord’s address. Use the link that it printed.")
    elif headers.get("origin") not in (None, f"http://{host}"):
        status, cause = 403, msg("This request came from another site. Use slagbord’s own page.")
    elif "transfer-encoding" in headers or not length.isdecimal():
        status, cause = 411, msg("The request does not state its size. Send it with a Content-Length.")
    elif int(length) > (most := _most_bytes(request)):
        over = msg("That is over {limit} KiB. Send less.", limit=most // 1024)
        status, cause = 413, too_heavy().message if _is_picture(request) else over
    elif allowance.requests.empty:
        return _too_fast(request)
    elif knocking and allowance.knocks.empty:
        status, cause = 429, msg("You have asked many times. Wait a minute, and try again.")
    else:
        allowance.knocks.take(knocking)
        allowance.requests.take(1)
        return None
    return refusal(request, status, cause)
