"""The clock's dialog, the recap of each session, and the game master's summary."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response

from slagbord.campaign.commands.summaries import WriteSummary
from slagbord.campaign.seats.recap import HEADINGS, Recap, last_time, recap_of
from slagbord.campaign.seats.sessions import Session, sessions_of
from slagbord.core.state.clock import PARTS_OF_DAY
from slagbord.core.state.documents import MAX_NOTES
from slagbord.errors import RuleError
from slagbord.messages import msg
from slagbord.web.access import GameMaster, Seated
from slagbord.web.forms import Form, text_in
from slagbord.web.pages import html
from slagbord.web.server_state import Visitor
from slagbord.web.table.rendering import dialog, page, view_of
from slagbord.web.table.replies import RequestId, done, refusing

router = APIRouter(prefix="/table")


@router.get("/clock")
def clock(visitor: GameMaster) -> Response:
    present = sessions_of(visitor.campaign)[-1]
    can_wait = "wait" in visitor.campaign.commands()
    return dialog(view_of(visitor), "clock", parts=PARTS_OF_DAY, session=present, can_wait=can_wait)


@router.get("/recap")
def recap(request: Request, visitor: Seated, session: str = "") -> Response:
    """Show one session's recap: the one asked for, or else the latest that has anything to tell."""
    campaign, player = visitor.campaign, visitor.player
    sessions = sessions_of(campaign)
    chosen = next((each for each in sessions if str(each.place) == session), None)
    told = None if chosen else _before_tonight(visitor) or last_time(campaign, player)
    told = told or recap_of(campaign, player, chosen or sessions[-1])
    title = told.session.title if chosen else msg("Last time")
    here = "/table/log" if player else "/table"
    return page(
        request, view_of(visitor), "recap", title, recap=told, headings=HEADINGS, sessions=sessions, here=here
    )


@router.get("/recap/card")
def recap_card(visitor: Seated) -> Response:
    """Draw what a campaign opens on. A page fetches it once, and not after each action."""
    told = _before_tonight(visitor)
    context = {"recap": told, "headings": HEADINGS, "gm": visitor.player is None}
    return HTMLResponse(html("table/last_time.html", **context) if told else "")


@router.get("/summary")
@refusing
def summary(visitor: GameMaster, session: str = "") -> Response:
    told = recap_of(visitor.campaign, None, _session(visitor, session))
    return dialog(view_of(visitor), "summary", recap=told, longest=MAX_NOTES)


@router.post("/summary")
@refusing
def write_summary(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    session = _session(visitor, text_in(form, "session"))
    command = WriteSummary(
        text=text_in(form, "text"),
        expected=text_in(form, "expected"),
        first=session.first,
        last=session.last,
        hide="secret" if "hide" in form else None,
    )
    visitor.campaign.do(command, request=request_id)
    return done(msg("The summary is saved."))


def _before_tonight(visitor: Visitor) -> Recap | None:
    last = visitor.server_state.opening.last_before()
    return last_time(visitor.campaign, visitor.player, last) if last else None


def _session(visitor: Visitor, place: str) -> Session:
    for each in sessions_of(visitor.campaign):
        if str(each.place) == place:
            return each
    raise RuleError(msg("That session is no longer in the log. Pick another."))
