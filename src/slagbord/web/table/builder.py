"""The guided builder, in which a character is made or changed, and its portrait chosen."""

import hmac
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import JSONResponse, Response
from starlette.datastructures import FormData

from slagbord.campaign.adventure.pictures import MEDIA_TYPE, saved_anew
from slagbord.campaign.adventure.wishes import (
    Portraits,
    Proposals,
    Wish,
    blank,
    builder_of,
    granted,
    held,
    score_of,
)
from slagbord.campaign.commands.building import Build, Propose
from slagbord.campaign.seats.common_rolls import chances_of
from slagbord.campaign.seats.joining import take_seat
from slagbord.campaign.seats.pictures import picture_for, receive_picture
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.phones import Phone
from slagbord.campaign.visibility.sight import ANY_PLAYER
from slagbord.core.state.documents import Character, Settings
from slagbord.core.state.world import World
from slagbord.errors import AccessError, SlagbordError
from slagbord.messages import msg
from slagbord.web.access import seated, server_state_of, token_of
from slagbord.web.forms import Form, text_in
from slagbord.web.guard import PICTURE_UPLOADS
from slagbord.web.pages import html, render
from slagbord.web.table.builder_form import read_wish
from slagbord.web.table.pictures import Uploaded
from slagbord.web.table.replies import RequestId, go, refusing

PORTRAIT_SIDE = 384
_PORTRAITS = f"{PICTURE_UPLOADS}/portrait"

router = APIRouter()


class Maker(NamedTuple):
    """Who is in the builder: a `phone` without a character, a `player`, or else the game master."""

    campaign: Campaign
    key: str
    phone: Phone | None = None
    player: str | None = None

    def world(self) -> World[Any, Any]:
        return snapshot_of(self.campaign).world(None)

    def subject(self, character_id: str) -> Character | None:
        """Give the character that is to be changed, or None for a new one."""
        if not character_id:
            return None
        if self.phone or self.player not in (None, character_id):
            raise AccessError(msg("You can act only for your own character."))
        found: Character = self.world().find(character_id, "character")
        return found

    def receipt(self, picture_id: str) -> str:
        """Sign a picture's id, so that nobody can take for a portrait a picture that is not one."""
        return picture_id + hmac.new(self.key.encode(), picture_id.encode(), "sha256").hexdigest()[:32]

    def picture_in(self, receipt: str) -> str | None:
        genuine = receipt.isascii() and hmac.compare_digest(receipt, self.receipt(receipt[:32]))
        return receipt[:32] if genuine else None

    def wish_in(self, form: FormData) -> Wish:
        return read_wish(form, builder_of(self.world()), self.picture_in)


def _maker(request: Request) -> Maker:
    server_state = server_state_of(request)
    phone, campaign = server_state.phone(token_of(request)), server_state.campaign
    if campaign and phone and phone.state == "building":
        return Maker(campaign, server_state.key, phone)
    visitor = seated(request)
    return Maker(visitor.campaign, server_state.key, player=visitor.player)


Making = Annotated[Maker, Depends(_maker)]


@router.get("/table/builder")
def builder_page(maker: Making, character: str = "") -> Response:
    world, subject = maker.world(), maker.subject(character or maker.player or "")
    builder, sheet = builder_of(world), subject or blank(world, "?")
    proposal = world.get(Proposals).of.get(maker.player or "")
    wish = proposal.wish if proposal else Wish()
    present = world.get(Portraits).of.get(sheet.id)
    portrait = None if wish.no_portrait else wish.portrait or present
    return render(
        "table/builder.html",
        builder=builder,
        steps=[step for step in builder.steps if step.scores or any(each.offers for each in step.shelves)],
        character=subject and {"id": subject.id, "name": subject.name},
        scores={path: score_of(sheet, path) for path in builder.scores},
        held=held(world, sheet),
        wish=wish,
        portrait=portrait and maker.receipt(portrait),
        present_portrait=present and maker.receipt(present),
        portraits=_PORTRAITS,
        campaign=world.get(Settings).name,
        proposing=maker.player is not None and not world.get(Settings).players_edit,
        way_back=None if maker.phone else _table_of(maker, subject),
    )


@router.post("/table/builder")
@refusing
def finish(maker: Making, form: Form, request_id: RequestId) -> Response:
    subject = maker.subject(text_in(form, "character"))
    wish, campaign = maker.wish_in(form), maker.campaign
    if maker.phone:
        with snapshot_of(campaign).sight(ANY_PLAYER).refusals():
            take_seat(campaign, maker.phone.token, wish)
    elif maker.player is None:
        campaign.do(Build(actor=subject.id if subject else None, wish=wish), request=request_id)
    elif subject:  # Without one it is a second try at making the character that now exists.
        campaign.do(Propose(actor=subject.id, wish=wish), player=maker.player, request=request_id)
    return go(_table_of(maker, subject))


@router.post("/table/builder/odds")
def odds(maker: Making, form: Form) -> Response:
    world, subject = maker.world(), maker.subject(text_in(form, "character"))
    try:
        wish = maker.wish_in(form).model_copy(update={"name": None})
        chances, problem = chances_of(world, granted(world, subject or blank(world, "?"), wish)), None
    except SlagbordError as error:
        chances, problem = [], error.message
    before = {each.title: each.chance for each in chances_of(world, subject)} if subject else {}
    return JSONResponse(
        {"odds": html("table/common_rolls.html", chances=chances, before=before, problem=problem)}
    )


@router.post(_PORTRAITS)
@refusing
def upload_portrait(maker: Making, content: Uploaded) -> Response:
    picture = saved_anew(content, PORTRAIT_SIDE)
    sender = maker.phone.token if maker.phone else maker.player
    return JSONResponse({"picture": maker.receipt(receive_picture(maker.campaign, picture, sender))})


@router.get(_PORTRAITS + "/{receipt}")
def chosen_portrait(maker: Making, receipt: str) -> Response:
    identity = maker.picture_in(receipt)
    if not (picture := identity and picture_for(maker.campaign, identity, None)):
        raise HTTPException(404)
    return Response(picture.content, media_type=MEDIA_TYPE)


def _table_of(maker: Maker, subject: Character | None) -> str:
    if subject is None:
        return "/table"
    return "/table/sheet" if maker.player else f"/table?character={subject.id}"
