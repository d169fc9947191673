"""Exact odds of any rule, by running it down every branch that its dice can take."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, groupby
from math import comb, factorial, lcm, prod
from typing import Any

from slagbord.dice.distribution import Distribution
from slagbord.dice.pools import kept_sum, pool_sum
from slagbord.dice.source import Args, Dice, Purpose, T
from slagbord.errors import LimitError
from slagbord.messages import msg

MAX_POOL_BRANCHES = 100_000


def exact(rule: Callable[[Dice, *Args], T], *args: *Args) -> Distribution[T]:
    """Compute the distribution of `rule(dice, *args)`. The rule must be pure, and its outcome hashable."""
    return EnumeratingDice({}).explore(rule, *args)


@dataclass(slots=True)
class _Fork:
    """One request on the path being followed. The weights are products over the path so far."""

    remaining: Iterator[tuple[Any, int]]
    weight_before: int
    total: int
    value: Any = None
    weight: int = 0

    def advance(self) -> bool:
        for value, weight in self.remaining:
            self.value, self.weight = value, self.weight_before * weight
            return True
        return False


class EnumeratingDice(Dice):
    def __init__(self, known: dict[Hashable, Distribution[Any]]) -> None:
        self._known = known
        self._path: list[_Fork] = []
        self._depth = 0

    def explore(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> Distribution[T]:
        path = self._path
        by_total: dict[int, dict[T, int]] = {}
        while True:
            self._depth = 0
            outcome = rule(self, *args)
            if not path:
                return Distribution({outcome: 1})
            weights = by_total.setdefault(path[-1].total, {})
            weights[outcome] = weights.get(outcome, 0) + path[-1].weight
            while path and not path[-1].advance():
                path.pop()
            if not path:
                return _over_one_total(by_total)

    def faces(self, count: int, sides: int, purpose: Purpose) -> tuple[int, ...]:
        return self._follow(_sorted_pools, count, sides)

    def total(self, count: int, sides: int, purpose: Purpose) -> int:
        return self._follow(_fair_total, count, sides)

    def kept(
        self, count: int, keep: int, scores: tuple[int, ...], purpose: Purpose, *, lowest: bool = False
    ) -> int:
        return self._follow(_pool_total, count, keep, scores, lowest)

    def stage(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        return self._follow(self._explore_stage, rule, args)

    def until(self, accept: Callable[[T], bool], rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        return self._follow(self._explore_accepted, accept, rule, args)

    def _explore_stage(self, rule: Callable[..., T], args: tuple[object, ...]) -> Distribution[T]:
        return EnumeratingDice(self._known).explore(rule, *args)

    def _explore_accepted(
        self, accept: Callable[[T], bool], rule: Callable[..., T], args: tuple[object, ...]
    ) -> Distribution[T]:
        every = self._explore_stage(rule, args).weights
        return Distribution({outcome: weight for outcome, weight in every.items() if accept(outcome)})

    def _follow(self, solve: Callable[[*Args], Distribution[T]], *args: *Args) -> T:
        """Return the value that this request takes on the present path."""
        path, depth = self._path, self._depth
        self._depth += 1
        if depth == len(path):
            key = (solve.__name__, args)
            if (options := self._known.get(key)) is None:
                options = self._known[key] = solve(*args)
            weight, total = (path[-1].weight, path[-1].total) if path else (1, 1)
            path.append(_Fork(iter(options.weights.items()), weight, total * options.total))
            if not path[-1].advance():
                raise ValueError("the rule repeats for ever: no outcome is accepted")
        value: T = path[depth].value
        return value


def _over_one_total(by_total: dict[int, dict[T, int]]) -> Distribution[T]:
    if len(by_total) == 1:
        return Distribution(*by_total.values())
    common = lcm(*by_total)
    merged: dict[T, int] = {}
    for total, weights in by_total.items():
        scale = common // total
        for outcome, weight in weights.items():
            merged[outcome] = merged.get(outcome, 0) + weight * scale
    return Distribution(merged)


def _fair_total(count: int, sides: int) -> Distribution[int]:
    return pool_sum(Distribution(dict.fromkeys(range(1, sides + 1), 1)), count)


def _pool_total(count: int, keep: int, scores: tuple[int, ...], lowest: bool) -> Distribution[int]:
    die = Distribution({score: len(list(alike)) for score, alike in groupby(scores)})
    return pool_sum(die, count) if keep == count else kept_sum(die, count, keep, lowest=lowest)


def _sorted_pools(count: int, sides: int) -> Distribution[tuple[int, ...]]:
    if comb(count + sides - 1, count) > MAX_POOL_BRANCHES:
        raise LimitError(
            msg(
                "{dice} can fall in more than {limit} ways, too many to follow one by one. Use fewer dice.",
                dice=f"{count}d{sides}",
                limit=MAX_POOL_BRANCHES,
            )
        )
    orders = factorial(count)
    return Distribution(
        {
            pool: orders // prod(factorial(pool.count(face)) for face in set(pool))
            for pool in combinations_with_replacement(range(1, sides + 1), count)
        }
    )
