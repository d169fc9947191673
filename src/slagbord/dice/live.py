"""Dice that land on one face: random ones, and given ones for tests and physical dice."""

from collections import deque
from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple, TypeAlias

from slagbord.dice.source import Args, Dice, Purpose, T
from slagbord.errors import InputError, LimitError, quoted
from slagbord.messages import counted, msg

MAX_GIVEN = 10_000


class Total(NamedTuple):
    """The sum of a pool of physical dice, typed as `=12` where the single faces do not matter."""

    value: int


Given: TypeAlias = int | Total


class Landed(NamedTuple):
    """One die as it fell, or `dice` of them of which only the sum is known."""

    sides: int
    value: int
    typed: bool
    dice: int = 1


class Draw(NamedTuple):
    """The answer to one request."""

    purpose: Purpose
    sides: int
    landed: tuple[Landed, ...]


class DiceNeeded(Exception):
    """The given dice ran out, and there is nothing to roll the rest with."""

    def __init__(self, count: int, sides: int, purpose: Purpose, total_allowed: bool) -> None:
        super().__init__(f"{count}d{sides} needed: {purpose.label}")
        self.count, self.sides, self.purpose, self.total_allowed = count, sides, purpose, total_allowed


class GivenDice(Dice):
    """Uses the `given` faces, then rolls with `random` or raises DiceNeeded."""

    def __init__(self, given: Iterable[Given] = (), random: Random | None = None) -> None:
        self.draws: list[Draw] = []
        self.landed: list[Landed] = []
        self.unused = deque(given)
        self._random = random

    def faces(self, count: int, sides: int, purpose: Purpose) -> tuple[int, ...]:
        return self._draw(count, sides, purpose, total_allowed=False)

    def total(self, count: int, sides: int, purpose: Purpose) -> int:
        return sum(self._draw(count, sides, purpose, total_allowed=True))

    def kept(
        self, count: int, keep: int, scores: tuple[int, ...], purpose: Purpose, *, lowest: bool = False
    ) -> int:
        shift = scores[0] - 1
        if keep == count and all(score - face == shift for face, score in enumerate(scores, 1)):
            return self.total(count, len(scores), purpose) + count * shift
        ranked = sorted(self.faces(count, len(scores), purpose), reverse=not lowest)
        return sum(scores[face - 1] for face in ranked[:keep])

    def stage(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        return rule(self, *args)

    def until(self, accept: Callable[[T], bool], rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        while not accept(outcome := rule(self, *args)):
            pass
        return outcome

    def finish(self) -> None:
        """Refuse given dice that the rule never asked for."""
        if self.unused:
            raise InputError(
                counted(
                    "{count} given die was left over ({faces}). Remove it: this roll used {used}.",
                    "{count} given dice were left over ({faces}). Remove them: this roll used {used}.",
                    len(self.unused),
                    faces=quoted(format_given(self.unused)),
                    used=sum(die.dice for die in self.landed),
                ),
                "dice",
            )

    def _draw(self, count: int, sides: int, purpose: Purpose, total_allowed: bool) -> tuple[int, ...]:
        start, left = len(self.landed), count
        while left > 0:
            self.landed.append(self._next(left, sides, purpose, total_allowed))
            left -= self.landed[-1].dice
        drawn = tuple(self.landed[start:])
        if drawn:
            self.draws.append(Draw(purpose, sides, drawn))
        return tuple(die.value for die in drawn)

    def _next(self, left: int, sides: int, purpose: Purpose, total_allowed: bool) -> Landed:
        if self.unused:
            return _typed(self.unused.popleft(), left, sides, purpose, total_allowed)
        if self._random is None or self._waits_for(purpose):
            raise DiceNeeded(left, sides, purpose, total_allowed)
        return Landed(sides, self._random.randrange(sides) + 1, typed=False)

    def _waits_for(self, purpose: Purpose) -> bool:
        """Tell whether a person rolls these dice, although the program could."""
        return False


class RandomDice(GivenDice):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__(random=Random(seed))


def parse_given(text: str) -> list[Given]:
    """Read faces as people type them: `6,6,5`, `6 6 5`, or `=12,5` with a total first."""
    words = text.replace(",", " ").replace(";", " ").split()
    if len(words) > MAX_GIVEN:
        raise LimitError(msg("At most {limit} dice can be given. Give fewer.", limit=MAX_GIVEN), "dice")
    for word in words:
        digits = word.removeprefix("=")
        if not digits.isdecimal() or len(digits) > 9:
            raise InputError(
                msg("“{word}” is not the face of a die. Type whole numbers, as in 6,6,5.", word=quoted(word)),
                "dice",
            )
    return [Total(int(word[1:])) if word.startswith("=") else int(word) for word in words]


def format_given(given: Iterable[Given]) -> str:
    return ",".join(f"={item.value}" if isinstance(item, Total) else str(item) for item in given)


def _typed(given: Given, left: int, sides: int, purpose: Purpose, total_allowed: bool) -> Landed:
    dice, value = (left, given.value) if isinstance(given, Total) else (1, given)
    if dice > 1 and not total_allowed:
        cause = msg("{purpose}: each die matters here. Type the faces, not a total.", purpose=purpose.label)
    elif dice <= value <= dice * sides:
        return Landed(sides, value, typed=True, dice=dice)
    else:
        cause = msg(
            "{purpose}: {dice} cannot show {value}. Type a number from {lowest} to {highest}.",
            purpose=purpose.label,
            dice=f"{dice}d{sides}" if dice > 1 else f"d{sides}",
            value=value,
            lowest=dice,
            highest=dice * sides,
        )
    raise InputError(cause, "dice")
