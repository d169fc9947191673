"""Describes what changed in a document, and applies that change in either direction."""

import json
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any, NamedTuple

from slagbord.core.model import Model
from slagbord.core.state.world import Body

_ABSENT: Any = object()
_SHORT = 100
"""A text or list whose JSON is no longer than this is stored whole."""
_WORDS = re.compile(r"\S+\s*|\s+")
_AS_FLOATS = json.JSONDecoder(parse_int=float)
_SORTED = json.JSONEncoder(sort_keys=True)


class MisfitError(Exception):
    """The document is not as the change left it."""


class Splice(NamedTuple):
    """A stretch of a text or list that was replaced. `start` counts in the earlier one."""

    start: int
    was: str | list[Any]
    now: str | list[Any]


class Difference(Model):
    """Holds one of three things: a whole value, an object's changed `fields`, or `splices`."""

    was: tuple[Any, ...] = ()
    """The earlier value, or nothing if there was none."""
    now: tuple[Any, ...] = ()
    fields: dict[str, "Difference"] = {}
    names: tuple[tuple[str, ...], tuple[str, ...]] | None = None
    """The order of the object's fields before and after, if it changed."""
    splices: tuple[Splice, ...] = ()
    sums: tuple[int, int] | None = None
    """Checksums of the whole text or list before and after."""

    def paths(self) -> Iterator[tuple[str, ...]]:
        """Give the fields that it touches. A text or a list counts as one field."""
        if not self.fields:
            yield ()
        for name, inner in self.fields.items():
            yield from ((name, *path) for path in inner.paths())

    def applied(self, document: Body | None, *, forward: bool, strict: bool = True) -> Body | None:
        """Give the document with the change made or taken back. Other fields are left alone.

        If the document does not fit, MisfitError is raised. Without `strict`, what can be done is done.
        """
        result = self._applied(_ABSENT if document is None else document, forward, strict)
        return None if result is _ABSENT else result

    def _applied(self, present: Any, forward: bool, strict: bool) -> Any:
        if self.fields:
            if isinstance(present, dict):
                return self._with_fields(present, forward, strict)
        elif self.sums:
            if isinstance(present, str | list) and _sum(present) == self.sums[not forward]:
                return _spliced(present, self.splices, forward)
        else:
            values = [each[0] if each else _ABSENT for each in (self.was, self.now)]
            if present == values[not forward] or not strict:
                return values[forward]
        if strict:
            raise MisfitError
        return present

    def _with_fields(self, present: Body, forward: bool, strict: bool) -> Body:
        fields = present | {
            name: inner._applied(present.get(name, _ABSENT), forward, strict)
            for name, inner in self.fields.items()
        }
        order = [*(self.names[forward] if self.names else ()), *fields]
        return {name: fields[name] for name in order if fields.get(name, _ABSENT) is not _ABSENT}


def differences(images: Mapping[str, Sequence[Body | None]]) -> dict[str, Difference]:
    """Compare each document's image before with its image after. None is a document that does not exist."""
    return {
        key: _between(_ABSENT if before is None else before, _ABSENT if after is None else after)
        for key, (before, after) in images.items()
        if before != after
    }


def dumped(changes: Mapping[str, Difference]) -> Body:
    return {key: each.model_dump(mode="json", exclude_defaults=True) for key, each in changes.items()}


def _between(before: Any, after: Any) -> Difference:
    if isinstance(before, dict) and isinstance(after, dict):
        pairs = {name: (before.get(name, _ABSENT), after.get(name, _ABSENT)) for name in before | after}
        fields = {name: _between(was, now) for name, (was, now) in pairs.items() if was != now}
        names = tuple(before), tuple(after)
        return Difference(fields=fields, names=None if names[0] == names[1] else names)
    if isinstance(before, str | list) and type(before) is type(after) and len(json.dumps(before)) > _SHORT:
        return Difference(splices=tuple(_splices(before, after)), sums=(_sum(before), _sum(after)))
    return Difference(was=() if before is _ABSENT else (before,), now=() if after is _ABSENT else (after,))


def _splices(before: Any, after: Any) -> Iterator[Splice]:
    # The ends are cut off first: most changes are in one place, and matching is slow.
    start = _alike_for(before, after)
    tail = _alike_for(before[start:][::-1], after[start:][::-1])
    was, now = before[start : len(before) - tail], after[start : len(after) - tail]
    (old, old_ends), (new, new_ends) = _pieces(was), _pieces(now)
    for tag, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            removed = was[old_ends[old_from] : old_ends[old_to]]
            yield Splice(start + old_ends[old_from], removed, now[new_ends[new_from] : new_ends[new_to]])


def _alike_for(one: Sequence[Any], other: Sequence[Any]) -> int:
    unlike = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))


def _pieces(whole: str | list[Any]) -> tuple[list[str], Sequence[int]]:
    """Cut a text into words or a list into items, and give the places between them."""
    if isinstance(whole, list):
        return [json.dumps(item) for item in whole], range(len(whole) + 1)
    words = _WORDS.findall(whole)
    return words, [0, *accumulate(map(len, words))]


def _spliced(whole: Any, splices: Sequence[tuple[int, Any, Any]], forward: bool) -> Any:
    # Going forward the last comes first, and going back the first: then each `start` is still true.
    for start, was, now in reversed(splices) if forward else splices:
        removed, added = (was, now) if forward else (now, was)
        if type(added) is not type(whole):
            raise MisfitError
        whole = whole[:start] + added + whole[start + len(removed) :]
    return whole


def canonical(value: object) -> bytes:
    """Write JSON that is the same whatever the order of the keys, and whether a tool writes 2 or 2.0."""
    return _SORTED.encode(_AS_FLOATS.decode(json.dumps(value))).encode()


def _sum(value: object) -> int:
    return zlib.crc32(canonical(value))
