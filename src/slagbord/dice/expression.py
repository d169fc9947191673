"""Dice expressions: parse once, then roll them or work out their exact odds."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random, getrandbits
from typing import TYPE_CHECKING

from slagbord.dice.distribution import Distribution
from slagbord.dice.limits import DEFAULT_DEPTH, MAX_DEPTH, Cost, division_by_zero
from slagbord.dice.live import GivenDice
from slagbord.dice.rolled import Record, Rolled, RolledComparison
from slagbord.dice.source import Dice, Purpose
from slagbord.errors import LimitError
from slagbord.messages import Message, msg

if TYPE_CHECKING:
    from slagbord.dice.tree import Comparison, Node


class Expression:
    """A dice expression, made by `parse`.

    `explodes` tells whether its odds stop following explosions at some depth. `notes` say how the parts
    that mean other things in other dice rollers were read.
    """

    __slots__ = ("_root", "explodes", "notes", "text")

    def __init__(self, text: str, root: "Node", notes: tuple[Message, ...] = ()) -> None:
        self.text = text
        self._root = root
        self.notes = notes
        self.explodes = any(stage.explodes for pool in root.pools() for stage in pool.stages)

    def roll(self, dice: Dice) -> Rolled:
        record: Record = []
        try:
            return Rolled(self._root.roll(dice, record), record)
        except ZeroDivisionError:
            raise division_by_zero() from None

    def odds(self, depth: int = DEFAULT_DEPTH) -> Distribution[int]:
        """Compute the odds of the totals, ascending.

        A die adds at most `depth` dice by exploding; the last face stands.
        """
        check_odds([self], depth)
        try:
            weights = self._root.odds(depth).weights
        except ZeroDivisionError:
            raise division_by_zero() from None
        return Distribution({total: weights[total] for total in sorted(weights)})

    def __repr__(self) -> str:
        return f"parse({self.text!r})"


class ComparingExpression(Expression):
    """An expression that is a comparison as a whole, so that it succeeds or fails."""

    __slots__ = ()
    _root: "Comparison"

    def roll(self, dice: Dice) -> Rolled:
        record: Record = []
        try:
            compared = self._root.first.roll(dice, record), self._root.right.roll(dice, record)
        except ZeroDivisionError:
            raise division_by_zero() from None
        return RolledComparison(self._root.holds(*compared), record, compared)


def counts_successes(expression: Expression) -> bool:
    """Tell whether the whole expression is one pool that counts successes."""
    return any(pool is expression._root and pool.wanted is not None for pool in expression._root.pools())


def check_odds(expressions: Iterable[Expression], depth: int) -> None:
    """Refuse odds that are past a limit, alone or taken together."""
    if not 0 <= depth <= MAX_DEPTH:
        raise LimitError(
            msg("The depth is limited to 0–{limit}. Choose one in that range.", limit=MAX_DEPTH), "depth"
        )
    costs = [expression._root.cost(depth).with_fractions() for expression in expressions]
    outcomes = sum(cost.outcomes for cost in costs)
    mean_bits = sum(cost.bits * cost.outcomes for cost in costs) / outcomes
    Cost(outcomes, mean_bits, sum(cost.work for cost in costs)).checked()


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    # Imported here, so that those who only need dice sources load neither lark nor the tree.
    from slagbord.dice.notation import read
    from slagbord.dice.tree import Comparison

    root, notes = read(text)
    root.reach(0)
    return (ComparingExpression if isinstance(root, Comparison) else Expression)(text.strip(), root, notes)


class _UnloggedDice(GivenDice):
    """Random dice without the log of draws, which costs more than the roll. `Rolled` still has the faces."""

    def faces(self, count: int, sides: int, purpose: Purpose) -> tuple[int, ...]:
        # The module's own generator, unlike one kept here, is seeded afresh in a forked process.
        width, faces = (sides - 1).bit_length(), []
        while count:
            if (drawn := getrandbits(width)) < sides:
                faces.append(drawn + 1)
                count -= 1
        return tuple(faces)


_UNLOGGED = _UnloggedDice()


def roll(text: str, *, dice: Iterable[int] = (), seed: int | None = None) -> Rolled:
    """Roll an expression. `dice` gives the first faces; the rest are random."""
    if seed is None and dice == ():
        return parse(text).roll(_UNLOGGED)
    source = GivenDice(dice, Random(seed))
    rolled = parse(text).roll(source)
    source.finish()
    return rolled


def odds(text: str, *, depth: int = DEFAULT_DEPTH) -> Distribution[int]:
    return parse(text).odds(depth)
