"""From a seat's view to HTML: a whole page, its live part, or a dialog."""

from collections.abc import Mapping
from functools import lru_cache
from operator import is_
from typing import Any, cast

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, Response

from slagbord import catalog
from slagbord.campaign.seats.views import Card, TableView, screen_view
from slagbord.core.rules.house.overlay import usable_rules
from slagbord.errors import unknown
from slagbord.messages import Message, msg
from slagbord.text.language import language
from slagbord.text.sorting import by_name
from slagbord.web.access import seated
from slagbord.web.pages import Same, html, keep_parts_for, render
from slagbord.web.server_state import Visitor
from slagbord.web.table.admission import arrivals
from slagbord.web.table.log_cards import log_items
from slagbord.web.table.screens import Fight, Place, screens_of

_PHONE_BAR = (
    ("/table", "die", msg("Now")),
    ("/table/sheet", "person", msg("Sheet")),
    ("/table/gear", "bag", msg("Gear")),
    ("/table/story", "book", msg("Story")),
    ("/table/log", "list", msg("Log")),
    ("/table/more", "more", msg("More")),
)
_ADVENTURE = ("/table/journal", "/table/encounters", "/table/loot", "/table/adventure")
"""The game master's pages that share one tab, which leads to the first."""


def view_of(visitor: Visitor) -> TableView:
    return in_order(screen_view(visitor.campaign, visitor.player))


def in_order(view: TableView) -> TableView:
    """Sort the characters as the reader's language does, the party first."""
    cards = _sorted(Same(view.characters), language.get())
    return view if cards is view.characters else view.model_copy(update={"characters": cards})


@lru_cache(maxsize=16)
def _sorted(cards: Same, _language: str) -> tuple[Card, ...]:
    """The players share their cards, so these are sorted once for all of them."""
    given = cast(tuple[Card, ...], cards.held[0])
    in_turn = tuple(sorted(by_name(given), key=lambda card: card.kind != "pc"))
    return given if all(map(is_, in_turn, given)) else in_turn


def card_in(view: TableView, character_id: str) -> Card:
    for card in view.characters:
        if card.id == character_id:
            return card
    raise unknown(msg("Character"), character_id, (), "actor")


def page(request: Request, view: TableView, template: str, title: Message, /, **context: object) -> Response:
    """Draw a page in its seat's frame. With `?fragment`, only the part that follows the campaign."""
    common = _common(view) | {"title": title, "here": context.get("here", request.scope["path"])}
    content = html(f"table/{template}.html", **common | context)
    if view.own is not None:
        news = "" if template in ("now", "log") else log_items(view.log[:1], view)
        own = card_in(view, str(view.player))
        content = html("table/phone.html", **common, content=content, card=own, news=news, bar=_PHONE_BAR)
    preparing = view.player is None and str(common["here"]).startswith(_ADVENTURE)
    if preparing and (come := arrivals(seated(request))) and (come.waiting or come.proposed):
        content += html("table/called_back.html", arrivals=come)
    if "fragment" in request.query_params:
        return HTMLResponse(content)
    tab = _ADVENTURE[0] if preparing else common["here"]
    return render("table/whole.html", **common, content=content, tabs=tabs_of(view), tab=tab)


def dialog(view: TableView, template: str, /, *, unfinished: bool = False, **context: object) -> Response:
    """Draw a dialog. `unfinished` tells the page that what it sent has not been carried out."""
    drawn = {"dialog": html(f"table/dialogs/{template}.html", **_common(view) | context)}
    return JSONResponse({**drawn, "unfinished": True} if unfinished else drawn)


def _common(view: TableView) -> dict[str, Any]:
    keep_parts_for(view.house_rules)
    shared = _on_stage(view.game, view.house_rules, Same(view.board, view.characters))
    return {"view": view, "gm": view.player is None, **shared}


@lru_cache(maxsize=16)
def _on_stage(game: str, house_rules: str, shared: Same) -> dict[str, Any]:
    """Read who is there and who acts, once for all the seats that share a board and its cards."""
    board, characters = shared.held
    fight = screens_of(game).fight(board)
    cards = {card.id: card for card in cast(tuple[Card, ...], characters)}
    acting = [cards[place.id] for place in (fight.places if fight else ()) if place.due and place.id in cards]
    standing = [card for card in cards.values() if card.spot]
    standing.sort(key=lambda card: (card.spot and card.spot.at, not card.friendly))
    lineup = _lineup(cards, fight)
    foes = [card for card, place in lineup if place and not card.friendly]
    return {
        "game": game,
        "tables": usable_rules(catalog.game(game), house_rules)[0].tables,
        "screens": screens_of(game),
        "has_foes": catalog.game(game).tabletop.foes is not None,
        "board": board,
        "fight": fight,
        "cards": cards,
        "lineup": lineup,
        "won": bool(foes) and all(card.defeated for card in foes),
        "acting": acting,
        "standing": standing,
    }


def _lineup(cards: Mapping[str, Card], fight: Fight | None) -> list[tuple[Card, Place | None]]:
    """List the fighters in their order, and then everyone else, friends first."""
    places = {place.id: place for place in fight.places if place.id in cards} if fight else {}
    rest = sorted(
        (card for card in cards.values() if card.id not in places), key=lambda card: not card.friendly
    )
    return [*((cards[key], place) for key, place in places.items()), *((card, None) for card in rest)]


def tabs_of(view: TableView) -> list[tuple[str, Message]]:
    """List the game master's tabs, or the pages that a phone has beyond those in its bar."""
    pages = [each for each in screens_of(view.game).pages if each.for_players or view.player is None]
    tabs = [(f"/table/pages/{each.id}", each.title) for each in pages]
    tabs += [(f"/reference/{view.game}", msg("Rules")), ("/table/rulings", msg("Rulings"))]
    if view.player is not None:
        return [*tabs, ("/table/print", msg("Printable sheet"))]
    return [
        ("/table", msg("Table")),
        (_ADVENTURE[0], msg("Adventure")),
        *tabs,
        ("/table/invite", msg("Players")),
        ("/lab", msg("Lab")),
        ("/table/campaign", msg("Campaign")),
    ]
