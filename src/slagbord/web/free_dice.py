"""Dice notation as an action, so that it has a form, odds and a roll like any other."""

from typing import Annotated

from slagbord.core.actions.action import Action
from slagbord.core.actions.free_roll import Totalled, free_odds, roll_freely
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules, Tables
from slagbord.dice import Expression, parse
from slagbord.errors import SlagbordError
from slagbord.messages import msg, verbatim

EXAMPLES = {
    "2d10+5": msg("Add a number"),
    "4d6kh3": msg("Keep the 3 highest"),
    "2d20kl": msg("Keep the lowest"),
    "3d6!": msg("A 6 adds a die"),
    "2d6ro1": msg("Reroll 1s once"),
    "2d10+4 >= 13": msg("Reach a number"),
    "6d10>=8": msg("Count successes"),
    "d%": msg("From 1 to 100"),
}


class FreeDice(Action[Tables, int]):
    id = "free"
    title = msg("Free dice")

    expression: Annotated[str, Ask(msg("Dice notation"))] = "2d6"

    @classmethod
    def default_rules(cls) -> Rules[Tables]:
        return Rules(Tables(rulings={}, notes={}))

    def resolve(self, rules: Rules[Tables], run: Run) -> int:
        expression = self._parsed()
        rolled = roll_freely(expression, run)
        if rolled.compared:
            run.emit(Totalled(expression, rolled))
        else:
            run.tell([Line(kind="verdict", text=verbatim(expression.text), value=rolled.total)])
        return rolled.total

    def compute_odds(self, rules: Rules[Tables]) -> tuple[list[Line], list[Measure]]:
        return free_odds(self._parsed())

    def _parsed(self) -> Expression:
        try:
            return parse(self.expression)
        except SlagbordError as error:
            raise type(error)(error.message, "expression") from None
