"""The game master's page of loot, and the dialogs in which any seat says who gets a thing or some coins."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response

from slagbord.campaign.commands.chests import FillChest
from slagbord.campaign.commands.places import find_chest
from slagbord.campaign.commands.sharing import Coins, HandOver, Stash, Take
from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.seats.actions import play_at_table
from slagbord.campaign.seats.loot import all_loot, on_offer, the_fallen
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.web.access import GameMaster, Seated
from slagbord.web.forms import Form, text_in
from slagbord.web.table.actions import told
from slagbord.web.table.rendering import card_in, dialog, page, view_of
from slagbord.web.table.replies import RequestId, refusing

_STASH, _NOBODY = "stash", "nobody"

router = APIRouter(prefix="/table/loot")


@router.get("")
def loot(request: Request, visitor: GameMaster) -> Response:
    with visitor.campaign.database.transaction(write=False):
        world = snapshot_of(visitor.campaign).world(None)
        piles, fallen = all_loot(world), the_fallen(world)
    return page(request, view_of(visitor), "loot", msg("Loot"), piles=piles, fallen=fallen)


@router.get("/fill")
@refusing
def prepare_filling(visitor: GameMaster, chest: str = "", stash: bool = False) -> Response:
    with visitor.campaign.database.transaction(write=False):
        found = find_chest(snapshot_of(visitor.campaign).world(None), chest) if chest else None
    return dialog(view_of(visitor), "fill_chest", chest=found, stash=stash)


@router.post("/fill")
@refusing
def fill(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    chest, name = text_in(form, "chest"), text_in(form, "name").strip()
    place: dict[str, Any] = {"name": name or say(msg("Chest")), "new": True}
    if chest or "stash" in form:
        place = {"name": chest, "rename": name or None} if chest else {"stash": True}
    typed: dict[str, Any] = {"item": (text_in(form, "item"),), "coins": text_in(form, "coins").strip() or 0}
    command = FillChest(**place, **typed)
    return told(visitor, play_at_table(visitor.campaign, command, request=request_id))


@router.get("/move")
@refusing
def prepare_moving(visitor: Seated, actor: str = "", chest: str = "", item: str = "") -> Response:
    """Ask who gets an item, or without one some coins. They are the actor's, a chest's or the stash's."""
    view = view_of(visitor)
    giver = card_in(view, visitor.player or actor) if actor else None
    with visitor.campaign.database.transaction(write=False):
        world = snapshot_of(visitor.campaign).world(visitor.player)
        good, coins = on_offer(world, visitor.player, giver.id if giver else None, chest, item)
    return dialog(view, "move_loot", giver=giver, chest=chest, good=good, coins=coins)


@router.post("/move")
@refusing
def move(visitor: Seated, form: Form, request_id: RequestId) -> Response:
    values = {
        key: text
        for key in ("actor", "chest", "item", "count", "coins")
        if (text := text_in(form, key).strip())
    }
    if not values.keys() & {"item", "coins"}:
        raise InputError(msg("Type how many coins."), "coins")
    command = _moving(values, text_in(form, "to"), visitor.player)
    return told(visitor, play_at_table(visitor.campaign, command, visitor.player, request=request_id))


def _moving(values: Mapping[str, Any], to: str, player: str | None) -> AnyCommand:
    if to == _STASH:
        return Stash(**{**({"actor": player} if player else {}), **values})
    if "actor" not in values:
        return Take(actor=to, **values)
    if "item" in values:
        return HandOver(to=to, **values)
    # The model that counts coins upwards reads the number, so that a minus cannot turn a payment round.
    coins = Stash(coins=values["coins"]).coins or 0
    if to == _NOBODY:
        return Coins(actor=values["actor"], amount=-coins)
    return Coins(actor=values["actor"], amount=coins, to=to)
