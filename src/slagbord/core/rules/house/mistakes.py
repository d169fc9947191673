"""Finds every mistake in a section of house rules, although each check may stop at its first.

What is at fault is set aside and the rest is tried again. Faults that only follow from that are not told.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel

from slagbord.core.faults import noting, together
from slagbord.core.rules.house.merging import Merge
from slagbord.core.rules.tables import folded
from slagbord.errors import InputError, SlagbordError
from slagbord.messages import msg

MAX_TRIES = 60
M = TypeVar("M", bound=BaseModel)


def settled(
    printed: M, section: Mapping[str, Any], finish: Callable[[Merge], M], younger: Collection[str] = ()
) -> M:
    """Merge a section and `finish` it, or raise one error with all its mistakes."""
    told: list[SlagbordError] = []
    aside: set[str] = set()
    lost: set[str] = set()
    for _ in range(MAX_TRIES):
        merge = Merge(printed, section, aside, younger)
        if not (found := merge.faults):
            with noting(found):
                tables = finish(merge)
                if not told:
                    return tables
        places = {place for fault in found if (place := _to_set_aside(fault, merge))} - aside
        lost |= {
            folded(name)
            for path, names in merge.new_rows.items()
            if any(_within(path, place) for place in places)
            for name in names
        }
        told += [fault for fault in found if not _follows(fault, merge, aside, lost)] or found[: not told]
        if not places:
            break
        aside |= places
    else:
        told.append(InputError(msg("There may be more mistakes. Mend these first.")))
    raise together(told)


def _within(path: str, outer: str) -> bool:
    return f"{path}.".startswith(f"{outer}.")


def _written(fault: SlagbordError, merge: Merge) -> str:
    """Spell a fault's key as the file does, which may name rows by their terms."""
    steps = (fault.field or "").split(".")
    for count in range(len(steps), 0, -1):
        if known := merge.places.get(".".join(steps[:count])):
            return ".".join([known, *steps[count:]])
    return fault.field or ""


def _to_set_aside(fault: SlagbordError, merge: Merge) -> str | None:
    """Find the nearest key that the file gives. An entry takes its list along, or the others would move."""
    steps, given = _written(fault, merge).split("."), set(merge.places.values())
    paths = (".".join(steps[:count]) for count in range(len(steps), 0, -1))
    return next((path for path in paths if path in given), None)


def _follows(fault: SlagbordError, merge: Merge, aside: set[str], lost: set[str]) -> bool:
    path = _written(fault, merge)
    steps = path.split(".")
    # The keys of one entry in a list depend on each other.
    entry = next((".".join(steps[: at + 1]) for at, step in enumerate(steps) if step.isdigit()), path)
    named = folded(str(dict(fault.message.args).get("given")))
    names_a_lost_row = named in lost and path not in merge.new_rows
    return names_a_lost_row or any(_within(each, entry) or _within(path, each) for each in aside)
