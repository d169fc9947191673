"""Lays a group's values over rule tables, key by key. The tables' own models say what may stand where."""

import re
from collections.abc import Collection, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from slagbord.core.faults import noting
from slagbord.core.rules.references import Longest, RefersTo, reference_of
from slagbord.core.rules.tables import Row, find, folded, lookup
from slagbord.errors import InputError, LimitError, SlagbordError, quoted, unknown
from slagbord.messages import Message, msg, verbatim

MAX_NUMBER = 1000
MAX_TEXT = 500
MAX_NAME = 80
MAX_LIST = 20
MAX_ROWS = 100
NEW_ID = "[a-z][a-z0-9]*([_-][a-z0-9]+)*"
MAX_ID = 40
REMOVED = "removed"
NOT_THE_GROUPS = ("id", "status", "notes")
"""Keys that the program keeps."""

_SCALARS: dict[object, Message] = {
    bool: msg("Give true or false."),
    int: msg("Give a whole number."),
    float: msg("Give a number."),
    str: msg("Give a text."),
}


class _Place(NamedTuple):
    """A key as the file writes it, and with ids for its terms."""

    written: str = ""
    ids: str = ""

    def inner(self, written: object, key: object = None) -> "_Place":
        return _Place(
            f"{self.written}.{quoted(written)}".lstrip("."), f"{self.ids}.{key or written}".lstrip(".")
        )


class Merge:
    """The given values laid over the printed ones, ready to validate, but for the keys in `aside`.

    Tables are merged and lists replaced, terms become ids, and what is touched is a house rule.
    The printed rows at the paths `younger` give way to a group's row of the same name.
    """

    def __init__(
        self,
        printed: BaseModel,
        given: Mapping[str, Any],
        aside: Collection[str] = (),
        younger: Collection[str] = (),
    ) -> None:
        self.faults: list[SlagbordError] = []
        self.removed: list[str] = []
        self.places: dict[str, str] = {}
        """Each key that was given: from its spelling with ids to the file's."""
        self.new_rows: dict[str, tuple[str, ...]] = {}
        """The names of each added row."""
        self._aside, self._younger = aside, younger
        self._whole: Mapping[str, Any] | None = None
        self.values = self._model(type(printed), printed, given, _Place())
        # A value may name a row further down, so terms are looked up once all rows are known.
        self._whole, self.removed, self.faults = self.values, [], []
        self.values = self._model(type(printed), printed, given, _Place())

    def _enters(self, place: _Place) -> bool:
        if place.written in self._aside:
            return False
        self.places[place.ids] = self.places[place.written] = place.written
        return True

    def _model(
        self, model: type[BaseModel], printed: BaseModel | None, given: Mapping[str, Any], at: _Place
    ) -> dict[str, Any]:
        fields = {name: field for name, field in model.model_fields.items() if name not in NOT_THE_GROUPS}
        is_row, values = issubclass(model, Row), dict(printed or {})
        for key, value in given.items():
            if self._enters(place := at.inner(key)):
                with noting(self.faults):
                    if is_row and key == REMOVED:
                        self.removed += [at.ids] if _scalar([bool], value, place.written, 0) else []
                    elif key not in fields:
                        raise unknown(msg("Key"), key, [*fields, *[REMOVED] * is_row], place.written)
                    else:
                        field = fields[key]
                        values[key] = self._value(field.annotation, field, values.get(key), value, place)
        if is_row and (given.keys() - {REMOVED} or printed is None):
            values["status"] = "house-rule"
            if isinstance(printed, Row) and printed.name not in ("", values["name"]):
                # Sheets that were written before the change use the printed term.
                values["aliases"] = (*values["aliases"], printed.name)
            if printed is None and "name" not in values:
                # A sheet holds what it owns by name.
                values["name"] = str(values.get("label", at.ids.rpartition(".")[2])).strip()[:MAX_NAME]
        return values

    def _value(self, kind: Any, field: FieldInfo, printed: Any, given: Any, at: _Place) -> Any:
        members, path = members_of(kind), at.written
        kind = next((each for each in members if _suits(each, given)), members[0])
        if kind is Message:
            longest = (each.characters for each in field.metadata if isinstance(each, Longest))
            return verbatim(_scalar([str], given, path, next(longest, MAX_TEXT)))
        if get_origin(kind) is dict:
            return self._rows(kind, field, printed or {}, _table(given, path), at)
        if get_origin(kind) is tuple:
            if isinstance(given, str) and get_args(kind)[-1] is ...:
                given = [given] if _holds_words(get_args(kind)[0]) else given
            if not isinstance(given, list):
                raise _wrong(given, msg("Give a list."), path)
            _at_most(len(given), MAX_LIST, path)
            entries = []
            for number, each in enumerate(given, 1):
                with noting(self.faults):
                    entries.append(self._value(get_args(kind)[0], field, None, each, at.inner(number)))
            return entries
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return self._model(kind, printed if isinstance(printed, kind) else None, _table(given, path), at)
        if isinstance(given, str) and (reference := reference_of(field)):
            if self._whole is None:
                return _scalar([str], given, path, MAX_NAME)
            given = self._named(reference, choices_in(members), given, path)
        return _scalar(members, given, path, MAX_NAME)

    def _named(self, reference: RefersTo, choices: list[Any], given: str, path: str) -> str:
        rows = reference.rows(self._whole or {})
        allowed = {key: row for key, row in rows.items() if key in choices or not choices}
        return find(allowed, given, msg("Value"), path).id

    def _rows(
        self, table: Any, field: FieldInfo, printed: Mapping[str, Any], given: Mapping[str, Any], at: _Place
    ) -> dict[str, Any]:
        _at_most(len(given), MAX_ROWS, at.written)
        key_kind, kind = get_args(table)
        of_rows, reference = isinstance(kind, type) and issubclass(kind, Row), reference_of(field, keys=True)
        rows, named = dict(printed), {key: row for key, row in printed.items() if isinstance(row, Row)}
        seen = set()
        for typed, value in given.items():
            key = known.id if (known := lookup(named, typed)) else typed
            if not self._enters(place := at.inner(typed, key)) or (reference and self._whole is None):
                continue
            with noting(self.faults):
                if reference:
                    key = self._named(reference, choices_in([key_kind]), typed, place.written)
                    self._enters(place := at.inner(typed, key))
                elif key not in printed:
                    if of_rows and isinstance(value, dict) and value.keys() == {REMOVED}:
                        find(named, key, msg("Row"), place.written)
                    _check_new_id(key, choices_in([key_kind]), place.written)
                if key in seen:
                    refusal = msg("This is the row {id} again. Keep one of the two.", id=key)
                    raise InputError(refusal, place.written)
                seen.add(key)
                rows[key] = self._value(kind, field, printed.get(key), value, place)
                if of_rows:
                    self._settle_namesakes(key, rows, at)
                if of_rows and key not in printed:
                    _refuse_slip(kind, key, value, printed, place.written)
        for key in (key for key in given if key not in printed and not lookup(named, key)):
            row = given[key] if isinstance(given[key], dict) else {}
            aliases = row["aliases"] if isinstance(row.get("aliases"), list) else []
            names = (key, row.get("name", row.get("label", key)), *aliases)
            self.new_rows[at.inner(key).written] = tuple(map(str, names))
        return rows

    def _settle_namesakes(self, key: str, rows: dict[str, Any], at: _Place) -> None:
        """Refuse a row that has the name of another, since only the first could be chosen by it."""
        own = _names(key, rows)
        for other in [each for each in rows if each != key]:
            if not (shared := own & _names(other, rows)):
                continue
            if f"{at.ids}.{other}" not in self._younger:
                refusal = msg(
                    "“{name}” already names the row {id}. Use another name.", name=min(shared), id=other
                )
                raise InputError(refusal, f"{at.written}.{key}")
            rows[other] = rows.pop(other)  # Last, so that the name finds the group's row.


