"""Rewords the mistakes in a text of house rules for someone who sees a form, and no keys."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from slagbord.core.effects.vocabulary import EffectTables
from slagbord.core.rules.tables import Row, lookup
from slagbord.errors import SlagbordError
from slagbord.messages import Message, msg
from slagbord.web.editor.shapes import Shape
from slagbord.web.editor.shelf import Shelf, offers_of

_PREFIXES = ("{section}.{message}", "{key}: {message}")
_BESIDE_ITS_LABEL = "{what}: “{given}” will not do. {fix}"


def in_words(
    error: SlagbordError, shelf: Shelf, key: str, values: Mapping[str, Any] | None = None
) -> tuple[str, Message]:
    """Give the path of the field that a fault belongs beside, and its text. Without a form it is empty."""
    message, steps = error.message, (error.field or "").split(".")[1:]
    while message.id in _PREFIXES and isinstance(inner := dict(message.args)["message"], Message):
        message = inner
    if steps[:1] != [shelf.offer.table] or steps[1:2] not in ([key], [shelf.path(key)[-1]]):
        told = _reworded(message, shelf, None)
        return "", msg("{label}: {value}", label=_place(steps, shelf), value=told) if steps else told
    path, label = _nearest(shelf.shape(key), values, steps[2:]) if values is not None else ([], None)
    if path and message.id == _BESIDE_ITS_LABEL:
        message = replace(message, id=message.id.removeprefix("{what}: "))
    return ".".join(path), _reworded(message, shelf, label)


def _nearest(shape: Shape, value: Any, steps: list[str]) -> tuple[list[str], Message | None]:
    """Follow a path as far as the form shows it."""
    step, part, inner = steps[0] if steps else "", None, None
    if shape.kind == "list" and step.isdecimal() and int(step) <= len(value or ()):
        part, inner = replace(shape.parts[0], label=shape.label), value[int(step) - 1]
    elif shape.kind == "group":
        part = next((each for each in shape.shown(value or {}) if each.key == step), None)
        inner = (value or {}).get(step)
    if part is None or part.kind == "carried":
        return [], shape.label
    path, label = _nearest(part, inner, steps[1:])
    return [step, *path], label


def _place(steps: list[str], shelf: Shelf) -> Message:
    """Name the row that a key is in, or else its table."""
    rows: dict[str, Row] | None = getattr(shelf.rules.tables, steps[0], None)
    if steps[1:] and isinstance(rows, dict) and steps[0] != "book" and (row := lookup(rows, steps[1])):
        return row.term
    offer = offers_of(shelf.game).get(steps[0])
    return offer.title if offer else shelf.game.book(shelf.rules).title_of(steps[0])


def _reworded(message: Message, shelf: Shelf, label: Message | None) -> Message:
    """Put labels and names where a message has keys. `label` is that of the field at fault."""
    tables = shelf.rules.tables
    words = dict(shelf.labels)
    if isinstance(tables, EffectTables):
        words.update(tables.vocabulary().changes.items())

    def worded(name: str, value: Any) -> Any:
        if isinstance(value, Message):
            return _reworded(value, shelf, label)
        if isinstance(value, tuple):
            return tuple(dict.fromkeys(worded(name, each) for each in value))
        if not isinstance(value, str) or name in ("given", "name"):
            return value
        if (steps := value.split("."))[1:] and steps[0] in type(tables).model_fields:
            return label if label and name == "what" else _place(steps, shelf)
        return words.get(value, value)

    return replace(message, args=tuple((name, worded(name, value)) for name, value in message.args))
