"""One against one, solved."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from slagbord.core.combat.arena import GEAR
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character
from slagbord.lab.duel.apart import Direction, Race
from slagbord.lab.duel.groups import GroupMoves
from slagbord.lab.duel.solution import Ending, Solution
from slagbord.lab.limits import MAX_DUEL_HEALTH, within
from slagbord.lab.moves import Contender, Moves
from slagbord.lab.results import DuelResult
from slagbord.lab.tactics import stated, tactics_by_side
from slagbord.messages import msg


def solve_duel(
    game: Game[Any],
    rules: Rules[Any],
    first: Character,
    second: Character,
    *,
    tactics: Mapping[str, str] | None = None,
) -> DuelResult:
    """Compute the chances of each ending, to within 1e-9."""
    rules, arena = rules.fresh(), game.arena
    chosen = tactics_by_side(arena.tactics, tactics or {}, 2)
    solver = DuelSolver(Moves(fight_model := arena.fight_model(rules)))
    one, other = solver.enter(first, chosen[0]), solver.enter(second, chosen[1])
    solution = solver.solve(one, other, fight_model.first_chance(first, second))
    ending, course = solution.ending(), solution.course()
    ended = ending.first + ending.second + ending.draw
    breaks = [_chance(each) for each in course.breaks]
    return DuelResult(
        rulings=dict(sorted(rules.used.items())),
        tactics=stated(arena.tactics, chosen, duel=True),
        notes=tuple(fight_model.notes),
        sides=((first.name,), (second.name,)),
        wins=(_chance(ending.first), _chance(ending.second)),
        draw=_chance(ending.draw),
        stalemate=_chance(ending.stalemate),
        rounds=tuple(course.rounds),
        longer=_chance(ended - sum(course.rounds)),
        mean_rounds=course.summed_rounds / ended if ended else None,
        breaks=tuple(
            (dict(zip(GEAR, part, strict=True)),) for part in (breaks[: len(GEAR)], breaks[len(GEAR) :])
        ),
        independent=isinstance(solution, Race),
    )


class DuelSolver:
    """Solves duels. It keeps each direction that it has solved, since many pairings share one."""

    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self._direction = cache(Direction)

    def enter(self, character: Character, tactics: Mapping[str, str]) -> Contender:
        contender = self.moves.enter(character, tactics)
        what = msg("The health of {name}", name=character.name)
        within(contender.summed_health, MAX_DUEL_HEALTH, what, msg("Lower it, or sample the fight instead."))
        return contender

    def independent(self, one: Contender, other: Contender) -> bool:
        states = self.moves.states[one.state], self.moves.states[other.state]
        return one.members == other.members == 1 and self.moves.fight_model.independent(*states)

    def solve(self, one: Contender, other: Contender, first_chance: float) -> Solution:
        if self.independent(one, other):
            there = self._direction(self.moves, one.offence, other.defence, other.health)
            back = self._direction(self.moves, other.offence, one.defence, one.health)
            if race := Race.run(there, back, first_chance):
                return race
        # SciPy takes longer to load than most duels take to solve.
        from slagbord.lab.duel.joint import JointDuel

        if one.members == other.members == 1:
            return JointDuel(self.moves, one, other, first_chance)
        groups = GroupMoves(self.moves)
        return JointDuel(groups, groups.enter(one), groups.enter(other), first_chance)

    def ending(self, one: Contender, other: Contender, first_chance: float) -> Ending:
        return self.solve(one, other, first_chance).ending()


def _chance(value: float) -> float:
    """Remove the rounding error that can take a chance past 0 or 1."""
    return min(1.0, max(0.0, value))
