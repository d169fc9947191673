"""Exports the campaign's adventure in the browser, and imports one."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import Response

from slagbord.campaign import adventure_files
from slagbord.campaign.adventure.bundle import first_page
from slagbord.campaign.commands.adventures import ImportAdventure
from slagbord.campaign.exchange.adventures.shape import ENDING
from slagbord.campaign.exchange.adventures.writing import adventure_in, contents_of
from slagbord.campaign.seats.views import snapshot_and_view
from slagbord.campaign.storage.failures import as_damage
from slagbord.messages import msg
from slagbord.web.access import GameMaster
from slagbord.web.downloads import attachment
from slagbord.web.forms import Form, text_in
from slagbord.web.guard import ADVENTURE_UPLOADS
from slagbord.web.table import rendering
from slagbord.web.table.pictures import Uploaded
from slagbord.web.table.replies import RequestId, go, refusing

PAGE = ADVENTURE_UPLOADS["table"]

router = APIRouter()


@router.get(PAGE)
def files(request: Request, visitor: GameMaster) -> Response:
    snapshot, view = snapshot_and_view(visitor.campaign, None)
    world, last = snapshot.world(None), next(iter(view.log), None)
    imported = last if last and last.command == ImportAdventure.id and last.kind == "action" else None
    with as_damage():
        contents = contents_of(world, adventure_in(world))
    return rendering.page(
        request,
        view,
        "adventure_files",
        msg("Adventure files"),
        contents=contents,
        imported=imported,
        first_page=imported and first_page(world, imported.number or 0),
    )


@router.post(PAGE)
@refusing
def upload(
    visitor: GameMaster, content: Uploaded, request_id: RequestId, name: str = "", house_rules: bool = True
) -> Response:
    adventure = adventure_files.read_for(visitor.campaign, name, content)
    adventure_files.bring_in(visitor.campaign, adventure, house_rules=house_rules, request=request_id)
    return go(PAGE)


@router.post(f"{PAGE}/export")
@refusing
def order_export(visitor: GameMaster, form: Form) -> Response:
    """Try it first, so that a refusal stands in the form and not on a page of its own."""
    adventure, _ = adventure_files.exported(visitor.campaign, text_in(form, "name"))
    return go(f"{PAGE}/export?{urlencode({'name': adventure.name})}")


@router.get(f"{PAGE}/export")
def export(visitor: GameMaster, name: str = "") -> Response:
    adventure, content = adventure_files.exported(visitor.campaign, name.strip())
    return Response(content, media_type="application/json", headers=attachment(adventure.name + ENDING))
