"""Lays a group's values over rule tables, key by key. The tables' own models say what may stand where."""

import re
from collections.abc import Collection, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from slagbord.core.rules.tables import Row, folded, lookup
from slagbord.errors import InputError, LimitError, quoted, unknown
from slagbord.messages import Message, msg, verbatim

MAX_NUMBER = 1000
MAX_TEXT = 500
MAX_NAME = 80
MAX_LIST = 20
MAX_ROWS = 100
NEW_ID = "[a-z][a-z0-9]*([_-][a-z0-9]+)*"
MAX_ID = 40
NOT_THE_GROUPS = ("id", "status", "notes")
"""Keys that the program keeps."""

_SCALARS: dict[object, Message] = {
    bool: msg("Give true or false."),
    int: msg("Give a whole number."),
    float: msg("Give a number."),
    str: msg("Give a text."),
}


def merged(printed: BaseModel, given: Mapping[str, Any], closed: Collection[str]) -> dict[str, Any]:
    """Lay the given values over the printed ones, ready to validate.

    Tables are merged and lists replaced, and what is touched is a house rule.
    """
    values = _model(type(printed), printed, given, "")
    for name in closed:
        for key in sorted(values[name].keys() - getattr(printed, name).keys()):
            refusal = msg(
                "Rows of this table can be changed, but none added. {fix}",
                fix=unknown(msg("Row"), key, getattr(printed, name)).message,
            )
            raise InputError(refusal, f"{name}.{key}")
    return values


def _value(kind: Any, printed: Any, given: Any, path: str) -> Any:
    members = _members(kind)
    kind = members[0]
    if kind is Message:
        return verbatim(_scalar([str], given, path, MAX_TEXT))
    if get_origin(kind) is dict:
        key_kind, row_kind = get_args(kind)
        return _rows(key_kind, row_kind, printed or {}, _table(given, path), path)
    if get_origin(kind) is tuple:
        if isinstance(given, str) and get_args(kind) == (str, ...):
            given = [given]
        if not isinstance(given, list):
            raise _wrong(given, msg("Give a list."), path)
        _at_most(len(given), MAX_LIST, path)
        return [
            _value(get_args(kind)[0], None, each, f"{path}.{place}") for place, each in enumerate(given, 1)
        ]
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return _model(kind, printed, _table(given, path), path)
    return _scalar(members, given, path, MAX_NAME)


def _members(kind: Any) -> list[Any]:
    if get_origin(kind) is Annotated:
        return _members(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [each for member in get_args(kind) if member is not NoneType for each in _members(member)]
    return [kind]


def _model(
    model: type[BaseModel], printed: BaseModel | None, given: Mapping[str, Any], path: str
) -> dict[str, Any]:
    fields = {name: field for name, field in model.model_fields.items() if name not in NOT_THE_GROUPS}
    values = dict(printed or {})
    for key, value in given.items():
        place = f"{path}.{quoted(key)}".lstrip(".")
        if key not in fields:
            raise unknown(msg("Key"), key, fields, place)
        values[key] = _value(fields[key].annotation, values.get(key), value, place)
    if issubclass(model, Row) and (given or printed is None):
        values["status"] = "house-rule"
        if isinstance(printed, Row) and printed.name not in ("", values["name"]):
            # Sheets that were written before the change use the printed term.
            values["aliases"] = (*values["aliases"], printed.name)
        if printed is None and "name" not in given:
            # A sheet holds what it owns by name.
            values["name"] = given.get("label", path.rpartition(".")[2]).strip()[:MAX_NAME]
    return values


def _rows(
    key_kind: Any, kind: Any, printed: Mapping[str, Any], given: Mapping[str, Any], path: str
) -> dict[str, Any]:
    _at_most(len(given), MAX_ROWS, path)
    rows, named = dict(printed), {key: row for key, row in printed.items() if isinstance(row, Row)}
    for typed, value in given.items():
        place = f"{path}.{quoted(typed)}"
        key = known.id if (known := lookup(named, typed)) else typed
        if get_origin(key_kind) is Literal:
            if key not in get_args(key_kind):
                raise unknown(msg("Key"), key, get_args(key_kind), place)
        elif key not in printed and (len(key) > MAX_ID or not re.fullmatch(NEW_ID, key)):
            refusal = msg(
                "A new id has up to {limit} small letters a to z, digits and hyphens. "
                "Put the word that people use in its name.",
                limit=MAX_ID,
            )
            raise InputError(refusal, place)
        if rows.get(key) is not printed.get(key):
            raise InputError(msg("This is the row {id} again. Keep one of the two.", id=key), place)
        rows[key] = _value(kind, printed.get(key), value, place)
        if isinstance(kind, type) and issubclass(kind, Row):
            _refuse_namesake(key, rows, path)
            if key not in printed:
                _refuse_slip(kind, key, value, printed, place)
    return rows


def _refuse_slip(
    model: type[Row], key: str, given: Mapping[str, Any], printed: Mapping[str, Any], place: str
) -> None:
    """Refuse a new row that lacks needed keys. It may be a misspelling of an old one."""
    needed = [name for name, field in model.model_fields.items() if field.is_required() and name != "id"]
    if missing := tuple(name for name in needed if name not in given):
        spellings = [each for row in printed.values() for each in row.spellings]
        refusal = msg(
            "{cause} To add it as a new row, also give: {keys}.",
            cause=unknown(msg("Row"), key, printed, also=spellings).message,
            keys=missing,
        )
        raise InputError(refusal, place)


def _refuse_namesake(key: str, rows: Mapping[str, Any], path: str) -> None:
    """Refuse a row that has the name of another.

    Rows are found by name, so the second of two namesakes could never be chosen.
    """

    def names(row_id: str) -> set[str]:
        row = dict(rows[row_id])
        return {folded(each) for each in (row_id, row.get("name", ""), *row.get("aliases", ()))} - {""}

    own = names(key)
    for other in rows:
        if other != key and (shared := own & names(other)):
            refusal = msg(
                "“{name}” already names the row {id}. Use another name.", name=min(shared), id=other
            )
            raise InputError(refusal, f"{path}.{key}")


def _scalar(members: list[Any], given: Any, path: str, longest: int) -> Any:
    choices = [each for member in members if get_origin(member) is Literal for each in get_args(member)]
    if choices and not any(type(each) is type(given) and each == given for each in choices):
        raise unknown(msg("Value"), str(given), map(str, choices), path)
    if not choices and type(given) not in members and not (type(given) is int and float in members):
        raise _wrong(given, _SCALARS[members[0]], path)
    if isinstance(given, str):
        if not choices and not given.strip():
            raise InputError(msg("It cannot be empty."), path)
        if len(given) > longest:
            raise LimitError(msg("The limit is {limit} characters.", limit=longest), path)
    elif not abs(given) <= MAX_NUMBER:
        raise LimitError(msg("Give a number from −{limit} to {limit}.", limit=MAX_NUMBER), path)
    return given


def _table(given: Any, path: str) -> Mapping[str, Any]:
    if not isinstance(given, dict):
        raise _wrong(given, msg("Give a table of keys and values."), path)
    return given


def _at_most(count: int, limit: int, path: str) -> None:
    if count > limit:
        raise LimitError(msg("The limit is {limit} entries.", limit=limit), path)


def _wrong(given: object, fix: Message, path: str) -> InputError:
    return InputError(msg("“{given}” will not do. {fix}", given=quoted(given), fix=fix), path)
