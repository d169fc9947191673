"""The reference, the book, the screen and the open questions. A seat sees its campaign's rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response

from slagbord import catalog
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.core.chapters import Chapter, RuleTable, action_anchor
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.messages import Message, msg
from slagbord.reference import contents
from slagbord.reference.book import book
from slagbord.reference.rulebook import screen
from slagbord.reference.search import MAX_QUERY, search
from slagbord.text.book import book_html, stylesheet
from slagbord.text.language import language, say
from slagbord.text.reference import cell_text
from slagbord.text.tables import STATUS_NAMES
from slagbord.web.access import server_state_of, visitor_of
from slagbord.web.pages import render

_SHORT_CELL = 14
_NARROW_GRID = 6

router = APIRouter(prefix="/reference", include_in_schema=False)


class _Reader(NamedTuple):
    game: Game[Any]
    rules: Rules[Any]
    whose: Message
    seated: bool
    game_master: bool


@router.get("")
def own_game(request: Request, q: str = "") -> Response:
    visitor = visitor_of(request)
    return rules_page(request, visitor.campaign.game.id if visitor else catalog.GAME_IDS[0], q)


@router.get("/book.css")
def book_style() -> Response:
    return Response(stylesheet(), media_type="text/css")


@router.get("/{game_id}/book")
def book_page(request: Request, game_id: str, download: bool = False) -> Response:
    reader = _reader(request, game_id)
    written = book(reader.game, reader.rules)
    if not download:
        return HTMLResponse(book_html(written, f"/reference/{reader.game.id}/book"))
    disposition = f'attachment; filename="{reader.game.id}-{language.get()}.html"'
    return HTMLResponse(book_html(written), headers={"Content-Disposition": disposition})


@router.get("/{game_id}")
def rules_page(request: Request, game_id: str, q: str = "") -> Response:
    reader = _reader(request, game_id)
    return _searchable("rules", reader, _chapters(reader), q)


@router.get("/{game_id}/questions")
def questions_page(request: Request, game_id: str, q: str = "") -> Response:
    reader = _reader(request, game_id)
    return _searchable("questions", reader, contents.questions(reader.game, reader.rules), q)


@router.get("/{game_id}/screen")
def screen_page(request: Request, game_id: str) -> Response:
    reader = _reader(request, game_id)
    entries = screen(_chapters(reader))
    broad = [each for each in entries if any(len(grid.columns) > _NARROW_GRID for grid in each.grids)]
    narrow = [each for each in entries if each not in broad]
    return _page("screen", reader, groups=[(False, narrow), (True, broad)])


def _reader(request: Request, game_id: str) -> _Reader:
    game, visitor = catalog.game(game_id), visitor_of(request)
    seat = (visitor is not None, visitor is not None and visitor.player is None)
    if visitor is None or visitor.campaign.game.id != game.id:
        # The roller is open to all under the house rules that the server was given, and links here.
        given = server_state_of(request).house_rules
        if given and game.id in given.games:
            return _Reader(game, given.rules(game.id), msg("With house rules."), *seat)
        printed = msg("As printed, with every ruling at its default.")
        return _Reader(game, game.rules(), printed, *seat)
    snapshot = snapshot_of(visitor.campaign)
    return _Reader(
        game,
        snapshot.world(visitor.player).rules.fresh(),
        msg("As played in {campaign}.", campaign=snapshot.name),
        *seat,
    )


def _chapters(reader: _Reader) -> list[Chapter]:
    """Give the reference. What the players' book leaves out, such as monsters, is for the game master."""
    hidden = () if reader.game_master else reader.game.book(reader.rules).unlisted
    return [
        replace(chapter, entries=[entry for entry in chapter.entries if entry.id not in hidden])
        for chapter in contents.chapters(reader.game, reader.rules)
    ]


def _searchable(page: str, reader: _Reader, chapters: Sequence[Chapter], query: str) -> Response:
    found = search(chapters, query, say) if query.strip() else None
    return _page(page, reader, chapters=chapters, query=query, found=found, longest=MAX_QUERY)


def _page(page: str, reader: _Reader, **context: object) -> Response:
    helpers = {"statuses": STATUS_NAMES, "cell": cell_text, "shape": _shape, "action_anchor": action_anchor}
    return render(
        f"reference/{page}.html", page=page, games=catalog.games(), **reader._asdict(), **helpers, **context
    )


def _shape(grid: RuleTable) -> str:
    """Choose a table's layout.

    `pairs` are short enough to run on in a line, and `wide` rows too long for a phone's.
    """
    if len(grid.columns) > 2:
        return "wide"
    short = all(len(cell_text(cell)) <= _SHORT_CELL for row in grid.rows for cell in row.cells[1:])
    return "pairs" if short else "prose"
