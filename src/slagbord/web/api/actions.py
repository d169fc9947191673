"""Changing a campaign, and getting the odds of a change first."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import Response

from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.seats.actions import answer_seen, ask_for_roll, cancel_seen
from slagbord.campaign.seats.odds import invitation_odds, odds_view
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.seats.views import SeenEntry, SeenQuestion, seen
from slagbord.campaign.storage.records import Step
from slagbord.core.model import validated
from slagbord.dice.live import parse_given
from slagbord.errors import AccessError, RuleError, unknown
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.web.access import GameMaster, Seated, Visitor
from slagbord.web.api.bodies import Answer, Invitation, Outcome, RequestId, Sent, respond

router = APIRouter(tags=["Play"])


@router.post("/commands/{game}/{command}", response_model=Outcome)
def play(
    game: str,
    command: str,
    visitor: Seated,
    sent: Sent,
    request: RequestId = None,
    physical: Annotated[bool, Query(description="Ask for each die instead of rolling it.")] = False,
    ask: Annotated[bool, Query(description="False takes every default. Game master only.")] = True,
    dice: Annotated[str, Query(description="Faces, as in 6,6,5. Game master only.")] = "",
) -> Response:
    if visitor.player is not None and (dice or not ask):
        raise AccessError(msg("Only the game master can set that."), "dice" if dice else "ask")
    step = visitor.campaign.do(
        _kind(visitor, command, game)(**sent),
        dice=parse_given(dice),
        ask=ask,
        physical=physical,
        player=visitor.player,
        request=request,
    )
    return _outcome(visitor, step)


@router.post("/commands/{game}/{command}/odds")
def compute_odds(game: str, command: str, visitor: Seated, sent: Sent) -> Response:
    """Compute exact odds. Against hidden numbers a player gets only the lines of their own side."""
    odds = odds_view(visitor.campaign, _kind(visitor, command, game)(**sent), visitor.player)
    return respond(odds.to_json(say))


@router.post("/invitations", status_code=204)
def invite(visitor: GameMaster, sent: Sent, request: RequestId = None) -> None:
    """Ask players for a roll. Each gets a question."""
    asked = validated(Invitation, sent)
    kind = _kind(visitor, asked.command)
    commands = [kind(**{**asked.settings, "actor": actor}) for actor in asked.actors]
    ask_for_roll(visitor.campaign, commands, request=request)


@router.post("/questions/{key}", response_model=Outcome)
def answer(key: str, visitor: Seated, sent: Sent, request: RequestId = None) -> Response:
    """Answer a question of this seat's view."""
    given = validated(Answer, sent)
    step = answer_seen(
        visitor.campaign,
        key,
        choice=given.choice or None,
        dice=parse_given(given.dice),
        settings=given.settings,
        player=visitor.player,
        request=request,
    )
    return _outcome(visitor, step)


@router.post("/questions/{key}/odds")
def odds_of_invitation(key: str, visitor: Seated, sent: Sent) -> Response:
    """Compute the odds of a roll that the game master has asked for."""
    settings = validated(Answer, sent).settings
    return respond(invitation_odds(visitor.campaign, key, settings, visitor.player).to_json(say))


@router.post("/questions/{key}/cancel", response_model=Outcome)
def cancel(key: str, visitor: GameMaster, request: RequestId = None) -> Response:
    """Drop an open roll. Its dice stay in the log."""
    return _outcome(visitor, cancel_seen(visitor.campaign, key, request=request))


@router.post("/undo", response_model=Outcome)
def undo(visitor: GameMaster, entry: int | None = None, request: RequestId = None) -> Response:
    """Take back the latest action that stands, or the one with the number `entry`."""
    return _outcome(visitor, visitor.campaign.undo(entry, request=request))


@router.post("/redo", response_model=Outcome)
def redo(visitor: GameMaster, request: RequestId = None) -> Response:
    return _outcome(visitor, visitor.campaign.redo(request=request))


def _kind(visitor: Visitor, command: str, game: str | None = None) -> type[AnyCommand]:
    played = visitor.campaign.game
    if game not in (None, played.id):
        raise RuleError(msg("That is not an action of a campaign in {game}.", game=played.name), "game")
    kinds = snapshot_of(visitor.campaign).commands
    if command not in kinds:
        raise unknown(msg("Command"), command, kinds, "command")
    return kinds[command]


def _outcome(visitor: Visitor, step: Step) -> Response:
    told = seen(visitor.campaign, step, visitor.player)
    data: dict[str, Any] | None = step.report.data if visitor.player is None else None
    entry, question = (told if isinstance(told, kind) else None for kind in (SeenEntry, SeenQuestion))
    return respond({"entry": entry, "question": question, "data": data})
