"""The start page, where the game master creates or opens a campaign."""

from itertools import islice

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response

from slagbord import catalog
from slagbord.campaign import adventure_files
from slagbord.campaign.commands.settings import SetRuling
from slagbord.campaign.exchange.exports import NEEDS_NEW_LINKS
from slagbord.campaign.storage import copies
from slagbord.errors import InputError, SlagbordError
from slagbord.lab.stakes import duel_shifts
from slagbord.text.questions import duel_stake
from slagbord.web.access import Host, is_host, server_state_of, token_of, visitor_of
from slagbord.web.forms import Form, path_in, rulings_in, text_in
from slagbord.web.guard import ADVENTURE_UPLOADS
from slagbord.web.pages import html, render
from slagbord.web.table.pictures import Uploaded
from slagbord.web.table.replies import go, refusing

_QUESTIONS = 4

router = APIRouter(include_in_schema=False)


@router.get("/")
def start(request: Request) -> Response:
    if visitor_of(request):
        return RedirectResponse("/table", 303)
    if server_state_of(request).watched_by(token_of(request)):
        return RedirectResponse("/screen", 303)
    if server_state_of(request).phone(token_of(request)):
        return RedirectResponse("/door", 303)
    if not is_host(request):
        return render("stranger.html")
    games = {game.id: game.name for game in catalog.games()}
    server_state = server_state_of(request)
    home = server_state.home
    return render(
        "lobby.html",
        games=games,
        notice=server_state.notice,
        recent=[(each, file) for each in home.recent() if (file := copies.listed(each.path))],
        others=home.others(),
        backups=home.backups(),
        needs_new_links=NEEDS_NEW_LINKS,
        folder=str(home.campaigns),
        former_folders=home.former_folders(),
    )


@router.post("/lobby/create")
@refusing
def create(server_state: Host, form: Form) -> Response:
    game = catalog.game(text_in(form, "game"))
    chosen = game.rules().with_rulings(rulings_in(form)).chosen
    campaign = server_state.create(game.id, text_in(form, "name"))
    for name, option in chosen.items():
        if option != campaign.rules().option(name):
            campaign.do(SetRuling(name=name, option=option))
    return go("/table")


@router.get("/lobby/questions")
def questions(server_state: Host, game: str) -> Response:
    """Offer the rulings that do most to play in a new campaign."""
    found, house = catalog.game(game), server_state.house_rules
    rules = house.rules(found.id) if house else found.rules()
    weightiest = [
        (rules.tables.rulings[key], rules.option(key), duel_stake(shift))
        for key, shift in islice(duel_shifts(found, rules).items(), _QUESTIONS)
    ]
    return JSONResponse({"parts": html("lobby_questions.html", questions=weightiest)})


@router.post("/lobby/demo")
@refusing
def demo(server_state: Host, form: Form) -> Response:
    server_state.create(text_in(form, "game"), demo=True)
    return go("/table")


@router.post(ADVENTURE_UPLOADS["lobby"])
@refusing
def from_adventure(server_state: Host, content: Uploaded, name: str = "") -> Response:
    server_state.create_from(adventure_files.read(name, content, catalog.game))
    return go(ADVENTURE_UPLOADS["table"])  # That page says what it brought.


@router.post("/lobby/open")
@refusing
def open_file(server_state: Host, form: Form) -> Response:
    try:
        path = path_in(form)
        if path.suffix.lower() == ".json":
            server_state.restore(path)
        elif copies.kind_of(path) == "backup":
            server_state.open_copy(path)
        else:
            server_state.open(path)
            return go("/table")
    except SlagbordError as error:
        raise InputError(error.message, "path") from None
    return go("/table/campaign")  # That page says where the new file is, and whether it has links.


@router.post("/lobby/close")
@refusing
def close(server_state: Host) -> Response:
    server_state.close()
    return go("/")
