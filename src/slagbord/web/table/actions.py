"""Giving a command, weighing it first, asking a player for one, and answering its questions."""

from collections.abc import Callable

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response
from starlette.datastructures import FormData

from slagbord.campaign.commands.settings import SetDifficulty
from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.play.referee import OWN_DICE
from slagbord.campaign.seats import views
from slagbord.campaign.seats.actions import answer_seen, ask_for_roll, cancel_seen, play_at_table
from slagbord.campaign.seats.odds import SeenOdds, invitation_odds, odds_view
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.seats.views import SeenQuestion
from slagbord.campaign.storage.records import Step
from slagbord.core.actions.report import ShownLine
from slagbord.core.state.unknowns import Missing
from slagbord.dice.live import parse_given
from slagbord.errors import AccessError, InputError, RuleError, SlagbordError, unknown
from slagbord.messages import msg, sentences, verbatim
from slagbord.web.access import GameMaster, Seated
from slagbord.web.charts import chart
from slagbord.web.forms import Form, text_in
from slagbord.web.pages import html
from slagbord.web.server_state import Visitor
from slagbord.web.table import encounters
from slagbord.web.table.command_form import campaign_values, left_blank, offers
from slagbord.web.table.dialog_style import style_of
from slagbord.web.table.form_dialogs import (
    asking_dialog,
    command_dialog,
    missing_dialog,
    question_dialog,
    rules_of,
    takes_own_dice,
)
from slagbord.web.table.log_cards import result
from slagbord.web.table.rendering import card_in, dialog, view_of
from slagbord.web.table.replies import RequestId, done, go, refusing
from slagbord.web.table.screens import screens_of

_MOST_LINES_IN_PASSING = 2
_ON_THEIR_OWN_PAGES = ("set-editing", "set-ruling", "set-difficulty")

router = APIRouter(prefix="/table")


@router.get("/actions")
@refusing
def all_actions(visitor: Seated, actor: str = "") -> Response:
    view, rules, actor = view_of(visitor), rules_of(visitor), visitor.player or actor
    found = offers(_commands(visitor).values(), rules, visitor.player)
    shown = [each for each in found if (each.personal or not actor) and each.id not in _ON_THEIR_OWN_PAGES]
    title = verbatim(card_in(view, actor).name) if actor else msg("All actions")
    return dialog(view, "menu", title=title, offers=shown, actor=actor, style=style_of(view.game))


@router.get("/difficulty")
def difficulties(visitor: GameMaster) -> Response:
    options = SetDifficulty.options(visitor.campaign.game, rules_of(visitor))
    return dialog(view_of(visitor), "difficulty", options=options)


@router.get("/do/{command_id}")
@refusing
def prepare(request: Request, visitor: Seated, command_id: str) -> Response:
    kind = _kind(visitor, command_id)
    if own := encounters.DIALOGS.get(kind):
        return own(visitor, request.query_params)
    return command_dialog(visitor, kind, request.query_params)


@router.post("/do/{command_id}")
@refusing
def play(visitor: Seated, command_id: str, form: Form, request_id: RequestId) -> Response:
    command, physical = _command(visitor, command_id, form), "roll.physical" in form
    try:
        step = play_at_table(
            visitor.campaign,
            command,
            visitor.player,
            physical=physical,
            blank=left_blank(form),
            request=request_id,
        )
    except Missing as missing:
        return missing_dialog(visitor, missing, f"/table/do/{command_id}", form)
    return go("/table") if command_id == "remove" else told(visitor, step)


@router.post("/do/{command_id}/odds")
def odds(visitor: Seated, command_id: str, form: Form) -> Response:
    campaign, player = visitor.campaign, visitor.player
    return _with_odds(lambda: odds_view(campaign, _command(visitor, command_id, form), player), form)


@router.get("/ask")
def rolls_to_ask_for(visitor: GameMaster) -> Response:
    rules = rules_of(visitor)
    found = offers(_commands(visitor).values(), rules, None)
    rolls = [each for each in found if each.rolls and each.personal]
    view = view_of(visitor)
    style = style_of(view.game)
    kinds = [
        (command_id, prompt)
        for command_id, field in style.kinds.items()
        for prompt in _commands(visitor)[command_id].prompts(rules)
        if prompt.name == field
    ]
    others = [each for each in rolls if each.id not in style.kinds]
    return dialog(view, "asks", kinds=kinds, offers=others, style=style)


@router.get("/ask/{command_id}")
@refusing
def prepare_asking(request: Request, visitor: GameMaster, command_id: str) -> Response:
    return asking_dialog(visitor, _kind(visitor, command_id), request.query_params)


@router.post("/ask/{command_id}")
@refusing
def ask(visitor: GameMaster, command_id: str, form: Form, request_id: RequestId) -> Response:
    kind = _kind(visitor, command_id)
    values = campaign_values(form, kind.prompts(rules_of(visitor)))
    commands = [kind(**{**values, "actor": actor}) for actor in form.getlist("actor")]
    try:
        ask_for_roll(visitor.campaign, commands, blank=left_blank(form), request=request_id)
    except Missing as missing:
        return missing_dialog(visitor, missing, f"/table/ask/{command_id}", form)
    return done(msg("The question is on its way."))


