"""One against one, solved."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from slagbord.core.combat.arena import GEAR
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character
from slagbord.lab.duel.apart import Directions, EitherFirst, Race
from slagbord.lab.duel.direction import Direction
from slagbord.lab.duel.game import refuse_large_search
from slagbord.lab.duel.groups import GroupMoves
from slagbord.lab.duel.solution import Chosen, Ending, Solution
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
    solver, asked = DuelSolver(Moves(fight_model := arena.fight_model(rules))), tactics or {}
    chosen = tactics_by_side(arena.tactics, {**fight_model.meet([first, second], asked), **asked}, 2)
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
        independent=isinstance(solution, Race | EitherFirst),
        policies=solution.policies() if isinstance(solution, Chosen) else (),
    )


class DuelSolver:
    """Solves duels. It keeps each direction and race that it has solved, since many pairings share one."""

    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self._direction, self._run = Directions(moves).between, cache(Race.run)

    def enter(self, character: Character, tactics: Mapping[str, str]) -> Contender:
        contender = self.moves.enter(character, tactics)
        what = msg("The health of {name}", name=character.name)
        within(contender.summed_health, MAX_DUEL_HEALTH, what, msg("Lower it, or sample the fight instead."))
        return contender

    def independent(self, one: Contender, other: Contender) -> bool:
        states = self.moves.states[one.state], self.moves.states[other.state]
        return one.members == other.members == 1 and self.moves.fight_model.independent(*states)

    def solve(self, one: Contender, other: Contender, first_chance: float) -> Solution:
        if self.independent(one, other) and (race := self._race(one, other, first_chance)):
            return race
        # SciPy takes longer to load than most duels take to solve.
        from slagbord.lab.duel.best import BestDuel
        from slagbord.lab.duel.joint import JointDuel, chain_of

        if one.chooses and other.chooses:
            refuse_large_search(self.moves, one, other)
        moves: Moves | GroupMoves = self.moves
        if one.members > 1 or other.members > 1:
            moves = GroupMoves(self.moves)
            one, other = moves.enter(one), moves.enter(other)
        if one.chooses or other.chooses:
            return BestDuel(moves, one, other, first_chance)
        return JointDuel(chain_of(moves, one, other, first_chance))

    def _race(self, one: Contender, other: Contender, first_chance: float) -> Race | EitherFirst | None:
        def blows(actor: Contender, target: Contender, opens: bool) -> Direction:
            if opens or target.braced is None:
                return self._direction(actor.offence, target.defence, target.health, target.braced)
            return self._direction(actor.offence, target.braced, target.health, None)

        if one.braced is None and other.braced is None:
            return self._run(blows(one, other, True), blows(other, one, True), first_chance)
        first = self._run(blows(one, other, True), blows(other, one, False), 1)
        second = self._run(blows(one, other, False), blows(other, one, True), 0)
        return EitherFirst(first, second, first_chance) if first and second else None

    def ending(self, one: Contender, other: Contender, first_chance: float) -> Ending:
        return self.solve(one, other, first_chance).ending()


def _chance(value: float) -> float:
    """Remove the rounding error that can take a chance past 0 or 1."""
    return min(1.0, max(0.0, value))
