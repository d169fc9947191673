"""Turns rows of results and their chances into tables that one random word can draw from."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slagbord.core.combat.arena import ActionResult
from slagbord.lab.duel.solution import Whole
from slagbord.lab.fight.reach import Reach

Flags: TypeAlias = NDArray[np.bool_]
ResultRow: TypeAlias = tuple[tuple[ActionResult, float, int], ...]
"""Results, each with its chance and its stray action."""


class Outcomes(NamedTuple):
    """Alias tables. A row has `width` cells, in pairs: a result, and its alias.

    The low bits of a random word choose the pair, and the alias is taken if the word is at least `keep`.
    """

    width: int
    keep: NDArray[np.uint32]
    damage: NDArray[np.int32]
    backlash: NDArray[np.int32] | None
    own: NDArray[np.int32]
    other: NDArray[np.int32]
    changes: Flags
    """Whether there is more to the result than damage."""
    stray: Whole | None
    """An action, or 0."""


def aliased(rows: Sequence[ResultRow], reach: Reach) -> Outcomes:
    pairs = 1 << max(map(len, rows)).bit_length()
    own, other = ({change: place for place, change in enumerate(each)} for each in (reach.own, reach.other))
    keep: list[float] = []
    alias: list[int] = []
    results: list[tuple[int, ...]] = [(0,) * 5]
    places = np.zeros((len(rows), pairs), dtype=np.int32)
    for row, found in zip(rows, places, strict=True):
        chances = [chance for _, chance, _ in row]
        shares, aliases = _alias_row([*chances, max(0.0, 1 - sum(chances))], pairs)
        alias += aliases
        keep += shares
        found[: len(row)] = range(len(results), len(results) + len(row))
        results += [
            (each.damage, each.backlash, own[each.own], other[each.other], stray) for each, _, stray in row
        ]
    cells = np.stack([places, np.take_along_axis(places, np.reshape(alias, places.shape), 1)], axis=-1)
    columns: Any = np.array(results, dtype=np.int32).T.take(cells.ravel(), axis=1)
    damage, backlash, owns, others, stray = columns
    return Outcomes(
        2 * pairs,
        np.clip(np.array(keep) * 2**32, 0, 2**32 - 1).astype(np.uint32).repeat(2),
        damage,
        backlash if backlash.any() else None,
        owns,
        others,
        columns[1:].any(axis=0),
        stray.astype(np.intp) if stray.any() else None,
    )


def _alias_row(chances: list[float], width: int) -> tuple[list[float], list[int]]:
    """Build one row of an alias table, by Vose's method."""
    shares = [chance * width for chance in chances] + [0.0] * (width - len(chances))
    aliases = list(range(width))
    small = [cell for cell in aliases if shares[cell] < 1]
    large = [cell for cell in aliases if shares[cell] >= 1]
    while small and large:
        cell = small.pop()
        aliases[cell] = large[-1]
        shares[large[-1]] -= 1 - shares[cell]
        if shares[large[-1]] < 1:
            small.append(large.pop())
    return shares, aliases
