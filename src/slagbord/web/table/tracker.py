"""What the game master does from the tracker and the search box, to one character or to several at once."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse, Response
from starlette.datastructures import FormData

from slagbord.campaign.commands.conditions import Condition
from slagbord.campaign.commands.edits import Edit
from slagbord.campaign.commands.positions import SetPosition
from slagbord.campaign.commands.presence import Presence
from slagbord.campaign.seats.actions import play_at_table, play_together
from slagbord.campaign.seats.journal import journal_in
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.seats.views import absentees
from slagbord.core.effects.vocabulary import condition_rows
from slagbord.core.rules.tables import folded
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.web.access import GameMaster
from slagbord.web.forms import Form, text_in
from slagbord.web.pages import html
from slagbord.web.server_state import Visitor
from slagbord.web.table.command_form import offers
from slagbord.web.table.encounters import findable
from slagbord.web.table.rendering import card_in, dialog, page, tabs_of, view_of
from slagbord.web.table.replies import RequestId, done, refusing
from slagbord.web.table.screens import screens_of

_AMOUNT = re.compile(r"([-−–+]?)\s*([0-9]{1,6})")
_MOST_FOUND = 8

router = APIRouter(prefix="/table")


@router.post("/tracker/health")
@refusing
def hurt_or_heal(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    typed = _AMOUNT.fullmatch(text_in(form, "change").strip())
    commands = screens_of(visitor.campaign.game.id).by_hand
    if not (typed and commands):
        raise InputError(msg("Type 5 to deal damage, or +5 to heal."))
    return _for_each(visitor, form, request_id, commands[typed[1] == "+"], {"amount": int(typed[2])})


@router.get("/tracker/condition")
@refusing
def conditions(visitor: GameMaster, actor: Annotated[list[str], Query()]) -> Response:
    view, rules = view_of(visitor), snapshot_of(visitor.campaign).world(None).rules
    names = [row.name or row.id for row in condition_rows(rules).values()]
    names += [name for card in view.characters for name in card.conditions]
    bearers = [card_in(view, each) for each in actor]
    return dialog(view, "conditions", bearers=bearers, names=list(dict.fromkeys(names)))


@router.post("/tracker/condition")
@refusing
def give_condition(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    if not (name := text_in(form, "name").strip() or text_in(form, "known")):
        raise InputError(msg("Choose a condition, or type one."), "name")
    lasts = {unit: text_in(form, unit) for unit in ("rounds", "minutes", "scene") if text_in(form, unit)}
    return _for_each(visitor, form, request_id, Condition.id, {"name": name, **lasts})


@router.post("/tracker/mark")
@refusing
def mark(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    marks = {"hidden": {"hidden": True}, "revealed": {"hidden": False}}
    if siding := screens_of(visitor.campaign.game.id).siding:
        marks |= {"friendly": siding(True), "hostile": siding(False)}
    return _for_each(visitor, form, request_id, Edit.id, {"changes": marks.get(text_in(form, "as"), {})})


@router.post("/tracker/send-away")
@refusing
def send_away(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    who = tuple(map(str, form.getlist("actor")))
    play_at_table(visitor.campaign, Presence(who=who), request=request_id)
    return done()


@router.get("/tracker/position")
@refusing
def positions(request: Request, visitor: GameMaster) -> Response:
    if (view := view_of(visitor)).line is None:
        raise InputError(msg("This game has no positions."))
    return dialog(view, "positions", chosen=request.query_params.getlist("actor"))


@router.post("/tracker/position")
@refusing
def put(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    """A button for a place, or for taking off the line, wins over a typed position."""
    field = next((each for each in ("remove", "place") if each in form), "at")
    if not (value := text_in(form, field).strip()):
        raise InputError(msg("Type a position."), "at")
    return _for_each(visitor, form, request_id, SetPosition.id, {field: value})


@router.post("/order")
@refusing
def reorder(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    """Move a fighter one step in the turn order. It stays chosen, for the next step."""
    view, chosen = view_of(visitor), form.getlist("actor")
    screens = screens_of(view.game)
    order = [place.id for place in fight.places] if (fight := screens.fight(view.board)) else []
    if not screens.reorder or len(chosen) != 1 or chosen[0] not in order:
        raise InputError(msg("Choose one who is in the fight."))
    now = order.index(str(chosen[0]))
    place = now + (1 if text_in(form, "later") == "true" else -1)
    if not 0 <= place < len(order):
        return done(msg("Nothing has changed."))
    del order[now]
    return _for_each(visitor, form, request_id, screens.reorder, {"after": order[place - 1]} if place else {})


@router.get("/absent")
def absent(request: Request, visitor: GameMaster) -> Response:
    return page(request, view_of(visitor), "absent", msg("Absent"), absent=absentees(visitor.campaign))


@router.get("/find")
def find(visitor: GameMaster, words: str = "") -> Response:
    """List the characters, actions and pages that have these words, those that begin with them first."""
    view, snapshot, wanted = view_of(visitor), snapshot_of(visitor.campaign), folded(words.strip())
    actions = offers(snapshot.commands.values(), snapshot.world(None).rules.fresh(), None)
    journal = journal_in(visitor.campaign, snapshot).values()
    everything = [
        *(("character", card.id, card.name, ()) for card in view.characters),
        *(("action", each.id, say(each.title), snapshot.commands[each.id].aliases) for each in actions),
        *findable(visitor),
        *(("page", path, say(title), ()) for path, title in tabs_of(view)),
        ("page", "/table/journal", say(msg("Journal")), ()),
        ("page", "/table/journal/edit", say(msg("New page")), ()),
        *(("journal", each.id, each.page.title, ()) for each in journal),
        *(("absent", each.id, each.name, ()) for each in absentees(visitor.campaign)),
    ]
    found = [each for each in everything if any(wanted in folded(name) for name in (each[2], *each[3]))]
    found.sort(key=lambda each: not folded(each[2]).startswith(wanted))
    in_texts = (each for each in journal if each.mentions(words) and wanted not in folded(each.page.title))
    found += islice((("journal", each.id, each.page.title, ()) for each in in_texts), _MOST_FOUND)
    return JSONResponse({"found": html("table/found.html", found=found[:_MOST_FOUND])})


def _for_each(
    visitor: Visitor, form: FormData, request_id: str | None, command_id: str, values: Mapping[str, Any]
) -> Response:
    """Play a command for each chosen character, as one action."""
    campaign, actors = visitor.campaign, dict.fromkeys(form.getlist("actor"))
    kind = snapshot_of(campaign).commands[command_id]
    if not actors:
        raise InputError(msg("Choose a character first."))
    play_together(campaign, [kind(**{**values, "actor": actor}) for actor in actors], request=request_id)
    return done()
