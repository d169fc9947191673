"""Reads Vern's fight for the tracker that all games share."""

from slagbord.text.sorting import by_name
from slagbord.vern.tabletop.procedures.turns import PHASES
from slagbord.vern.tabletop.views.phases import PhaseBoard
from slagbord.web.table.screens import Fight, Place


def fight_on(board: PhaseBoard) -> Fight | None:
    if not board.phase:
        return None
    places = (
        Place(
            each.id,
            due=each.standing == "due",
            done=each.standing == "done",
            notes=(each.declared,) if each.declared and each.standing != "done" else (),
        )
        for camp in board.camps
        for each in by_name(camp.members)
    )
    return Fight(board.round, tuple(places), PHASES[board.phase])
