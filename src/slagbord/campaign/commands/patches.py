"""Reads and changes JSON by dotted paths, as in `weapons.1.name`.

A step into a list is a place counted from 1, the id of a thing, or `new` for the place after the last.
"""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from slagbord.core.state.identity import THING_ID
from slagbord.errors import InputError, RuleError, quoted
from slagbord.messages import msg

NEW = "new"
_DEEPEST = 8
_THING_ID = re.compile(THING_ID + "[0-9a-f]{10}")


def places_of_things(node: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """Give each thing's path by places, and its id."""
    if _is_thing(node):
        yield path, node["id"]
    if isinstance(node, dict | list):
        for step, inner in node.items() if isinstance(node, dict) else enumerate(node, 1):
            yield from places_of_things(inner, f"{path}.{step}" if path else str(step))


def by_place(body: Mapping[str, Any], path: str) -> str | None:
    """Put a thing's place for its id in a path, wherever it has moved. Gives None if it is gone."""
    steps = path.split(".")
    for at in range(len(steps) - 1, 0, -1):
        if _THING_ID.fullmatch(steps[at]):
            place = next((place for place, found in places_of_things(body) if found == steps[at]), None)
            return place and ".".join([place, *steps[at + 1 :]])
    return path


def located(body: Mapping[str, Any], path: str) -> str:
    """Do as `by_place`, but refuse a thing that is gone."""
    if (place := by_place(body, path)) is None:
        raise RuleError(msg("That is no longer there: someone has removed it or handed it over."), path)
    return place


def value_at(body: Any, path: str | None) -> Any:
    """Give the value at a path by places, or None where there is nothing."""
    if path is None:
        return None
    for step in path.split("."):
        if isinstance(body, list):
            body = body[place] if (place := _place(step)) is not None and place < len(body) else None
        else:
            body = body.get(step) if isinstance(body, dict) else None
    return body


def as_text(value: Any) -> str:
    """Write a value as one would type it."""
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if isinstance(value, dict):
        return (
            as_text(value["name"])
            if "name" in value
            else ", ".join(f"{key}={as_text(item)}" for key, item in value.items() if key != "id")
        )
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def patch(body: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Make a copy with each path set. None removes a value, and text for a list is split at its commas."""
    patched = deepcopy(body)
    for path, value in changes.items():
        if path.count(".") >= _DEEPEST:
            raise _no_such_place(path)
        _set(patched, located(patched, path).split("."), value, path)
    return patched


def _set(holder: Any, steps: list[str], value: Any, path: str) -> None:
    if steps == [NEW] and isinstance(holder, list) and value is not None:
        holder.extend(_split(value) if isinstance(value, str) else [value])
        return
    key, rest = _slot(holder, steps[0], path, may_add=value is not None), steps[1:]
    if rest:
        if holder[key] is None:
            holder[key] = {} if _place(rest[0]) is None else []
        _set(holder[key], rest, value, path)
    elif value is None:
        del holder[key]
    elif isinstance(holder[key], list) and isinstance(value, str):
        holder[key] = _split(value)
    elif isinstance(value, dict) and _is_thing(holder[key]):
        holder[key] = {**value, "id": holder[key]["id"]}
    else:
        holder[key] = value


def _is_thing(node: Any) -> bool:
    return isinstance(node, dict) and bool(_THING_ID.fullmatch(str(node.get("id"))))


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _slot(holder: Any, step: str, path: str, may_add: bool) -> int | str:
    """Find the key or index of `step`. A new one is added empty: in a list, only right after the last."""
    if isinstance(holder, dict) and (may_add or step in holder):
        holder.setdefault(step, None)
        return step
    if isinstance(holder, list) and (place := _place(step)) is not None:
        if may_add and place == len(holder):
            holder.append(None)
        if place < len(holder):
            return place
    raise _no_such_place(path)


def _place(step: str) -> int | None:
    return int(step) - 1 if step.isdecimal() and len(step) < 6 and int(step) > 0 else None


def _no_such_place(path: str) -> InputError:
    return InputError(msg("There is no place called {path}. Lists count from 1.", path=quoted(path)), path)
