"""Rule tables: rows with permanent ids, read from TOML and found by any of their names."""

import tomllib
import unicodedata
from collections.abc import Mapping
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import BeforeValidator

from slagbord.core.model import Model, Text
from slagbord.errors import unknown
from slagbord.messages import Argument, Message, verbatim

Status = Literal["stated", "draft", "interpreted", "assumed", "house-rule"]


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
        return self.label or verbatim(self.name or self.id)

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.id, self.name, *self.aliases)))


def _with_ids(rows: object) -> object:
    if not isinstance(rows, dict):
        return rows
    return {key: {**row, "id": key} if isinstance(row, dict) else row for key, row in rows.items()}


R = TypeVar("R", bound=Row)
Table: TypeAlias = Annotated[dict[str, R], BeforeValidator(_with_ids)]


def folded(name: str) -> str:
    """Remove from a name the differences that people do not mean: case, spacing, composed letters."""
    words = unicodedata.normalize("NFC", name).casefold().replace("-", " ").replace("_", " ").split()
    return " ".join(words)


def lookup(table: Mapping[str, R], name: str) -> R | None:
    if name in table:
        return table[name]
    wanted = folded(name)
    return next((row for row in table.values() if wanted in map(folded, row.spellings)), None)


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
