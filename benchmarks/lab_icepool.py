"""A Vern duel with wear on both sides, by icepool's `map` on the joint state. It imports no slagbord.

`map(..., repeat="inf")` eliminates over all pairs of states, and needs more than a second for a few hundred.
So this does what is quickest with icepool: it rerolls the rounds in which nothing happens, and keeps the die
of each state's ending.
"""

import sys
from functools import cache

import icepool

WEAR = {6: 1, 12: 2}


def solve(first, second):
    """The chances of two wins and a stalemate, and the number of joint states in which the duel goes on."""

    def blow(attacker, target):
        """The face of the damage die, or 0 for a miss."""
        hits = (icepool.d20 + attacker["attack"] >= 12) & (icepool.d20 + target["dodge"] < 12)
        return hits.if_else(icepool.d(attacker["die"]), 0).simplify()

    blows, initiative = (blow(first, second), blow(second, first)), icepool.coin(1, 2)

    def struck(track, face):
        """A track is one direction: the target's HP, the attacker's Holdbarhet and the target's Vern."""
        hp, durability, vern = track
        if not face or not durability:
            return track
        wear = WEAR.get(face, 0)
        return max(0, hp - max(0, face - vern)), max(0, durability - wear), max(0, vern - wear)

    @cache
    def after(side, track):
        return blows[side].map(lambda face: struck(track, face), star=False).simplify()

    @cache
    def ending(there, back):
        def following(new_there, new_back):
            if not new_there[0]:
                return "first" if new_back[0] else initiative.if_else("first", "second")
            if not new_back[0]:
                return "second"
            if not (new_there[1] or new_back[1]):
                return "stalemate"
            return icepool.Reroll if (new_there, new_back) == (there, back) else ending(new_there, new_back)

        return icepool.map(following, after(0, there), after(1, back), star=False).simplify()

    sys.setrecursionlimit(10_000)
    result = ending(
        (second["hp"], first["durability"], second["vern"]),
        (first["hp"], second["durability"], first["vern"]),
    )
    chances = [float(result.probability(each)) for each in ("first", "second", "stalemate")]
    return chances, ending.cache_info().currsize
