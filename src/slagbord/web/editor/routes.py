"""The editor's pages, for the game master. Each change is stored as the campaign's house rules."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.core.book import described
from slagbord.core.effects.model import EffectSource
from slagbord.core.faults import faults_in, together
from slagbord.core.rules.house.overlay import rules_under
from slagbord.core.state.documents import Settings
from slagbord.errors import InputError, SlagbordError, unknown
from slagbord.messages import Message, msg
from slagbord.web.access import GameMaster
from slagbord.web.downloads import streamed
from slagbord.web.editor.drafts import Draft, drafted
from slagbord.web.editor.examples import examples_for, with_example
from slagbord.web.editor.faults import in_words
from slagbord.web.editor.preview import compared, setting_of
from slagbord.web.editor.reading import read, table_in
from slagbord.web.editor.shelf import Shelf, offers_of
from slagbord.web.forms import Form, text_in
from slagbord.web.pages import html
from slagbord.web.server_state import Visitor
from slagbord.web.table.rendering import page, view_of
from slagbord.web.table.replies import RequestId, done, go, refusing

HOME = "/table/house-rules"
router = APIRouter(prefix=HOME, include_in_schema=False)


def _shelf(visitor: Visitor, table: str) -> Shelf:
    world = snapshot_of(visitor.campaign).world(None)
    shelf = Shelf(visitor.campaign.game, world.get(Settings).house_rules, table)
    shelf.rules = shelf.rules.with_rulings(world.rules.chosen)
    return shelf


def _page(request: Request, visitor: Visitor, shelf: Shelf, **context: object) -> Response:
    shown = {"shelf": shelf, "offers": offers_of(shelf.game), "home": HOME, "here": "/table/rulings"}
    return page(request, view_of(visitor), "house_rules", msg("House rules"), **shown, **context)


@router.get("/rows")
def rows(request: Request, visitor: GameMaster, table: str = "") -> Response:
    shelf = _shelf(visitor, table)
    return _page(request, visitor, shelf, part="rows", examples=examples_for(shelf.game.id))


@router.get("/row")
def row(request: Request, visitor: GameMaster, table: str, row: str = "", copy: str = "") -> Response:
    shelf = _shelf(visitor, table)
    name = shelf.name_of(row or copy) if row or copy else ""
    was = shelf.values(row or copy) if name else dict(shelf.offer.start)
    values = {key: each for key, each in was.items() if row or key not in ("name", "label", "aliases")}
    form = _form(shelf, row, row or copy, was, values, drafted(shelf, row, was, values), tried=False)
    return _page(request, visitor, shelf, part="row", form=form, row=row, name=name)


@router.post("/row")
@refusing
def write(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    """Store a row if that is asked for and nothing is wrong. Otherwise draw its form again."""
    shelf, key = _shelf(visitor, text_in(form, "form.table")), text_in(form, "form.row")
    was, values = table_in(form, "form.was"), read(shelf.shape(key), form)
    draft = drafted(shelf, key, was, values)
    if "form.save" in form and not draft.faults:
        _store(visitor, shelf, draft.text, request_id)
        return go(f"{HOME}/rows?{urlencode({'table': shelf.offer.table})}#row-{draft.key}")
    tried = "form.save" in form or "form.tried" in form
    return JSONResponse({"form": _form(shelf, key, text_in(form, "form.source"), was, values, draft, tried)})


def _form(
    shelf: Shelf,
    key: str,
    source: str,
    was: Mapping[str, Any],
    values: Mapping[str, Any],
    draft: Draft,
    tried: bool,
) -> str:
    """Draw a form. What is only blank is no mistake until saving has been `tried`."""
    words, odds, setting = [], [], tuple[Message, ...]()
    if draft.rules and draft.blank <= {"name"}:
        rules = draft.rules.with_rulings(shelf.rules.chosen)
        made = getattr(rules.tables, shelf.offer.table).get(draft.key)
        words = described(made, rules.tables) if isinstance(made, EffectSource) else []
        odds, setting = compared(shelf, source, rules, draft.key), setting_of(made, rules)
    faults = {path: each for path, each in draft.faults.items() if tried or path not in draft.blank}
    carried = {"table": shelf.offer.table, "row": key, "source": source} | ({"tried": "on"} if tried else {})
    shown = {
        "words": words,
        "odds": odds,
        "setting": setting,
        "faults": faults,
        "carried": carried,
        "home": HOME,
    }
    return html("editor/form.html", shelf=shelf, shape=shelf.shape(key), was=was, values=values, **shown)


@router.post("/remove")
@refusing
def remove(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    shelf, key = _shelf(visitor, text_in(form, "table")), text_in(form, "row")
    name = shelf.name_of(key)
    # A row that is marked as removed is refused with the names of those that need it.
    marked = "" if shelf.sections else _checked(shelf, key, shelf.marked_removed(key))
    _store(visitor, shelf, marked if key in shelf.printed else shelf.unwritten(key), request_id)
    return done(msg("{name} is removed.", name=name))


@router.post("/restore")
@refusing
def restore(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    shelf, key = _shelf(visitor, text_in(form, "table")), text_in(form, "row")
    name = shelf.name_of(key)
    _store(visitor, shelf, _checked(shelf, key, shelf.restored(key)), request_id)
    return done(msg("{name} is restored.", name=name))


def _checked(shelf: Shelf, key: str, text: str) -> str:
    """Refuse a text that has mistakes, without naming keys."""
    try:
        rules_under(shelf.game, text)
    except SlagbordError as error:
        raise together([InputError(in_words(each, shelf, key)[1]) for each in faults_in(error)]) from None
    return text


@router.post("/example")
@refusing
def add_example(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    shelf, name = _shelf(visitor, ""), text_in(form, "example")
    if name not in (examples := examples_for(shelf.game.id)):
        raise unknown(msg("File"), name, examples)
    text = with_example(shelf.text, shelf.game.id, examples[name])
    _store(visitor, shelf, _checked(shelf, "", text), request_id)
    return done(msg("The house rules are in force."))


@router.get("/file")
def download(visitor: GameMaster) -> Response:
    text = snapshot_of(visitor.campaign).world(None).get(Settings).house_rules
    return streamed([text], "application/toml", f"{visitor.campaign.path.stem}.toml")


def _store(visitor: Visitor, shelf: Shelf, text: str, request_id: str | None) -> None:
    if text != shelf.text:
        visitor.campaign.set_house_rules(text, request=request_id)
