"""Draws entries of the log as cards, for one seat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import blake2s

from fastapi.responses import JSONResponse, Response

from slagbord import catalog
from slagbord.campaign.seats.views import Card, SeenEntry, TableView
from slagbord.core.rules.rulings import Tables
from slagbord.text.language import language
from slagbord.web.pages import html
from slagbord.web.table.dialog_style import style_of
from slagbord.web.table.result_card import is_about, result_card

_MOST_ENTRIES_KEPT = 1_000
# By identity: the views hand out one object for an entry, and holding it here keeps its id from being reused.
_entries: dict[tuple[object, ...], tuple[SeenEntry, str, str]] = {}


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
        self._cards = {card.id: card for card in view.characters}
        self._cast = hash(
            tuple((card.id, card.name, card.friendly, card.portrait) for card in view.characters)
        )

    def item(self, entry: SeenEntry) -> str:
        """Give an item whose id is made from what it shows, so that it stays open as the log grows."""
        reader = self._view.player if is_about(entry, self._view.player) else None
        place = id(entry), language.get(), reader, self._cast
        if (kept := _entries.get(place)) is None:
            if len(_entries) > _MOST_ENTRIES_KEPT:
                _entries.clear()
            kept = _entries[place] = entry, *_drawn(entry, reader, self._cards, self._view.game)
        _, key, item = kept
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


def _drawn(entry: SeenEntry, reader: str | None, cards: Mapping[str, Card], game: str) -> tuple[str, str]:
    key = blake2s(ascii((entry.time, entry.title, entry.lines)).encode(), digest_size=6).hexdigest()
    card = result_card(entry, reader, cards, style_of(game))
    return key, html("table/entry.html", card=card, key=key, game=game, tables=_tables(game))


@cache
def _tables(game: str) -> Tables:
    """Give the printed tables. An entry reads only the rulings' wording, which house rules leave alone."""
    tables: Tables = catalog.game(game).rules().tables
    return tables
