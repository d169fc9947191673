"""Every route of a campaign's pages. They are the pages' own; programs use `/api`."""

from fastapi import APIRouter

from slagbord.web.table import actions, edits, host_pages, rulings, seat_pages, sheet_files, tracker

router = APIRouter(include_in_schema=False)
for _part in (seat_pages, actions, edits, host_pages, tracker, rulings, sheet_files):
    router.include_router(_part.router)
