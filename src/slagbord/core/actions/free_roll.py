"""A roll of dice notation as report lines and odds, for the roller and for a campaign."""

from collections.abc import Iterable, Iterator

from slagbord.core.actions.events import Event
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.dice import Expression, Rolled, RolledPool
from slagbord.dice.expression import ComparingExpression
from slagbord.dice.limits import DEFAULT_DEPTH
from slagbord.dice.rolled import CountedDie
from slagbord.dice.wording import headline, roll_keys, total_name
from slagbord.messages import Message, msg


class DiceExplained(Event):
    """How the notation was read, or what became of some dice."""

    kind = "note"
    note: Message

    def wording(self) -> Message:
        return self.note


class Totalled(Event):
    kind = "verdict"
    expression: Expression
    rolled: Rolled

    def lines(self) -> Iterable[Line]:
        tone = None if not self.rolled.compared else "good" if self.rolled.total else "bad"
        return [self.line(headline(self.expression, self.rolled), tone=tone)]


def roll_freely(expression: Expression, run: Run) -> Rolled:
    """Roll an expression, and tell how it was read and what became of its dice. The verdict is left out."""
    run.emit(*map(DiceExplained, expression.notes))
    rolled = expression.roll(run.dice)
    run.data.update(roll_keys(expression, rolled))
    run.emit(*(DiceExplained(note) for pool in rolled.pools for note in _notes(pool)))
    return rolled


def free_odds(expression: Expression) -> tuple[list[Line], list[Measure]]:
    cut = msg("Each die adds at most {depth} dice in these odds; the last face stands.", depth=DEFAULT_DEPTH)
    notes = [*expression.notes, cut] if expression.explodes else expression.notes
    if isinstance(expression, ComparingExpression):
        measure = Measure(("success",), msg("Success"), expression.odds().map(bool), yes_or_no=True)
    else:
        measure = Measure(("distribution",), total_name(expression), expression.odds())
    return [Line(kind="note", text=note) for note in notes], [measure]


def _notes(pool: RolledPool) -> Iterator[Message]:
    if dropped := tuple(die.face for die in pool.dice if die.state == "dropped"):
        yield msg("{dice} dropped {faces}.", dice=pool.notation, faces=dropped)
    if rerolled := tuple(die.face for die in pool.dice if die.state == "rerolled"):
        yield msg("{dice} rerolled {faces}.", dice=pool.notation, faces=rerolled)
    if any(isinstance(die, CountedDie) for die in pool.dice):
        if faces := tuple(die.face for die in pool.dice if die.value):
            yield msg("{dice} succeeded with {faces}.", dice=pool.notation, faces=faces)
        return
    for face, value in sorted({(die.face, die.value) for die in pool.dice if die.face != die.value}):
        yield msg("In {dice}, {face} counts as {value}.", dice=pool.notation, face=face, value=value)
