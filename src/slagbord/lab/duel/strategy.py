"""Finds both fighters' best choices in a duel, by strategy iteration.

The first fighter gains 1 by a win and loses 1 by a loss, and the second the reverse. A cell is the damage
that each has taken. Damage never heals, so cells are solved from the last, a whole diagonal at once.
"""

import numpy as np
from scipy.sparse import block_diag, csr_array, eye_array
from scipy.sparse.linalg import splu

from slagbord.lab.duel.game import DuelGame
from slagbord.lab.duel.solution import Floats, Whole

PATIENCE = 1 - 1e-7
"""What an ending is worth a turn later. It makes one who can win get on with it, and one who cannot wait."""
_TIE = 1e-13


def best_options(game: DuelGame) -> tuple[Whole, Floats]:
    """Give the option that is taken and the first fighter's value, by damage to each and by node."""
    solver, (rows, columns) = _Solver(game), game.health
    # The last row and column stand for one who is down.
    values = np.zeros((rows + 1, columns + 1, len(game.nodes)))
    values[rows, :columns], values[:rows, columns] = -1, 1
    chosen = np.empty((rows, columns, len(game.nodes)), dtype=np.int32)
    chosen[-1, -1] = game.options_from[:-1]
    for total in reversed(range(rows + columns - 1)):
        row = np.arange(max(0, total - columns + 1), min(rows, total + 1))
        column = total - row
        edge = column == columns - 1
        guess = chosen[np.minimum(row + edge, rows - 1), column + ~edge].astype(np.intp)
        chosen[row, column], values[row, column] = solver.solve(solver.exits(values, row, column), guess)
    return chosen.astype(np.intp), values[:rows, :columns]


class _Solver:
    def __init__(self, game: DuelGame) -> None:
        nodes, options, self._health = len(game.nodes), len(game.actions), game.health
        who, step = np.array([node[:2] for node in game.nodes]).T
        option = np.arange(options).repeat(np.diff(game.edges_from))
        chance, hurts = game.chance * np.where(step[game.end], 1, PATIENCE), game.harm.any(axis=1)

        shape = (game.health[0] + 1, game.health[1] + 1, nodes)
        blows, blow = np.unique(
            np.ravel_multi_index((*game.harm[hurts].T, game.end[hurts]), shape), return_inverse=True
        )
        kinds, self._kind = np.unique(blows // nodes, return_inverse=True)
        self._harm, self._end = np.divmod(kinds, shape[1]), blows % nodes
        self._blows = csr_array((chance[hurts], (option[hurts], blow)), shape=(options, len(blows)))
        self._quiet = csr_array((chance[~hurts], (option[~hurts], game.end[~hurts])), shape=(options, nodes))
        self._forks = np.diff(self._quiet.indptr).max() > 1
        self._stay: Floats = self._quiet.sum(axis=1)
        self._next = np.zeros(options, dtype=np.intp)
        self._next[option[~hurts]] = game.end[~hurts]

        counts = np.diff(game.options_from)
        self._choosers = np.flatnonzero(counts > 1)
        # Shorter lists of options repeat their last.
        places = np.minimum(np.arange(counts.max())[:, None], counts[self._choosers] - 1)
        self._menu = game.options_from[self._choosers] + places
        self._second = who[self._choosers] == 1
        self._sign = 1.0 - 2 * who.repeat(counts)

    def exits(self, values: Floats, row: Whole, column: Whole) -> Floats:
        """Give, by cell and option, the value that comes through edges that hurt."""
        rows = np.minimum(row + self._harm[0][:, None], self._health[0])
        columns = np.minimum(column + self._harm[1][:, None], self._health[1])
        places = ((rows * values.shape[1] + columns) * values.shape[2]).take(self._kind, axis=0)
        places += self._end[:, None]
        return np.ascontiguousarray((self._blows @ values.take(places)).T)

    def solve(self, exits: Floats, chosen: Whole) -> tuple[Whole, Floats]:
        """Improve some cells' choices. The first fighter's change only once the second's are best."""
        values, going, choosers = np.empty(chosen.shape), np.arange(len(chosen)), self._choosers
        tie = _TIE
        while len(going):
            # It grows, so that rounding cannot keep two equal choices swapping for ever.
            tie *= 1.1
            values[going] = worth = self._worth(exits[going], chosen[going])
            gains = (exits[going] + (self._quiet @ worth.T).T) * self._sign
            offered, held = gains.take(self._menu, axis=1), chosen[going][:, choosers]
            most = offered.max(axis=1)
            better = most > np.take_along_axis(gains, held, axis=1) + tie
            better &= self._second | ~(better & self._second).any(axis=1, keepdims=True)
            settled = ~better.any(axis=1)
            cell, node = np.nonzero(better | settled[:, None])
            first_best = (offered[cell, :, node] >= most[cell, node, None] - tie / 2).argmax(axis=1)
            chosen[going[cell], choosers[node]] = self._menu[first_best, node]
            going = going[~settled]
        return chosen, values

    def _worth(self, exits: Floats, chosen: Whole) -> Floats:
        """Give each node's value in some cells, when the choices are fixed."""
        gained = np.take_along_axis(exits, chosen, axis=1).ravel()
        if self._forks:
            loops = block_diag([self._quiet[each] for each in chosen], format="csc")
            # Without pivoting, a loop that never ends is worth exactly 0.
            factors = splu(eye_array(chosen.size, format="csc") - loops, "MMD_AT_PLUS_A", diag_pivot_thresh=0)
            return np.reshape(factors.solve(gained), chosen.shape)
        # Each option has one harmless ending at most, so the paths can be followed in leaps that double.
        cells, nodes = chosen.shape
        stay = self._stay.take(chosen).ravel()
        ahead = (self._next.take(chosen) + np.arange(cells)[:, None] * nodes).ravel()
        while (more := stay * gained.take(ahead)).max() > _TIE / 1e4 or more.min() < -_TIE / 1e4:
            gained += more
            stay *= stay.take(ahead)
            ahead = ahead.take(ahead)
        return gained.reshape(chosen.shape)
