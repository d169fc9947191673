"""The web application: its routes, its assets and its error pages."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from slagbord.core.model import fix_for
from slagbord.errors import AccessError, RuleError, SlagbordError, StorageError, quoted
from slagbord.messages import Message, msg, typed_or_read
from slagbord.web import access, api, door, live, lobby, roller
from slagbord.web.api import state as api_state
from slagbord.web.editor import routes as editor_routes
from slagbord.web.guard import Guard, is_for_program, refusal
from slagbord.web.lab import routes as lab_routes
from slagbord.web.lab.jobs import Jobs
from slagbord.web.pages import render
from slagbord.web.reference import routes as reference_routes
from slagbord.web.server_state import ServerState
from slagbord.web.table import routes as table_routes
from slagbord.web.table import seat_pages

_STATUSES = {access.NoSeatError: 401, AccessError: 403, RuleError: 409, StorageError: 409}
# Windows takes these from its registry, where they are often wrong, and a browser then refuses the file.
_ASSET_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def create_app(server_state: ServerState | None = None) -> FastAPI:
    for ending, kind in _ASSET_TYPES.items():
        mimetypes.add_type(kind, ending)
    app = FastAPI(
        title="slagbord",
        openapi_url=None,
        lifespan=_looking_after_the_campaign,
        # Addresses hold the seats' tokens, and looking for a collector takes time on every request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.server_state = server_state or ServerState()
    app.state.broadcaster = live.Broadcaster(app.state.server_state)
    app.state.lab = Jobs()
    app.add_middleware(Guard)
    # Every seat asks for one of these after each event, so they come first and skip FastAPI's handling of
    # parameters. The view's route among the others describes it to programs.
    app.router.add_route("/table", seat_pages.table, include_in_schema=False)
    app.router.add_route("/api/view", api_state.view, include_in_schema=False)
    api.add_routes(app)
    table_routes.add_routes(app)
    for router in (access.router, door.router, live.router, lobby.router, roller.router):
        app.include_router(router)
    app.include_router(lab_routes.router)
    app.include_router(editor_routes.router)
    app.mount("/editor/static", StaticFiles(packages=[("slagbord.web.editor", "static")]))
    app.mount("/reference/static", StaticFiles(packages=[("slagbord.web.reference", "static")]))
    app.include_router(reference_routes.router)
    app.mount("/lab/static", StaticFiles(packages=[("slagbord.web.lab", "static")]))
    app.mount("/static", StaticFiles(packages=[("slagbord.web", "static")]))

    app.exception_handler(SlagbordError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_misdirected)
    app.exception_handler(ClientDisconnect)(lambda *_: Response(status_code=400))
    return app


@asynccontextmanager
async def _looking_after_the_campaign(app: FastAPI) -> AsyncIterator[None]:
    async def every_second() -> None:
        while True:
            await asyncio.sleep(1)
            await asyncio.to_thread(app.state.server_state.look_after)

    task = asyncio.create_task(every_second())
    yield
    task.cancel()
    app.state.lab.close()
    app.state.server_state.close()


def _refused(request: Request, error: SlagbordError) -> Response:
    otherwise = 404 if request.method == "GET" else 400
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), otherwise)
    response = _error_page(request, status, error.message, error.field)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _malformed(request: Request, error: RequestValidationError) -> Response:
    fault = error.errors()[0]
    field = quoted(".".join(map(str, fault["loc"][1:]))) or None
    cause = msg("{what}: {fix}", what=typed_or_read(field or msg("Input"), msg("Input")), fix=fix_for(fault))
    return _error_page(request, 400, cause, field)


def _misdirected(request: Request, error: HTTPException) -> Response:
    causes = {
        404: msg("There is no page at this address. Check the link."),
        405: msg("This address does not take that method. Check the request."),
    }
    cause = causes.get(error.status_code, msg("The request cannot be read. Check what was sent."))
    response = _error_page(request, error.status_code, cause)
    response.headers.update(error.headers or {})
    return response


def _error_page(request: Request, status: int, cause: Message, field: str | None = None) -> Response:
    if is_for_program(request) or "x-requested-with" in request.headers:
        return refusal(request, status, cause, field)
    return render("error.html", status, cause=cause)
