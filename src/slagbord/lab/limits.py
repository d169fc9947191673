"""How much the lab takes on. Work past a limit is refused with its size and a smaller way to ask.

docs/limits.md lists them. A fighter's health is the damage that puts it, or a whole horde, out.
A duel's rounds are listed until less than 1e-9 is left, or for as long as is quick.

The tactics are listed, with a line on each option, in `game.arena.tactics`. A value is one option for all
sides, or one a side with commas between (`turn=guard,counter`); a tournament takes only the first form.
"""

from slagbord.errors import LimitError
from slagbord.messages import Message, msg, numeral

MAX_DUEL_HEALTH = 1_000
MAX_TRANSITIONS = 25_000_000
MAX_MOVES = 400_000
"""Transitions between states of gear, each of which is found by a call into the game."""
MAX_BEST_MOVES = 600_000
MAX_BEST_STATES = 12_000_000
MAX_BEST_STEPS = 6_000_000
MAX_BEST_PAIRINGS = 50
MAX_SIDES = 16
MAX_FIGHTERS = 100
MAX_MEMBERS = 100
MAX_FIGHTS = 100_000_000
MAX_FIGHT_WORK = 20_000_000_000
MAX_MATCHUPS = 100_000
MAX_STATES = 4_000
ROUND_CAP = 5_000
MAX_BUILDS = 600
MAX_JOINT_PAIRINGS = 20_000
MAX_WORKERS = 256


def within(size: int, limit: int, what: Message, fix: Message, field: str | None = None) -> None:
    if size > limit:
        refusal = msg(
            "{what}: {size} is past the limit of {limit}. {fix}",
            what=what,
            size=numeral(f"{size:,}"),
            limit=numeral(f"{limit:,}"),
            fix=fix,
        )
        raise LimitError(refusal, field)


def duel_within(moves: int, cells: int) -> None:
    """Refuse a duel that is too large.

    `moves` is as many as have been found so far, and `cells` the states of health.
    """
    if moves > MAX_MOVES or moves * cells > MAX_TRANSITIONS:
        fix = msg("Give the fighters less health or fewer spare weapons, or sample the fight instead.")
        within(moves, MAX_MOVES, msg("Ways for a round to go in this duel, at least"), fix)
        within(
            moves * cells, MAX_TRANSITIONS, msg("Steps needed to work out this duel exactly, at least"), fix
        )


def best_play_within(nodes: int, moves: int, cells: int, steps: int = 0) -> None:
    """Refuse a search for best play that is too large, by what has been found so far."""
    if nodes * cells > MAX_BEST_STATES or moves > MAX_BEST_MOVES or steps > MAX_BEST_STEPS:
        fix = msg(
            "Give the fighters less health or fewer weapons, start them closer, or let one follow a script."
        )
        within(nodes * cells, MAX_BEST_STATES, msg("States in which to find the best play, at least"), fix)
        within(moves, MAX_BEST_MOVES, msg("Ways for a round to go in this duel, at least"), fix)
        within(steps, MAX_BEST_STEPS, msg("Steps needed to work out this duel exactly, at least"), fix)
