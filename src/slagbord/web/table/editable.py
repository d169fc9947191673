"""A character as the game master's editor sees it: values by their dotted paths."""

from collections.abc import Iterator
from typing import Any

from slagbord.campaign.commands.patches import as_text, value_at
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character


class Editable:
    def __init__(self, character: Character, rules: Rules[Any]) -> None:
        self.id = character.id
        self.stored = character.model_dump(mode="json")
        self.shown = character.shown(rules)
        self._taken = {"id"}

    def value(self, path: str) -> Any:
        """What is stored there, or else what is derived under that name."""
        stored = value_at(self.stored, path)
        return value_at(self.shown, path) if stored is None else stored

    def take(self, path: str) -> str:
        """The value as one would type it. The path, and all under it, is left out of `rest`."""
        self._taken.add(path)
        return as_text(self.value(path))

    def expected(self, path: str) -> str:
        """What an edit of this path is held against, to tell whether someone else came first."""
        return as_text(value_at(self.shown, path))

    def rest(self) -> list[str]:
        return list(self._leaves(self.stored, ""))

    def _leaves(self, node: Any, path: str) -> Iterator[str]:
        if path in self._taken:
            return
        if isinstance(node, list) and any(isinstance(each, dict) for each in node):
            node = {str(place): each for place, each in enumerate(node, 1)}
        if isinstance(node, dict) and (node or not path):
            for key, each in node.items():
                yield from self._leaves(each, f"{path}.{key}" if path else key)
        elif node != {}:
            yield path
