"""One pass through an action: its dice, its choices and the report that grows as it goes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal, TypeVar, cast

from pydantic import JsonValue

from slagbord.core.actions.questions import Decision, DiceRequest, Progress, Question
from slagbord.core.actions.report import Audience, Line, LineKind, Render, Report, Tone
from slagbord.core.rules.rulings import Rules
from slagbord.dice.live import DiceNeeded, GivenDice
from slagbord.errors import InputError
from slagbord.messages import Message, msg

T = TypeVar("T")
J = TypeVar("J", bound=JsonValue)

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
    def __init__(
        self, title: Message, progress: Progress, random: Random | None, secrecy: Secrecy = "open"
    ) -> None:
        self.title = title
        self.secrecy = secrecy
        self.data: dict[str, JsonValue] = {}
        self.dice = GivenDice(progress.given, None if progress.physical else random, progress.landed)
        self._progress = progress
        self._answers = deque(progress.answers)
        self._lines: list[Line] = []
        self._draws_told = 0
        self._remembered = dict(progress.remembered)

    @property
    def veiled(self) -> bool:
        """Whether the opposing side's numbers are hidden from the players."""
        return self.secrecy != "open"

    @property
    def asks(self) -> bool:
        """False when every choice takes its default, so that the options need not be worked out."""
        return self._progress.ask

    def say(
        self,
        kind: LineKind,
        text: Message,
        value: int | None = None,
        *,
        tone: Tone | None = None,
        audience: Audience = "public",
    ) -> None:
        self.tell([Line(kind=kind, text=text, value=value, tone=tone, audience=audience)])

    def tell(self, lines: Iterable[Line]) -> None:
        """Add lines to the report, after the dice that were rolled since the last ones."""
        self._lines.extend(map(Line.of_draw, self.dice.draws[self._draws_told :]))
        self._draws_told = len(self.dice.draws)
        self._lines.extend(lines)

    @contextmanager
    def for_audience(self, audience: Audience) -> Iterator[None]:
        """The public lines and dice of this block go to `audience` instead."""
        self.tell(())
        start = len(self._lines)
        try:
            yield
        finally:
            self.tell(())
            self._lines[start:] = [
                line.model_copy(update={"audience": audience})
                if line.audience == "public" or audience == "secret"
                else line
                for line in self._lines[start:]
            ]

    def choose(self, decision: Decision) -> str:
        """The key of the option taken. This may pause the action, which is later run again from its start."""
        if len(decision.options) == 1 or not self.asks:
            return decision.options[0].key
        if not self._answers:
            raise _Paused(decision)
        return decision.option(self._answers.popleft()).key

    def remember(self, key: str, look_up: Callable[[], J], check: Callable[[Any], object]) -> J:
        """`look_up()` the first time, and the same JSON again when a paused action is taken up.

        That comes from the file, so `check` must raise for what the action cannot use.
        """
        if key not in self._remembered:
            self._remembered[key] = look_up()
        else:
            try:
                check(self._remembered[key])
            except (ValueError, TypeError, LookupError):
                raise InputError(msg("This roll cannot be taken up again. Start it anew.")) from None
        return cast(J, self._remembered[key])

    def attempt(self, step: Callable[["Run"], T], rules: Rules[Any]) -> Result[T] | Pending:
        question: Question
        try:
            outcome = step(self)
        except _Paused as pause:
            question = pause.decision
        except DiceNeeded as need:
            question = DiceRequest(
                prompt=need.purpose.label,
                count=need.count,
                sides=need.sides,
                total_allowed=need.total_allowed,
                decider="game-master" if need.purpose.hidden else "actor",
            )
        else:
            self.dice.finish()
            return Result(outcome, self._report(rules))
        so_far = {
            "landed": tuple(self.dice.landed),
            "given": tuple(self.dice.unused),
            "remembered": self._remembered,
        }
        return Pending(question, self._progress.model_copy(update=so_far), self._report(rules))

    def _report(self, rules: Rules[Any]) -> Report:
        self.tell(())
        return Report(title=self.title, lines=tuple(self._lines), data=self.data, rulings=dict(rules.used))
