"""Names the fighters and their gear in the lab's results."""

from collections import Counter
from collections.abc import Sequence

from slagbord.messages import Argument, msg

_NAMES_IN_FULL = 3
GEAR_NAMES = {
    "weapon": msg("a weapon breaks"),
    "armour": msg("the armour wears out"),
    "shield": msg("a shield breaks"),
}


def fighter_names(sides: Sequence[Sequence[str]]) -> list[list[str]]:
    """Name the fighters of each side. Those who share a name are numbered."""
    counts, met = Counter(name for side in sides for name in side), Counter[str]()

    def numbered(name: str) -> str:
        met[name] += 1
        return f"{name} ({met[name]})" if counts[name] > 1 else name

    return [[numbered(name) for name in side] for side in sides]


def side_names(sides: Sequence[Sequence[str]]) -> list[Argument]:
    return [
        tuple(side)
        if len(side) <= _NAMES_IN_FULL
        else msg("{name} and {others} others", name=side[0], others=len(side) - 1)
        for side in fighter_names(sides)
    ]
