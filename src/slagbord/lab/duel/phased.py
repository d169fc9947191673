"""Enumerates a duel in which fighters choose, where a round has phases and its order may be drawn anew."""

import numpy as np

from slagbord.core.combat.arena import FightAction
from slagbord.lab.duel.game import DuelGame, Node
from slagbord.lab.duel.groups import GroupMoves
from slagbord.lab.duel.joint import START
from slagbord.lab.limits import best_play_within
from slagbord.lab.moves import Contender, Moves, Numbering

_UNROLLED = -1
_BEGINS, _CHOOSES, _ACTS = range(3)
"""A node's `step`: a round begins, a fighter chooses, or what was chosen is carried out."""


def explore_phases(
    moves: Moves | GroupMoves, one: Contender, other: Contender, first_chance: float
) -> DuelGame:
    model, health = moves.fight_model, (one.health, other.health)
    turns = [
        [(who, step) for steps in model.phases for who in order for step in steps]
        for order in ((0, 1), (1, 0))
    ]
    orders = [(first, odds) for first, odds in enumerate((first_chance, 1 - first_chance)) if odds]
    moments, known = Numbering(), dict[tuple[int, ...], int]()

    def arrive(first: int, place: int, *states: int) -> int:
        """Number the next moment at which something happens."""
        if (found := known.get(key := (first, place, *states))) is None:
            ahead = enumerate(turns[first][place:], place)
            at = next((at for at, (who, step) in ahead if moves.action(states[who], step) is not None), None)
            found = known[key] = moments.number(
                (first if model.ordered_once else _UNROLLED, START, *map(moves.new_round, states))
                if at is None
                else (first, at, *states)
            )
        return found

    for first in (0, 1):
        moments.number((first, START, moves.new_round(one.state), moves.new_round(other.state)))
    nodes, options_from, edges_from, actions = list[Node](), [0], [0], list[int]()
    edges: list[tuple[int, int, int, float]] = []
    for first, place, *states in moments:
        if place == START:
            nodes.append(Node(0, _BEGINS, *states))
            drawn = orders if first == _UNROLLED else [(first, 1.0)]
            edges += [(arrive(order, 0, *states), 0, 0, odds) for order, odds in drawn]
            actions.append(moves.actions.number(FightAction(None, "self")))
            edges_from.append(len(edges))
        else:
            who, step = turns[first][place]
            choices = moves.choices(states[who], states[1 - who])
            nodes.append(Node(who, _CHOOSES if choices else _ACTS, *states))
            scripted = moves.action(states[who], step)
            assert scripted is not None
            for action in choices or [scripted]:
                edges += [
                    (arrive(first, place + 1, struck, own), damage, backlash, chance)
                    if who
                    else (arrive(first, place + 1, own, struck), backlash, damage, chance)
                    for own, struck, damage, backlash, chance in moves.exchange(
                        action, states[who], states[1 - who]
                    )
                ]
                actions.append(action)
                edges_from.append(len(edges))
        options_from.append(len(actions))
        best_play_within(len(moments), len(edges), health[0] * health[1])
    table = np.array(edges)
    return DuelGame(
        health,
        nodes,
        np.array(options_from),
        actions,
        np.array(edges_from),
        table[:, 0].astype(np.intp),
        np.minimum(table[:, 1:3].astype(np.intp), health),
        table[:, 3],
        np.array([moment[1] for moment in moments]),
    )
