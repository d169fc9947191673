"""Draws the dialogs in which a command is prepared, and those that ask for what it lacks."""

from typing import Any

from fastapi.responses import Response

from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.play.referee import OWN_DICE
from slagbord.campaign.seats.asking import OpenPoints
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.seats.views import Card, SeenQuestion, TableView, sheet_view
from slagbord.core.actions.questions import Decision
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.unknowns import Missing
from slagbord.messages import msg
from slagbord.web.pages import has_template
from slagbord.web.server_state import Visitor
from slagbord.web.table.command_form import CommandForm, Typed
from slagbord.web.table.dialog_style import style_of
from slagbord.web.table.rendering import card_in, dialog, view_of
from slagbord.web.table.screens import screens_of


def rules_of(visitor: Visitor) -> Rules[Any]:
    return snapshot_of(visitor.campaign).world(visitor.player).rules.fresh()


def command_dialog(visitor: Visitor, kind: type[AnyCommand], typed: Typed) -> Response:
    """Prepare a command. If it needs an actor and has none, that is all that is asked."""
    view, address = view_of(visitor), f"/table/do/{kind.id}"
    form, style, fighters = _form(visitor, view, kind, typed), style_of(view.game), _fighters(view)
    if form.offer.personal and visitor.player is None:
        able = _able(view, kind.id, fighters)
        if not kind.model_fields["actor"].is_required():
            nobody = msg("The whole party") if kind.id in style.for_the_party else msg("Nobody in particular")
            form.settle("actor", [("", nobody), *((each.id, each.name) for each in able)], "")
        elif not form.actor:
            return dialog(view, "who", form=form, address=address, able=able, style=style)
    if not form.overriding:
        form.ask_about(OpenPoints(visitor.campaign, kind, visitor.player), form.actor)
    card = card_in(view, form.actor) if form.actor else None
    world, designed = snapshot_of(visitor.campaign).world(visitor.player), f"{view.game}/forms/{kind.id}.html"
    return dialog(
        view,
        "command",
        form=form,
        address=address,
        style=style,
        cost=style.cost(world, kind.id, {**form.values, "actor": form.actor}, form.actor in fighters),
        card=card,
        sheet=card and sheet_view(visitor.campaign, card.id, visitor.player),
        designed=designed if has_template(designed) and not form.overriding else None,
    )


def asking_dialog(visitor: Visitor, kind: type[AnyCommand], typed: Typed) -> Response:
    """Prepare a request for a roll. Everyone is asked, unless the gesture names some."""
    view = view_of(visitor)
    form, party = _form(visitor, view, kind, typed), [each for each in view.characters if each.kind == "pc"]
    asked = [each for each in party if each.id in typed.getlist("actor")] or party
    form.take("actor")
    if asked and not form.overriding:
        form.ask_about(OpenPoints(visitor.campaign, kind, None), asked[0].id)
        form.keep_questions_for("game-master")
    address, style = f"/table/ask/{kind.id}", style_of(view.game)
    return dialog(view, "ask", form=form, address=address, party=party, asked=asked, style=style)


def question_dialog(visitor: Visitor, asked: SeenQuestion) -> Response:
    view = view_of(visitor)
    if asked.command is None:
        return dialog(view, "question", asked=asked)
    kind = snapshot_of(visitor.campaign).commands[asked.command]
    form = _form(visitor, view, kind, Typed({"actor": asked.actor}))
    form.keep_only(asked.settable)
    own_dice, style = takes_own_dice(asked), style_of(view.game)
    return dialog(view, "invitation", form=form, asked=asked, own_dice_allowed=own_dice, style=style)


def missing_dialog(visitor: Visitor, missing: Missing, address: str, form: Typed) -> Response:
    """Ask for one field, and send the same form again with it."""
    sent = [(name, value) for name, value in form.multi_items() if name != missing.field and value != ""]
    return dialog(
        view_of(visitor), "missing", unfinished=True, unknown=missing.unknown, address=address, sent=sent
    )


def takes_own_dice(asked: SeenQuestion) -> bool:
    options = asked.question.options if asked.command and isinstance(asked.question, Decision) else ()
    return any(option.key == OWN_DICE for option in options)


def _form(visitor: Visitor, view: TableView, kind: type[AnyCommand], typed: Typed) -> CommandForm:
    return CommandForm(kind, rules_of(visitor), view.characters, visitor.player, typed, style_of(view.game))


def _fighters(view: TableView) -> set[str]:
    fight = screens_of(view.game).fight(view.board)
    return {place.id for place in fight.places} if fight else set()


def _able(view: TableView, command_id: str, fighters: set[str]) -> list[Card]:
    """List those for whom a command makes sense."""
    style = style_of(view.game)
    barred = {True: style.for_outsiders, False: style.for_fighters}
    return [each for each in view.characters if command_id not in barred[each.id in fighters]]
