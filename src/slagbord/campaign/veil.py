"""Marks, once and for good, which parts of a report the players may not see."""

from collections.abc import Collection

from slagbord.core.report import Audience, Line, Report
from slagbord.messages import Argument, Message

_FOR_AN_NPC: dict[str, Audience] = {"modifier": "secret", "note": "secret", "total": "masked"}


def names_any(text: Argument, names: Collection[str]) -> bool:
    if isinstance(text, Message):
        return any(names_any(arg, names) for _, arg in text.args)
    return any(names_any(item, names) for item in text) if isinstance(text, tuple) else text in names


def veiled(report: Report, hidden_names: Collection[str], by_npc: bool) -> Report:
    def veil(line: Line) -> Line:
        audience = line.audience
        if names_any(line.text, hidden_names):
            audience = "secret"
        elif by_npc and audience != "secret":
            audience = _FOR_AN_NPC.get(line.kind, audience)
        return line if audience == line.audience else line.model_copy(update={"audience": audience})

    return report.model_copy(update={"lines": tuple(map(veil, report.lines))})
