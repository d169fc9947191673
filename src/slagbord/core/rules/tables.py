"""Rule tables: rows with permanent ids, read from TOML and found by any of their names."""

import tomllib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import BeforeValidator

from slagbord.core.model import Model, Text
from slagbord.errors import unknown
from slagbord.messages import Argument, Message, verbatim

Status = Literal["stated", "draft", "interpreted", "assumed", "house-rule"]
_worded = lru_cache(maxsize=8_000)(verbatim)


class Row(Model):
    """A row of a rule table.

    `name` is the game's own term and is never translated; `label` is what it means, and is.
    """

    id: str
    name: str = ""
    label: Text | None = None
    aliases: tuple[str, ...] = ()
    status: Status = "stated"

    @property
    def title(self) -> Message:
        return self.label or _worded(self.name or self.id)

    @property
    def term(self) -> Message:
        """The game's own word, which can also be typed, or else the title."""
        return _worded(self.name) if self.name else self.title

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.id, self.name, *self.aliases)))


def _with_ids(rows: object) -> object:
    if not isinstance(rows, dict):
        return rows
    return {key: {**row, "id": key} if isinstance(row, dict) else row for key, row in rows.items()}


R = TypeVar("R", bound=Row)
Table: TypeAlias = Annotated[dict[str, R], BeforeValidator(_with_ids)]


class RowsLeft(dict[str, R]):
    """A table that has had rows removed.

    They are in no listing of it, but are found when asked for by name, so a sheet that has one still plays.
    """

    def __init__(self, kept: Mapping[str, R], removed: Mapping[str, R]) -> None:
        super().__init__(kept)
        self.removed = removed

    def __missing__(self, key: str) -> R:
        return self.removed[key]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or key in self.removed

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


def removed_rows(table: Mapping[str, R]) -> Mapping[str, R]:
    return table.removed if isinstance(table, RowsLeft) else {}


def in_one(*tables: Mapping[str, Row]) -> dict[str, Row]:
    """Join tables into one, whose removed rows can still be asked for."""
    kept: dict[str, Row] = {}
    for table in tables:
        kept.update(table)
    removed = {key: row for table in tables for key, row in removed_rows(table).items() if key not in kept}
    return RowsLeft(kept, removed) if removed else kept


def folded(name: str) -> str:
    """Remove from a name the differences that people do not mean: case, spacing, composed letters."""
    words = unicodedata.normalize("NFC", name).casefold().replace("-", " ").replace("_", " ").split()
    return " ".join(words)


def lookup(table: Mapping[str, R], name: str) -> R | None:
    if name in table:
        return table[name]
    wanted = folded(name)
    for row in (*table.values(), *removed_rows(table).values()):
        if wanted in _all_folded(row.id, row.name, row.aliases):
            return row
    return None


@lru_cache(maxsize=8_000)
def _all_folded(key: str, name: str, aliases: tuple[str, ...]) -> frozenset[str]:
    """Fold a row's `spellings`."""
    return frozenset(folded(each) for each in (key, name, *aliases) if each)


def find(table: Mapping[str, R], name: str, what: Argument, field: str | None = None) -> R:
    """Find the row with this id, term or alias. `what` names the table in the error."""
    if (row := lookup(table, name)) is None:
        raise unknown(what, name, table, field, [each for row in table.values() for each in row.spellings])
    return row


def read_data(package: str) -> dict[str, Any]:
    """Read the TOML files in a package's `data` folder as one document. Each top-level key has one home."""
    merged: dict[str, Any] = {}
    for file in sorted(files(package).joinpath("data").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            part = tomllib.loads(file.read_text(encoding="utf-8"))
            if twice := part.keys() & merged.keys():
                raise ValueError(f"{file.name} defines {sorted(twice)} again")
            merged |= part
    return merged
