"""Measures what each ruling does to play, in the game's sample duels."""

from collections.abc import Mapping
from contextlib import suppress
from threading import Lock
from typing import Any

from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.errors import SlagbordError

_NOISE = 1e-6
_MOST_KEPT = 8
_kept: dict[tuple[int, tuple[str, ...]], tuple[object, dict[str, float]]] = {}
"""Each answer is kept with its tables, so that their id cannot come to stand for others."""
_measuring = Lock()


def duel_shifts(game: Game[Any], rules: Rules[Any]) -> Mapping[str, float]:
    """Find how far another option of each ruling can move a side's chance to win, the furthest first.

    Rulings that move no duel are left out.
    """
    key = id(rules.tables), tuple(map(rules.option, rules.tables.rulings))
    with _measuring:
        if key not in _kept:
            if len(_kept) >= _MOST_KEPT:
                _kept.clear()
            _kept[key] = rules.tables, _measured(game, rules) if game.has("lab.arena") else {}
        return _kept[key][1]


def _measured(game: Game[Any], rules: Rules[Any]) -> dict[str, float]:
    from slagbord.lab.duel import solve_duel

    shifts: dict[str, float] = {}
    for sheets in game.arena.sample_duels:
        # House rules can put a sample past a limit, or make its sheets invalid.
        with suppress(SlagbordError):
            first, second = (
                game.tabletop.sheet.from_sheet({"name": "-", **each}, rules.fresh()) for each in sheets
            )
            present = solve_duel(game, rules, first, second)
            for key, in_force in present.rulings.items():
                for option in rules.tables.rulings[key].options.keys() - {in_force}:
                    other = solve_duel(game, rules.with_rulings({key: option}), first, second)
                    moved = (abs(now - was) for now, was in zip(other.wins, present.wins, strict=True))
                    shifts[key] = max(shifts.get(key, 0), *moved)
    return {key: shifts[key] for key in sorted(shifts, key=lambda key: -shifts[key]) if shifts[key] > _NOISE}
