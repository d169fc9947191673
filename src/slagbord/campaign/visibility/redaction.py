"""Marks, once and for good, which parts of a report the players may not see, and leaves those out."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from slagbord.campaign.storage.records import OpenRoll
from slagbord.core.actions.report import Audience, Line, Report
from slagbord.core.actions.run import Secrecy
from slagbord.core.rules.tables import folded
from slagbord.core.state.world import World
from slagbord.errors import SlagbordError
from slagbord.messages import Argument, Message, msg

_FOR_AN_NPC: dict[str, Audience] = {"modifier": "secret", "note": "secret", "total": "masked"}


def hidden_from(world: World[Any, Any], typed: Mapping[str, Any] | None = None) -> set[str]:
    """The hidden characters' names, but not what a player has `typed`, or a guess would be confirmed."""
    guesses = {folded(value) for value in (typed or {}).values() if isinstance(value, str)}
    return {
        each.name for each in world.characters.values() if each.hidden and folded(each.name) not in guesses
    }


def names_any(text: Argument, names: Collection[str]) -> bool:
    if isinstance(text, Message):
        return any(names_any(arg, names) for _, arg in text.args)
    return any(names_any(item, names) for item in text) if isinstance(text, tuple) else text in names


def veiled(
    report: Report, hidden_names: Collection[str], by_npc: bool, party: Collection[str] = ()
) -> Report:
    return report.model_copy(update={"lines": redacted_lines(report.lines, hidden_names, by_npc, party)})


def felt_by(report: Report, names: Collection[str]) -> Report | None:
    """With nothing left for the players but what changed for these characters. None if nothing did."""
    lines = tuple(
        line
        if line.kind == "change" and names_any(line.text, names)
        else line.model_copy(update={"audience": "secret"})
        for line in report.lines
    )
    return report.model_copy(update={"lines": lines}) if lines_in_sight(lines) else None


def redacted_lines(
    lines: Iterable[Line], hidden_names: Collection[str], by_npc: bool = False, party: Collection[str] = ()
) -> tuple[Line, ...]:
    """In an NPC's action, a line that names one of the `party` is that character's own, and stays as told."""

    def veil(line: Line) -> Line:
        audience = line.audience
        if names_any(line.text, hidden_names):
            audience = "secret"
        elif by_npc and audience != "secret" and not names_any(line.text, party):
            audience = _FOR_AN_NPC.get(line.kind, audience)
        return line if audience == line.audience else line.model_copy(update={"audience": audience})

    return tuple(map(veil, lines))


def lines_in_sight(lines: Iterable[Line], secrecy: Secrecy = "open") -> tuple[Line, ...]:
    """What the players get."""
    if secrecy in ("blind", "secret"):
        return ()
    return tuple(
        line if line.audience == "public" else Line(kind=line.kind, text=line.text, audience="masked")
        for line in lines
        if line.audience != "secret"
    )


def waiting_in_sight(rolls: Iterable[OpenRoll]) -> frozenset[str]:
    return frozenset(roll.actor for roll in rolls if roll.actor and roll.secrecy != "secret")


@contextmanager
def refusals_redacted(hidden_names: Collection[str]) -> Iterator[None]:
    """The last line of defence, for a rule that words its refusal without regard to who reads it."""
    try:
        yield
    except SlagbordError as error:
        if names_any(error.message, hidden_names):
            raise type(error)(msg("That cannot be done now. Ask the game master."), error.field) from None
        raise
