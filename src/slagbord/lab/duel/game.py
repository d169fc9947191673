"""Enumerates a duel in which fighters choose, as a graph."""

from typing import NamedTuple, TypeAlias

import numpy as np

from slagbord.lab.duel.groups import GroupMoves
from slagbord.lab.duel.solution import Floats, Whole
from slagbord.lab.limits import best_play_within
from slagbord.lab.moves import Contender, Moves, Numbering


class Node(NamedTuple):
    """A moment in a turn. The fighters take whole turns, one after the other."""

    who: int
    step: int
    one: int
    other: int


_Edge: TypeAlias = tuple[int, int, int, int, float]


class DuelGame(NamedTuple):
    """A node has options, and an option has edges. Both are listed in order, and `*_from` says where."""

    health: tuple[int, int]
    nodes: list[Node]
    """The first two are the starts: when the first fighter begins, and when the second does."""
    options_from: Whole
    actions: list[int]
    """By option."""
    edges_from: Whole
    end: Whole
    harm: Whole
    """By edge and fighter."""
    chance: Floats
    places: Whole | None = None
    """By node, its place in the round, if that does not follow from whose turn it is."""


def refuse_large_search(moves: Moves, one: Contender, other: Contender) -> None:
    """Size best against best by its smallest part, which takes a fraction of the time."""
    (first, ways), (second, more) = (moves.fight_model.stripped(moves.state(c.state)) for c in (one, other))
    if ways * more > 1:
        number = moves.states.number
        explore(moves, one._replace(state=number(first)), other._replace(state=number(second)), ways * more)


def explore(moves: Moves | GroupMoves, one: Contender, other: Contender, times: int = 1) -> DuelGame:
    """Enumerate a duel by turns. Against the limits it counts so many `times`."""
    (steps,), health = moves.fight_model.phases, (one.health, other.health)
    nodes, known = Numbering(), dict[tuple[int, int, int, int], int]()

    def arrive(who: int, step: int, *states: int) -> int:
        key = who, step, states[0], states[1]
        if (found := known.get(key)) is None:
            ahead = (at for at in range(step, len(steps)) if moves.action(states[who], steps[at]) is not None)
            at = next(ahead, None)
            found = known[key] = (
                arrive(1 - who, 0, *states)
                if at is None
                else nodes.number(Node(who, at, *moves.in_duel(*states)))
            )
        return found

    for who in (0, 1):
        arrive(who, 0, one.state, other.state)
    options_from, edges_from, actions, edges = [0], [0], list[int](), list[_Edge]()
    for who, step, *states in nodes:
        actor, target = states[who], states[1 - who]
        scripted = moves.action(actor, steps[step])
        assert scripted is not None
        for action in moves.choices(actor, target) or [scripted]:
            edges += [
                (len(actions), arrive(who, step + 1, struck, own), damage, backlash, chance)
                if who
                else (len(actions), arrive(who, step + 1, own, struck), backlash, damage, chance)
                for own, struck, damage, backlash, chance in moves.exchange(action, actor, target)
            ]
            actions.append(action)
            edges_from.append(len(edges))
        options_from.append(len(actions))
        best_play_within(times * len(nodes), times * len(edges), health[0] * health[1])
    table = np.array(edges)
    harm = np.minimum(table[:, 2:4].astype(np.intp), health)
    end = table[:, 1].astype(np.intp)
    return DuelGame(
        health, nodes, np.array(options_from), actions, np.array(edges_from), end, harm, table[:, 4]
    )
