"""The web application: its routes, its assets and its error pages."""

from fastapi import FastAPI, Request
from fastapi.responses import PlainTextResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles

from slagbord.errors import SlagbordError
from slagbord.messages import Message, msg
from slagbord.text.language import say
from slagbord.web import roller
from slagbord.web.guard import Guard
from slagbord.web.pages import render


def create_app() -> FastAPI:
    app = FastAPI(title="slagbord", openapi_url=None)
    app.add_middleware(Guard)
    app.mount("/static", StaticFiles(packages=[("slagbord.web", "static")]))
    app.include_router(roller.router)

    @app.get("/")
    def home() -> Response:
        return RedirectResponse("/roll")

    @app.exception_handler(SlagbordError)
    def refused(request: Request, error: SlagbordError) -> Response:
        return _error_page(request, error.message, 404 if request.method == "GET" else 400)

    @app.exception_handler(404)
    def not_found(request: Request, error: Exception) -> Response:
        return _error_page(request, msg("There is no page at this address. Check the link."), 404)

    return app


def _error_page(request: Request, cause: Message, status: int) -> Response:
    if "hx-request" in request.headers:
        return PlainTextResponse(say(cause), status)
    return render("error.html", status, cause=cause)
