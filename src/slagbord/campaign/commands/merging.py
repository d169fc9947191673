"""Merges two people's changes to one text, word by word. Where they clash, both are kept."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

_PIECES = re.compile(r"\w+|\W")


class _Change(NamedTuple):
    """The pieces of the first text from `start` to `end` became `text`."""

    start: int
    end: int
    mine: bool
    text: str


def merged(first: str, theirs: str, mine: str) -> str:
    """`first` with the changes that made it `theirs` and those that made it `mine`."""
    if theirs in (first, mine):
        return mine
    pieces = _PIECES.findall(first)
    changes = sorted([*_changes(pieces, theirs, mine=False), *_changes(pieces, mine, mine=True)])
    parts, done = [], 0
    while changes:
        clash = [changes.pop(0)]
        start, end = clash[0].start, clash[0].end
        while changes and (changes[0].start < end or changes[0].start == start):
            clash.append(changes.pop(0))
            end = max(end, clash[-1].end)
        sides = ([each for each in clash if each.mine is side] for side in (False, True))
        versions = [_applied(pieces, side, start, end) for side in sides if side]
        parts += [*pieces[done:start], versions[0] if len(versions) == 1 else _both(*versions)]
        done = end
    return "".join([*parts, *pieces[done:]])


def _changes(first: list[str], text: str, mine: bool) -> Iterator[_Change]:
    """Changes with no word between them count as one, so that a rewritten sentence stays whole."""
    later = _PIECES.findall(text)
    head = _shared(first, later)
    tail = _shared(first[head:][::-1], later[head:][::-1])
    old, new = first[head : len(first) - tail], later[head : len(later) - tail]
    kept = [
        block
        for block in SequenceMatcher(None, old, new).get_matching_blocks()
        if not block.size or any(piece.isalnum() for piece in old[block.a : block.a + block.size])
    ]
    at_old = at_new = 0
    for block in kept:
        if (at_old, at_new) != (block.a, block.b):
            yield _Change(head + at_old, head + block.a, mine, "".join(new[at_new : block.b]))
        at_old, at_new = block.a + block.size, block.b + block.size


def _shared(one: list[str], other: list[str]) -> int:
    """How many pieces both begin with."""
    differing = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _applied(pieces: list[str], changes: list[_Change], start: int, end: int) -> str:
    parts = []
    for change in changes:
        parts += [*pieces[start : change.start], change.text]
        start = change.end
    return "".join([*parts, *pieces[start:end]])


def _both(theirs: str, mine: str) -> str:
    """Each on its own line, unless one has the other at the start of a line, as after a repeated save."""
    shorter, longer = sorted((theirs, mine), key=len)
    if not shorter.strip() or re.search(rf"^ *{re.escape(shorter.strip())}(?!\w)", longer, re.MULTILINE):
        return longer
    # What goes on with the line comes before what begins a new one.
    upper, lower = sorted((theirs, mine), key=lambda text: text.startswith("\n"))
    return upper + ("" if upper.endswith("\n") or lower.startswith("\n") else "\n") + lower.lstrip(" ")
