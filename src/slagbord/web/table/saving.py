"""Saves an editor's form. It says "Saved" only if every field took what was typed."""

import re
from typing import Any

from fastapi.responses import JSONResponse, Response

from slagbord.campaign.commands.edits import NOTES, Edit, in_words
from slagbord.campaign.commands.merging import merged
from slagbord.campaign.commands.patches import NEW, as_text, by_place
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.records import Step
from slagbord.core.model import plain_number
from slagbord.core.rules.tables import folded
from slagbord.core.state.world import World
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.web.table.editable import Editable
from slagbord.web.table.replies import refused


class _UnchangedError(Exception):
    """Rolls back an edit that left all as it was, so that the log does not tell of it."""


def save_form(campaign: Campaign, command: Edit, request_id: str | None) -> Response:
    """The reply's `seen` holds what the next edit of each field is to be held against."""

    def editable(world: World[Any, Any]) -> Editable:
        return Editable(world, command.actor, command.document)

    def act() -> Step:
        before = editable(campaign.world())
        entry = campaign.do(_with_notes_merged(command, before))
        after = editable(world := campaign.world())
        for path, typed in command.changes.items():
            if not _took(path, typed, before.value(path), after.value(path)):
                refusal = msg(
                    "{key} would be “{value}” and not what you typed, so nothing is saved. "
                    "Check the fields that it depends on.",
                    key=before.label(path),
                    value=in_words(after.value(path), by_place(after.stored, path) or path, world),
                )
                raise RuleError(refusal, path)
        if not entry.changes:
            raise _UnchangedError
        return entry

    said = msg("Saved")
    try:
        campaign.once(None, request_id, act)
    except _UnchangedError:
        said = msg("Nothing has changed.")
    except (InputError, RuleError) as error:
        now = editable(campaign.world())
        error.field = path = _path_at_fault(error.field or "", command, now)
        is_stale = isinstance(error, RuleError) and path in command.expected
        return refused(error, seen={path: now.expected(path)} if is_stale else {})
    now = editable(campaign.world())
    seen = {path: typed if path in NOTES else now.expected(path) for path, typed in command.changes.items()}
    return JSONResponse({"done": say(said), "seen": seen})


def _path_at_fault(field: str, command: Edit, present: Editable) -> str:
    """The form's name for a field that a sheet's check names by its place."""
    holder, _, rest = field.partition(".")
    if f"{holder}.{NEW}" in command.changes and present.value(f"{holder}.{rest.partition('.')[0]}") is None:
        return f"{holder}.{NEW}"
    exact = [path for path in command.changes if by_place(present.stored, path) == field]
    # Some checks name only the key inside an item.
    fitting = exact or [path for path in command.changes if path.endswith(f".{field}")]
    return fitting[0] if len(fitting) == 1 else field


def _with_notes_merged(command: Edit, present: Editable) -> Edit:
    changes, expected = dict(command.changes), dict(command.expected)
    for path in NOTES & changes.keys() & expected.keys():
        changes[path] = merged(as_text(expected.pop(path)), present.expected(path), as_text(changes[path]))
    return command.model_copy(update={"changes": changes, "expected": expected})


def _took(path: str, typed: Any, before: Any, after: Any) -> bool:
    """A number must be the one typed. Text may be tidied, as a name into an id, but not ignored."""
    if typed is None or path in NOTES or path.endswith(f".{NEW}"):
        return True
    if isinstance(after, int | float) and not isinstance(after, bool):
        try:
            return float(str(plain_number(typed))) == after
        except ValueError:
            pass
    return after != before or _words(typed) == _words(after)


def _words(value: Any) -> set[str]:
    return set(re.findall(r"\w+", folded(as_text(value))))
