"""What happened, in a vocabulary so small that a stored report renders without the rules that made it."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from pydantic import Field, JsonValue

from slagbord.core.model import Model, Text
from slagbord.dice.live import Landed
from slagbord.messages import Message

Audience = Literal["public", "masked", "secret"]
"""Players see all of a public line, only the text of a masked one, and nothing of a secret one."""

Privacy = Literal["open", "numbers", "own", "opposition", "secret", "felt"]
"""What a line tells: what anyone present sees; its owner's numbers; its owner's private matters; what the
roll is made against; what only the game master knows; what the party is told even of a secret action."""
LineKind = Literal["modifier", "total", "roll", "choice", "verdict", "outcome", "change", "note"]
Tone = Literal["bad", "mixed", "good"]
Topic = Literal["shown", "found", "spent", "fell", "routine"]
"""The heading under which a recap tells a line, or `routine` for one that a reader of the log can skip."""
Render: TypeAlias = Callable[[Message], str]


class Modifier(NamedTuple):
    """A number that explains itself."""

    label: Message
    value: int


class ShownLine(Model):
    """A line as a seat gets it. A `total` sums the modifiers before it, and a `change` alters a campaign."""

    kind: LineKind
    text: Text
    value: int | None = None
    dice: tuple[Landed, ...] = ()
    tone: Tone | None = None
    audience: Audience = "public"


class Line(ShownLine):
    """One line of a report. Narration says what it tells, and `campaign.visibility` sets its audience."""

    privacy: Privacy | None = Field(None, exclude=True)
    """Left out, modifiers, totals and notes are the owner's numbers, and all else is open."""
    owner: str | None = Field("actor", exclude=True)
    """Whose line it is: a role, or a character's id."""
    mask: Text | None = None
    """What those who may not see it read instead. Without one, they get nothing."""
    event: str = ""
    subjects: tuple[str, ...] = ()
    """The ids of the characters that it is about."""
    topic: Topic | None = None
    felt: bool = False
    """It happens to the party, who are told even if they may not know of the action."""

    def to_json(self, render: Render = str) -> dict[str, Any]:
        valued = {} if self.value is None else {"value": self.value}
        rolled = {"faces": [die.value for die in self.dice]} if self.dice else {}
        return {"kind": self.kind, "text": render(self.text), **valued, **rolled}


def sum_lines(
    modifiers: Iterable[Modifier], total: Message, privacy: Privacy | None = None, owner: str = "actor"
) -> list[Line]:
    """List the modifiers and then their sum. Of a hidden sum, players learn only that there is one."""
    lines = [
        Line(kind="modifier", text=label, value=value, privacy=privacy, owner=owner)
        for label, value in modifiers
    ]
    summed = sum(line.value or 0 for line in lines)
    return [*lines, Line(kind="total", text=total, value=summed, privacy=privacy, owner=owner, mask=total)]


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
