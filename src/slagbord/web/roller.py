"""The roller: set up any roll, watch its odds, and roll it. The server keeps nothing between requests."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response
from starlette.datastructures import FormData

from slagbord import catalog
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Pending
from slagbord.dice.live import parse_given
from slagbord.errors import InputError, SlagbordError
from slagbord.messages import msg
from slagbord.web.forms import Form, blank_form, progress_in, rulings_in, text_in, values_in
from slagbord.web.pages import html, render
from slagbord.web.rollable import GroupRules, House, Rollable, Shelf, find_shelf, shelves

router = APIRouter(prefix="/roll")


@router.get("")
def first_page(request: Request, house: House) -> Response:
    return shelf_page(request, house, catalog.GAME_IDS[0])


@router.get("/{shelf_id}")
def shelf_page(request: Request, house: House, shelf_id: str) -> Response:
    shelf = find_shelf(shelf_id, house)
    return _page(request, house, shelf, shelf.rolls[0])


@router.get("/{shelf_id}/{roll_id}")
def roll_page(request: Request, house: House, shelf_id: str, roll_id: str) -> Response:
    shelf = find_shelf(shelf_id, house)
    return _page(request, house, shelf, shelf.find(roll_id))


@router.post("/{shelf_id}/{roll_id}/odds")
def odds(house: House, shelf_id: str, roll_id: str, form: Form) -> Response:
    rollable = find_shelf(shelf_id, house).find(roll_id)
    return JSONResponse({"parts": html("roller/odds_update.html", **_with_odds(rollable, form))})


@router.post("/{shelf_id}/{roll_id}")
def roll(house: House, shelf_id: str, roll_id: str, form: Form) -> Response:
    """Start a roll, or take up the one that the form carries with an answer or with typed dice."""
    rollable = find_shelf(shelf_id, house).find(roll_id)
    rulings, before, problem = rulings_in(form), progress_in(form), None
    try:
        step = rollable.attempt(values_in(form, rollable.prompts), rulings, _continued(before, form))
    except SlagbordError as error:
        if "roll.progress" not in form:
            return JSONResponse({"parts": html("roller/odds_update.html", **_refused(rollable, error))})
        step, problem = rollable.attempt(values_in(form, rollable.prompts), rulings, before), error
    dialog = html(
        "roller/step.html",
        rollable=rollable,
        report=step.report,
        pending=step if isinstance(step, Pending) else None,
        problem=problem,
        typed=text_in(form, "roll.dice") if problem else "",
    )
    return JSONResponse({"dialog": dialog})


def _page(request: Request, house: tuple[GroupRules, ...], shelf: Shelf, rollable: Rollable) -> Response:
    """Render a roll's page. Its address holds the form once that is changed, so a reload loses nothing."""
    asked = request.query_params
    form = FormData([*asked.multi_items()]) if "set" in asked else blank_form(rollable.prompts)
    return render(
        "roller/page.html", shelves=shelves(house), shelf=shelf, form=form, **_with_odds(rollable, form)
    )


def _with_odds(rollable: Rollable, form: FormData) -> dict[str, object]:
    try:
        chosen = rulings_in(form)
        computed = rollable.odds(values_in(form, rollable.prompts), chosen)
    except SlagbordError as error:
        return _refused(rollable, error)
    # A changed ruling stays in view, and so in force, while the odds do not rest on it.
    changed = {
        ruling.id: ruling.option(chosen[ruling.id])
        for ruling in rollable.rulings.values()
        if chosen.get(ruling.id) not in (None, rollable.in_force(ruling.id))
    }
    return {
        "rollable": rollable,
        "odds": computed,
        "rulings": {**changed, **computed.rulings},
        "problem": None,
    }


def _refused(rollable: Rollable, error: SlagbordError) -> dict[str, object]:
    field = (error.field or "").partition(".")[0]
    at = field if any(prompt.name == field for prompt in rollable.prompts) else None
    return {"rollable": rollable, "odds": None, "problem": error, "problem_at": at}


def _continued(progress: Progress, form: FormData) -> Progress:
    if "roll.answer" in form:
        return progress.answered(text_in(form, "roll.answer"))
    if "roll.rest" in form:
        return progress.with_dice([])
    if "roll.dice" in form:
        if not (given := parse_given(text_in(form, "roll.dice"))):
            raise InputError(msg("No dice were typed. Enter what they show."), "dice")
        return progress.with_dice(given)
    return progress
