"""Upgrades of stored campaigns. They work on raw JSON and import no game, so they outlive its code.

To change a format, append a Migration, and add a frozen file of the new format to the tests.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Migration:
    """Each function takes the game's id first."""

    document: Callable[[str, str, Json], Json] = lambda game, key, body: body
    open_roll: Callable[[str, Json], Json] = lambda game, body: body
    statements: tuple[str, ...] = ()

    def entry(self, game: str, body: Json) -> Json:
        """Undo images are upgraded like the documents that they would become."""
        changes = {
            key: [None if image is None else self.document(game, key, image) for image in images]
            for key, images in body["changes"].items()
        }
        return body | {"changes": changes}


MIGRATIONS: list[Migration] = []
"""The first takes format 1 to format 2, and so on."""


def present_format() -> int:
    return len(MIGRATIONS) + 1


def since(stored_format: int) -> list[Migration]:
    return MIGRATIONS[stored_format - 1 :]
