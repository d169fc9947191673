"""Every build against every other, solved."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations, product
from math import prod
from typing import Any, TypeAlias

import numpy as np

from slagbord.core.combat.arena import Arena, AxisValue
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character
from slagbord.errors import InputError, unknown
from slagbord.lab.duel import DuelSolver
from slagbord.lab.duel.solution import Ending
from slagbord.lab.limits import MAX_BEST_PAIRINGS, MAX_BUILDS, MAX_JOINT_PAIRINGS, within
from slagbord.lab.moves import Contender, Moves
from slagbord.lab.results import Build, TournamentResult
from slagbord.lab.tactics import stated, tactics_by_side
from slagbord.lab.workers import Progress, share_out, worker_count
from slagbord.messages import msg

_Pairs: TypeAlias = Sequence[tuple[int, int]]
_APART_AT_ONCE, _JOINT_AT_ONCE = 500, 50


def play_tournament(
    game: Game[Any],
    rules: Rules[Any],
    sheets: Sequence[Character] | None = None,
    *,
    grid: Mapping[str, Sequence[AxisValue]] | None = None,
    tactics: Mapping[str, str] | None = None,
    progress: Progress | None = None,
    workers: int | None = None,
) -> TournamentResult:
    """Solve a duel for every pair of builds.

    Without sheets, the game's own builds take part. `grid` gives other values to some of their axes.
    """
    rules, arena, cores = rules.fresh(), game.arena, worker_count(workers)
    if sheets and grid:
        raise InputError(msg("A tournament takes sheets or a grid. Leave one of them out."), "grid")
    axes = {} if sheets else _axes(arena, rules, grid or {})
    count = len(sheets) if sheets else prod(map(len, axes.values()))
    within(count, MAX_BUILDS, msg("Builds"), msg("Enter fewer sheets, or fewer values in the grid."))
    if count < 2:
        raise InputError(msg("A tournament needs at least two builds. Add another."))
    points = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    characters = list(sheets or (arena.build(rules, point) for point in points))
    points = [{}] * count if sheets else points

    asked = tactics or {}
    chosen = tactics_by_side(arena.tactics, {**arena.fight_model(rules).meet(characters, asked), **asked}, 1)
    referee = _Referee(arena, rules, characters, chosen[0])
    scores, stalemate = _score_all(referee, cores, progress)
    means = (scores.sum(axis=1) - 0.5) / (count - 1)
    ranked = sorted(range(count), key=lambda build: -round(means[build], 12))
    varied = {axis: values for axis, values in axes.items() if len(values) > 1}
    return TournamentResult(
        rulings=dict(sorted(rules.used.items())),
        tactics=stated(arena.tactics, chosen, duel=True),
        notes=tuple(referee.entered[0].moves.fight_model.notes),
        builds=tuple(
            Build(characters[build].name, float(means[build]), {axis: points[build][axis] for axis in varied})
            for build in ranked
        ),
        pairings=count * (count - 1) // 2,
        axes=varied,
        matrix=tuple(map(tuple, scores[np.ix_(ranked, ranked)].tolist())),
        stalemate=stalemate,
    )


def _axes(
    arena: Arena[Any, Any], rules: Rules[Any], asked: Mapping[str, Sequence[AxisValue]]
) -> dict[str, tuple[AxisValue, ...]]:
    usual = arena.grid(rules)
    for axis in asked:
        if axis not in usual:
            raise unknown(msg("Axis of the grid"), axis, usual, "grid")
    return {axis: tuple(dict.fromkeys(values)) for axis, values in {**usual, **asked}.items()}


class _Referee:
    """Solves pairings, in this process or in a worker."""

    def __init__(
        self,
        arena: Arena[Any, Any],
        rules: Rules[Any],
        characters: list[Character],
        tactics: Mapping[str, str],
    ) -> None:
        self.arena, self.rules, self.characters, self.tactics = arena, rules, characters, tactics

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return _Referee, (self.arena, self.rules, self.characters, self.tactics)

    @cached_property
    def entered(self) -> tuple[DuelSolver, list[Contender]]:
        solver = DuelSolver(Moves(self.arena.fight_model(self.rules)))
        solver.moves.fight_model.meet(self.characters, self.tactics)
        return solver, [solver.enter(character, self.tactics) for character in self.characters]

    def __call__(self, pairs: _Pairs) -> tuple[list[Ending], dict[str, str]]:
        (solver, entered), sheets = self.entered, self.characters
        first_chance = solver.moves.fight_model.first_chance
        endings = [
            solver.ending(entered[one], entered[other], first_chance(sheets[one], sheets[other]))
            for one, other in pairs
        ]
        return endings, self.rules.used


def _score_all(referee: _Referee, cores: int, progress: Progress | None) -> tuple[Any, float]:
    """Compute the matrix of scores, and the mean chance of a stalemate."""
    solver, entered = referee.entered
    apart: list[tuple[int, int]] = []
    joint: list[tuple[int, int]] = []
    for one, other in combinations(range(len(entered)), 2):
        (apart if solver.independent(entered[one], entered[other]) else joint).append((one, other))
    what = msg("Pairings that must be solved on the joint state")
    most = MAX_BEST_PAIRINGS if any(each.chooses for each in entered) else MAX_JOINT_PAIRINGS
    within(len(joint), most, what, msg("Enter fewer sheets, or fewer values in the grid."))
    scores = np.full((len(entered), len(entered)), 0.5)
    stalemates: list[float] = []

    def take(pairs: _Pairs, answer: tuple[list[Ending], dict[str, str]]) -> None:
        referee.rules.used.update(answer[1])
        for (one, other), ending in zip(pairs, answer[0], strict=True):
            score = min(1.0, max(0.0, 0.5 + (ending.first - ending.second) / 2))
            scores[one, other], scores[other, one] = score, 1 - score
            stalemates.append(ending.stalemate)
        if progress:
            progress(len(stalemates), len(apart) + len(joint))

    if joint:
        # The likeliest to be past a limit goes first, so that a refusal does not come after the long work.
        joint.sort(key=lambda pair: -prod(entered[each].summed_health for each in pair))
        take(joint[:1], referee(joint[:1]))
    # Independent pairings share their directions, which workers would each have to solve again.
    for pairs, size, workers in ((apart, _APART_AT_ONCE, 1), (joint[1:], _JOINT_AT_ONCE, cores)):
        share_out(referee, [pairs[at : at + size] for at in range(0, len(pairs), size)], workers, take)
    return scores, sum(stalemates) / len(stalemates)
