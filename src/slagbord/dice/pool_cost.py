"""What the odds of one dice term will cost, from its shape alone."""

from math import exp, lgamma, log2

from slagbord.dice.limits import MAX_VALUE, Cost, step_cost
from slagbord.dice.modifiers import Reroll
from slagbord.dice.stages import Stage, most_kept

_MOST_HANDS = 1_000_000  # Held in memory at once.
_TOO_MUCH = 1e30


def pool_cost(count: int, sides: int, stages: list[Stage], depth: int, wanted: range | None) -> Cost:
    """Estimate the odds of a pool's sum or, with `wanted` values, of its number of successes."""
    first, *later = stages
    die_bits = _die_bits(sides, stages, depth)
    bits, kept = count * die_bits, most_kept(count, stages, depth)
    # How widely the worth of a die can spread, as `success_odds` sets it.
    spread = sides if wanted is None else kept + 2 if stages[-1].selects and _is_inner(wanted) else 2
    if not later and not (first.explodes and first.selects):
        faces = spread * (depth + 1 if first.explodes else 1)
        is_fair = not first.before and not first.explodes and wanted is None
        work = _offspring_work(sides, first, depth, faces, die_bits)
        work += _ranked_work(count, faces, first.ranks(count), die_bits, is_fair)
    elif not later and first.only_explodes(sides):
        work = _explosions_work(count, sides, spread, first, depth, wanted is None and not first.after)
    else:
        work = _hands_work(count, sides, sides if wanted is None else min(3, spread), stages, depth, die_bits)
    if wanted is None:
        return Cost(_totals(kept, sides), bits, work)
    # There are few outcomes, but every face is still looked at.
    return Cost(kept + 1, bits, work + sides * (1 + len(first.after)) * 1_000)


def _is_inner(wanted: range) -> bool:
    """Tell whether there can be values both below and above those wanted."""
    return wanted.start > 0 and wanted.stop <= MAX_VALUE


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
        tops = min(outcomes, _top_outcomes(sides, stage))
        work += depth * outcomes * (3 + tops) * step_cost(bits, bits / (depth + 1))
    return work


def _top_outcomes(sides: int, stage: Stage) -> int:
    """Count how many values a die that has exploded can end on."""
    value = stage.explodes.start if stage.explodes else sides
    if (faces := len(range(max(1, value), min(sides + 1, stage.explodes.stop)))) > 1:
        return sides if stage.after else faces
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


def _explosions_work(count: int, sides: int, spread: int, stage: Stage, depth: int, is_fair: bool) -> float:
    most, bits = count * (depth + 1), count * _die_bits(sides, [stage], depth)
    work = count * most * (depth * step_cost(bits, 0) + 1_500 * (1 + len(stage.selects)))
    if work > 1e10:
        return work
    samples = {stage.ranks(dice)[:count] for dice in (count, count + 1, most)}
    kept = max(map(len, samples))
    windows = 1 + min(count, sum(select.number for select in stage.selects if select.highest))
    two_sided = len({select.keeps == select.highest for select in stage.selects}) > 1
    ranks = range(1, 1 + kept) if two_sided else range(kept)
    ranked = _ranked_work(max(count, kept + 2), spread, ranks, log2(sides), is_fair)
    top_faces = sides + 1 - stage.explodes.start
    tops = 1 if top_faces == 1 else spread if spread != sides else top_faces
    shifts = windows + most_kept(count, [stage], depth) * tops
    if tops > 1:
        each = _ranked_work(most, tops, stage.ranks(most), log2(top_faces), is_fair)
        work += (count + 1) * most / 4 * (20_000 + each + shifts * step_cost(bits, bits))
    return (
        work
        + (count + 1) * (windows * ranked + shifts * _totals(kept, spread) * step_cost(bits, bits / 4)) / 2
    )


def _hands_work(
    count: int, sides: int, worths: int, stages: list[Stage], depth: int, die_bits: float
) -> float:
    """Estimate the work hand by hand. The last stage tells only so many `worths` apart."""
    work, hands, values = 0.0, 1.0, 1
    step = step_cost(count * die_bits, die_bits)
    for stage in stages:
        chain = depth + 1 if stage.explodes else 1
        size, kinds = count * chain, worths if stage is stages[-1] else sides
        if stage.selects:
            size = min(size, stage.selects[0].number) if stage.selects[0].keeps else size
            gathered, per_die = _hands(size, kinds), _hands(min(size, chain), kinds)
            if _top_outcomes(sides, stage) == 1:
                gathered = min(gathered, _hands(count, kinds) * (count * (chain - 1) + 1))
                per_die = min(per_die, kinds * chain)
            per_join = 2 * step + 30 * size
        else:
            gathered, per_die, per_join = _totals(size, kinds), kinds * chain, step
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
