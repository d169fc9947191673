"""Sums up best play as a few rules in words, weighted by how often each moment comes."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slagbord.lab.duel.game import DuelGame
from slagbord.lab.duel.groups import GroupMoves
from slagbord.lab.duel.solution import Floats, Whole
from slagbord.lab.moves import Moves
from slagbord.lab.results import Policy
from slagbord.messages import Argument, Message, msg

_Plan: TypeAlias = tuple[Message, ...]
_Tests: TypeAlias = dict[Message, NDArray[np.bool_]]
_MOST_RULES, _MOST_MOMENTS, _MOST_THRESHOLDS = 4, 3000, 25
_WORTH_A_RULE, _WORTH_A_SECOND_TEST = 0.02, 0.015
"""Shares of all turns."""


class Play(NamedTuple):
    """The states that play reaches. `edges` are those of a `Chain`, sorted by source."""

    node: Whole
    damage: Whole
    option: Whole
    visits: Floats
    edges: Floats


def policy_of(moves: Moves | GroupMoves, game: DuelGame, play: Play, side: int) -> Policy:
    model = moves.fight_model
    titles = [model.action_title(moves.actions[action].what) for action in game.actions]
    who, step = np.array([node[:2] for node in game.nodes])[play.node].T
    own = (who == side) & (step > 0) & (play.damage < game.health).all(axis=1)
    used = {titles[option] for option in np.unique(play.option[own]).tolist()}
    offered = model.action_titles(moves.state(game.nodes[0][2 + side]))
    unused = tuple(each for each in offered if each not in used)

    moments = np.flatnonzero(own & (step == 1) & (play.visits > 0))
    moments = moments[np.argsort(-play.visits[moments])[:_MOST_MOMENTS]]
    if not len(moments):
        return Policy(side, (_always(()),), 1.0, unused)
    bounds = play.edges[:, 0].searchsorted(np.arange(len(own) + 1)).tolist()
    plans = [_usual_plan(play, titles, own, bounds, moment) for moment in moments.tolist()]
    weights = play.visits[moments] / play.visits[own & (step == 1)].sum()
    rules, covered = _rules(plans, weights, _tests(moves, game, play, moments, side))
    return Policy(side, rules, min(1.0, covered), unused)


def _usual_plan(
    play: Play, titles: list[Message | None], own: NDArray[np.bool_], bounds: list[int], start: int
) -> _Plan:
    """List the actions of a turn, taking after each roll the one that most often comes next."""
    plan, mass = list[Message](), {start: 1.0}
    while mass:
        by_title: dict[Message | None, dict[int, float]] = defaultdict(dict)
        for state, chance in mass.items():
            by_title[titles[play.option[state]]][state] = chance
        title = max(by_title, key=lambda each: sum(by_title[each].values()))
        plan += [title] if title else []
        mass = defaultdict(float)
        for state, chance in by_title[title].items():
            edges = play.edges[bounds[state] : bounds[state + 1]]
            for _, end, *_, onward in edges[own[edges[:, 1].astype(np.intp)]].tolist():
                mass[int(end)] += chance * onward
    return tuple(plan)


def _tests(moves: Moves | GroupMoves, game: DuelGame, play: Play, moments: Whole, side: int) -> _Tests:
    """List what a rule can ask about, with the moments at which it holds."""
    nodes = play.node[moments]
    tests: _Tests = defaultdict(lambda: np.zeros(len(moments), dtype=bool))
    for node in np.unique(nodes).tolist():
        states = [moves.state(each) for each in game.nodes[node][2:]]
        for fact in moves.fight_model.circumstances(states[side], states[1 - side]):
            tests[fact] |= nodes == node
    left = np.array(game.health) - play.damage[moments]
    for count in range(1, game.health[side], 1 + game.health[side] // _MOST_THRESHOLDS):
        tests[msg("{count} more damage would fell you", count=count)] = left[:, side] <= count
        tests[msg("you can take {count} more damage", count=count)] = left[:, side] > count
    for count in range(1, game.health[1 - side], 1 + game.health[1 - side] // _MOST_THRESHOLDS):
        tests[msg("{count} more damage would fell the enemy", count=count)] = left[:, 1 - side] <= count
        tests[msg("the enemy can take {count} more damage", count=count)] = left[:, 1 - side] > count
    return tests


def _rules(plans: list[_Plan], weights: Floats, tests: _Tests) -> tuple[tuple[Message, ...], float]:
    """Pick the rules that put most turns right, one at a time. Also gives the share that they fit."""
    follows = {plan: np.array([each == plan for each in plans]) * weights for plan in dict.fromkeys(plans)}
    usual = max(follows, key=lambda plan: follows[plan].sum())
    names, holds = list(tests), np.array([*tests.values()], dtype=float)
    rules, covered, left = list[Message](), 0.0, np.ones(len(plans))
    while names and len(rules) < _MOST_RULES:
        gains = {plan: (holds * left * (each - follows[usual])) @ holds.T for plan, each in follows.items()}
        for gain in gains.values():
            gain -= _WORTH_A_SECOND_TEST * (1 - np.eye(len(names)))
        plan = max(gains, key=lambda each: gains[each].max())
        if gains[plan].max() < _WORTH_A_RULE:
            break
        one, other = divmod(int(gains[plan].argmax()), len(names))
        both = msg("{one} and {other}", one=names[one], other=names[other])
        rules.append(
            msg("While {test}: {plan}.", test=names[one] if one == other else both, plan=_worded(plan))
        )
        covered += float(follows[plan] @ (met := left * holds[one] * holds[other]))
        left = left - met
    last = msg("Otherwise: {plan}.", plan=_worded(usual)) if rules else _always(usual)
    return (*rules, last), covered + float(follows[usual] @ left)


def _always(plan: _Plan) -> Message:
    return msg("As a rule: {plan}.", plan=_worded(plan))


def _worded(plan: _Plan) -> Argument:
    runs = [(len(list(run)), title) for title, run in groupby(plan)]
    worded = (
        msg("{count} × {action}", count=count, action=title) if count > 1 else title for count, title in runs
    )
    return tuple(worded) or msg("nothing")
