"""Exact sums of pools of equal dice. A die is a polynomial: outcomes are exponents, weights coefficients."""

from itertools import accumulate, repeat
from math import comb, gcd
from operator import add, mul, sub
from typing import TypeAlias

from slagbord.dice.distribution import Distribution

Terms: TypeAlias = list[tuple[int, int]]


def pool_sum(die: Distribution[int], count: int) -> Distribution[int]:
    """Compute the sum of `count` dice, with its outcomes ascending."""
    if count == 0:
        return Distribution({0: 1})
    if count == 1:
        return Distribution(dict(sorted(die.weights.items())))
    least, step, terms = _polynomial(die, 1)
    if terms == [(exponent, 1) for exponent in range(len(terms))]:
        weights = _fair_power(len(terms), count)
    else:
        weights = _power(terms, count)
    return _distribution(weights, least * count, step)


def kept_sum(die: Distribution[int], count: int, keep: int, *, lowest: bool = False) -> Distribution[int]:
    """Compute the sum of the `keep` highest (or lowest) of `count` dice, with its outcomes ascending."""
    if keep >= count or keep <= 0:
        return pool_sum(die, count if keep > 0 else 0)
    worst, step, terms = _polynomial(die, -1 if lowest else 1)
    weights = [0] * (terms[-1][0] * keep + 1)
    below = 0
    # Split by the worst die that is kept: the better ones are then free dice over the faces above it.
    for index, (face, weight) in enumerate(terms):
        shares = _shares(count, keep, weight, below)
        better = [(other - face, share) for other, share in terms[index + 1 :]] if keep > 1 else []
        part = _horner(shares, better)
        span = slice(face * keep, face * keep + len(part))
        weights[span] = map(add, weights[span], part)
        below += weight
    if lowest:
        return _distribution(weights[::-1], worst * keep + step * (len(weights) - 1), -step)
    return _distribution(weights, worst * keep, step)


def ranked_sum(die: Distribution[int], count: int, ranks: range) -> Distribution[int]:
    """Compute the sum of the dice that stand at `ranks` when `count` dice are sorted, lowest first."""
    if not ranks or ranks.start == 0 or ranks.stop == count:
        return kept_sum(die, count, len(ranks), lowest=ranks.start == 0)
    least, step, terms = _polynomial(die, 1)
    # Deal the faces out from the lowest. Row n holds the sums so far when n dice have got a face.
    rows: list[list[int]] = [[1]] + [[] for _ in range(ranks.stop - 1)]
    finished: list[int] = []
    above = die.total
    for face, weight in terms:
        above -= weight
        for dealt in reversed(range(ranks.stop)):
            if not (row := rows[dealt]):
                continue
            left, first = count - dealt, max(dealt, ranks.start)
            finishing = (weight + above) ** left - above**left
            ways = 1
            for more in range(1, ranks.stop - dealt):
                ways = ways * weight * (left - more + 1) // more
                _add_into(rows[dealt + more], row, face * max(0, dealt + more - first), ways)
                finishing -= ways * above ** (left - more)
            _add_into(finished, row, face * (ranks.stop - first), finishing)
    return _distribution(finished, least * len(ranks), step)


def _polynomial(die: Distribution[int], direction: int) -> tuple[int, int, Terms]:
    """Write the die as `origin + step * exponent`, with the exponents rising from 0."""
    faces = sorted(die.weights.items(), reverse=direction < 0)
    origin = faces[0][0]
    step = (gcd(*[face - origin for face, _ in faces]) or 1) * direction
    return origin, step, [((face - origin) // step, weight) for face, weight in faces]


def _distribution(weights: list[int], origin: int, step: int) -> Distribution[int]:
    outcomes = range(origin, origin + step * len(weights), step)
    return Distribution(
        {outcome: weight for outcome, weight in zip(outcomes, weights, strict=True) if weight}
    )


def _power(terms: Terms, count: int) -> list[int]:
    """Raise a polynomial to a power.

    J. C. P. Miller's recurrence: for P = pⁿ, p·P' = n·p'·P gives each coefficient from those before.
    """
    (_, constant), *rest = terms
    degree = terms[-1][0]
    rising = [(exponent, exponent * (count + 1), weight) for exponent, weight in rest]
    weights = [0] * degree + [constant**count]
    for k in range(1, degree * count + 1):
        total = 0
        for back, scaled, weight in rising:
            total += (scaled - k) * weight * weights[-back]
        weights.append(total // (k * constant))
    return weights[degree:]


def _fair_power(sides: int, count: int) -> list[int]:
    """Raise a fair die to a power.

    It is the same recurrence for p = (1 − xˢ)/(1 − x): three terms for any die, and a mirrored second half.
    """
    degree = (sides - 1) * count
    weights = [0] * sides + [1]
    for k in range(1, degree // 2 + 1):
        total = (
            (count + k - 1) * weights[-1]
            + (k - sides * (count + 1)) * weights[-sides]
            + (degree + sides + 1 - k) * weights[-sides - 1]
        )
        weights.append(total // k)
    half = weights[sides:]
    return half + half[: (degree + 1) // 2][::-1]


def _shares(count: int, keep: int, equal: int, below: int) -> list[int]:
    """Count the ways for the other dice to make a face the worst kept, with keep − 1 down to 0 above it."""
    dropped = count - keep
    ways, too_many_below, places = (equal + below) ** dropped, below ** (dropped + 1), comb(count, keep - 1)
    shares = []
    for extra in range(keep):
        ways = (equal + below) * ways - too_many_below
        shares.append(ways * places)
        too_many_below = too_many_below * equal * (dropped + extra + 1) // (extra + 1)
        places = places * (keep - 1 - extra) // (dropped + extra + 2)
    return shares


def _horner(coefficients: list[int], terms: Terms) -> list[int]:
    """Put a polynomial without a constant term into another, whose highest coefficient comes first."""
    if not terms:
        return coefficients[-1:]
    degree = terms[-1][0]
    fair = len(terms) == degree and all(weight == 1 for _, weight in terms)
    padding = [0] * degree
    value = coefficients[:1]
    for coefficient in coefficients[1:]:
        if fair:
            # Multiplying by x + x² + … is a sliding sum.
            value = [coefficient, *accumulate(map(sub, value + padding[1:], padding + value))]
        else:
            product = [coefficient]
            for exponent, weight in terms:
                _add_into(product, value, exponent, weight)
            value = product
    return value


def _add_into(target: list[int], source: list[int], shift: int, scale: int) -> None:
    end = shift + len(source)
    target.extend(repeat(0, end - len(target)))
    target[shift:end] = map(add, target[shift:end], source if scale == 1 else map(mul, source, repeat(scale)))
