"""The page of rulings and house rules. Every seat reads it, and the game master changes them."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from slagbord.campaign.seats.rulings import ruling_view, rulings_view
from slagbord.errors import InputError
from slagbord.house_rules import HouseRules
from slagbord.messages import msg
from slagbord.web.access import GameMaster, Seated
from slagbord.web.forms import Form
from slagbord.web.table.rendering import dialog, page, view_of
from slagbord.web.table.replies import RequestId, done, refusing

router = APIRouter(prefix="/table")


@router.get("/rulings")
def rulings(request: Request, visitor: Seated) -> Response:
    rules = rulings_view(visitor.campaign, visitor.player)
    return page(request, view_of(visitor), "rulings", msg("Rulings"), rules=rules)


@router.get("/rulings/effect")
@refusing
def effect(visitor: Seated, ruling: str = "") -> Response:
    return dialog(view_of(visitor), "ruling", effect=ruling_view(visitor.campaign, ruling))


@router.get("/house-rules")
def editor(visitor: GameMaster) -> Response:
    return dialog(view_of(visitor), "house_rules")


@router.post("/house-rules")
@refusing
def store(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    text = str(form.get("text", "")).replace("\r\n", "\n").removeprefix("\ufeff")
    if "remove" in form:
        visitor.campaign.set_house_rules("", request=request_id)
        return done(msg("The house rules are removed."))
    if not text.strip():
        raise InputError(msg("Choose a file, or write the house rules here."), "text")
    try:
        checked = HouseRules(text)
    except InputError as fault:
        raise InputError(fault.message, "text") from None
    visitor.campaign.set_house_rules(checked.text, request=request_id)
    return done(msg("The house rules are in force."))
