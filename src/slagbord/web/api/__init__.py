"""The JSON routes, for programs. They show a seat exactly what its pages may show."""

from fastapi import FastAPI

from slagbord.web.api import actions, description, rolls, state
from slagbord.web.api.bodies import Refusal


def add_routes(app: FastAPI) -> None:
    """Add the routes straight to the app, as a router within a router is searched twice for each request."""
    for part in (state, actions, rolls, description):
        app.include_router(
            part.router,
            prefix="/api",
            responses={"4XX": {"model": Refusal, "description": "Nothing was changed."}},
        )
