"""The parts of an expression. Each can be rolled, solved exactly, and asked first what that will take."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from operator import add, floordiv, mul, sub

from slagbord.dice.distribution import Distribution
from slagbord.dice.limits import MAX_DICE_WITH_EXTRA, Cost, Reach, check_reach, division_by_zero, step_cost
from slagbord.dice.modifiers import Clamp, Explode, Modifier, Reroll, modified, successes
from slagbord.dice.pool_cost import pool_cost
from slagbord.dice.pool_odds import pool_odds, success_odds
from slagbord.dice.rolled import Record
from slagbord.dice.source import Dice, Purpose
from slagbord.dice.stages import combined, most_kept, split
from slagbord.errors import InputError, LimitError, quoted
from slagbord.messages import msg, verbatim

OPERATIONS: dict[str, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul, "/": floordiv}
COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "<": lambda left, right: int(left < right),
    "<=": lambda left, right: int(left <= right),
    "=": lambda left, right: int(left == right),
    ">=": lambda left, right: int(left >= right),
    ">": lambda left, right: int(left > right),
}


class Node(ABC):
    """A part of an expression. `depth` is how many dice one die may add by exploding."""

    constant: int | None = None  # A plain number's value, which saves a call on every roll.

    @abstractmethod
    def roll(self, dice: Dice, record: Record) -> int: ...

    @abstractmethod
    def odds(self, depth: int) -> Distribution[int]: ...

    @abstractmethod
    def reach(self, depth: int) -> Reach:
        """Bound the values and the dice. Raises LimitError if the values or the dice could pass a limit."""

    @abstractmethod
    def cost(self, depth: int) -> Cost:
        """Estimate what the odds will take. Raises LimitError if the odds would pass a limit."""

    def pools(self) -> list["Pool"]:
        return []


class Number(Node):
    def __init__(self, value: int) -> None:
        self.value = self.constant = value

    def roll(self, dice: Dice, record: Record) -> int:
        return self.value

    def odds(self, depth: int) -> Distribution[int]:
        return Distribution({self.value: 1})

    def reach(self, depth: int) -> Reach:
        return check_reach(Reach(self.value, self.value, 0))

    def cost(self, depth: int) -> Cost:
        return Cost(1, 0, 0)


class Arithmetic(Node):
    """Operations applied from left to right. One node for all keeps the tree as shallow as its brackets."""

    def __init__(self, first: Node, steps: list[tuple[Callable[[int, int], int], Node]]) -> None:
        self.first, self.steps = first, steps

    def roll(self, dice: Dice, record: Record) -> int:
        value = self.first.roll(dice, record)
        for operation, operand in self.steps:
            value = operation(value, operand.constant or operand.roll(dice, record))
        return value

    def odds(self, depth: int) -> Distribution[int]:
        odds = self.first.odds(depth)
        for operation, operand in self.steps:
            odds = combined(odds, operand.odds(depth), operation)
        return odds

    def reach(self, depth: int) -> Reach:
        reach = self.first.reach(depth)
        for operation, operand in self.steps:
            reach = _reach_after(operation, reach, operand.reach(depth))
        return reach

    def cost(self, depth: int) -> Cost:
        cost, reach = self.first.cost(depth), self.first.reach(depth)
        for operation, operand in self.steps:
            other, reach = operand.cost(depth), _reach_after(operation, reach, operand.reach(depth))
            pairs = cost.outcomes * other.outcomes
            work = cost.work + other.work + pairs * (50 + step_cost(cost.bits, other.bits))
            cost = Cost(min(pairs, reach.high - reach.low + 1), cost.bits + other.bits, work).checked()
        return cost

    def pools(self) -> list["Pool"]:
        return self.first.pools() + [pool for _, operand in self.steps for pool in operand.pools()]


class Comparison(Arithmetic):
    """Two sides with a sign between them. Its value is 1 if it holds, and otherwise 0."""

    def __init__(self, left: Node, sign: str, right: Node) -> None:
        self.holds, self.right = COMPARISONS[sign], right
        super().__init__(left, [(self.holds, right)])


class Pool(Node):
    """A dice term such as `4d6kh3`. With `wanted` values, it counts the dice that have one."""

    def __init__(
        self, notation: str, count: Node, sides: int, modifiers: tuple[Modifier, ...], wanted: range | None
    ) -> None:
        self.wanted = wanted
        self.notation, self.count, self.sides, self.modifiers = notation, count, sides, modifiers
        self.label = ""
        self.stages = split(modifiers)
        self._plain_count = None if modifiers or wanted is not None else count.constant
        self._purpose = Purpose("dice", verbatim(notation))

    def name(self, label: str) -> None:
        """Label the dice. Labels go from the inside out, so a die keeps the one nearest to it."""
        if label and not self.label:
            self.label = label
            self._purpose = Purpose("dice", verbatim(f"{self.notation} [{label}]"))

    def roll(self, dice: Dice, record: Record) -> int:
        if self._plain_count:
            faces = dice.faces(self._plain_count, self.sides, self._purpose)
            record.append((self.notation, self.label, self.sides, faces))
            return sum(faces)
        count = self.count.roll(dice, record)
        if count < 0:
            raise self._negative_count(count)
        draw = partial(self._draw, dice, [sum(len(landed) for *_, landed in record)])
        landed = modified(draw(count, None), self.modifiers, draw)
        if self.wanted is not None:
            landed = successes(landed, self.wanted)
        record.append((self.notation, self.label, self.sides, landed))
        return sum(die.value for die in landed if die.state == "kept")

    def odds(self, depth: int) -> Distribution[int]:
        counts = self.count.odds(depth).weights
        if min(counts) < 0:
            raise self._negative_count(min(counts))
        parts = [(self._odds_of(count, depth), share) for count, share in counts.items()]
        return parts[0][0] if len(parts) == 1 else Distribution.mix(parts)

    def reach(self, depth: int) -> Reach:
        counts = self.count.reach(depth)
        most = max(0, counts.high)
        if self.wanted is not None:
            return check_reach(Reach(0, most_kept(most, self.stages, depth), counts.dice + most))
        low, high = 1, self.sides
        for modifier in self.modifiers:
            if isinstance(modifier, Clamp):
                low, high = modifier.apply(low), modifier.apply(high)
            elif isinstance(modifier, Reroll | Explode):
                low, high = min(low, 1), max(high, self.sides)
        low *= most_kept(max(0, counts.low), self.stages, 0)
        return check_reach(Reach(low, high * most_kept(most, self.stages, depth), counts.dice + most))

    def cost(self, depth: int) -> Cost:
        counts, reach = self.count.cost(depth), self.reach(depth)
        largest = pool_cost(max(0, self.count.reach(depth).high), self.sides, self.stages, depth, self.wanted)
        outcomes = min(counts.outcomes * largest.outcomes, reach.high - reach.low + 1)
        work = counts.work + counts.outcomes * largest.work
        if counts.outcomes > 1:
            work += counts.outcomes * largest.outcomes * step_cost(largest.bits, largest.bits + counts.bits)
        return Cost(outcomes, counts.bits + largest.bits, work).checked()

    def pools(self) -> list["Pool"]:
        return [*self.count.pools(), self]

    def _odds_of(self, count: int, depth: int) -> Distribution[int]:
        if self.wanted is None:
            return pool_odds(count, self.sides, self.stages, depth)
        return success_odds(count, self.sides, self.stages, depth, self.wanted)

    def _draw(
        self, dice: Dice, used: list[int], count: int, cause: Reroll | Explode | None
    ) -> tuple[int, ...]:
        used[0] += count
        if used[0] > MAX_DICE_WITH_EXTRA:
            raise LimitError(
                msg(
                    "{dice} passed the limit of {limit} dice in one roll. Reroll or explode fewer faces.",
                    dice=quoted(self.notation),
                    limit=MAX_DICE_WITH_EXTRA,
                )
            )
        purpose = self._purpose
        if isinstance(cause, Reroll):
            purpose = Purpose("reroll", msg("{dice}, rolled again", dice=purpose.label))
        elif cause:
            purpose = Purpose("explosion", msg("{dice}, extra dice", dice=purpose.label))
        return dice.faces(count, self.sides, purpose)

    def _negative_count(self, count: int) -> InputError:
        return InputError(
            msg(
                "The number of dice in {dice} can be {count}. Keep it at 0 or more.",
                dice=quoted(self.notation),
                count=count,
            )
        )


def _reach_after(operation: Callable[[int, int], int], left: Reach, right: Reach) -> Reach:
    if operation in COMPARISONS.values():
        return check_reach(Reach(0, 1, left.dice + right.dice))
    operands = [right.low, right.high]
    if operation is floordiv:
        operands = [value for value in (*operands, -1, 1) if value and right.low <= value <= right.high]
        if not operands:
            raise division_by_zero()
    corners = [operation(value, operand) for value in (left.low, left.high) for operand in operands]
    return check_reach(Reach(min(corners), max(corners), left.dice + right.dice))
