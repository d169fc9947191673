"""A plain Python value iteration over a duel's states, as a baseline for best play."""

import time


def value_iteration(game, seconds):
    """Sweep all states until nothing changes, the most wounded first. Gives None if the time runs out."""
    (rows, columns), deadline = game.health, time.process_time() + seconds
    edges = list(zip(game.end.tolist(), *game.harm.T.tolist(), game.chance.tolist(), strict=True))
    options = [edges[start:end] for start, end in zip(game.edges_from, game.edges_from[1:], strict=False)]
    nodes = [
        (min if node.who else max, options[start:end])
        for node, start, end in zip(game.nodes, game.options_from, game.options_from[1:], strict=False)
    ]
    values = [
        [[float(column >= columns) - float(row >= rows)] * len(nodes) for column in range(2 * columns)]
        for row in range(2 * rows)
    ]
    change = 1.0
    while change > 1e-9:
        change = 0.0
        for row in reversed(range(rows)):
            for column in reversed(range(columns)):
                cell = values[row][column]
                for number, (pick, offered) in enumerate(nodes):
                    value = pick(
                        sum(
                            values[row + one][column + other][end] * chance
                            for end, one, other, chance in each
                        )
                        for each in offered
                    )
                    change, cell[number] = max(change, abs(value - cell[number])), value
                if time.process_time() > deadline:
                    return None
    return values[0][0][:2]
