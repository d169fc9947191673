"""Takes rows out of the rules, unless the procedures or other rows need them."""

from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from pydantic import BaseModel

from slagbord.core.faults import noting, together
from slagbord.core.model import validated
from slagbord.core.rules.references import RefersTo, reference_of, value_at
from slagbord.core.rules.tables import Row, RowsLeft, removed_rows
from slagbord.errors import InputError, SlagbordError
from slagbord.messages import Message, msg

M = TypeVar("M", bound=BaseModel)
_MOST_NAMED = 8


def without(tables: M, removed: Collection[str], printed: M, needed: Collection[str]) -> M:
    """Copy the tables without the rows at the paths `removed`. Values kept under such a row's id go too."""
    users: dict[str, list[str]] = {}
    left: M = _without(tables, "", removed, users)
    faults: list[SlagbordError] = [
        InputError(reason, f"{path}.removed")
        for path in removed
        if (reason := _why_not(path, left, printed, needed, users.get(path, [])))
    ]
    if not faults:
        # The tables' own checks know of names that no marker tells of.
        with noting(faults):
            validated(type(left), left)
        told = msg("This names a row that is removed. Change or remove it too.")
        faults = [InputError(told, fault.field) for fault in faults]
    if faults:
        raise together(faults)
    return left


def with_removed_rows(value: Any, paths: list[str], path: str = "") -> Any:
    """Copy the tables with their removed rows put back. `paths` gathers where those stand."""
    if isinstance(value, dict):
        paths += [f"{path}.{key}" for key in removed_rows(value)]
        return {**value, **removed_rows(value)}
    if isinstance(value, BaseModel):
        parts = {name: with_removed_rows(each, paths, f"{path}.{name}".lstrip(".")) for name, each in value}
        return value.model_copy(update=parts)
    return value


def _why_not(
    path: str, left: BaseModel, printed: BaseModel, needed: Collection[str], users: list[str]
) -> Message | None:
    table, _, key = path.rpartition(".")
    if key in value_at(printed, table) and any(f"{path}.".startswith(f"{each}.") for each in needed):
        return msg("The game's procedures need this row, so it cannot be removed. Change it instead.")
    if users:
        return msg(
            "This row is still named in: {keys}. Change or remove those too.",
            keys=(*users[:_MOST_NAMED], *(["…"] if users[_MOST_NAMED:] else [])),
        )
    if value_at(printed, table) and not value_at(left, table):
        return msg("The table would be empty. Keep a row, or add one.")
    return None


def _without(value: Any, path: str, removed: Collection[str], users: dict[str, list[str]]) -> Any:
    """Return `value` itself if nothing in it goes. `users` gathers the keys that name each removed row."""
    if isinstance(value, BaseModel):
        changed = {}
        for name, field in type(value).model_fields.items():
            place, before = f"{path}.{name}".lstrip("."), getattr(value, name)
            now = before
            if keys := reference_of(field, keys=True):
                gone = {key: row for key in before if (row := _removed_row(keys, key, removed))}
                now = {key: each for key, each in before.items() if key not in gone} if gone else before
                for row in gone.values() if field.is_required() and not now else ():
                    users.setdefault(row, []).append(place)
            if names := reference_of(field):
                for row in dict.fromkeys(_removed_row(names, each, removed) for each in _texts(now)):
                    users.setdefault(row, []).append(place)
            if (now := _without(now, place, removed, users)) is not before:
                changed[name] = now
        return value.model_copy(update=changed) if changed else value
    if isinstance(value, dict):
        out: dict[str, Row] = {key: row for key, row in value.items() if f"{path}.{key}" in removed}
        kept = {
            key: _without(each, f"{path}.{key}", removed, users)
            for key, each in value.items()
            if key not in out
        }
        if out:
            return RowsLeft(kept, out)
        return value if all(kept[key] is each for key, each in value.items()) else kept
    if isinstance(value, tuple):
        items = tuple(_without(each, f"{path}.{at}", removed, users) for at, each in enumerate(value, 1))
        return value if items == value else items
    return value


def _removed_row(reference: RefersTo, key: str, removed: Collection[str]) -> str:
    return next((path for table in reference.tables if (path := f"{table}.{key}") in removed), "")


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
