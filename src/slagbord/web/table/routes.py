"""Every route of a campaign's pages. They are the pages' own; programs use `/api`."""

from fastapi import FastAPI

from slagbord.web.table import (
    actions,
    admission,
    adventure_files,
    builder,
    edits,
    encounters,
    host_pages,
    journal,
    log_page,
    loot,
    pictures,
    rulings,
    seat_pages,
    sessions,
    sheet_files,
    tracker,
)


def add_routes(app: FastAPI) -> None:
    """Add the routes straight to the app, as a router within a router is searched twice for each request."""
    for part in (
        seat_pages,
        actions,
        admission,
        builder,
        edits,
        host_pages,
        tracker,
        encounters,
        loot,
        rulings,
        sheet_files,
        sessions,
        log_page,
        journal,
        pictures,
        adventure_files,
    ):
        app.include_router(part.router, include_in_schema=False)
