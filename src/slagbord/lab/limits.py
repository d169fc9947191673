"""How much the lab takes on. Work past a limit is refused with its size and a smaller way to ask.

A duel: at most 1,000 health a fighter (the damage that puts it, or a whole horde, out), and 25 million
transitions between the states of health and gear (400,000 between those of gear and hordes' wounds alone).
Its rounds are listed until less than 1e-9 is left, or for as long as is quick.

A sampled fight: 2 to 16 sides, 100 fighters, 100 members in a horde, 100 million fights,
20,000 million for the fights times the fighters' summed health,
4,000 states of the fighters' gear, and 100,000 pairs of an attack and a target.
A fight that still goes on after 5,000 rounds counts as a stalemate.

A tournament: 600 builds, and 20,000 pairings whose two directions must be solved together.

The tactics are listed, with a line on each option, in `game.arena.tactics`. A value is one option for all
sides, or one a side with commas between (`turn=guard,counter`); a tournament takes only the first form.
"""

from slagbord.errors import LimitError
from slagbord.messages import Message, msg, numeral

MAX_DUEL_HEALTH = 1_000
MAX_TRANSITIONS = 25_000_000
MAX_MOVES = 400_000
"""Transitions between states of gear, each of which is found by a call into the game."""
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


def within(size: int, limit: int, what: Message, mend: Message, field: str | None = None) -> None:
    if size > limit:
        refusal = msg(
            "{what}: {size} is past the limit of {limit}. {mend}",
            what=what,
            size=numeral(f"{size:,}"),
            limit=numeral(f"{limit:,}"),
            mend=mend,
        )
        raise LimitError(refusal, field)


def duel_within(moves: int, cells: int) -> None:
    """`moves` is as many as have been found so far, and `cells` the states of health."""
    if moves > MAX_MOVES or moves * cells > MAX_TRANSITIONS:
        mend = msg("Give the fighters less health or fewer spare weapons, or sample the fight instead.")
        within(moves, MAX_MOVES, msg("Changes of gear found so far in the duel"), mend)
        within(moves * cells, MAX_TRANSITIONS, msg("Transitions found so far in the duel"), mend)
