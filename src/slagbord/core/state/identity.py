"""Gives characters and things ids that are never used twice."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any

from slagbord.core.state.documents import Part, Thing

CHARACTER_ID, THING_ID, RECORD_ID = "c", "t", "r"
ID_PATTERN = r'"([ctr][0-9a-f]{10})"'
"""Finds the ids in stored JSON."""
_PLAIN = frozenset({str, int, float, bool})
_ID_KEY = re.compile(r"(\w+_)?id")


def hashed_id(prefix: str, seed: str) -> str:
    return prefix + sha256(seed.encode(errors="replace")).hexdigest()[:10]


def is_thing_id(text: str) -> bool:
    return re.fullmatch(THING_ID + "[0-9a-f]{10}", text) is not None


class Ids:
    """Hands out ids. Each follows from its seed and not from a count, which would tell of hidden things."""

    def __init__(self, was_used: Callable[[str], bool] = lambda _: False) -> None:
        self.issued: set[str] = set()
        self._was_used = was_used

    def new(self, prefix: str, seed: str) -> str:
        found = hashed_id(prefix, seed)
        while found in self.issued or self._was_used(found):
            found = hashed_id(prefix, found)
        self.issued.add(found)
        return found

    def renew(self, thing: Thing, holder: str) -> None:
        thing.id = self.new(THING_ID, f"{holder} {type(thing).__name__} {vars(thing).get('name', '')}")

    def settle(self, changed: Mapping[str, Part | None], before: Mapping[str, Any]) -> set[str]:
        """Give an id to each new thing and each copy. Returns the keys of the documents that got one.

        A thing keeps its id where it was, and also where it has moved to.
        """
        held = {key: set(_ids_in(before.get(key))) for key in changed}
        free = self.issued.union(*held.values())
        things = [(key, thing) for key, document in changed.items() for thing in things_in(document)]
        renewed = set()
        for key, thing in sorted(things, key=lambda each: each[1].id not in held[each[0]]):
            if thing.id in free:
                free.remove(thing.id)
            else:
                self.renew(thing, key)
                renewed.add(key)
        return renewed


def keep_ids(before: Part, edited: Part, removed: Collection[str] = ()) -> None:
    """Give a thing that was written anew, as in a whole list, the id that its namesake had."""
    present = list(things_in(edited))
    accounted_for = {*removed, *(thing.id for thing in present)}
    missing = [thing for thing in things_in(before) if thing.id not in accounted_for]
    for thing in (each for each in present if not each.id):
        if namesakes := [old for old in missing if _likeness(old) == _likeness(thing)]:
            thing.id = namesakes[0].id
            missing.remove(namesakes[0])


def _likeness(thing: Thing) -> object:
    """Give what a thing is known by: its name, the type that names it, or else all its values."""
    values = thing.model_dump(exclude={"id"})
    return type(thing), values.get("name") or values.get("type") or values


def things_in(value: object) -> Iterator[Thing]:
    """Find every thing in a document, however deep it lies."""
    if isinstance(value, Thing):
        yield value
    for inner in _inside(vars(value) if isinstance(value, Part) else value):
        yield from things_in(inner)


def without_ids(value: Any, depth: int = 6) -> Any:
    """Copy a sheet without any ids, which mean something only in the campaign that gave them."""
    if depth and isinstance(value, dict):
        return {
            key: without_ids(inner, depth - 1)
            for key, inner in value.items()
            if not (str(key).endswith("id") and _ID_KEY.fullmatch(str(key)))
        }
    if depth and isinstance(value, list):
        return [without_ids(each, depth - 1) for each in value]
    return value


def _ids_in(stored: object) -> Iterator[str]:
    if isinstance(stored, dict) and str(stored.get("id")).startswith(THING_ID):
        yield stored["id"]
    for inner in _inside(stored):
        yield from _ids_in(inner)


def _inside(value: object) -> Iterable[object]:
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [each for each in members if each and type(each) not in _PLAIN]
