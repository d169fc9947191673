"""Giving a command, weighing it first, asking a player for one, and answering its questions."""

from collections.abc import Callable
from typing import Any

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
from slagbord.core.actions.questions import Decision
from slagbord.core.actions.report import ShownLine
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.unknowns import Missing
from slagbord.dice.live import parse_given
from slagbord.errors import AccessError, InputError, RuleError, SlagbordError, unknown
from slagbord.messages import msg, sentences, verbatim
from slagbord.web.access import GameMaster, Seated
from slagbord.web.charts import chart
from slagbord.web.forms import Form, text_in
from slagbord.web.pages import has_template, html
from slagbord.web.server_state import Visitor
from slagbord.web.table.command_form import CommandForm, Typed, campaign_values, offers
from slagbord.web.table.rendering import card_in, dialog, view_of
from slagbord.web.table.replies import RequestId, done, go, refusing
from slagbord.web.table.screens import screens_of

_MOST_LINES_IN_PASSING = 2
_ON_THEIR_OWN_PAGES = ("set-ruling", "set-difficulty")

router = APIRouter(prefix="/table")


@router.get("/actions")
@refusing
def all_actions(visitor: Seated, actor: str = "") -> Response:
    view, rules, actor = view_of(visitor), _rules(visitor), visitor.player or actor
    found = offers(_commands(visitor).values(), rules, visitor.player)
    shown = [each for each in found if (each.personal or not actor) and each.id not in _ON_THEIR_OWN_PAGES]
    title = verbatim(card_in(view, actor).name) if actor else msg("All actions")
    return dialog(view, "menu", title=title, offers=shown, base="/table/do/", actor=actor)


@router.get("/difficulty")
def difficulties(visitor: GameMaster) -> Response:
    options = SetDifficulty.options(visitor.campaign.game, _rules(visitor))
    return dialog(view_of(visitor), "difficulty", options=options)


@router.get("/do/{command_id}")
@refusing
def prepare(request: Request, visitor: Seated, command_id: str) -> Response:
    return _form_dialog(
        visitor, _form(visitor, _kind(visitor, command_id), request.query_params), f"/table/do/{command_id}"
    )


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
            blank=_blank(form),
            request=request_id,
        )
    except Missing as missing:
        return _missing_dialog(visitor, missing, f"/table/do/{command_id}", form)
    return go("/table") if command_id == "remove" else told(visitor, step)


@router.post("/do/{command_id}/odds")
def odds(visitor: Seated, command_id: str, form: Form) -> Response:
    def compute_odds() -> SeenOdds:
        actor = _kind(visitor, command_id).model_fields.get("actor")
        if actor and actor.is_required() and not (visitor.player or form.get("actor")):
            raise InputError(msg("Choose a character to see the odds."), "actor")
        return odds_view(visitor.campaign, _command(visitor, command_id, form), visitor.player)

    return _with_odds(compute_odds)


@router.get("/ask")
def rolls_to_ask_for(visitor: GameMaster) -> Response:
    rules = _rules(visitor)
    found = offers(_commands(visitor).values(), rules, None)
    rolls = [each for each in found if each.rolls and each.personal]
    title = msg("Ask for a roll")
    return dialog(view_of(visitor), "menu", title=title, offers=rolls, base="/table/ask/", actor=None)


@router.get("/ask/{command_id}")
@refusing
def prepare_asking(request: Request, visitor: GameMaster, command_id: str) -> Response:
    form = _form(visitor, _kind(visitor, command_id), request.query_params)
    return _form_dialog(visitor, form, f"/table/ask/{command_id}", f"/table/do/{command_id}", asking=True)


@router.post("/ask/{command_id}")
@refusing
def ask(visitor: GameMaster, command_id: str, form: Form, request_id: RequestId) -> Response:
    kind = _kind(visitor, command_id)
    values = campaign_values(form, kind.prompts(_rules(visitor)))
    commands = [kind(**{**values, "actor": actor}) for actor in form.getlist("actor")]
    try:
        ask_for_roll(visitor.campaign, commands, blank=_blank(form), request=request_id)
    except Missing as missing:
        return _missing_dialog(visitor, missing, f"/table/ask/{command_id}", form)
    return done(msg("The question is on its way."))


@router.get("/questions/{key}")
@refusing
def question(visitor: Seated, key: str) -> Response:
    if (asked := _waiting(visitor, key)) is None:
        raise RuleError(msg("That question has already been answered."))
    return _question_dialog(visitor, asked)


@router.get("/outcome")
def outcome(visitor: Seated, roll: str) -> Response:
    """Show what became of a roll, to a player who has waited for someone else."""
    view = view_of(visitor)
    if asked := next((each for each in view.questions if each.token == roll), None):
        return _question_dialog(visitor, asked)
    if roll and (entry := next((each for each in view.log if each.token == roll), None)):
        return dialog(view, "result", entry=entry)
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
    if asked and "roll.physical" in form and choice is None and _takes_own_dice(asked):
        choice = OWN_DICE
    try:
        step = answer_seen(
            visitor.campaign,
            key,
            choice=choice,
            dice=dice,
            settings=_settings(visitor, asked, form),
            blank=_blank(form),
            player=visitor.player,
            request=request_id,
        )
    except Missing as missing:
        return _missing_dialog(visitor, missing, f"/table/questions/{key}", form)
    return told(visitor, step)


