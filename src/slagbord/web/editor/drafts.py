"""A row that is being written: the text that it would give, and all that is wrong with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from slagbord.core.faults import noting
from slagbord.core.rules.house.overlay import rules_under
from slagbord.core.rules.house.writing import row_in, with_row
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import lookup
from slagbord.errors import SlagbordError
from slagbord.messages import Message, msg
from slagbord.web.editor.faults import in_words
from slagbord.web.editor.reading import filled_in
from slagbord.web.editor.shapes import Shape, plain
from slagbord.web.editor.shelf import Shelf


@dataclass(frozen=True)
class Draft:
    key: str
    text: str
    rules: Rules[Any] | None
    """None while the rules refuse it. What is only left blank has a stand-in here."""
    faults: Mapping[str, Message]
    """By the path of their field. Those of no field are under the empty path."""
    blank: frozenset[str]
    """The paths whose only fault is that nothing is filled in yet."""


def drafted(shelf: Shelf, key: str, was: Mapping[str, Any], values: Mapping[str, Any]) -> Draft:
    """Lay a form over a row, or add a row if `key` is empty. Only what differs from `was` is written."""
    shape, missing, name_field = shelf.shape(key), list[str](), "title" if shelf.sections else "name"
    values = filled_in(shape, values, missing)
    if shelf.sections and key not in shelf.sections and "title" not in values:
        missing.append("title")
        values["title"] = "…"
    faults = dict.fromkeys(missing, msg("Fill it in."))
    name = values.get(name_field, "")
    if not shelf.sections and (other := lookup(shelf.known, name)) and other.id != key:
        faults[name_field] = msg("{name} has this name already. Choose another.", name=other.title)
        values[name_field] = "…"
    is_new = key not in shelf.known
    key = shelf.new_key(name) if is_new else key
    path = shelf.path(key)
    row, printed = row_in(shelf.text, path), plain(shelf.printed.get(key, {}))
    for part in shape.parts:
        if is_new or not (row or printed) or values.get(part.key) != was.get(part.key):
            row[part.key] = _difference(part, values.get(part.key), printed.get(part.key), part.key, faults)
    text, rules, errors = shelf.text, None, list[SlagbordError]()
    with noting(errors):
        text = with_row(text, path, {field: each for field, each in row.items() if each is not None})
        rules = rules_under(shelf.game, text)
    for error in errors:
        faults.setdefault(*in_words(error, shelf, key, values))
    return Draft(key, text, rules, faults, frozenset(missing))


def _difference(shape: Shape, value: Any, printed: Any, path: str, faults: dict[str, Message]) -> Any:
    """Give what a file must say to turn the printed value into this one, or None for nothing."""
    if value == printed:
        return None
    if printed is None:
        return value
    if shape.kind == "group":
        found = {
            part.key: _difference(
                part, (value or {}).get(part.key), printed.get(part.key), f"{path}.{part.key}", faults
            )
            for part in shape.parts
        }
        return {key: each for key, each in found.items() if each is not None} or None
    value = shape.default if value is None else value
    if value is None or (shape.kind == "named" and printed.keys() - value.keys()):
        faults[path] = msg("What is printed can be changed, but not taken away. Make a copy without it.")
    return value