def _names(key: str, rows: Mapping[str, Any]) -> set[str]:
    row = dict(rows[key])
    return {folded(each) for each in (key, row.get("name", ""), *row.get("aliases", ()))} - {""}


def members_of(kind: Any) -> list[Any]:
    if get_origin(kind) is Annotated:
        return members_of(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [each for member in get_args(kind) if member is not NoneType for each in members_of(member)]
    return [kind]


def _suits(kind: Any, given: object) -> bool:
    """Tell whether a member of a union has the shape of what is given."""
    if get_origin(kind) is dict or (isinstance(kind, type) and issubclass(kind, BaseModel)):
        return isinstance(given, dict)
    return (get_origin(kind) is tuple) == isinstance(given, list) and not isinstance(given, dict)


def choices_in(members: list[Any]) -> list[Any]:
    return [each for member in members if get_origin(member) is Literal for each in get_args(member)]


def _holds_words(kind: Any) -> bool:
    return kind is str or bool(choices_in(members_of(kind)))


def _check_new_id(key: str, choices: list[Any], path: str) -> None:
    if choices and key not in choices:
        raise unknown(msg("Key"), key, choices, path)
    if not choices and (len(key) > MAX_ID or not re.fullmatch(NEW_ID, key)):
        refusal = msg(
            "A new id has up to {limit} small letters a to z, digits and hyphens. "
            "Put the word that people use in its name.",
            limit=MAX_ID,
        )
        raise InputError(refusal, path)


def _refuse_slip(
    model: type[Row], key: str, given: Mapping[str, Any], printed: Mapping[str, Any], place: str
) -> None:
    """Refuse a new row that lacks needed keys. It may be a misspelling of an old one."""
    needed = [name for name, field in model.model_fields.items() if field.is_required() and name != "id"]
    spellings = [each for row in printed.values() for each in row.spellings]
    if missing := tuple(name for name in needed if name not in given):
        refusal = msg(
            "{cause} To add it as a new row, also give: {keys}.",
            cause=unknown(msg("Row"), key, printed, also=spellings).message,
            keys=missing,
        )
        raise InputError(refusal, place)


def _scalar(members: list[Any], given: Any, path: str, longest: int) -> Any:
    choices = choices_in(members)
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
