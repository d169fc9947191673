"""Any sides against one another, sampled."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import sqrt
from typing import Any, TypeVar

import numpy as np

from slagbord.core.combat.arena import GEAR
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character
from slagbord.errors import InputError
from slagbord.lab import limits
from slagbord.lab.fight.arrays import Chunk, Sampler, Tally
from slagbord.lab.fight.tables import tabulate
from slagbord.lab.moves import Moves
from slagbord.lab.results import FightResult, Interval
from slagbord.lab.tactics import stated, tactics_by_side
from slagbord.lab.workers import Progress, share_out, worker_count
from slagbord.messages import msg

V = TypeVar("V")

DEFAULT_FIGHTS = 100_000
_FIGHTERS_IN_A_CHUNK = 1 << 20
_CHUNKS_TO_A_WORKER = 2
"""Fewer are done before a worker has started."""
_Z95 = 1.959963984540054


def sample_fights(
    game: Game[Any],
    rules: Rules[Any],
    sides: Sequence[Sequence[Character]],
    *,
    fights: int = DEFAULT_FIGHTS,
    seed: int | None = None,
    tactics: Mapping[str, str] | None = None,
    progress: Progress | None = None,
    workers: int | None = None,
) -> FightResult:
    """Play many fights at random and count how they end.

    A seed gives the same result whatever the number of workers. Without one, one is drawn and reported.
    """
    rules, arena, cores = rules.fresh(), game.arena, worker_count(workers)
    _admit(sides, fights)
    seed = secrets.randbits(32) if seed is None else seed
    moves, asked = Moves(fight_model := arena.fight_model(rules)), tactics or {}
    usual = fight_model.meet([each for side in sides for each in side], asked)
    chosen = tactics_by_side(arena.tactics, {**usual, **asked}, len(sides))
    entered = [[moves.enter(each, own) for each in side] for side, own in zip(sides, chosen, strict=True)]
    if any(each.chooses for side in entered for each in side):
        raise InputError(
            msg("Best play is worked out for duels. Ask for a duel, or choose a script."), "tactic"
        )
    limits.within(
        fights * sum(each.summed_health for side in entered for each in side),
        limits.MAX_FIGHT_WORK,
        msg("The fights times the fighters' summed health"),
        msg("Ask for fewer fights."),
        "fights",
    )
    first_chance = fight_model.first_chance(sides[0][0], sides[1][0]) if len(sides) == 2 else None
    if fight_model.by_side and first_chance is None:
        fight_model.notes[msg("Initiative is for two sides, so the order of these is drawn by lot.")] = None
    sampler = Sampler(tabulate(moves, entered, chosen), first_chance, seed)
    size = _FIGHTERS_IN_A_CHUNK // sum(map(len, sides))
    chunks = [Chunk(number, min(size, fights - done)) for number, done in enumerate(range(0, fights, size))]
    tally = Tally(len(sides), sum(map(len, sides)))

    def take(chunk: Chunk, counted: Tally) -> None:
        tally.add(counted)
        if progress:
            progress(chunk.number * size + chunk.fights, fights)

    share_out(sampler, chunks, cores if workers else min(cores, len(chunks) // _CHUNKS_TO_A_WORKER), take)

    def by_side(values: Sequence[V]) -> tuple[tuple[V, ...], ...]:
        return tuple(tuple(values[start:end]) for start, end in pairwise([0, *accumulate(map(len, sides))]))

    rounds = np.trim_zeros(tally.rounds, "b")
    ended, wins = int(rounds.sum()), tally.wins.tolist()
    draws = ended - sum(wins)
    return FightResult(
        rulings=dict(sorted(rules.used.items())),
        tactics=stated(arena.tactics, chosen, duel=False),
        notes=tuple(fight_model.notes),
        sides=tuple(tuple(each.name for each in side) for side in sides),
        wins=tuple(count / fights for count in wins),
        draw=draws / fights,
        stalemate=(fights - ended) / fights,
        rounds=tuple((rounds / fights).tolist()),
        longer=0.0,
        mean_rounds=float(rounds @ np.arange(1, len(rounds) + 1)) / ended if ended else None,
        breaks=by_side([dict(zip(GEAR, row, strict=True)) for row in (tally.breaks / fights).tolist()]),
        fights=fights,
        seed=seed,
        win_intervals=tuple(wilson(count, fights) for count in wins),
        draw_interval=wilson(draws, fights),
        stalemate_interval=wilson(fights - ended, fights),
        falls=by_side((tally.falls / fights).tolist()),
        round_cap=limits.ROUND_CAP,
        capped=tally.capped / fights,
    )


def wilson(count: int, trials: int) -> Interval:
    """Compute Wilson's score interval, which holds near 0 and 1 too."""
    middle = (count + _Z95**2 / 2) / (trials + _Z95**2)
    spread = _Z95 * sqrt(count * (trials - count) / trials + _Z95**2 / 4) / (trials + _Z95**2)
    return Interval(middle - spread if count else 0.0, middle + spread if count < trials else 1.0)


def _admit(sides: Sequence[Sequence[Character]], fights: int) -> None:
    if len(sides) < 2 or not all(sides):
        raise InputError(msg("A fight needs at least two sides with a fighter on each. Add them."), "side")
    if fights < 1:
        raise InputError(msg("There must be a fight to sample. Ask for 1 or more."), "fights")
    limits.within(len(sides), limits.MAX_SIDES, msg("Sides"), msg("Join some of them."), "side")
    limits.within(sum(map(len, sides)), limits.MAX_FIGHTERS, msg("Fighters"), msg("Leave some out."), "side")
    limits.within(fights, limits.MAX_FIGHTS, msg("Fights"), msg("Ask for fewer fights."), "fights")
