"""A character's tests. They can be made at any time, and use up no action."""

from typing import Annotated, ClassVar

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Actor
from slagbord.messages import msg
from slagbord.vern.rolls.trials import AttributeTest, Disadvantaged, trial_odds
from slagbord.vern.rules.gear import Armour
from slagbord.vern.rules.tables import Amount, Positive, VernRules
from slagbord.vern.rules.trials import STANDARD_DIFFICULTY, Trial, courage_trial
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.tabletop.command import Ruled, VernCommand, make_test
from slagbord.vern.tabletop.procedures.harm import change_courage
from slagbord.vern.tabletop.state.fight import VernWorld

_VERDICTS = msg("Success"), msg("Failure")


class PlainTest(VernCommand, AttributeTest):
    """`kind` picks the sheet's attribute. `modifier` takes its place."""

    player_fields: ClassVar[frozenset[str] | None] = frozenset({"kind"})
    actor: Actor
    kind: Annotated[str | None, Ask(msg("What is tested"), table="tests")] = None
    result: Ruled = None

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        make_test(world.rules, run, sheet, self._filled(world.rules, sheet), _VERDICTS, self.result)

    def preview(self, world: VernWorld) -> tuple[list[Line], list[Measure]]:
        return trial_odds(world.rules, self._filled(world.rules, world.characters[self.actor]))

    def _filled(self, rules: VernRules, sheet: VernCharacter) -> Trial:
        score = getattr(sheet, rules.tables.tests[self.kind].attribute) if self.kind else 0
        armour = Armour.of(rules, self.own_armour) if self.own_armour else sheet.worn(rules)
        return self._set_up(rules, self._own("modifier", score), armour, self._causes(rules, sheet))


class CourageTest(VernCommand):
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

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        if not make_test(world.rules, run, sheet, self._trial(world.rules, sheet), _VERDICTS, self.result):
            change_courage(world.rules, run, sheet, -self.cost)
        run.data["courage"] = sheet.courage

    def preview(self, world: VernWorld) -> tuple[list[Line], list[Measure]]:
        return trial_odds(world.rules, self._trial(world.rules, world.characters[self.actor]))

    def _trial(self, rules: VernRules, sheet: VernCharacter) -> Trial:
        return courage_trial(rules, sheet.courage, self.difficulty, self._causes(rules, sheet))
