"""Exact probability distributions, held as integer weights."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import lcm
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class Distribution(Generic[T]):
    """Outcomes with positive integer weights. An outcome's probability is its weight over `total`."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: Mapping[T, int]) -> None:
        self.weights: Mapping[T, int] = weights
        self.total = sum(weights.values())

    @staticmethod
    def mix(parts: Iterable[tuple[Distribution[U], int]]) -> Distribution[U]:
        """Pick one of the distributions by its weight, then an outcome from it."""
        parts = list(parts)
        common = lcm(*(part.total for part, _ in parts))
        weights: dict[U, int] = {}
        for part, share in parts:
            scale = share * (common // part.total)
            for outcome, weight in part.weights.items():
                weights[outcome] = weights.get(outcome, 0) + weight * scale
        return Distribution(weights)

    def map(self, change: Callable[[T], U]) -> Distribution[U]:
        weights: dict[U, int] = {}
        for outcome, weight in self.weights.items():
            changed = change(outcome)
            weights[changed] = weights.get(changed, 0) + weight
        return Distribution(weights)

    def probability(self, outcome: T) -> Fraction:
        return Fraction(self.weights.get(outcome, 0), self.total)

    def chance(self, holds: Callable[[T], object]) -> Fraction:
        return Fraction(sum(weight for outcome, weight in self.weights.items() if holds(outcome)), self.total)

    def mean(self: Distribution[int]) -> Fraction:
        return Fraction(sum(outcome * weight for outcome, weight in self.weights.items())) / self.total

    def items(self) -> Iterator[tuple[T, Fraction]]:
        return ((outcome, Fraction(weight, self.total)) for outcome, weight in self.weights.items())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Distribution):
            return NotImplemented
        return dict(self.items()) == dict(other.items())

    def __repr__(self) -> str:
        return f"Distribution({dict(self.weights)!r})"
