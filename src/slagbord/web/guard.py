"""What every request must pass, and the headers that every response carries."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from slagbord.messages import msg
from slagbord.text.language import say

MAX_BODY_BYTES = 256 * 1024

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """Keeps out other sites that are open in the same browser, also those that rebind their name."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)


def _refusal(headers: Headers) -> Response | None:
    host, length = headers.get("host", ""), headers.get("content-length", "0")
    if not _OWN_HOST.fullmatch(host):
        status, cause = 400, msg("This is not slagbord’s address. Use the link that it printed.")
    elif headers.get("origin") not in (None, f"http://{host}"):
        status, cause = 403, msg("This request came from another site. Use slagbord’s own page.")
    elif "transfer-encoding" in headers or not length.isdecimal():
        status, cause = 411, msg("The request does not state its size. Send it with a Content-Length.")
    elif int(length) > MAX_BODY_BYTES:
        status, cause = 413, msg("That is over {limit} KiB. Send less.", limit=MAX_BODY_BYTES // 1024)
    else:
        return None
    return PlainTextResponse(say(cause), status)
