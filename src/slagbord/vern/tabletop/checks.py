"""Defines a character's tests. They can be made at any time, and use up no action."""

from typing import Annotated, ClassVar

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import Row
from slagbord.core.state.commands import Actor
from slagbord.core.state.unknowns import Unknowns
from slagbord.messages import Message, msg
from slagbord.vern.narration.trials import TestCalled
from slagbord.vern.rolls.trials import AttributeTest, Disadvantaged
from slagbord.vern.rules.tables import Amount, Positive, VernRules
from slagbord.vern.rules.trials import STANDARD_DIFFICULTY, Trial, courage_trial
from slagbord.vern.tabletop.command import Ruled, VernRoll, make_test, odds_of_test
from slagbord.vern.tabletop.procedures.harm import change_courage
from slagbord.vern.tabletop.state.fight import VernWorld
from slagbord.vern.tabletop.state.scene import fighter_in


def difficulties(rules: VernRules) -> dict[str, Message]:
    """List the ladder of VGs, as the game master picks from it."""
    return {
        str(row.value): msg("VG {difficulty}: {name}", difficulty=row.value, name=row.title)
        for row in rules.tables.difficulties.values()
    }


def standing_difficulties(rules: VernRules) -> dict[str, Row]:
    """Give the same as rows, so that each can also be named by its id or its term."""
    titles = difficulties(rules)
    return {
        (key := str(row.value)): Row(id=key, label=titles[key], aliases=row.spellings)
        for row in rules.tables.difficulties.values()
    }


class PlainTest(VernRoll[Trial], AttributeTest):
    """A test against a VG. `kind` picks the sheet's attribute, and `modifier` takes its place."""

    player_fields: ClassVar[frozenset[str] | None] = frozenset({"kind"})
    actor: Actor
    kind: Annotated[str | None, Ask(msg("What is tested"), table="tests")] = None
    result: Ruled = None

    def plan_from(self, world: VernWorld, unknowns: Unknowns) -> Trial:
        rules, sheet = world.rules, world.characters[self.actor]
        if not (self.kind or self.result or "modifier" in self.model_fields_set):
            unknowns.pick(
                "kind", msg("What is tested?"), {key: row.title for key, row in rules.tables.tests.items()}
            )
        if not (self.result or "difficulty" in self.model_fields_set):
            unknowns.difficulty(difficulties(rules))
        score = sheet.score(rules.tables.tests[self.kind].attribute) if self.kind else 0
        return self._trial(rules, fighter_in(world, sheet), score)

    def carry_out(self, world: VernWorld, run: Run, plan: Trial) -> None:
        self._require_allowed(plan.forbidden)
        make_test(run, world.characters[self.actor], TestCalled(world.rules, plan), self.result)

    def odds_of(self, rules: VernRules, plan: Trial) -> tuple[list[Line], list[Measure]]:
        return odds_of_test(TestCalled(rules, plan), self.result)


class CourageTest(VernRoll[Trial]):
    """Bestå Pågangsmot."""

    id = "courage"
    title = msg("Test Pågangsmot")
    aliases = ("pågangsmot",)
    player_fields = frozenset()
    actor: Actor
    difficulty: Annotated[Positive, Ask(msg("Difficulty (VG)"))] = STANDARD_DIFFICULTY
    disadvantage: Disadvantaged = False
    cost: Annotated[Amount, Ask(msg("Pågangsmot lost on a failure"), rare=True)] = 1
    result: Ruled = None

    def plan_from(self, world: VernWorld, unknowns: Unknowns) -> Trial:
        rules, sheet = world.rules, world.characters[self.actor]
        if not (
            self.result or "difficulty" in self.model_fields_set or rules.option("courage-test") == "score"
        ):
            unknowns.difficulty(difficulties(rules))
        fighter = fighter_in(world, sheet)._replace(courage=sheet.courage)
        return courage_trial(rules, fighter, self._difficulty(rules), self._causes())

    def carry_out(self, world: VernWorld, run: Run, plan: Trial) -> None:
        sheet = world.characters[self.actor]
        self._require_allowed(plan.forbidden)
        if not make_test(run, sheet, TestCalled(world.rules, plan), self.result):
            change_courage(world.rules, run, sheet, -self.cost)
        run.data["courage"] = sheet.courage

    def odds_of(self, rules: VernRules, plan: Trial) -> tuple[list[Line], list[Measure]]:
        return odds_of_test(TestCalled(rules, plan), self.result)
