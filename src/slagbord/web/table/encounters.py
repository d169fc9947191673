"""The game master's page of prepared encounters and templates, and the dialogs that bring in foes."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from slagbord.campaign.adventure.encounters import (
    Encounter,
    encounter_named,
    encounter_names,
    find_encounter,
)
from slagbord.campaign.commands.edits import TEMPLATE
from slagbord.campaign.commands.encounters import PrepareEncounter, StartEncounter
from slagbord.campaign.commands.templates import ChangeTemplate
from slagbord.campaign.seats.actions import play_at_table
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Settings
from slagbord.core.state.foes import own_templates
from slagbord.core.state.templates import Spawn, foes_of, template_named, templates_in, unnumbered
from slagbord.core.state.world import World
from slagbord.errors import InputError
from slagbord.messages import msg, verbatim
from slagbord.text.sorting import by_name
from slagbord.web.access import GameMaster
from slagbord.web.forms import Form, text_in
from slagbord.web.server_state import Visitor
from slagbord.web.table.command_form import Typed
from slagbord.web.table.editable import Editable
from slagbord.web.table.encounter_form import command_in, drawn
from slagbord.web.table.rendering import card_in, dialog, page, view_of
from slagbord.web.table.replies import RequestId, done, go, refusing

ADDRESS = "/table/encounters"

router = APIRouter(prefix="/table")


def _world(visitor: Visitor) -> World[Any, Any]:
    """Read a working copy, so that the encounters are not read into the one that all seats share."""
    if visitor.campaign.game.tabletop.foes is None:
        raise InputError(msg("This game has no templates. Import it as a hidden character."))
    return visitor.campaign.world()


def _in_order(world: World[Any, Any]) -> list[Encounter]:
    return sorted(by_name(world.records(Encounter)), key=lambda each: each.started)


@router.get("/encounters")
def library(request: Request, visitor: GameMaster) -> Response:
    world = _world(visitor)
    foes, own = foes_of(world), {each.name for each in own_templates(world)}
    return page(
        request,
        view_of(visitor),
        "encounters/page",
        msg("Encounters"),
        encounters=[(each, each.setting(world), each.missing(world)) for each in _in_order(world)],
        basis=partial(_basis, world),
        templates=[
            (each, _anchor(each.name), foes.figures(each, world.rules), each.name in own)
            for each in by_name(templates_in(world))
        ],
    )


@router.get("/foes")
@refusing
def foes(visitor: GameMaster) -> Response:
    return _foes_dialog(visitor, Typed())


@router.post("/encounters")
@refusing
def save(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    campaign = visitor.campaign
    campaign.once(None, request_id, lambda: play_at_table(campaign, command_in(_world(visitor), form)))
    return done(msg("Saved"))


@router.post("/encounters/start")
@refusing
def start(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    """Start it, and go to the table, where any dice are asked for."""
    command = StartEncounter(name=text_in(form, "name"), again=text_in(form, "again") == "true")
    play_at_table(visitor.campaign, command, physical="roll.physical" in form, request=request_id)
    return go("/table")


@router.get("/template")
def template_editor(request: Request, visitor: GameMaster, name: str = "") -> Response:
    world = _world(visitor)
    if (template := template_named(world, name)) is None:
        return RedirectResponse(ADDRESS, 303)
    return page(
        request,
        view_of(visitor),
        "encounters/editor",
        verbatim(template.name),
        here=ADDRESS,
        edit=Editable(world, None, TEMPLATE + template.name),
        anchor=_anchor(template.name),
    )


@router.get("/template/like")
@refusing
def template_like(visitor: GameMaster, actor: str = "") -> Response:
    view = view_of(visitor)
    card = card_in(view, actor)
    return dialog(view, "template_like", card=card, name=unnumbered(card.name))


def findable(visitor: Visitor) -> list[tuple[str, str, str, tuple[str, ...]]]:
    """List the encounters and the templates for the search box."""
    world = snapshot_of(visitor.campaign).world(None)
    return [
        *(("encounter", key, name, ()) for key, name in encounter_names(world).items()),
        *(("template", each.name, each.name, ()) for each in templates_in(world)),
    ]


def _basis(world: World[Any, Any], encounter: Encounter) -> str:
    """Mark what an encounter's danger rests on, so that the page drops an answer that no longer holds."""
    party = (each for each in world.characters.values() if each.is_friendly)
    foes = filter(None, (template_named(world, each.template) for each in encounter.foes))
    sheets = "".join(each.model_dump_json() for each in (world.get(Settings), encounter, *party, *foes))
    return sha256(sheets.encode()).hexdigest()[:12]


def _anchor(template: str) -> str:
    return "template-" + folded(template).encode().hex()


def _foes_dialog(visitor: Visitor, typed: Typed) -> Response:
    """Offer the encounters to start, and the templates and the foes at the table to make copies of."""
    world = _world(visitor)
    originals = {folded(each.name): (each.name, each.name) for each in by_name(templates_in(world))}
    for each in by_name(world.characters.values()):
        if not each.is_pc:
            originals.setdefault(folded(unnumbered(each.name)), (each.name, unnumbered(each.name)))
    one, chosen = encounter_named(world, typed.get("name", "")), typed.get("template")
    return dialog(
        view_of(visitor),
        "foes",
        encounters=[one] if one else [each for each in _in_order(world) if not (each.started or chosen)],
        originals=[] if one else list(originals.values()),
        chosen=chosen,
    )


def _encounter_dialog(visitor: Visitor, typed: Typed) -> Response:
    world = _world(visitor)
    encounter = find_encounter(world, typed["name"]) if typed.get("name") else None
    return dialog(view_of(visitor), "encounter", **drawn(world, encounter))


def _renaming_dialog(visitor: Visitor, typed: Typed) -> Response:
    names = [(each.name, each.name) for each in by_name(own_templates(_world(visitor)))]
    return dialog(view_of(visitor), "template_name", names=names, chosen=typed.get("name"))


DIALOGS: dict[type, Callable[[Visitor, Typed], Response]] = {
    Spawn: _foes_dialog,
    StartEncounter: _foes_dialog,
    PrepareEncounter: _encounter_dialog,
    ChangeTemplate: _renaming_dialog,
}
"""For these commands, in the place of a form that is made from their fields."""
