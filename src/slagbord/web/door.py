"""The pages of a phone that asks for a seat. They show nothing of the campaign."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response

from slagbord.campaign.seats.joining import knock
from slagbord.web.access import NoSeatError, server_state_of, token_of, visitor_of, with_cookie
from slagbord.web.forms import Form, text_in
from slagbord.web.pages import render
from slagbord.web.table.replies import go, refusing

router = APIRouter(include_in_schema=False)


@router.post("/join/{token}")
@refusing
def ask_for_seat(token: str, request: Request, form: Form) -> Response:
    server_state = server_state_of(request)
    if (campaign := server_state.opened_by(token)) is None:
        raise NoSeatError
    known = server_state.phone(token_of(request))
    if visitor_of(request) or (known and known.state == "building"):
        return go("/")
    phone = knock(campaign, text_in(form, "name"), known.token if known else "")
    return with_cookie(request, go("/door"), phone.token)


@router.get("/door")
def door(request: Request) -> Response:
    """Send a phone on if it is admitted, and otherwise say how things stand."""
    if visitor_of(request):
        return RedirectResponse("/table", 303)
    if (phone := server_state_of(request).phone(token_of(request))) is None:
        raise NoSeatError
    if phone.state == "building":
        return RedirectResponse("/table/builder", 303)
    return render("door/waiting.html", phone=phone)


@router.get("/door/answered")
def answered(request: Request) -> Response:
    if (phone := server_state_of(request).phone(token_of(request))) is None:
        raise NoSeatError
    return JSONResponse(phone.state != "waiting")
