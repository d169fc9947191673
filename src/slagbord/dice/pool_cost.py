"""What the odds of one dice term will cost, from its shape alone."""

from math import exp, lgamma, log2

from slagbord.dice.limits import Cost, step_cost
from slagbord.dice.modifiers import Reroll
from slagbord.dice.stages import Stage

_MOST_HANDS = 1_000_000  # Held in memory at once.
_TOO_MUCH = 1e30


def pool_cost(count: int, sides: int, stages: list[Stage], depth: int) -> Cost:
    first, *later = stages
    die_bits = _die_bits(sides, stages, depth)
    bits = count * die_bits
    outcomes = _totals(most_kept(count, stages, depth), sides)
    if not later and not (first.explodes and first.selects):
        faces = sides * (depth + 1 if first.explodes else 1)
        is_fair = not first.before and not first.explodes
        work = _offspring_work(sides, first, depth, faces, die_bits)
        work += _ranked_work(count, faces, first.ranks(count), die_bits, is_fair)
    elif not later and first.only_explodes:
        work = _explosions_work(count, sides, first, depth, bits)
    else:
        work = _hands_work(count, sides, stages, depth, die_bits)
    return Cost(outcomes, bits, work)


def most_kept(count: int, stages: list[Stage], depth: int) -> int:
    for stage in stages:
        count = len(stage.ranks(count * (depth + 1) if stage.explodes else count))
    return count


def _totals(dice: int, sides: int) -> int:
    return max(1, dice * sides)


def _die_bits(sides: int, stages: list[Stage], depth: int) -> float:
    """Estimate the size of the weights that one die of the pool brings, with all the dice that it may call
    for.
    """
    dice, rolls = 1, 1
    for stage in stages:
        rolls += sum(isinstance(change, Reroll) for change in stage.before) * dice
        if stage.explodes:
            dice, rolls = depth + 1, rolls + depth
        rolls += sum(isinstance(change, Reroll) for change in stage.after) * dice
    return rolls * log2(sides)


def _offspring_work(sides: int, stage: Stage, depth: int, outcomes: float, bits: float) -> float:
    changes = 1 + len(stage.before) + len(stage.after) * (depth + 2)
    work = sides * changes * 4 * step_cost(bits, 0)
    if stage.explodes:
        work += depth * outcomes * (3 + _top_outcomes(sides, stage)) * step_cost(bits, bits / (depth + 1))
    return work


def _top_outcomes(sides: int, stage: Stage) -> int:
    """Count how many values a die that has exploded can end on."""
    value = sides
    for change in stage.after:
        if not isinstance(change, Reroll):
            value = change.apply(value)
        elif value in change.matches:
            return sides
    return 1


def _ranked_work(count: int, faces: int, ranks: range, die_bits: float, is_fair: bool) -> float:
    bits, kept = count * die_bits, len(ranks)
    if kept == 0 or count == 1:
        return faces * step_cost(bits, 0)
    if kept == count:
        return count * faces * (3 if is_fair else faces) * step_cost(bits, die_bits)
    if ranks.start > 0 and ranks.stop < count:
        rows = ranks.stop**2 / 2 * (1_500 + step_cost(bits, bits))
        cells = kept**3 * faces / 12 + ranks.stop * kept * faces / 4
        return faces * (rows + cells * step_cost(bits / 2, bits / 4))
    shares = faces * (kept * 3_000 + (2 + kept / 8) * step_cost(bits, bits))
    if kept == 1:
        return shares
    per_cell = 0.7 * step_cost(bits, 0) if is_fair else faces / 2 * step_cost(bits, die_bits)
    return shares + (faces * (kept + 2)) ** 2 / 4 * per_cell


def _explosions_work(count: int, sides: int, stage: Stage, depth: int, bits: float) -> float:
    most = count * (depth + 1)
    work = count * most * (depth * step_cost(bits, 0) + 1_500 * (1 + len(stage.selects)))
    if work > 1e10:
        return work
    samples = {stage.ranks(dice)[:count] for dice in (count, count + 1, most)}
    kept = max(map(len, samples))
    windows = 1 + min(count, sum(select.number for select in stage.selects if select.highest))
    two_sided = len({select.keeps == select.highest for select in stage.selects}) > 1
    ranks = range(1, 1 + kept) if two_sided else range(kept)
    ranked = _ranked_work(max(count, kept + 2), sides, ranks, log2(sides), not stage.after)
    shifts = windows + most_kept(count, [stage], depth)
    return (
        work
        + (count + 1) * (windows * ranked + shifts * _totals(kept, sides) * step_cost(bits, bits / 4)) / 2
    )


def _hands_work(count: int, sides: int, stages: list[Stage], depth: int, die_bits: float) -> float:
    work, hands, values = 0.0, 1.0, 1
    step = step_cost(count * die_bits, die_bits)
    for stage in stages:
        chain = depth + 1 if stage.explodes else 1
        size = count * chain
        if stage.selects:
            size = min(size, stage.selects[0].number) if stage.selects[0].keeps else size
            gathered, per_die = _hands(size, sides), _hands(min(size, chain), sides)
            if _top_outcomes(sides, stage) == 1:
                gathered = min(gathered, _hands(count, sides) * (count * (chain - 1) + 1))
                per_die = min(per_die, sides * chain)
            per_join = 2 * step + 30 * size
        else:
            gathered, per_die, per_join = _totals(size, sides), sides * chain, step
        if max(hands, gathered) * (1 + size / 20 + count * die_bits / 1_000) > _MOST_HANDS:
            return _TOO_MUCH
        # Shorter hands are met on the way too, but only a die that changes has many outcomes.
        joins = min(count * hands, _hands(count, values + 1)) if values > 1 else count
        work += values * _offspring_work(sides, stage, depth, per_die, die_bits)
        work += joins * (10_000 + 30 * count + gathered * per_die * per_join / (2 if values == 1 else 4))
        count, values = len(stage.ranks(count * chain)), sides + 1
        hands = min(gathered, _hands(count, sides))
    return work


def _hands(size: int, sides: int) -> float:
    """Count the sorted hands of up to `size` dice."""
    return exp(min(60, lgamma(size + sides + 1) - lgamma(size + 1) - lgamma(sides + 1)))
