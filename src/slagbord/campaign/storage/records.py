"""What a campaign keeps beside its documents: journal entries and open rolls."""

from typing import Any, Literal, TypeAlias

from pydantic import field_serializer

from slagbord.campaign.storage.differences import Difference, dumped
from slagbord.core.actions.questions import Decision, Progress, Question
from slagbord.core.actions.report import Render, Report
from slagbord.core.actions.run import Secrecy
from slagbord.core.model import Model
from slagbord.core.state.world import Body

INVITATION, UNKNOWN, HELD = "invitation", "unknown", "held"
"""The ids of the questions that a campaign asks before a roll's dice, or after all of them."""


class Told(Model):
    """What an entry and an open roll both have: an action, its report, and who may know of it."""

    player: str | None = None
    """The id of the character whose player did it, or None for the game master."""
    actor: str | None = None
    command: str
    input: dict[str, Any] = {}
    report: Report
    secrecy: Secrecy = "open"
    """What the party missed at the time."""
    hides: Secrecy = "open"
    """The same, apart from what followed from someone being hidden."""
    subjects: tuple[str, ...] = ()
    """The ids of the characters in the title."""
    hidden: tuple[str, ...] = ()
    """Those of the characters in the report who were hidden at the time."""
    covered: bool = False
    """The players get only what the party felt of it."""
    token: str = ""
    """Lets a page follow a roll through its questions to its entry."""


class Entry(Told):
    """One record of the journal. `target` is the entry that an undo or a redo is about.

    The kind `notes` is text that saved itself. It stays out of the log, and undo passes over it.
    """

    number: int = 0
    undone: bool = False
    kind: Literal["action", "undo", "redo", "cancel", "notes"] = "action"
    target: int | None = None
    time: str
    changes: dict[str, Difference] = {}
    """What it changed, by the document's key."""

    @field_serializer("changes")
    def _without_blanks(self, changes: dict[str, Difference]) -> Body:
        return dumped(changes)

    def to_json(self, render: Render = str) -> dict[str, Any]:
        about = self.model_dump(include={"number", "undone", "kind", "target", "time", "command", "secrecy"})
        return {**self.report.to_json(render), "entry": about}


class Course(Model):
    """How a roll is being played, which it carries from one question to the next."""

    number: int = 0
    step: int = 0
    """Counts the answers, so that one meant for an earlier question can be told apart."""
    key: str = ""
    """What the players call the question, as the two numbers above would count the game master's secrets."""
    token: str = ""
    player: str | None = None
    progress: Progress
    waits_for: str | None = None
    """The id of the character whose player may answer. The game master always may."""
    frozen: dict[str, Body | None] = {}
    """The documents that have changed since it paused, as they were then."""
    settled: tuple[str, ...] = ()
    """The fields that were left blank on purpose, and what the game master has allowed."""
    invited: bool = False
    holds_back: bool = False
    """If it is blind, its changes wait until the game master reveals them."""


class OpenRoll(Course, Told):
    """An action that waits for a choice or for dice. It has changed nothing yet."""

    actor_name: str | None = None
    by_pc: bool = False
    settable: tuple[str, ...] = ()
    """The fields that an invited player may still set."""
    possible: bool = True
    """False for a request that the rules do not allow yet. It waits until they do."""
    rulings: dict[str, str]
    question: Question

    def asks(self, *ids: str) -> bool:
        return isinstance(self.question, Decision) and self.question.id in ids

    @property
    def has_begun(self) -> bool:
        return not self.asks(INVITATION, UNKNOWN)

    def to_json(self, render: Render = str) -> dict[str, Any]:
        return {
            **self.report.to_json(render),
            "open_roll": self.number,
            "question": self.question.to_json(render),
        }


Step: TypeAlias = Entry | OpenRoll
