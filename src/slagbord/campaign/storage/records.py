"""What a campaign keeps beside its documents: journal entries and open rolls."""

from typing import Any, Literal, TypeAlias

from slagbord.core.actions.questions import Decision, Progress, Question
from slagbord.core.actions.report import Render, Report
from slagbord.core.actions.run import Secrecy
from slagbord.core.model import Model, Text
from slagbord.core.state.world import Change

INVITATION = "invitation"


class Entry(Model):
    """`target` is the entry that an undo or a redo is about. The journal sets `number` and `undone`.

    The kind `notes` is text that saved itself. It stays out of the log, and undo passes over it.
    """

    number: int = 0
    undone: bool = False
    kind: Literal["action", "undo", "redo", "cancel", "notes"] = "action"
    target: int | None = None
    time: str
    player: str | None = None
    """The id of the character whose player did it, or None for the game master."""
    actor: str | None = None
    command: str
    input: dict[str, Any] = {}
    secrecy: Secrecy = "open"
    report: Report
    cover: Text | None = None
    """The title for the players, where the real one names someone hidden."""
    changes: dict[str, Change] = {}

    def to_json(self, render: Render = str) -> dict[str, Any]:
        about = self.model_dump(include={"number", "undone", "kind", "target", "time", "command", "secrecy"})
        return {**self.report.to_json(render), "entry": about}


class OpenRoll(Model):
    """An action that waits for a choice or for dice. It has changed nothing yet."""

    number: int = 0
    step: int = 0
    """Counts the answers, so that one meant for an earlier question can be told apart."""
    key: str = "open"
    """What the players call the question, as the two numbers above would count the game master's secrets."""
    actor_name: str | None = None
    by_pc: bool = False
    settable: tuple[str, ...] = ()
    """The fields that an invited player may still set."""
    player: str | None = None
    actor: str | None = None
    command: str
    input: dict[str, Any]
    secrecy: Secrecy
    rulings: dict[str, str]
    progress: Progress
    question: Question
    report: Report

    @property
    def is_invitation(self) -> bool:
        return isinstance(self.question, Decision) and self.question.id == INVITATION

    @property
    def for_actor(self) -> bool:
        """Whether the acting character's player may answer. Nobody types the dice of their own blind roll."""
        blind_dice = self.secrecy == "blind" and not isinstance(self.question, Decision)
        return self.question.decider == "actor" and self.secrecy != "secret" and not blind_dice

    def to_json(self, render: Render = str) -> dict[str, Any]:
        return {
            **self.report.to_json(render),
            "open_roll": self.number,
            "question": self.question.to_json(render),
        }


Step: TypeAlias = Entry | OpenRoll
