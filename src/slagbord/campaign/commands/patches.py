"""Dotted paths into JSON, as in `weapons.1.name`. Lists count from 1, as people and spreadsheets do."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from slagbord.errors import InputError, quoted
from slagbord.messages import msg

_DEEPEST = 8


def value_at(body: Any, path: str) -> Any:
    """None where there is nothing."""
    for step in path.split("."):
        if isinstance(body, list):
            body = body[place] if (place := _place(step)) is not None and place < len(body) else None
        else:
            body = body.get(step) if isinstance(body, dict) else None
    return body


def as_text(value: Any) -> str:
    """A value as one would type it."""
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if isinstance(value, dict):
        return (
            as_text(value["name"])
            if "name" in value
            else ", ".join(f"{key}={as_text(item)}" for key, item in value.items())
        )
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def patch(body: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A copy with each path set. None removes a value, and text for a list is split at its commas."""
    patched = deepcopy(body)
    for path, value in changes.items():
        steps = path.split(".")
        if len(steps) > _DEEPEST:
            raise _no_such_place(path)
        _set(patched, steps, value, path)
    return patched


def _set(holder: Any, steps: list[str], value: Any, path: str) -> None:
    key, rest = _slot(holder, steps[0], path, may_add=value is not None), steps[1:]
    if rest:
        if holder[key] is None:
            holder[key] = {} if _place(rest[0]) is None else []
        _set(holder[key], rest, value, path)
    elif value is None:
        del holder[key]
    elif isinstance(holder[key], list) and isinstance(value, str):
        holder[key] = [part.strip() for part in value.split(",") if part.strip()]
    else:
        holder[key] = value


def _slot(holder: Any, step: str, path: str, may_add: bool) -> int | str:
    """The key or index of `step`. A new one is added empty: in a list, only right after the last."""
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
