"""Offers a group's own check without a campaign: the test is rolled, and its result is read out."""

from functools import lru_cache
from typing import Annotated, Any, ClassVar, TypeVar

from slagbord.core.actions.inputs import Ask, Inputs
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row
from slagbord.dice.distribution import Distribution
from slagbord.messages import Message, msg
from slagbord.vern.narration.checks import ResultRead, result_parts
from slagbord.vern.narration.trials import TestCalled, Tested, tell_trial
from slagbord.vern.rolls.trials import Courage, Disadvantaged, VernAction, trial_odds
from slagbord.vern.rules.checks import CheckPlan, Party, plan_check
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.tables import Positive, Signed, VernRules
from slagbord.vern.rules.trials import TrialOutcome

Kind = TypeVar("Kind", bound=Inputs)


class HouseTest(VernAction[TrialOutcome]):
    """A check from the rules file. Each gets a subclass with its id."""

    title: ClassVar[Message] = msg("Test")

    modifier: Annotated[Signed, Ask(msg("Modifier"))] = 0
    difficulty: Annotated[Positive | None, Ask(msg("Difficulty (VG)"))] = None
    disadvantage: Disadvantaged = False
    courage: Courage = None

    @classmethod
    def heading(cls, rules: Rules[Any]) -> Row:
        row: Row = rules.tables.checks[cls.id]
        return row

    def resolve(self, rules: VernRules, run: Run) -> TrialOutcome:
        plan, outcome = self._typed_plan(rules), TrialOutcome(0, True)
        if plan.test:
            outcome = tell_trial(run, TestCalled(rules, plan.test))
        else:
            run.emit(Tested(True))
            run.data.update(total=None, success=True, difficulty=None)
        result = plan.row.success if outcome.success else plan.row.failure
        if outcome.success and plan.row.defence:
            defence = rules.tables.tests[plan.row.defence].term
            run.emit(ResultRead(msg("Unless the target passes a test of {defence}:", defence=defence)))
        run.emit(*map(ResultRead, result_parts(rules.tables, result)))
        return outcome

    def compute_odds(self, rules: VernRules) -> tuple[list[Line], list[Measure]]:
        if test := self._typed_plan(rules).test:
            return trial_odds(TestCalled(rules, test))
        return [], [Measure(("success",), msg("Success"), Distribution({True: 1}), yes_or_no=True)]

    def _typed_plan(self, rules: VernRules) -> CheckPlan:
        actor = Party("", self._roller(rules, Fighter()), self.modifier)
        return plan_check(rules, rules.tables.checks[self.id], actor, (), self.difficulty, self._causes())


def check_classes(rules: VernRules, blank: type[Kind]) -> dict[str, type[Kind]]:
    return {key: _with_id(blank, key) for key in rules.tables.checks}


# Made once, as a campaign knows a command by its class.
@lru_cache(maxsize=1024)
def _with_id(blank: Any, check_id: str) -> Any:
    name = blank.__name__ + check_id.title().replace("-", "")
    return type(blank)(name, (blank,), {"id": check_id, "__module__": __name__})
