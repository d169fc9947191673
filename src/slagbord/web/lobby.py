"""The start page, where the game master creates or opens a campaign."""

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from slagbord import catalog
from slagbord.errors import InputError, SlagbordError
from slagbord.web.access import Host, is_host, server_state_of, visitor_of
from slagbord.web.forms import Form, path_in, text_in
from slagbord.web.pages import render
from slagbord.web.table.replies import go, refusing

router = APIRouter(include_in_schema=False)


@router.get("/")
def start(request: Request) -> Response:
    if visitor_of(request):
        return RedirectResponse("/table", 303)
    if not is_host(request):
        return render("stranger.html")
    games = {game.id: game.name for game in catalog.games()}
    home = server_state_of(request).home
    return render(
        "lobby.html",
        games=games,
        recent=home.recent(),
        others=home.others(),
        folder=str(home.campaigns),
        former_folders=home.former_folders(),
    )


@router.post("/lobby/create")
@refusing
def create(server_state: Host, form: Form) -> Response:
    server_state.create(text_in(form, "game"), text_in(form, "name"))
    return go("/table")


@router.post("/lobby/demo")
@refusing
def demo(server_state: Host, form: Form) -> Response:
    server_state.create(text_in(form, "game"), demo=True)
    return go("/table")


@router.post("/lobby/open")
@refusing
def open_file(server_state: Host, form: Form) -> Response:
    try:
        path = path_in(form)
        (server_state.restore if path.suffix.lower() == ".json" else server_state.open)(path)
    except SlagbordError as error:
        raise InputError(error.message, "path") from None
    return go("/table")


@router.post("/lobby/close")
def close(server_state: Host) -> Response:
    server_state.close()
    return go("/")
