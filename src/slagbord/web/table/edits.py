"""Making and editing characters, and taking actions back."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from fastapi.responses import RedirectResponse, Response

from slagbord.campaign.commands.edits import Edit
from slagbord.campaign.commands.imports import AddCharacters
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.errors import InputError
from slagbord.messages import msg, verbatim
from slagbord.web.access import GameMaster, Seated
from slagbord.web.forms import Form, text_in
from slagbord.web.table.editable import Editable
from slagbord.web.table.rendering import card_in, dialog, page, view_of
from slagbord.web.table.replies import RequestId, done, go, refusing
from slagbord.web.table.saving import save_form

router = APIRouter(prefix="/table")


@router.get("/new")
def new_character(visitor: GameMaster) -> Response:
    return dialog(view_of(visitor), "new")


@router.post("/new")
@refusing
def create(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    name, campaign = text_in(form, "name"), visitor.campaign
    if not name:
        raise InputError(msg("{what}: this is needed. Fill it in.", what=msg("Name")), "name")
    sheet: dict[str, Any] = {"name": name, "kind": text_in(form, "kind") or "pc", "hidden": "hidden" in form}
    campaign.do(AddCharacters(sheets=(sheet,)), request=request_id)
    return go(f"/table/characters/{campaign.world().find(name).id}")


@router.get("/characters/{character_id}")
def editor(request: Request, visitor: GameMaster, character_id: str) -> Response:
    view, world = view_of(visitor), snapshot_of(visitor.campaign).world(None)
    if character_id not in world.characters:
        return RedirectResponse("/table", 303)
    card = card_in(view, character_id)
    return page(request, view, "editor", verbatim(card.name), card=card, edit=Editable(world, card.id))


@router.post("/edit")
@refusing
def edit(visitor: Seated, patch: Annotated[dict[str, Any], Body()], request_id: RequestId) -> Response:
    command = Edit(**patch)
    if visitor.player is None and not command.autosave:
        return save_form(visitor.campaign, command, request_id)
    visitor.campaign.do(command, player=visitor.player, request=request_id)
    return done(msg("Saved"))


@router.post("/undo")
@refusing
def undo(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    number = text_in(form, "number")
    if number and not (number.isdecimal() and len(number) < 16):
        raise InputError(msg("Give a whole number."), "number")
    return done(visitor.campaign.undo(int(number) if number else None, request=request_id).report.title)


@router.post("/redo")
@refusing
def redo(visitor: GameMaster, request_id: RequestId) -> Response:
    return done(visitor.campaign.redo(request=request_id).report.title)
