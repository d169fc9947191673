"""Every route of a campaign's pages. They are the pages' own; programs use `/api`."""

from fastapi import APIRouter

from slagbord.web.table import acting, editing, hosting, ruling, sheet_files, viewing

router = APIRouter(include_in_schema=False)
for _part in (viewing, acting, editing, hosting, ruling, sheet_files):
    router.include_router(_part.router)
