"""A roll that needs no campaign: it can be rolled, paused, or weighed exactly."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Generic, TypeVar

from slagbord.core.actions.inputs import Inputs
from slagbord.core.actions.odds import Measure, Odds
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Pending, Result, Run
from slagbord.core.rules.rulings import Rules, T
from slagbord.dice.live import Given

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class PendingRoll(Pending, Generic[Outcome]):
    """A roll that waits for a choice or for dice."""

    _go_on: Callable[[Progress], "Result[Outcome] | PendingRoll[Outcome]"] = field(repr=False, compare=False)

    def answer(
        self, *, choice: str | None = None, dice: Iterable[Given] = ()
    ) -> "Result[Outcome] | PendingRoll[Outcome]":
        """Without a choice the default is taken; without dice they are rolled."""
        return self._go_on(self.progress.after(self.question, choice, list(dice)))


class Action(Inputs, Generic[T, Outcome]):
    """A game fills in `resolve` and `weigh`. Both are handed checked inputs, and call the same rule."""

    @classmethod
    @abstractmethod
    def default_rules(cls) -> Rules[T]: ...

    @abstractmethod
    def resolve(self, rules: Rules[T], run: Run) -> Outcome:
        """Roll `run.dice`, tell `run` what happened, and put the JSON keys in `run.data`."""

    @abstractmethod
    def compute_odds(self, rules: Rules[T]) -> tuple[list[Line], list[Measure]]:
        """The explained modifiers, and the exact odds of everything that the action decides."""

    def roll(
        self,
        *,
        dice: Iterable[Given] = (),
        seed: int | None = None,
        rulings: Mapping[str, str] | None = None,
        rules: Rules[T] | None = None,
    ) -> Result[Outcome]:
        """Resolve the action, with `dice` as the first faces and the default at every choice."""
        result = self.attempt(Progress(given=tuple(dice)), Random(seed), self._rules(rules, rulings))
        assert isinstance(result, Result)
        return result

    def start(
        self,
        *,
        dice: Iterable[Given] = (),
        seed: int | None = None,
        physical: bool = False,
        rulings: Mapping[str, str] | None = None,
        rules: Rules[T] | None = None,
    ) -> Result[Outcome] | PendingRoll[Outcome]:
        """As `roll`, but it pauses for each choice, and with `physical` for dice not given."""
        random, in_use = Random(seed), self._rules(rules, rulings)

        def go_on(progress: Progress) -> Result[Outcome] | PendingRoll[Outcome]:
            step = self.attempt(progress, random, in_use)
            if isinstance(step, Result):
                return step
            return PendingRoll(step.question, step.progress, step.report, go_on)

        return go_on(Progress(given=tuple(dice), ask=True, physical=physical))

    def odds(self, *, rulings: Mapping[str, str] | None = None, rules: Rules[T] | None = None) -> Odds:
        rules = self._rules(rules, rulings)
        lines, measures = self.checked(rules).compute_odds(rules)
        return Odds(self.heading(rules).title, tuple(lines), tuple(measures), rules.used)

    def attempt(
        self, progress: Progress, random: Random | None = None, rules: Rules[T] | None = None
    ) -> Result[Outcome] | Pending:
        """Go as far as `progress` allows. Add the answer to a Pending's progress and call this again."""
        in_use = self._rules(rules, None)
        checked = self.checked(in_use)
        run = Run(self.heading(in_use).title, progress, random or Random())
        return run.attempt(lambda run: checked.resolve(in_use, run), in_use)

    def _rules(self, rules: Rules[T] | None, rulings: Mapping[str, str] | None) -> Rules[T]:
        return (rules or self.default_rules()).with_rulings(rulings or {})
