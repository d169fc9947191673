"""What waits for the game master's word: phones that ask for a seat, and the players' proposals."""

from functools import lru_cache
from typing import NamedTuple

import segno
from fastapi import APIRouter
from fastapi.responses import Response

from slagbord.campaign.adventure.wishes import Alteration, Proposals, Wish, alterations
from slagbord.campaign.commands.building import AnswerProposal
from slagbord.campaign.seats import joining
from slagbord.campaign.seats.snapshot import Snapshot, snapshot_of
from slagbord.campaign.seats.tokens import THE_TABLE
from slagbord.campaign.storage.phones import Phone
from slagbord.core.state.documents import Settings
from slagbord.messages import msg
from slagbord.web.access import GameMaster
from slagbord.web.forms import Form, text_in
from slagbord.web.server_state import Visitor
from slagbord.web.table.replies import RequestId, done, refusing

router = APIRouter(prefix="/table")


class Proposed(NamedTuple):
    character: str
    name: str
    wish: Wish
    alterations: list[Alteration]


class Arrivals(NamedTuple):
    """`link` is the table's, if its code is shown and the table is open to the network."""

    waiting: list[Phone]
    building: list[Phone]
    playing: list[Phone]
    proposed: list[Proposed]
    players_edit: bool
    with_code: bool
    link: str | None

    @property
    def code(self) -> str:
        return qr_code(self.link or "")


def arrivals(visitor: Visitor, with_code: bool = False) -> Arrivals | None:
    """Give None if nothing waits. The code is also shown while the party is still being made."""
    snapshot, server_state = snapshot_of(visitor.campaign), visitor.server_state
    waiting, building, playing = (
        [phone for phone in snapshot.phones.values() if phone.state == state]
        for state in ("waiting", "building", "playing")
    )
    proposed = snapshot.once("proposed", lambda: _proposed(snapshot))
    with_code = with_code or not any(each.is_pc for each in snapshot.characters[:1])
    if not (with_code or waiting or building or proposed):
        return None
    with_code = with_code or (bool(building) and server_state.inviting)
    link = server_state.table_link() if with_code and server_state.inviting else None
    players_edit = snapshot.world(None).get(Settings).players_edit
    return Arrivals(waiting, building, playing, proposed, players_edit, with_code, link)


@lru_cache(maxsize=256)
def qr_code(link: str) -> str:
    return segno.make_qr(link, error="m").svg_inline(omitsize=True, border=4)


@router.post("/phones/admit")
@refusing
def admit(visitor: GameMaster, form: Form) -> Response:
    phone = joining.admit(visitor.campaign, _number(form), text_in(form, "character") or None)
    return done(msg("{name} is let in.", name=phone.name))


@router.post("/phones/refuse")
@refusing
def refuse(visitor: GameMaster, form: Form) -> Response:
    return done(msg("{name} is not let in.", name=joining.refuse(visitor.campaign, _number(form)).name))


@router.post("/phones/show-code")
@refusing
def show_code(visitor: GameMaster) -> Response:
    visitor.server_state.invite()
    return done()


@router.post("/phones/new-code")
@refusing
def new_code(visitor: GameMaster) -> Response:
    visitor.server_state.revoke(THE_TABLE)
    joining.refuse_waiting(visitor.campaign)
    return done(msg("The old code no longer works. Those who are already in stay in."))


@router.post("/proposals")
@refusing
def answer(visitor: GameMaster, form: Form, request_id: RequestId) -> Response:
    command = AnswerProposal(
        actor=text_in(form, "actor"), decline="decline" in form, seen=text_in(form, "seen")
    )
    visitor.campaign.do(command, request=request_id)
    return done()


def _number(form: Form) -> int:
    typed = text_in(form, "number")
    return int(typed) if typed.isdecimal() and len(typed) < 9 else 0


def _proposed(snapshot: Snapshot) -> list[Proposed]:
    world = snapshot.world(None)
    waiting = (
        (world.find(key), each.wish) for key, each in world.get(Proposals).of.items() if not each.declined
    )
    return [Proposed(who.id, who.name, wish, alterations(world, who, wish)) for who, wish in waiting]
