"""Solves a duel in which a fighter plays its best, and follows the play that results."""

import numpy as np

from slagbord.lab.duel.game import DuelGame, explore
from slagbord.lab.duel.groups import GroupMoves
from slagbord.lab.duel.joint import START, Chain, JointDuel
from slagbord.lab.duel.phased import explore_phases
from slagbord.lab.duel.policy import Play, policy_of
from slagbord.lab.duel.solution import Whole
from slagbord.lab.duel.strategy import best_options
from slagbord.lab.limits import best_play_within
from slagbord.lab.moves import Contender, Moves
from slagbord.lab.results import Policy


class BestDuel(JointDuel):
    """Once the choices are fixed, a duel is a chain whose states hold the damage too."""

    def __init__(
        self, moves: Moves | GroupMoves, one: Contender, other: Contender, first_chance: float
    ) -> None:
        self._moves, self._choosing = moves, (one.chooses, other.chooses)
        by_turns = len(moves.fight_model.phases) == 1 and moves.fight_model.ordered_once
        game = explore(moves, one, other) if by_turns else explore_phases(moves, one, other, first_chance)
        self._game = game
        chosen, _ = best_options(game)
        shape = (game.health[0] + 1, game.health[1] + 1, 2, len(game.nodes))
        starts = np.ravel_multi_index(([0, 0], [0, 0], [0, 1], [0, 1]), shape)
        states, source, end, edge = _reached(game, chosen, shape, starts)
        row, column, first, node = np.unravel_index(states, shape)
        who, step = np.array([each[:2] for each in game.nodes])[node].T
        places = np.where(who == first, np.where(step, step, START), step + len(moves.fight_model.phases[0]))
        places = places if game.places is None else game.places[node]
        broken = np.array([moves.broken_in_pair(each.one, each.other) for each in game.nodes])[node]
        falls = row[end] == game.health[0], column[end] == game.health[1]
        edges = np.column_stack([source, end, *falls, game.chance[edge]])
        begins = list(
            zip(states.searchsorted(starts).tolist(), (first_chance, 1 - first_chance), strict=True)
        )
        super().__init__(Chain((1, 1), places, broken, begins, edges, in_order=True))
        option = chosen[np.minimum(row, game.health[0] - 1), np.minimum(column, game.health[1] - 1), node]
        self._play = Play(node, np.column_stack([row, column]), option, self.visits[0, 0], edges)

    def policies(self) -> tuple[Policy, ...]:
        sides = (side for side, chooses in enumerate(self._choosing) if chooses)
        return tuple(policy_of(self._moves, self._game, self._play, side) for side in sides)


def _reached(
    game: DuelGame, chosen: Whole, shape: tuple[int, int, int, int], starts: Whole
) -> tuple[Whole, Whole, Whole, Whole]:
    """Find the states that play reaches, in order, and each step's source, end and edge of the game."""
    seen, newest, steps, count = np.zeros(np.prod(shape), dtype=bool), starts, [], 0
    while len(newest):
        seen[newest] = True
        row, column, first, node = np.unravel_index(newest, shape)
        up = np.flatnonzero((row < game.health[0]) & (column < game.health[1]))
        option = chosen[row[up], column[up], node[up]]
        counts = game.edges_from[option + 1] - game.edges_from[option]
        best_play_within(0, 0, 0, count := count + int(counts.sum()))
        source = up.repeat(counts)
        edge = np.arange(len(source)) + (game.edges_from[option + 1] - counts.cumsum()).repeat(counts)
        places = (
            row[source] + game.harm[edge, 0],
            column[source] + game.harm[edge, 1],
            first[source],
            game.end[edge],
        )
        end = np.ravel_multi_index(places, shape, mode="clip")
        steps.append((newest[source], end, edge))
        newest = np.unique(end[~seen[end]])
    states = np.flatnonzero(seen)
    source, end, edge = map(np.concatenate, zip(*steps, strict=True))
    order = source.argsort(kind="stable")
    return states, states.searchsorted(source[order]), states.searchsorted(end[order]), edge[order]
