"""Marks the fields of rule tables whose values name rows, so that terms work there and lists can be shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, GetJsonSchemaHandler
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema

from slagbord.core.rules.tables import Row

SCHEMA_KEY = "x-refers-to"


class RefersTo:
    """Says that every text in a field names a row: `Annotated[tuple[str, ...], RefersTo("kinds")]`.

    `tables` are dotted paths, and `also` are words that are allowed beside their rows. With `keys`, it is
    the keys of a dict that name rows. Put it on the field as a whole, outside any `| None`.
    """

    def __init__(self, *tables: str, keys: bool = False, also: tuple[str, ...] = ()) -> None:
        self.tables, self.keys, self.also = tables, keys, also

    def rows(self, tables: BaseModel | Mapping[str, Any]) -> dict[str, Row]:
        """List what can be chosen. A `Literal` on the field may allow fewer."""
        found = {word: Row(id=word) for word in self.also}
        for path in self.tables:
            for key, row in value_at(tables, path).items():
                found.setdefault(key, _as_row(key, row))
        return found

    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return handler(core) | ({} if self.keys else {SCHEMA_KEY: list(self.tables)})


@dataclass(frozen=True)
class Longest:
    """Allows a text in a rules file more characters than usual."""

    characters: int

    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return handler(core) | {"maxLength": self.characters}


def reference_of(field: FieldInfo, *, keys: bool = False) -> RefersTo | None:
    return next((each for each in field.metadata if isinstance(each, RefersTo) and each.keys == keys), None)


def value_at(tables: Any, path: str) -> Any:
    """Follow a dotted path through models and dicts. What is not there is an empty table."""
    for step in path.split("."):
        tables = tables.get(step, {}) if isinstance(tables, Mapping) else getattr(tables, step, {})
    return tables


def _as_row(key: str, row: Any) -> Row:
    """Make a row of what may be another model, or values that are not yet validated."""
    if isinstance(row, Row):
        return row
    values = dict(row) if isinstance(row, BaseModel | Mapping) else {}
    return Row(id=key, **{name: values[name] for name in ("name", "label", "aliases") if values.get(name)})
