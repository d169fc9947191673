"""Names the fighters and their gear in the lab's results."""

from collections import Counter
from collections.abc import Mapping, Sequence

from slagbord.core.combat.arena import Axis
from slagbord.lab.results import Build
from slagbord.messages import Argument, msg, typed_or_read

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


def build_label(build: Build, axes: Mapping[str, Axis]) -> Argument:
    """Name a build. Where its name holds the id of an axis, a page tells its place in the grid instead."""
    if not build.axes or axes.keys().isdisjoint(build.name.split()):
        return build.name
    place = tuple(
        msg("{label}: {value}", label=axes[key].label, value=axes[key].choices.get(str(value), value))
        for key, value in build.axes.items()
    )
    return typed_or_read(build.name, place)
