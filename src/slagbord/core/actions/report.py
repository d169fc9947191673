"""What happened, in a vocabulary so small that a stored report renders without the rules that made it."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from pydantic import JsonValue

from slagbord.core.model import Model, Text
from slagbord.dice.live import Draw, Landed
from slagbord.messages import Message

Audience = Literal["public", "masked", "secret"]
"""Players see all of a public line, only the text of a masked one, and nothing of a secret one."""

LineKind = Literal["modifier", "total", "roll", "choice", "verdict", "outcome", "change", "note"]
Tone = Literal["bad", "mixed", "good"]
Render: TypeAlias = Callable[[Message], str]


class Modifier(NamedTuple):
    """A number that explains itself."""

    label: Message
    value: int


class Line(Model):
    """A `total` sums the modifiers before it. A `verdict` is the headline; a `change` alters a campaign."""

    kind: LineKind
    text: Text
    value: int | None = None
    dice: tuple[Landed, ...] = ()
    tone: Tone | None = None
    audience: Audience = "public"

    @staticmethod
    def of_draw(draw: Draw) -> "Line":
        audience: Audience = "secret" if draw.purpose.hidden else "public"
        return Line(kind="roll", text=draw.purpose.label, dice=draw.landed, audience=audience)

    def to_json(self, render: Render = str) -> dict[str, Any]:
        valued = {} if self.value is None else {"value": self.value}
        rolled = {"faces": [die.value for die in self.dice]} if self.dice else {}
        return {"kind": self.kind, "text": render(self.text), **valued, **rolled}


def sum_lines(modifiers: list[Modifier], total: Message, hidden: bool = False) -> list[Line]:
    """The modifiers, then their sum. Of a hidden sum, players learn only that there is one."""
    each: Audience = "secret" if hidden else "public"
    summed: Audience = "masked" if hidden else "public"
    return [
        *(Line(kind="modifier", text=label, value=value, audience=each) for label, value in modifiers),
        Line(kind="total", text=total, value=sum(value for _, value in modifiers), audience=summed),
    ]


class Report(Model):
    """`data` holds the action's own JSON keys. It is for programs and the game master, never for a player."""

    title: Text
    lines: tuple[Line, ...] = ()
    data: dict[str, JsonValue] = {}
    rulings: dict[str, str] = {}

    def to_json(self, render: Render = str) -> dict[str, Any]:
        dice = [
            {
                "purpose": render(line.text),
                "sides": line.dice[0].sides,
                "faces": [die.value for die in line.dice],
                "typed": [die.typed for die in line.dice],
            }
            for line in self.lines
            if line.dice
        ]
        lines = [line.to_json(render) for line in self.lines]
        return {
            **self.data,
            "dice": dice,
            "rulings": self.rulings,
            "title": render(self.title),
            "lines": lines,
        }
