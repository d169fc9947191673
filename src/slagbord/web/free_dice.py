"""Dice notation as an action, so that it has a form, odds and a roll like any other."""

from collections.abc import Iterator
from typing import Annotated

from slagbord.core.actions.action import Action
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules, Tables
from slagbord.dice import Expression, RolledPool, parse
from slagbord.dice.limits import DEFAULT_DEPTH
from slagbord.errors import SlagbordError
from slagbord.messages import Message, msg, verbatim

EXAMPLES = {
    "2d10+5": msg("Add a number"),
    "4d6kh3": msg("Keep the 3 highest"),
    "2d20kl": msg("Keep the lowest"),
    "3d6!": msg("A 6 adds a die"),
    "2d6ro1": msg("Reroll 1s once"),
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
        rolled = expression.roll(run.dice)
        for pool in rolled.pools:
            run.tell(Line(kind="note", text=note) for note in _notes(pool))
        run.say("verdict", verbatim(expression.text), rolled.total)
        return rolled.total

    def compute_odds(self, rules: Rules[Tables]) -> tuple[list[Line], list[Measure]]:
        expression = self._parsed()
        cut = msg(
            "Each die adds at most {depth} dice in these odds; the last face stands.", depth=DEFAULT_DEPTH
        )
        lines = [Line(kind="note", text=cut)] if expression.explodes else []
        return lines, [Measure(("distribution",), msg("Total"), expression.odds())]

    def _parsed(self) -> Expression:
        try:
            return parse(self.expression)
        except SlagbordError as error:
            raise type(error)(error.message, "expression") from None


def _notes(pool: RolledPool) -> Iterator[Message]:
    if dropped := tuple(die.face for die in pool.dice if die.state == "dropped"):
        yield msg("{dice} dropped {faces}.", dice=pool.notation, faces=dropped)
    if rerolled := tuple(die.face for die in pool.dice if die.state == "rerolled"):
        yield msg("{dice} rerolled {faces}.", dice=pool.notation, faces=rerolled)
    for face, value in sorted({(die.face, die.value) for die in pool.dice if die.face != die.value}):
        yield msg("In {dice}, {face} counts as {value}.", dice=pool.notation, face=face, value=value)
