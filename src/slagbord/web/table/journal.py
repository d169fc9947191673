"""The journal's screens: the game master's pages and their editor, and a player's copy of one."""

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from slagbord.campaign.adventure.pages import MAX_PICTURES_ON_A_PAGE, SharedScreen, find_page
from slagbord.campaign.commands.pages import SavePage
from slagbord.campaign.seats.journal import journal_in
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.seats.views import snapshot_and_view
from slagbord.errors import InputError
from slagbord.messages import msg, verbatim
from slagbord.text.sorting import name_order
from slagbord.web.access import GameMaster, Seated
from slagbord.web.forms import Form, text_in
from slagbord.web.table import rendering
from slagbord.web.table.page_links import for_master, for_player, masters_targets
from slagbord.web.table.replies import RequestId, go, refusing

router = APIRouter(prefix="/table")


@router.get("/journal")
def journal(request: Request, visitor: GameMaster, page: str = "") -> Response:
    snapshot, view = snapshot_and_view(visitor.campaign, None)
    world, listed = snapshot.world(None), journal_in(visitor.campaign, snapshot)
    opened = listed.get(page)
    return rendering.page(
        request,
        rendering.in_order(view),
        "journal",
        verbatim(opened.page.title) if opened else msg("Journal"),
        journal=listed,
        opened=opened,
        body=opened and for_master(opened.page.text, opened.page.pictures, masters_targets(world, listed)),
        readers=tuple(
            sorted(filter(None, map(world.names().get, opened.readers if opened else ())), key=name_order)
        ),
        screen_page=world.get(SharedScreen).page,
    )


@router.get("/journal/edit")
def editor(request: Request, visitor: GameMaster, page: str = "", title: str = "") -> Response:
    """Edit a page. If it is removed meanwhile the form stays, and saving it makes the page anew."""
    snapshot, view = snapshot_and_view(visitor.campaign, None)
    listed = journal_in(visitor.campaign, snapshot)
    return rendering.page(
        request,
        view,
        "page_editor",
        msg("Edit the page") if page else msg("New page"),
        page_id=page,
        written=listed[page].page if page in listed else None,
        suggested=title,
        targets=list(masters_targets(snapshot.world(None), listed)),
        most_pictures=MAX_PICTURES_ON_A_PAGE,
    )


@router.post("/journal/edit")
@refusing
def save(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    if not (title := text_in(form, "title")):
        raise InputError(msg("{what}: this is needed. Fill it in.", what=msg("Title")), "title")
    command = SavePage(
        page=text_in(form, "page"),
        title=title,
        text=str(form.get("text", "")),
        expected=str(form["expected"]) if "expected" in form else None,
        image=tuple(text_in(form, "image").split()),
    )
    visitor.campaign.do(command, request=request_id)
    return go(f"/table/journal?page={find_page(snapshot_of(visitor.campaign).world(None), title).id}")


@router.get("/handouts/{key}")
def handout(request: Request, visitor: Seated, key: str) -> Response:
    view = rendering.view_of(visitor)
    if (seen := next((each for each in view.handouts if each.key == key), None)) is None:
        return RedirectResponse("/table/story", 303)
    body = for_player(seen, view)
    return rendering.page(
        request, view, "handout", verbatim(seen.title), here="/table/story", seen=seen, body=body
    )
