"""Draws entries of the log as cards, for one seat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from hashlib import blake2s
from typing import NamedTuple, cast

from fastapi.responses import JSONResponse, Response

from slagbord import catalog
from slagbord.campaign.seats.views import Card, SeenEntry, TableView
from slagbord.core.rules.rulings import Tables
from slagbord.text.language import language
from slagbord.web.pages import Same, html
from slagbord.web.table.dialog_style import style_of
from slagbord.web.table.result_card import ResultCard, is_about, result_card

_MOST_ENTRIES_KEPT = 1_000


class _Drawn(NamedTuple):
    """An entry's items, each after the card that it shows, by the reader whom it addresses."""

    entry: SeenEntry
    key: str
    items: dict[str | None, tuple[ResultCard, str]]


# By identity: the views hand out one object for an entry, and holding it here keeps its id from being reused.
_entries: dict[tuple[object, ...], _Drawn] = {}


def result(view: TableView, entry: SeenEntry) -> Response:
    """Reply with a card, which the page shows unless its log has it in sight."""
    return JSONResponse({"done": None, "result": _Drawer(view).item(entry)})


def log_items(entries: Sequence[SeenEntry], view: TableView, whole_requests: bool = True) -> str:
    """Draw entries, newest first. With `whole_requests`, all answers to a request stand at the newest."""
    drawer, items = _Drawer(view), []
    newest = {entry.request: entry for entry in reversed(entries)}
    for entry in reversed(entries):
        if not (entry.request and whole_requests):
            items.append(drawer.item(entry))
        elif entry is newest[entry.request]:
            items.append(drawer.group(entry.request, entries))
    return "".join(reversed(items))


class _Drawer:
    def __init__(self, view: TableView) -> None:
        self._view, self._met = view, Counter[str]()
        self._cards, self._cast = _cast(Same(view.characters))

    def item(self, entry: SeenEntry) -> str:
        """Give an item whose id is made from what it shows, so that it stays open as the log grows."""
        reader = self._view.player if is_about(entry, self._view.player) else None
        place = id(entry), language.get(), self._cast
        if (drawn := _entries.get(place)) is None:
            if len(_entries) > _MOST_ENTRIES_KEPT:
                _entries.clear()
            key = blake2s(ascii((entry.time, entry.title, entry.lines)).encode(), digest_size=6).hexdigest()
            drawn = _entries[place] = _Drawn(entry, key, {})
        if reader not in drawn.items:
            drawn.items[reader] = self._draw(drawn, reader)
        key, (_, item) = drawn.key, drawn.items[reader]
        self._met[key] += 1
        return item.replace("<li ", f'<li id="entry-{key}-{self._met[key]}" ', 1)

    def group(self, request: str, entries: Sequence[SeenEntry]) -> str:
        members = {each.token: each for each in (*self._view.log, *entries) if each.request == request}
        waiting = (each.actor_name for each in self._view.questions if each.token.startswith(request))
        return html(
            "table/group_entry.html",
            request=request,
            items="".join(self.item(members[token]) for token in sorted(members)),
            waiting=tuple(filter(None, waiting)),
        )

    def _draw(self, drawn: _Drawn, reader: str | None) -> tuple[ResultCard, str]:
        """Draw an item, unless it reads the same for this reader as for another."""
        game = self._view.game
        card = result_card(drawn.entry, reader, self._cards, style_of(game))
        for each in drawn.items.copy().values():
            if each[0] == card:
                return each
        return card, html("table/entry.html", card=card, key=drawn.key, game=game, tables=_tables(game))


@lru_cache(maxsize=16)
def _cast(shared: Same) -> tuple[Mapping[str, Card], int]:
    """Give the cards by id, and a key for all that an item reads of them."""
    cards = cast(tuple[Card, ...], shared.held[0])
    key = hash(tuple((card.id, card.name, card.friendly, card.portrait, card.colour) for card in cards))
    return {card.id: card for card in cards}, key


@cache
def _tables(game: str) -> Tables:
    """Give the printed tables. An entry reads only the rulings' wording, which house rules leave alone."""
    tables: Tables = catalog.game(game).rules().tables
    return tables
