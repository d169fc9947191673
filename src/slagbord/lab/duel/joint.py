"""A duel solved on the joint state, for when what one side does changes what the other can do.

A node is a moment in the round with both fighters' states, and a cell is the damage that each has taken.
Damage never heals, so the cells are solved in order. Within one, every loop that does no damage is solved at
once by a sparse factorisation, which is the same for all cells.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csc_array, csr_array
from scipy.sparse.linalg import splu

from slagbord.lab.duel.groups import GroupMoves
from slagbord.lab.duel.solution import BREAKS, UNLISTED, Course, Ending, Floats, Whole
from slagbord.lab.limits import ROUND_CAP, duel_within
from slagbord.lab.moves import Contender, Moves, leading_to

_Node: TypeAlias = tuple[int, int, int, int]
"""Who goes first, the place in the round, and the two states."""
_UNROLLED = START = -1
_LISTING_WORK = 2_000_000_000


class _Graph:
    def __init__(
        self, moves: Moves | GroupMoves, one: Contender, other: Contender, first_chance: float
    ) -> None:
        self._moves, self._once = moves, moves.fight_model.ordered_once
        self._turns = [
            [(who, step) for steps in moves.fight_model.phases for who in order for step in steps]
            for order in ((0, 1), (1, 0))
        ]
        self.nodes: list[_Node] = []
        self._numbers: dict[_Node, int] = {}
        self._known: dict[_Node, int] = {}
        orders = [(first, odds) for first, odds in enumerate((first_chance, 1 - first_chance)) if odds]
        self.starts = [
            (self._arrive(first, len(self._turns[0]), one.state, other.state), odds) for first, odds in orders
        ]
        self.edges: list[tuple[int, int, int, int, float]] = []
        """Source, end, the damage to each fighter, and the chance."""
        for source, (first, place, *states) in enumerate(self.nodes):
            for order, odds in orders if first == _UNROLLED else [(first, 1.0)]:
                self._take_turn(source, order, self._next_turn(order, max(0, place), *states), states, odds)
            duel_within(len(self.edges), one.health * other.health)

    def _next_turn(self, first: int, start: int, *states: int) -> int:
        turns, action = self._turns[first], self._moves.action
        for place in range(start, len(turns)):
            if action(states[turns[place][0]], turns[place][1]) is not None:
                return place
        return len(turns)

    def _arrive(self, first: int, place: int, one: int, other: int) -> int:
        """Return the number of the next node at which something happens."""
        if (found := self._known.get(key := (first, place, one, other))) is None:
            node = (first, place := self._next_turn(first, place, one, other), one, other)
            if place == len(self._turns[first]):
                fresh = self._moves.new_round
                node = (first if self._once else _UNROLLED, START, fresh(one), fresh(other))
            found = self._known[key] = self._numbers.setdefault(node, len(self.nodes))
            if found == len(self.nodes):
                self.nodes.append(node)
        return found

    def _take_turn(self, source: int, first: int, place: int, states: list[int], odds: float) -> None:
        arrive = self._arrive
        who, step = self._turns[first][min(place, len(self._turns[first]) - 1)]
        if (action := self._moves.action(states[who], step)) is None:
            self.edges.append((source, arrive(first, place, *states), 0, 0, odds))
            return
        self.edges += [
            (source, arrive(first, place + 1, struck, own), damage, backlash, odds * chance)
            if who
            else (source, arrive(first, place + 1, own, struck), backlash, damage, odds * chance)
            for own, struck, damage, backlash, chance in self._moves.exchange(
                action, states[who], states[1 - who]
            )
        ]


class Chain(NamedTuple):
    """A duel without choices."""

    health: tuple[int, int]
    places: Whole
    """By node, its place in the round. A round begins at `START`."""
    broken: Whole
    starts: list[tuple[int, float]]
    edges: Floats
    """Rows of source, end, the damage to each fighter, and the chance."""
    in_order: bool = False
    """Few edges lead to an earlier node, so the nodes are best factorised as they come."""


def chain_of(moves: Moves | GroupMoves, one: Contender, other: Contender, first_chance: float) -> Chain:
    graph = _Graph(moves, one, other, first_chance)
    places = np.array([node[1] for node in graph.nodes])
    broken = np.array([moves.broken_in_pair(*node[2:]) for node in graph.nodes])
    return Chain((one.health, other.health), places, broken, graph.starts, np.array(graph.edges))


class JointDuel:
    def __init__(self, chain: Chain) -> None:
        self._health, self._places, broken, starts, table, in_order = chain
        nodes = len(broken)
        source, end = table[:, :2].astype(np.intp).T
        harm = np.minimum(table[:, 2:4].astype(np.intp), self._health)
        breaks = broken[end] & ~broken[source]
        goals = source[harm.any(axis=1) | (breaks > 0)].tolist()
        self._stuck = np.ones(nodes, dtype=bool)
        self._stuck[list(leading_to(goals, zip(source.tolist(), end.tolist(), strict=True)))] = False

        kept = ~self._stuck[source]
        self._source, self._end, self._chance = source[kept], end[kept], table[kept, 4]
        self._harm, self._breaks = harm[kept], breaks[kept]
        self._factorise(nodes, in_order)
        self._start = np.zeros((*self._health, nodes))
        for node, odds in starts:
            self._start[0, 0, node] += odds
        self.visits = self._visited(self._start)

    def ending(self) -> Ending:
        first, second, draw = self._exits(self.visits)
        return Ending(first, second, draw, float(self.visits[:, :, self._stuck].sum()))

    def course(self) -> Course:
        flow = self.visits.sum(axis=(0, 1))[self._source] * self._chance
        rounds_begun = self._visited(self.visits * (self._places == START))
        return Course(
            self._rounds(sum(self._exits(self.visits))),
            sum(self._exits(rounds_begun)),
            [float(flow @ (self._breaks >> kind & 1)) for kind in range(BREAKS)],
        )

    def _factorise(self, nodes: int, in_order: bool) -> None:
        source, end, chance = self._source, self._end, self._chance
        hurts, every = self._harm.any(axis=1), np.arange(nodes)
        onward = ~hurts & (source != end)
        # Summing what leaves a node keeps the digits that 1 minus what stays would lose.
        leaving = np.bincount(source, chance * (hurts | onward), nodes) + self._stuck
        loops = (
            np.concatenate([leaving, -chance[onward]]),
            (np.concatenate([every, end[onward]]), np.concatenate([every, source[onward]])),
        )
        self._loops = splu(csc_array(loops, shape=(nodes, nodes)), "NATURAL" if in_order else "COLAMD")
        width = self._health[1] + 1
        kinds, kind = np.unique(self._harm[hurts] @ (width, 1), return_inverse=True)
        self._kinds: tuple[Whole, Whole] = kinds // width, kinds % width
        columns = kind * nodes + source[hurts]
        self._blows = csr_array((chance[hurts], (end[hurts], columns)), shape=(nodes, len(kinds) * nodes))
        self._blow_chances = np.bincount(columns, chance[hurts], len(kinds) * nodes).reshape(-1, nodes)

    def _visited(self, entering: Floats) -> Floats:
        """Compute the expected number of visits to each node in each cell."""
        rows, columns, nodes = entering.shape
        # The last row and column stay empty, and stand for the cells before the first.
        visits = np.zeros((rows + 1, columns + 1, nodes))
        for total in range(rows + columns - 1):
            row = np.arange(max(0, total - columns + 1), min(rows, total + 1))
            column = total - row
            earlier = visits[
                np.maximum(row[:, None] - self._kinds[0], -1),
                np.maximum(column[:, None] - self._kinds[1], -1),
            ]
            arriving = entering[row, column].T + self._blows @ earlier.reshape(len(row), -1).T
            visits[row, column] = self._loops.solve(arriving).T
        return visits[:-1, :-1]

    def _exits(self, visits: Floats) -> tuple[float, float, float]:
        """Sum what flows out as a win for the first, a win for the second and a draw."""
        first = second = draw = 0.0
        for to_first, to_second, chances in zip(*self._kinds, self._blow_chances, strict=True):
            row, column = self._health[0] - to_first, self._health[1] - to_second
            flow = visits @ chances
            first += float(flow[:row, column:].sum())
            second += float(flow[row:, :column].sum())
            draw += float(flow[row:, column:].sum())
        return first, second, draw

    def _rounds(self, ended: float) -> list[float]:
        """Compute the chance of ending in each round, by playing the chances forward."""
        places, cells = self._places[self._source], self._health[0] * self._health[1]
        layers = [
            (np.flatnonzero((self._places == place).repeat(cells)), self._layer(place))
            for place in np.unique(places)
        ]
        mass = np.append(self._start.transpose(2, 0, 1), 0)
        work = len(places) * cells + len(layers) * len(mass)
        rounds: list[float] = []
        while ended >= UNLISTED and len(rounds) < min(ROUND_CAP, _LISTING_WORK // work):
            before, mass = mass, np.zeros_like(mass)
            for number, (held, layer) in enumerate(layers):
                mass += layer @ (mass if number else before)[held]
            rounds.append(float(mass[-1]))
            ended -= rounds[-1]
        return rounds

    def _layer(self, place: int) -> csr_array:
        """Build the transitions from the cells of the nodes at one place in the round to all cells, and last
        to the end.
        """
        (rows, columns), here = self._health, self._places == place
        edges, cells = here[self._source], rows * columns
        out = len(here) * cells
        row = (self._harm[edges, 0, None] + np.arange(rows))[:, :, None]
        column = (self._harm[edges, 1, None] + np.arange(columns))[:, None, :]
        end = (self._end[edges, None, None] * rows + row) * columns + column
        end[(row >= rows) | (column >= columns)] = out
        source = (here.cumsum() - 1)[self._source[edges], None] * cells + np.arange(cells)
        places = end.ravel().astype(np.int32), source.ravel().astype(np.int32)
        return csr_array(
            (self._chance[edges].repeat(cells), places), shape=(out + 1, int(here.sum()) * cells)
        )
