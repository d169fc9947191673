"""Everything that can happen among some fighters, enumerated from the game into arrays.

States and actions are numbered for each side, so that a number also tells friend from foe.
State `s + fallen` is state `s` of one who is out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slagbord.core.combat.arena import GEAR, LINE, TARGET, ActionResult
from slagbord.lab.duel.solution import Whole
from slagbord.lab.fight.outcomes import Flags, Outcomes, ResultRow, aliased
from slagbord.lab.fight.reach import OnSide, Reach, with_fallen
from slagbord.lab.moves import Contender, Moves

BEST, SCREENED, FUTILE, NO_TARGET = range(4)
_NOTHING = ActionResult()
SURE = 128
"""The chance that an action may matter is counted in parts of this."""


class Step(NamedTuple):
    """One step of a phase, as arrays by state.

    `crowded_action` is the action with an ally in the front line.
    """

    action: Whole
    crowded_action: Whole | None
    chance: NDArray[np.uint8]
    """That the action may matter, out of `SURE`."""
    highest_chance: int
    of_the_fallen: bool


@dataclass(frozen=True)
class FightTables:
    by_side: bool
    ordered_once: bool
    sides: Whole
    start: Whole
    health: NDArray[np.int32]
    fresh_health: NDArray[np.int32]
    targeting: tuple[str, ...]
    """These five are by fighter."""
    fallen: int
    phases: tuple[tuple[Step, ...], ...]
    rank: NDArray[np.int8]
    """By action and the target's state: from BEST to NO_TARGET."""
    row: Whole
    """By action and the target's state: the first cell of its outcomes."""
    outcomes: Outcomes
    after_action: Whole
    after_blow: Whole
    """By change and state."""
    new_round: Whole | None
    settles: bool
    """Whether states that a new round leaves alone lead only to such states."""
    after_fall: Whole
    """The same state among the fallen, or that of a group's next member."""
    front_line: Flags
    broken: Flags
    active: Flags
    """By the actor's and the target's state: whether anything can change in a round."""
    dangerous: Flags
    """The same: whether anyone can be hurt, or gear break, in any states that the two can come to."""


def tabulate(
    moves: Moves, sides: Sequence[Sequence[Contender]], tactics: Sequence[Mapping[str, str]]
) -> FightTables:
    reach = Reach(moves, sides)
    states, fight_model = list(reach.states), moves.fight_model
    fighters = [(side, each) for side, members in enumerate(sides) for each in members]
    front_line = np.array([fight_model.in_front_line(moves.states[state]) for _, state in states])
    screened = ~front_line & np.array([tactics[side][LINE.id] == "screened" for side, _ in states])
    odds = _Odds(reach, screened)
    phases = tuple(tuple(filter(None, map(odds.step, steps))) for steps in fight_model.phases)
    steps = [step for phase in phases for step in phase]
    new_round = np.array([reach.states[side, moves.new_round(state)] for side, state in states])
    active = np.zeros((2 * len(states),) * 2, dtype=bool)
    wounds = active.copy()
    for actions in (
        each for step in steps for each in (step.action, step.crowded_action) if each is not None
    ):
        active |= odds.matters[actions]
        wounds |= odds.wounds[actions]
    active[np.flatnonzero(new_round != np.arange(len(states)))] = True
    broken = np.array([moves.broken(state) for _, state in states] * 2)
    after_action, after_blow = reach.changes(reach.own), reach.changes(reach.other)
    after_fall = np.array([reach.after_fall(side, state) for side, state in states])
    settled = np.tile(new_round == np.arange(len(states)), 2)
    following = np.vstack([after_action, after_blow, np.tile(after_fall, 2)])
    return FightTables(
        by_side=fight_model.by_side,
        ordered_once=fight_model.ordered_once,
        sides=np.array([side for side, _ in fighters]),
        start=np.array([reach.states[side, each.state] for side, each in fighters]),
        health=np.array([each.health for _, each in fighters], dtype=np.int32),
        fresh_health=np.array([each.fresh_health for _, each in fighters], dtype=np.int32),
        targeting=tuple(tactics[side][TARGET.id] for side, _ in fighters),
        fallen=len(states),
        phases=phases,
        rank=odds.rank,
        row=odds.row,
        outcomes=odds.outcomes,
        after_action=after_action,
        after_blow=after_blow,
        new_round=None if settled.all() else with_fallen(new_round),
        settles=bool(settled[following[:, settled]].all()),
        after_fall=after_fall,
        front_line=np.concatenate([front_line, np.zeros_like(front_line)]),
        broken=(broken[:, None] >> np.arange(len(GEAR)) & 1).astype(bool),
        active=active,
        dangerous=_dangerous(reach, new_round, wounds, broken),
    )


