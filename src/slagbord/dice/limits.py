"""The limits of the notation, and the estimates that are held against them before any work starts."""

from typing import NamedTuple

from slagbord.errors import InputError, LimitError
from slagbord.messages import msg

MAX_LENGTH = 1_000
MAX_NESTING = 50
MAX_DICE = 10_000
MAX_DICE_WITH_EXTRA = 50_000
MAX_SIDES = 1_000_000
MAX_VALUE = 10**15  # Still exact for those who read JSON numbers as floats.
MAX_EXPRESSIONS = 8

DEFAULT_DEPTH = 9
MAX_DEPTH = 100
MAX_OUTCOMES = 200_000
MAX_DIGITS = 4_200  # Python refuses to print an integer of more than 4,300.
MAX_TABLE_DIGITS = 40_000_000
MAX_SECONDS = 10

_DIGITS_PER_BIT = 0.30103
_BITS_PER_WORD = 30


class Reach(NamedTuple):
    """Bounds on the value of a part of an expression, and on the dice that it starts with."""

    low: int
    high: int
    dice: int


class Cost(NamedTuple):
    """Estimates for a distribution: its outcomes, the size of its weights, and nanoseconds to find it."""

    outcomes: float
    bits: float
    work: float

    def checked(self) -> "Cost":
        digits = self.bits * _DIGITS_PER_BIT
        if self.work > MAX_SECONDS * 1e9:
            cause = msg(
                "These odds would take more than the limit of about {limit} seconds.", limit=MAX_SECONDS
            )
        elif self.outcomes > MAX_OUTCOMES:
            cause = msg("These odds could have more than the limit of {limit} totals.", limit=MAX_OUTCOMES)
        elif digits > MAX_DIGITS:
            cause = msg(
                "These odds need fractions longer than the limit of {limit} digits.", limit=MAX_DIGITS
            )
        elif digits * self.outcomes > MAX_TABLE_DIGITS:
            cause = msg(
                "These odds would fill more than the limit of {limit} digits.", limit=MAX_TABLE_DIGITS
            )
        else:
            return self
        raise LimitError(msg("{cause} Use fewer or smaller dice, or fewer modifiers.", cause=cause))

    def with_fractions(self) -> "Cost":
        """Add the work of reducing and printing every probability."""
        return self._replace(work=self.work + self.outcomes * (3_000 + 9 * step_cost(self.bits, self.bits)))


def step_cost(bits: float, other_bits: float) -> float:
    """Estimate the nanoseconds to multiply two weights of these sizes and add the product to a table."""
    return 150 + 2 * (bits / _BITS_PER_WORD + 2) * (other_bits / _BITS_PER_WORD + 2)


def check_reach(reach: Reach) -> Reach:
    if reach.dice > MAX_DICE:
        raise LimitError(msg("An expression can have at most {limit} dice. Use fewer.", limit=MAX_DICE))
    if max(-reach.low, reach.high) > MAX_VALUE:
        raise LimitError(
            msg("No value may pass the limit of ±{limit}. Use smaller numbers.", limit=MAX_VALUE)
        )
    return reach


def division_by_zero() -> InputError:
    return InputError(msg("The expression can divide by zero. Change the divisor so that it is never 0."))