@router.post("/questions/{key}/odds")
def odds_of_invitation(visitor: Seated, key: str, form: Form) -> Response:
    settings = _settings(visitor, _waiting(visitor, key), form)
    return _with_odds(lambda: invitation_odds(visitor.campaign, key, settings, visitor.player))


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
        return _question_dialog(visitor, seen)
    slight = all(_is_slight(line) for line in seen.lines)
    if slight and len(seen.lines) <= _MOST_LINES_IN_PASSING and not seen.blind:
        return done(sentences(line.text for line in seen.lines) if seen.lines else seen.title)
    if slight and seen.command in screens_of(visitor.campaign.game.id).on_the_board:
        return done()
    return dialog(view_of(visitor), "result", entry=seen)


def _is_slight(line: ShownLine) -> bool:
    """A verdict that is neither good nor bad only announces something, such as whose turn it is."""
    announces = line.kind == "verdict" and line.tone is None
    return line.value is None and (announces or line.kind in ("change", "outcome", "note"))


def _blank(form: FormData) -> list[str]:
    return [str(each) for each in form.getlist("roll.blank")]


def _missing_dialog(visitor: Visitor, missing: Missing, address: str, form: FormData) -> Response:
    """Ask for one field, and send the same form again with it."""
    sent = [(name, value) for name, value in form.multi_items() if name != missing.field and value != ""]
    return dialog(view_of(visitor), "missing", unknown=missing.unknown, address=address, sent=sent)


def _rules(visitor: Visitor) -> Rules[Any]:
    return snapshot_of(visitor.campaign).world(visitor.player).rules.fresh()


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
    return kind(**{**own, **campaign_values(form, kind.prompts(_rules(visitor)))})


def _form(visitor: Visitor, kind: type[AnyCommand], typed: Typed) -> CommandForm:
    return CommandForm(kind, _rules(visitor), view_of(visitor).characters, visitor.player, typed)


def _form_dialog(
    visitor: Visitor,
    form: CommandForm,
    address: str,
    odds_at: str | None = None,
    *,
    asking: bool = False,
    asked: SeenQuestion | None = None,
) -> Response:
    view = view_of(visitor)
    card = card_in(view, form.actor) if form.actor and not asking else None
    designed = f"{view.game}/forms/{form.offer.id}.html"
    return dialog(
        view,
        "command",
        form=form,
        address=address,
        odds_address=f"{odds_at or address}/odds",
        asking=asking,
        asked=asked,
        own_dice_allowed=asked is None or _takes_own_dice(asked),
        card=card,
        board=view.board,
        sheet=card and views.sheet_view(visitor.campaign, card.id, visitor.player),
        designed=designed if has_template(designed) else None,
    )


def _question_dialog(visitor: Visitor, asked: SeenQuestion) -> Response:
    if asked.command is None:
        return dialog(view_of(visitor), "question", asked=asked)
    kind = _commands(visitor)[asked.command]
    form = _form(visitor, kind, Typed({"actor": asked.actor}))
    form.keep_only(asked.settable)
    return _form_dialog(visitor, form, f"/table/questions/{asked.key}", asked=asked)


def _waiting(visitor: Visitor, key: str) -> SeenQuestion | None:
    return next((each for each in view_of(visitor).questions if each.key == key), None)


def _takes_own_dice(asked: SeenQuestion) -> bool:
    options = asked.question.options if asked.command and isinstance(asked.question, Decision) else ()
    return any(option.key == OWN_DICE for option in options)


def _settings(visitor: Visitor, asked: SeenQuestion | None, form: FormData) -> dict[str, object]:
    if asked is None or asked.command is None:
        return {}
    rules = _rules(visitor)
    return campaign_values(form, _commands(visitor)[asked.command].prompts(rules))


def _with_odds(compute_odds: Callable[[], SeenOdds]) -> Response:
    """A form that is not yet complete is no error: the reason stands where the odds would."""
    try:
        computed = compute_odds()
    except AccessError:
        raise
    except SlagbordError as error:
        return JSONResponse(
            {
                "odds": html(
                    "table/dialogs/odds.html",
                    charts=[],
                    estimated=False,
                    open_points=(),
                    told=(),
                    excuse=error.message,
                )
            }
        )
    shown = html(
        "table/dialogs/odds.html",
        charts=[chart(measure) for measure in computed.measures or computed.estimate],
        estimated=bool(computed.estimate),
        open_points=computed.open_points,
        told=computed.lines,
        excuse=msg("The odds rest on numbers that only the game master knows."),
    )
    return JSONResponse({"odds": shown})
