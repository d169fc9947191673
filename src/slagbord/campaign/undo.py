"""Undo and redo put stored images back. They run no rule and roll no die."""

import json
from collections.abc import Mapping
from typing import Any

from slagbord.core.world import CHARACTER, Body, Change
from slagbord.errors import RuleError
from slagbord.messages import msg

_ABSENT: Any = object()


def rewound(
    documents: Mapping[str, Body], changes: Mapping[str, Change], *, forward: bool
) -> dict[str, Change]:
    """The changes that take an action back, or make it again. Fields that it did not touch are left alone."""
    found = {}
    for key, images in changes.items():
        expected, wanted = images if forward else reversed(images)
        found[key] = Change(documents.get(key), _patched(documents.get(key), expected, wanted))
    _refuse_dangling({**documents, **{key: change.after for key, change in found.items()}}, changes)
    return found


def _patched(present: Any, expected: Any, wanted: Any) -> Any:
    if present == expected:
        return wanted
    if expected == wanted:
        return present
    if not all(isinstance(value, dict) for value in (present, expected, wanted)):
        raise _built_upon()
    fields = {
        name: _patched(*(image.get(name, _ABSENT) for image in (present, expected, wanted)))
        for name in {**present, **expected, **wanted}
    }
    return {name: value for name, value in fields.items() if value is not _ABSENT}


def _refuse_dangling(after: Mapping[str, Body | None], changes: Mapping[str, Change]) -> None:
    """A character cannot vanish while another document still names its id."""
    gone = [
        key.removeprefix(CHARACTER) for key in changes if key.startswith(CHARACTER) and after[key] is None
    ]
    if gone and any(f'"{character}"' in json.dumps(after) for character in gone):
        raise _built_upon()


def _built_upon() -> RuleError:
    return RuleError(msg("A later action has changed the same things. Undo that one first."))
