"""From a seat's view to HTML: a whole page, its live part, or a dialog."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from hashlib import blake2s
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, Response

from slagbord import catalog
from slagbord.campaign.seats.views import Card, SeenEntry, TableView, table_view
from slagbord.core.rules.house.overlay import usable_rules
from slagbord.core.rules.rulings import Tables
from slagbord.errors import unknown
from slagbord.messages import Message, msg
from slagbord.text.language import language
from slagbord.text.sorting import by_name
from slagbord.web.pages import html, keep_parts_for, render
from slagbord.web.server_state import Visitor
from slagbord.web.table.screens import screens_of

_MOST_ENTRIES_KEPT = 1_000
# By identity: the views hand out one object for an entry, and holding it here keeps its id from being reused.
_entries: dict[tuple[int, str], tuple[SeenEntry, str, str]] = {}


def view_of(visitor: Visitor) -> TableView:
    view = table_view(visitor.campaign, visitor.player)
    cards = sorted(by_name(view.characters), key=lambda card: card.kind != "pc")
    return view.model_copy(update={"characters": tuple(cards)})


def card_in(view: TableView, character_id: str) -> Card:
    for card in view.characters:
        if card.id == character_id:
            return card
    raise unknown(msg("Character"), character_id, (), "actor")


def page(request: Request, view: TableView, template: str, title: Message, /, **context: object) -> Response:
    """With `?fragment`, only the part that follows the campaign."""
    content = html(f"table/{template}.html", **_common(view), title=title, **context)
    if "fragment" in request.query_params:
        return HTMLResponse(content)
    return render(
        "table/whole.html",
        **_common(view),
        title=title,
        content=content,
        screens=screens_of(view.game),
        tabs=_tabs(view),
        here=request.url.path,
    )


def dialog(view: TableView, template: str, /, **context: object) -> Response:
    return JSONResponse({"dialog": html(f"table/dialogs/{template}.html", **_common(view), **context)})


def log_items(entries: Iterable[SeenEntry], game: str) -> str:
    """Each item has an id made from what it shows, so that an open one stays open as the log grows."""
    items, met = [], Counter[str]()
    for entry in reversed(list(entries)):
        key, item = _drawn(entry, game)
        items.append(item.replace(key, f"{key}-{met[key]}", 1) if met[key] else item)
        met[key] += 1
    return "".join(reversed(items))


def _drawn(entry: SeenEntry, game: str) -> tuple[str, str]:
    place = id(entry), language.get()
    if (kept := _entries.get(place)) is None:
        if len(_entries) > _MOST_ENTRIES_KEPT:
            _entries.clear()
        key = blake2s(ascii((entry.time, entry.title, entry.lines)).encode(), digest_size=6).hexdigest()
        item = html("table/entry.html", entry=entry, key=key, game=game, tables=_tables(game))
        kept = _entries[place] = entry, key, item
    return kept[1:]


@cache
def _tables(game: str) -> Tables:
    """As printed. A log entry reads only the rulings' wording, which house rules leave alone."""
    tables: Tables = catalog.game(game).rules().tables
    return tables


def _common(view: TableView) -> dict[str, Any]:
    tables = usable_rules(catalog.game(view.game), view.house_rules)[0].tables
    keep_parts_for(view.house_rules)
    return {"view": view, "gm": view.player is None, "game": view.game, "tables": tables}


def _tabs(view: TableView) -> list[tuple[str, Message]]:
    pages = [each for each in screens_of(view.game).pages if each.for_players or view.player is None]
    tabs = [("/table", msg("Table")), *((f"/table/pages/{each.id}", each.title) for each in pages)]
    tabs.append((f"/reference/{view.game}", msg("Rules")))
    if view.player is not None:
        return [*tabs, ("/table/log", msg("Log")), ("/table/rulings", msg("Rulings"))]
    return [
        *tabs,
        ("/table/invite", msg("Players")),
        ("/table/rulings", msg("Rulings")),
        ("/lab", msg("Lab")),
        ("/table/campaign", msg("Campaign")),
    ]
