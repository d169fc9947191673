"""Exact odds of one dice term with any modifiers. pool_cost.py estimates the same three ways to get them."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from math import comb
from operator import add
from typing import TypeAlias

from slagbord.dice.distribution import Distribution
from slagbord.dice.pools import pool_sum, ranked_sum
from slagbord.dice.stages import K, Stage, changed, combined, fair, most_kept, offspring, reduced

Hand: TypeAlias = tuple[int, ...]  # The values of the dice that still count, ascending.
Worth: TypeAlias = Callable[
    [int], int
]  # What a value adds to the sum. Where dice are selected, it keeps their order.


def pool_odds(
    count: int, sides: int, stages: list[Stage], depth: int, worth: Worth = int
) -> Distribution[int]:
    """Compute the odds of the sum of the dice that stay."""
    first, *later = stages
    if not later and not (first.explodes and first.selects):
        return ranked_sum(offspring(fair(sides), first, sides, depth, worth, add), count, first.ranks(count))
    if not later and first.only_explodes(sides):
        return _selected_explosions(count, sides, first, depth, worth)
    return _hand_by_hand(count, sides, stages, depth, worth)


def success_odds(count: int, sides: int, stages: list[Stage], depth: int, wanted: range) -> Distribution[int]:
    """Compute the odds of how many of the dice that stay have a wanted value."""
    # To keep the order, a value above those wanted is worth more than all successes. The remainder drops it.
    too_high = most_kept(count, stages, depth) + 1
    above = too_high if stages[-1].selects else 0
    sums = pool_odds(
        count, sides, stages, depth, lambda value: above if value >= wanted.stop else int(value in wanted)
    )
    return sums.map(lambda total: total % too_high)


def _selected_explosions(count: int, sides: int, stage: Stage, depth: int, worth: Worth) -> Distribution[int]:
    """Compute the odds of an exploding pool from which some dice are kept.

    An exploded pool is some top faces, over one lower die for each chain that ended by itself.
    """
    low_faces = stage.explodes.start - 1
    lower = changed(fair(low_faces), stage.after, sides).map(worth)
    top_faces = range(low_faces + 1, sides + 1)
    top = changed(Distribution(dict.fromkeys(top_faces, 1)), stage.after, sides).map(worth)
    lowest_top = min(top.weights)
    chain = Distribution({tops: sides ** (depth - tops) for tops in range(depth + 1)})
    parts = []
    for ended in range(count + 1):
        cut = count - ended
        ways = comb(count, cut) * low_faces**ended
        from_tops: defaultdict[range, Counter[int]] = defaultdict(Counter)
        for in_ended, weight in pool_sum(chain, ended).weights.items():
            tops = in_ended + cut * (depth + 1)
            ranks = stage.ranks(ended + tops)
            lower_ranks = range(ended)[ranks.start : ranks.stop]
            kept_tops = len(ranks) - len(lower_ranks)
            if len(top_faces) == 1:  # The usual case, which needs no sum.
                from_tops[lower_ranks][lowest_top * kept_tops] += weight
                continue
            kept = ranked_sum(top, tops, range(tops)[max(0, ranks.start - ended) :][:kept_tops])
            scale = weight * (len(top_faces) ** tops // kept.total)
            for total, share in kept.weights.items():
                from_tops[lower_ranks][total] += share * scale
        for lower_ranks, weights in from_tops.items():
            sums = Distribution(weights)
            parts.append(
                (combined(reduced(sums), ranked_sum(lower, ended, lower_ranks), add), sums.total * ways)
            )
    # Scaling by hand keeps the weights small: each share is a whole multiple of its part's total.
    totals: Counter[int] = Counter()
    for part, share in parts:
        scale = share // part.total
        for total, weight in part.weights.items():
            totals[total] += weight * scale
    return Distribution(totals)


def _hand_by_hand(count: int, sides: int, stages: list[Stage], depth: int, worth: Worth) -> Distribution[int]:
    # Value 0 would be a real one after `max0`, so a die that is yet to be rolled is marked -1.
    hands: Distribution[Hand] = Distribution({(-1,) * count: 1})
    *earlier, last = stages
    for stage in earlier:
        hands = _select(
            _advance(hands, stage, sides, depth, lambda value: (value,), _merger(stage), ()), stage
        )
    if not last.selects:
        return _advance(hands, last, sides, depth, worth, add, 0)
    hands = _advance(hands, last, sides, depth, lambda value: (worth(value),), _merger(last), ())
    return _select(hands, last).map(sum)


def _advance(
    hands: Distribution[Hand],
    stage: Stage,
    sides: int,
    depth: int,
    wrap: Callable[[int], K],
    join: Callable[[K, K], K],
    nothing: K,
) -> Distribution[K]:
    """Put every die of every hand through a stage, from the last die of the hands to the first."""

    @cache
    def becomes(value: int) -> Distribution[K]:
        return offspring(
            fair(sides) if value < 0 else Distribution({value: 1}), stage, sides, depth, wrap, join
        )

    # Hands that begin alike are merged on the way, so the dice that they share are worked out once.
    waiting: defaultdict[int, defaultdict[Hand, list[tuple[Distribution[K], int]]]]
    waiting = defaultdict(lambda: defaultdict(list))
    for hand, weight in hands.weights.items():
        waiting[len(hand)][hand].append((Distribution({nothing: 1}), weight))
    for length in range(max(waiting), 0, -1):
        for hand, parts in waiting.pop(length, {}).items():
            done = combined(_mixed(parts), becomes(hand[-1]), join)
            waiting[length - 1][hand[:-1]].append((done, sum(share for _, share in parts)))
    return _mixed(waiting[0][()])


def _mixed(parts: list[tuple[Distribution[K], int]]) -> Distribution[K]:
    return parts[0][0] if len(parts) == 1 else reduced(Distribution.mix(parts))


def _merger(stage: Stage) -> Callable[[Hand, Hand], Hand]:
    """Join hands. If the stage begins by keeping some dice, the others are forgotten at once."""
    first = stage.selects[0]
    if not first.keeps:
        return lambda left, right: tuple(sorted(left + right))
    window = slice(-first.number, None) if first.highest and first.number else slice(first.number)
    return lambda left, right: tuple(sorted(left + right)[window])


def _select(hands: Distribution[Hand], stage: Stage) -> Distribution[Hand]:
    ranks = cache(stage.ranks)
    return hands.map(lambda hand: hand[ranks(len(hand)).start : ranks(len(hand)).stop])
