"""The whole log, which a seat can search, filter by character and read by session."""

from itertools import islice
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from slagbord.campaign.seats.search import Wanted, found_in_log
from slagbord.campaign.seats.sessions import sessions_of
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.seats.views import SeenEntry, TableView, absentees, log_view
from slagbord.campaign.visibility.seen import rewound
from slagbord.campaign.visibility.sight import OUT_OF_SIGHT
from slagbord.messages import Message, msg
from slagbord.text.search import MAX_SEARCH, Words
from slagbord.web.access import Seated
from slagbord.web.table.dialog_style import style_of
from slagbord.web.table.log_cards import log_items
from slagbord.web.table.rendering import page, view_of
from slagbord.web.table.result_card import REWORDINGS, result_card

_ENTRIES_A_PAGE = 50

router = APIRouter()


@router.get("/table/log")
def whole_log(
    request: Request,
    visitor: Seated,
    skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
    search: str = "",
    about: str = "",
    session: str = "",
    brief: str = "",
) -> Response:
    campaign, player, view = visitor.campaign, visitor.player, view_of(visitor)
    people = {each.id: each.name for each in (*view.characters, *(() if player else absentees(campaign)))}
    sessions = {str(each.place): each for each in reversed(sessions_of(campaign))}
    chosen = sessions.get(session)
    asked = {
        "search": search.strip(),
        "about": about if about in people else "",
        "session": session if chosen else "",
        "brief": "on" if brief else "",
    }
    if filters := {name: value for name, value in asked.items() if value}:
        words = _words(asked["search"], view) if asked["search"] else None
        first, last = (chosen.first, chosen.last) if chosen else (0, None)
        wanted = Wanted(words, asked["about"] or None, first, last, routine=not brief)
        found = found_in_log(campaign, snapshot_of(campaign).sight(player), wanted)
        entries = tuple(each.seen for each in islice(found, skip, skip + _ENTRIES_A_PAGE + 1))
    else:
        entries = log_view(campaign, player, skip, _ENTRIES_A_PAGE + 1)

    def address(skip: int) -> str:
        return "?" + urlencode({**filters, "skip": skip})

    return page(
        request,
        view,
        "log",
        msg("Log"),
        entries=log_items(entries[:_ENTRIES_A_PAGE], view, whole_requests=not filters),
        newer=skip and address(max(0, skip - _ENTRIES_A_PAGE)),
        older=len(entries) > _ENTRIES_A_PAGE and address(skip + _ENTRIES_A_PAGE),
        asked=asked,
        filtered=bool(filters),
        people=people,
        sessions=sessions,
        longest=MAX_SEARCH,
    )


def _words(typed: str, view: TableView) -> Words[SeenEntry]:
    """Look for the words in an entry, and in its card, which tells it from the reader's side."""
    style, cards = style_of(view.game), {card.id: card for card in view.characters}

    def on_its_card(entry: SeenEntry) -> list[Message]:
        card = result_card(entry, view.player, cards, style)
        return [card.title, *(line.text for line in (*card.told, *card.folded))]

    own = (rewound("undo", OUT_OF_SIGHT), rewound("redo", OUT_OF_SIGHT), *REWORDINGS)
    return Words(typed, (*own, *style.to_you.values()), on_its_card)
