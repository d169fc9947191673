"""One pass through an action: its dice, its choices and the report that grows as it goes."""

from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, Final, Generic, Literal, TypeVar

from pydantic import JsonValue

from slagbord.core.actions.events import Event, narrated
from slagbord.core.actions.kept_dice import KeptDice
from slagbord.core.actions.questions import Decision, DiceRequest, Progress, Question
from slagbord.core.actions.report import Line, Privacy, Render, Report
from slagbord.core.rules.rulings import Rules
from slagbord.dice.live import DiceNeeded, Draw
from slagbord.dice.source import Purpose
from slagbord.messages import Message

T = TypeVar("T")
GAME_MASTER: Final = "game-master"

Secrecy = Literal["open", "difficulty", "blind", "secret"]
"""What players miss: nothing; the opposing numbers; everything but the title; that it happened at all."""


@dataclass(frozen=True)
class Result(Generic[T]):
    outcome: T
    report: Report

    def to_json(self, render: Render = str) -> dict[str, Any]:
        return self.report.to_json(render)


@dataclass(frozen=True)
class Pending:
    """An action that waits. `report` is what has happened so far."""

    question: Question
    progress: Progress
    report: Report

    def to_json(self, render: Render = str) -> dict[str, Any]:
        return {**self.report.to_json(render), "question": self.question.to_json(render)}


class _Paused(Exception):
    def __init__(self, decision: Decision) -> None:
        self.decision = decision


class Run:
    """`roles` gives the ids of the actor and the target, where they are characters of a campaign."""

    def __init__(
        self,
        title: Message,
        progress: Progress,
        random: Random | None,
        secrecy: Secrecy = "open",
        roles: Mapping[str, str] | None = None,
        npcs: Container[str] = (),
    ) -> None:
        self.title = title
        self.secrecy = secrecy
        self.revealed = False
        """It was rolled blind, but the players are now told the result."""
        self.data: dict[str, JsonValue] = {}
        self.dice = KeptDice(progress, random, self._owner_of)
        self._roles, self._npcs = dict(roles or {}), npcs
        self._progress = progress
        self._answers = {key: deque(answers) for key, answers in progress.answers.items()}
        self._answered: dict[str, tuple[str, ...]] = {}
        self._lines: list[Line] = []
        self._draws_told = 0
        self._privacy: Privacy | None = None

    @property
    def hides_opposition(self) -> bool:
        """Whether what the roll is made against is hidden from the players."""
        return self.secrecy != "open"

    @property
    def asks(self) -> bool:
        """False when every choice takes its default, so that the options need not be worked out."""
        return self._progress.ask

    @property
    def blind_on_a_page(self) -> bool:
        """Whether its player would be asked on a screen that shows neither the dice nor the result."""
        return self.secrecy == "blind" and self._progress.seated is not None

    def emit(self, *events: Event) -> None:
        """Report what has happened, after the dice that were rolled since the last report."""
        self.tell(line for event in events for line in narrated(event))

    def tell(self, lines: Iterable[Line]) -> None:
        told = self._draws_told
        drawn = map(_line_of, self.dice.draws[told:], self.dice.owners[told:])
        self._draws_told = len(self.dice.draws)
        self._lines.extend(map(self._placed, (*drawn, *lines)))

    @contextmanager
    def acting(self, character_id: str, privacy: Privacy | None = None) -> Iterator[None]:
        """Let another character be the actor for a while. `privacy` then holds for all that is told."""
        self.tell(())
        before = self._roles, self._privacy
        self._roles, self._privacy = {**self._roles, "actor": character_id}, privacy
        try:
            yield
        finally:
            self.tell(())
            self._roles, self._privacy = before

    def choose(self, decision: Decision) -> str:
        """Give the key of the option taken. This may pause the action, which is later run again."""
        if len(decision.options) == 1 or not self.asks:
            return decision.options[0].key
        if not (answers := self._answers.get(decision.id) or self._answers.get("")):
            raise _Paused(decision)
        key = decision.option(answers.popleft()).key
        self._answered[decision.id] = (*self._answered.get(decision.id, ()), key)
        return key

    def attempt(self, step: Callable[["Run"], T], rules: Rules[Any]) -> Result[T] | Pending:
        """Run `step` to its end, or to the first question that has no answer yet."""
        question: Question
        try:
            outcome = step(self)
        except _Paused as pause:
            question, asked = pause.decision, pause.decision.id
        except DiceNeeded as need:
            asked = self.dice.asked
            owner = asked.partition(":")[0]
            unseen = need.purpose.private and self.hides_opposition and owner in self._npcs
            question = DiceRequest(
                prompt=need.purpose.label,
                count=need.count,
                sides=need.sides,
                total_allowed=need.total_allowed,
                decider=GAME_MASTER if owner == GAME_MASTER or unseen else "actor",
            )
        else:
            self.dice.finish()
            return Result(outcome, self._report(rules))
        return Pending(question, self.progress(asked), self._report(rules))

    def progress(self, asked: str = "") -> Progress:
        """Give all that is needed to come this far again."""
        so_far = {"dice": self.dice.kept_dice(), "given": tuple(self.dice.unused), "answers": self._answered}
        return self._progress.model_copy(update=so_far | {"asked": asked})

    def _owner_of(self, purpose: Purpose) -> str:
        return GAME_MASTER if purpose.hidden else self._roles.get(purpose.role, purpose.role)

    def _placed(self, line: Line) -> Line:
        """Turn the line's role into an id. The numbers of a target that has no sheet are the opposition."""
        privacy = line.privacy or ("numbers" if line.kind in ("modifier", "total", "note") else "open")
        owner = self._roles.get(line.owner or "", line.owner)
        if owner in ("actor", "target", GAME_MASTER):
            if privacy in ("numbers", "own"):
                privacy = "open" if owner == "actor" else "opposition"
            owner = None
        if self._privacy and privacy != "secret":
            privacy = self._privacy
        mask = None if self._privacy else line.mask
        return line.model_copy(update={"privacy": privacy, "owner": owner, "mask": mask})

    def _report(self, rules: Rules[Any]) -> Report:
        self.tell(())
        return Report(title=self.title, lines=tuple(self._lines), data=self.data, rulings=dict(rules.used))


def _line_of(draw: Draw, owner: str) -> Line:
    purpose = draw.purpose
    privacy: Privacy = "secret" if purpose.hidden else "numbers" if purpose.private else "open"
    return Line(kind="roll", text=purpose.label, dice=draw.landed, privacy=privacy, owner=owner)
