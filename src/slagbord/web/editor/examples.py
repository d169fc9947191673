"""The example files that a group can start from."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from slagbord.core.rules.house.overlay import sections_of
from slagbord.core.rules.house.writing import row_in, with_row

# A wheel has them beside this file, as pyproject.toml asks, and a clone in its folder `examples`.
_SHIPPED = Path(__file__).with_name("example-files")
FOLDER = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[4] / "examples"


class ExampleFile(NamedTuple):
    text: str
    names: tuple[str, ...]
    """Of the rows that it gives."""


@cache
def examples_for(game_id: str) -> dict[str, ExampleFile]:
    found = {}
    for file in sorted(FOLDER.glob("*.toml")):
        text = file.read_text(encoding="utf-8")
        tables = (each for each in row_in(text, [game_id]).values() if isinstance(each, dict))
        rows = (row for table in tables for row in table.values() if isinstance(row, dict))
        if names := tuple(row["name"] for row in rows if "name" in row):
            found[file.stem] = ExampleFile(text, names)
    return found


def with_example(text: str, game_id: str, example: ExampleFile) -> str:
    """Add an example to house rules. What they already say stays."""
    if not text.strip():
        return example.text
    for table, given in sections_of(example.text)[game_id].items():
        own = row_in(text, (game_id, table))
        new = {key: each for key, each in given.items() if key not in own}
        if values := {key: each for key, each in new.items() if not isinstance(each, dict)}:
            text = with_row(text, (game_id, table), own | values)
        for key in (key for key in new if key not in values):
            text = with_row(text, (game_id, table, key), new[key])
    return text
