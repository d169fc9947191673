"""The page of rulings and house rules. Every seat reads it, and the game master changes them."""

from functools import lru_cache

from fastapi import APIRouter, Request
from fastapi.responses import Response

from slagbord import catalog
from slagbord.campaign.seats.rulings import ruling_view, rulings_view
from slagbord.core.model import plain_newlines
from slagbord.core.rules.house.overlay import usable_rules
from slagbord.errors import InputError
from slagbord.house_rules import HouseRules
from slagbord.messages import msg
from slagbord.reference.changes import changes, without_unlisted
from slagbord.text.changes import Change, by_section
from slagbord.web.access import GameMaster, Seated
from slagbord.web.forms import Form
from slagbord.web.table.rendering import dialog, page, view_of
from slagbord.web.table.replies import RequestId, done, refusing

router = APIRouter(prefix="/table")


@router.get("/rulings")
def rulings(request: Request, visitor: Seated) -> Response:
    rules = rulings_view(visitor.campaign, visitor.player)
    view = view_of(visitor)
    listed = by_section(_changes(view.game, view.house_rules, view.player is None))
    return page(request, view, "rulings", msg("Rulings"), rules=rules, changes=listed)


@lru_cache(maxsize=4)
def _changes(game_id: str, house_rules: str, for_game_master: bool) -> list[Change]:
    """List what house rules change. The rulings have their own list, which also shows later changes."""
    game = catalog.game(game_id)
    rules = usable_rules(game, house_rules)[0]
    found = [each for each in changes(game, rules) if each.kind != "ruling"]
    return found if for_game_master else without_unlisted(found, game.book(rules))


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
    text = plain_newlines(str(form.get("text", ""))).removeprefix("\ufeff")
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
