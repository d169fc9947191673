"""Reads OMEN's fight and health for the tracker that all games share."""

from slagbord.core.state.views import Meter
from slagbord.messages import Message, msg
from slagbord.omen.tabletop.views.board import Board, SeenFighter
from slagbord.web.table.screens import Fight, Health, Place


def fight_on(board: Board) -> Fight | None:
    if board.fight is None:
        return None
    places = (Place(each.id, due=each.acts, notes=_notes(each)) for each in board.fight.order)
    return Fight(board.fight.round, tuple(places))


def _notes(fighter: SeenFighter) -> tuple[Message, ...]:
    possible = (
        (fighter.aim, msg("Next attack +{aim}", aim=fighter.aim or 0)),
        (fighter.free_attacks, msg("Free attack")),
        (fighter.melee, msg("Närstrid")),
    )
    return (*fighter.defences, *(note for holds, note in possible if holds))


def health_from(strain: Meter) -> Health:
    """Påfrestning counts up, and one is Sänkt above the second of its marks."""
    wounded, down = strain.marks
    figure = f"{strain.value}/{down}"
    return Health(down + 1 - strain.value, down + 1, strain.label, figure, (down + 1 - wounded,))