@router.get("/questions/{key}")
@refusing
def question(visitor: Seated, key: str) -> Response:
    if (asked := _waiting(visitor, key)) is None:
        raise RuleError(msg("That question has already been answered."))
    return question_dialog(visitor, asked)


@router.get("/outcome")
def outcome(visitor: Seated, roll: str) -> Response:
    """Show what became of a roll, to a player who has waited for someone else."""
    view = view_of(visitor)
    if asked := next((each for each in view.questions if each.token == roll), None):
        return question_dialog(visitor, asked)
    if roll and (entry := next((each for each in view.log if each.token == roll), None)):
        return result(view, entry)
    return done()


@router.post("/questions/{key}")
@refusing
def answer(visitor: Seated, key: str, form: Form, request_id: RequestId) -> Response:
    asked, choice, dice = (
        _waiting(visitor, key),
        text_in(form, "roll.answer") if "roll.answer" in form else None,
        [],
    )
    typed = "roll.dice" in form and "roll.rest" not in form
    if typed and not (dice := parse_given(text_in(form, "roll.dice"))):
        raise InputError(msg("No dice were typed. Enter what they show."), "dice")
    if asked and "roll.physical" in form and choice is None and takes_own_dice(asked):
        choice = OWN_DICE
    try:
        step = answer_seen(
            visitor.campaign,
            key,
            choice=choice,
            dice=dice,
            settings=_settings(visitor, asked, form),
            blank=left_blank(form),
            player=visitor.player,
            request=request_id,
        )
    except Missing as missing:
        return missing_dialog(visitor, missing, f"/table/questions/{key}", form)
    return told(visitor, step)


@router.post("/questions/{key}/odds")
def odds_of_invitation(visitor: Seated, key: str, form: Form) -> Response:
    settings = _settings(visitor, _waiting(visitor, key), form)
    return _with_odds(lambda: invitation_odds(visitor.campaign, key, settings, visitor.player), form)


@router.post("/questions/{key}/cancel")
@refusing
def cancel(visitor: GameMaster, key: str, request_id: RequestId) -> Response:
    return done(cancel_seen(visitor.campaign, key, request=request_id).report.title)


def told(visitor: Visitor, step: Step) -> Response:
    """The next question, the result, or a word in passing where there is little to tell."""
    seen = views.seen(visitor.campaign, step, visitor.player)
    if seen is None:
        return done()
    if isinstance(seen, SeenQuestion):
        return question_dialog(visitor, seen)
    slight = all(_is_slight(line) for line in seen.lines)
    if slight and len(seen.lines) <= _MOST_LINES_IN_PASSING and not seen.blind:
        return done(sentences(line.text for line in seen.lines) if seen.lines else seen.title)
    if slight and seen.command in screens_of(visitor.campaign.game.id).on_the_board:
        return done()
    return result(view_of(visitor), seen)


def _is_slight(line: ShownLine) -> bool:
    """A verdict that is neither good nor bad only announces something, such as whose turn it is."""
    announces = line.kind == "verdict" and line.tone is None
    return line.value is None and (announces or line.kind in ("change", "outcome", "note"))


def _commands(visitor: Visitor) -> dict[str, type[AnyCommand]]:
    return snapshot_of(visitor.campaign).commands


def _kind(visitor: Visitor, command_id: str) -> type[AnyCommand]:
    commands = _commands(visitor)
    if command_id not in commands:
        raise unknown(msg("Command"), command_id, commands)
    if visitor.player is not None and commands[command_id].player_fields is None:
        raise AccessError(msg("Only the game master can do that."))
    return commands[command_id]


def _command(visitor: Visitor, command_id: str, form: FormData) -> AnyCommand:
    kind = _kind(visitor, command_id)
    own = {"actor": visitor.player} if visitor.player and "actor" in kind.model_fields else {}
    return kind(**{**own, **campaign_values(form, kind.prompts(rules_of(visitor)))})


def _waiting(visitor: Visitor, key: str) -> SeenQuestion | None:
    return next((each for each in view_of(visitor).questions if each.key == key), None)


def _settings(visitor: Visitor, asked: SeenQuestion | None, form: FormData) -> dict[str, object]:
    if asked is None or asked.command is None:
        return {}
    rules = rules_of(visitor)
    return campaign_values(form, _commands(visitor)[asked.command].prompts(rules))


def _with_odds(compute_odds: Callable[[], SeenOdds], form: FormData) -> Response:
    """Draw the odds. A refusal stands in their place, unless it is only that a field is still blank."""
    try:
        odds, excuse = compute_odds(), msg("The odds rest on numbers that only the game master knows.")
    except AccessError:
        raise
    except SlagbordError as error:
        blank = not text_in(form, error.field) if error.field else isinstance(error, InputError)
        shown = html("table/dialogs/odds.html", odds=None, excuse=None if blank else error.message)
    else:
        charts = [chart(measure) for measure in odds.measures or odds.estimate]
        shown = html("table/dialogs/odds.html", odds=odds, charts=charts, excuse=excuse)
    return JSONResponse({"odds": shown})
