"""Reads a row's values from its form. A control's name is the path to its value, as in `effects.1.on`."""

import json
from contextlib import suppress
from typing import Any

from starlette.datastructures import FormData

from slagbord.core.model import plain_newlines, plain_number
from slagbord.core.rules.house.merging import MAX_LIST
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.web.editor.shapes import Shape

ADD, DROP = "form.add", "form.drop"
"""The buttons that give a list one more entry, and take one out."""
_EMPTY: tuple[object, ...] = (None, "", [], {})


def read(shape: Shape, form: FormData, path: str = "") -> Any:
    """Give what the form holds at a path. What cannot be read is kept as typed, for the rules to refuse."""
    typed = [text for each in form.getlist(path) if (text := plain_newlines(str(each)).strip())]
    if shape.kind in ("group", "pair"):
        return _group(shape, form, path)
    if shape.kind == "list":
        return _entries(shape.parts[0], form, path)
    if shape.kind == "flag":
        return bool(typed)
    options = {str(each): each for each in shape.options}
    picked = [options.get(each, each) for each in dict.fromkeys(typed)]
    if shape.kind == "many":
        return picked
    if shape.kind == "named":
        keys = {str(value): key for key, value in table_in(form, f"{path}.keys").items()}
        return {keys.get(each, each.replace("-", "_")): each for each in picked}
    if not picked:
        return None
    if shape.kind == "carried":
        return _carried(typed[0])
    return _number(typed[0]) if shape.numeric else picked[0]


def table_in(form: FormData, name: str) -> dict[str, Any]:
    found = _carried(str(form.get(name) or "{}"))
    return found if isinstance(found, dict) else {}


def _group(shape: Shape, form: FormData, path: str) -> Any:
    values: dict[str, Any] = {}
    for part in shape.shown(values):
        value = read(part, form, f"{path}.{part.key}".lstrip("."))
        if value != part.default and (value not in _EMPTY or (value == [] and part.default)):
            values[part.key] = value
    return [values.get(part.key) for part in shape.parts] if values and shape.kind == "pair" else values


def _entries(entry: Shape, form: FormData, path: str) -> list[Any]:
    places = [f"{path}.{each}" for each in form.getlist(path)[: MAX_LIST + 1]]
    entries = [read(entry, form, place) for place in places if place != form.get(DROP)]
    return [*entries, *[{} if entry.parts else None] * (form.get(ADD) == path)]


def _number(text: str) -> object:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(str(plain_number(text)))
    return text


def _carried(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(msg("The request cannot be read. Check what was sent.")) from None


def filled_in(shape: Shape, value: Any, missing: list[str], path: str = "") -> Any:
    """Note the paths of what is needed but blank, and put something there so that the rest can be checked."""
    if value in _EMPTY and not shape.required:
        return value
    if shape.kind == "list":
        return [
            filled_in(shape.parts[0], each, missing, f"{path}.{place}")
            for place, each in enumerate(value or [], 1)
        ]
    if shape.parts:
        given = shape.by_key(value)
        found = {
            part.key: filled_in(part, given.get(part.key), missing, f"{path}.{part.key}".lstrip("."))
            for part in shape.parts
        }
        kept = {key: each for key, each in found.items() if each is not None}
        return list(kept.values()) if shape.kind == "pair" else kept
    if value not in _EMPTY:
        return value
    missing.append(path)
    first = next(iter(shape.options), 1 if shape.numeric else "…")
    return {"many": [first], "flag": False}.get(shape.kind, first)
