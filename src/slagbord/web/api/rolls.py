"""Rolls and odds without a campaign. They need no seat, and the server keeps nothing."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response

from slagbord.core.actions.questions import Progress
from slagbord.dice.live import parse_given
from slagbord.text.language import say
from slagbord.web.api.bodies import Sent, respond
from slagbord.web.rollable import House, find_shelf

router = APIRouter(prefix="/roll", tags=["Rolls"])

Rulings = Annotated[list[str], Query(default_factory=list, description="ID=OPTION")]


@router.post("/{game}/{action}")
def roll(
    house: House,
    game: str,
    action: str,
    sent: Sent,
    ruling: Rulings,
    dice: Annotated[str, Query(description="Faces, as in 6,6,5. The rest are rolled.")] = "",
) -> Response:
    """Roll without a campaign. Every choice takes its default."""
    progress = Progress(given=tuple(parse_given(dice)))
    return respond(find_shelf(game, house).find(action).attempt(sent, _chosen(ruling), progress).to_json(say))


@router.post("/{game}/{action}/odds")
def odds(house: House, game: str, action: str, sent: Sent, ruling: Rulings) -> Response:
    """Compute exact odds, as fractions."""
    return respond(find_shelf(game, house).find(action).odds(sent, _chosen(ruling)).to_json(say))


def _chosen(rulings: list[str]) -> dict[str, str]:
    return {name: option for name, _, option in (each.partition("=") for each in rulings)}