def _dangerous(reach: Reach, new_round: Whole, wounds: Flags, broken: Whole) -> Flags:
    """Spread `wounds` over the families of states that lead to one another."""
    changes = (pair for found in (*reach.own.values(), *reach.other.values()) for pair in found.items())
    one, other = np.array([*changes, *enumerate(new_round.tolist())]).T
    family = np.arange(len(new_round))
    while (family[one] != family[other]).any():
        np.minimum.at(family, one, family[other])
        np.minimum.at(family, other, family[one])
    family = np.unique(with_fallen(family), return_inverse=True)[1]
    found = np.zeros((family.max() + 1,) * 2, dtype=bool)
    actors, targets = wounds.nonzero()
    found[family[actors], family[targets]] = True
    found[family[one[broken[one] != broken[other]]]] = True
    return found[np.ix_(family, family)]


class _Odds:
    """The odds of each action against each target.

    Most attacks miss, whoever the target is. So a first draw, by the action alone, sorts out those that may
    matter, and the rows hold the odds of the rest.
    """

    def __init__(self, reach: Reach, screened: Flags) -> None:
        self._reach, moves, count = reach, reach.moves, len(reach.states)
        shape = (len(reach.actions) + 1, 2 * count)
        self.rank = np.full(shape, NO_TARGET, dtype=np.int8)
        self.matters, self.wounds = np.zeros(shape, dtype=bool), np.zeros(shape, dtype=bool)
        self.row: Whole = np.zeros(shape, dtype=np.intp)
        self._chance = np.zeros(shape[0], dtype=np.uint8)
        fronts: dict[OnSide, list[int]] = {}
        for (side, state), number in reach.states.items():
            fronts.setdefault((side, moves.front(state)), []).append(number)
        states = list(reach.states)
        # The first draw is made before it is known whether an ally is in the way.
        always = reach.strays | {
            (side, action)
            for side, state in states
            for steps in moves.fight_model.phases
            for step in steps
            if len(both := {moves.action(state, step, each) for each in (False, reach.crowds[side])}) > 1
            for action in both
        }
        rows: dict[ResultRow, int] = {(): 0}
        for action, number in reach.actions.items():
            targets = [alike for (side, _), alike in fronts.items() if reach.aims_at(action, side)]
            if moves.actions[action[1]].reach == "self":
                targets = [[state for alike in targets for state in alike]]
            found = [
                [
                    each
                    for each in moves.results_against(action[1], states[alike[0]][1])
                    if each[0] != _NOTHING
                ]
                for alike in targets
            ]
            most = max(sum(chance for _, chance in results) for results in found)
            self._chance[number] = parts = SURE if action in always else min(SURE, ceil(most * SURE))
            most = parts / SURE
            near = moves.actions[action[1]].reach == "near"
            for alike, results in zip(targets, found, strict=True):
                harms = any(_is_useful(result) for result, _ in results)
                if any(result.damage or result.backlash for result, _ in results):
                    self.wounds[number, alike] = True
                self.rank[number, alike] = SCREENED * (near & screened[alike]) if harms else FUTILE
                self.matters[number, alike] = bool(results)
                row = tuple((each, chance / most, self._stray(action[0], each)) for each, chance in results)
                self.row[number, alike] = rows.setdefault(row, len(rows))
        self.outcomes = aliased(list(rows), reach)
        self.row *= self.outcomes.width

    def step(self, step: str) -> Step | None:
        """Build the arrays of a step, or return None if nobody ever takes it."""
        reach, of_the_fallen = self._reach, step in self._reach.moves.fight_model.steps_of_the_fallen

        def actions(crowded: bool) -> Whole:
            found = [
                (side, reach.moves.action(state, step, crowded and reach.crowds[side]))
                for side, state in reach.states
            ]
            standing = np.array(
                [0 if action is None else reach.actions[side, action] for side, action in found]
            )
            return np.concatenate([standing, standing * of_the_fallen])

        alone, crowded = actions(False), actions(True)
        chance = np.maximum(self._chance[alone], self._chance[crowded])
        if not chance.any():
            return None
        differs = None if (alone == crowded).all() else crowded
        return Step(alone, differs, chance, int(chance.max()), of_the_fallen)

    def _stray(self, side: int, result: ActionResult) -> int:
        return (
            self._reach.actions[side, self._reach.moves.actions.number(result.stray)] if result.stray else 0
        )


def _is_useful(result: ActionResult) -> bool:
    return bool(result.damage or result.other is not None) if result.useful is None else result.useful
