"""Solves a duel for every pair of one tactic's options."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from slagbord.core.combat.arena import Tactic
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Character
from slagbord.errors import unknown
from slagbord.lab.compare import Progress
from slagbord.lab.results import Grounded
from slagbord.messages import msg


@dataclass(frozen=True)
class MatrixResult(Grounded):
    tactic: str
    options: tuple[str, ...]
    wins: tuple[tuple[tuple[float, ...], ...], ...]
    """`wins[i][j]` is a duel's `wins` when the first follows `options[i]`, and the second `options[j]`."""

    @property
    def scores(self) -> list[list[float]]:
        """The first duellist's chance to win, with draws and stalemates counting half."""
        return [[0.5 + (first - second) / 2 for first, second in row] for row in self.wins]


def duel_tactics(game: Game[Any]) -> dict[str, Tactic]:
    """List the tactics of a duel, those with most options first."""
    known = sorted(game.arena.tactics, key=lambda each: -len(each.options))
    return {each.id: each for each in known if each.in_duels}


def solve_matrix(
    game: Game[Any],
    rules: Rules[Any],
    first: Character,
    second: Character,
    of: str | None,
    tactics: Mapping[str, str],
    progress: Progress | None = None,
) -> MatrixResult:
    from slagbord.lab.duel import solve_duel

    known = duel_tactics(game)
    tactic = next((each for each in known.values() if not of or folded(each.id) == folded(of)), None)
    if tactic is None:
        raise unknown(msg("Tactic"), of or "", known, "of")
    others = {key: option for key, option in tactics.items() if folded(key) != folded(tactic.id)}
    pairs, duels = list(product(tactic.options, repeat=2)), {}
    # Backwards: best play is listed last, and is the likeliest to be past a limit.
    for pair in reversed(pairs):
        duels[pair] = solve_duel(game, rules, first, second, tactics={**others, tactic.id: ",".join(pair)})
        if progress:
            progress(len(duels), len(pairs))
    return MatrixResult(
        rulings=dict(sorted(each for duel in duels.values() for each in duel.rulings.items())),
        tactics={key: option for key, option in duels[pairs[0]].tactics.items() if key != tactic.id},
        notes=tuple(dict.fromkeys(note for pair in pairs for note in duels[pair].notes)),
        tactic=tactic.id,
        options=tuple(tactic.options),
        wins=tuple(tuple(duels[one, other].wins for other in tactic.options) for one in tactic.options),
    )
