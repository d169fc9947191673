"""A character or another document as the game master's editor sees it: values by their dotted paths."""

from collections.abc import Iterator
from typing import Any

from slagbord.campaign.commands.edits import contents_of, label_of
from slagbord.campaign.commands.patches import as_text, by_place, places_of_things, value_at
from slagbord.campaign.world import game_of
from slagbord.core.state.world import World
from slagbord.messages import Argument


class Editable:
    def __init__(self, world: World[Any, Any], actor: str | None, document: str | None = None) -> None:
        self.document, self._world = document, world
        self.contents = contents_of(world, actor, document)
        self.stored, self.shown = self.contents
        self.id = self.stored.get("id")
        self._ids = dict(places_of_things(self.stored))
        self._taken = {"id", "condition_terms", *(f"{place}.id" for place in self._ids)}

    def path_to(self, place: str) -> str:
        """The path that follows the thing in this place, such as `weapons.2` or `armour`, if it moves."""
        if place not in self._ids:
            return place
        holder, _, last = place.rpartition(".")
        return f"{holder if last.isdecimal() else place}.{self._ids[place]}"

    def anchor(self, path: str) -> str:
        """Give the path from its thing's id on, which names an element wherever the thing is drawn."""
        return next((path[path.index(each) :] for each in self._ids.values() if each in path), path)

    def value(self, path: str) -> Any:
        """What is stored there, or else what is derived under that name."""
        stored = value_at(self.stored, by_place(self.stored, path))
        return self.contents.at(path) if stored is None else stored

    def take(self, path: str) -> str:
        """The value as one would type it. The path, and all under it, is left out of `rest`."""
        self._taken.add(by_place(self.stored, path) or path)
        return as_text(self.value(path))

    def written(self, path: str) -> str:
        """The value for a text box, in which a list of ids stands as the game's words for them."""
        if not isinstance(value := self.value(path), list):
            return as_text(value)
        world = self._world
        names = game_of(world).tabletop.forms.typed_names_at(by_place(self.stored, path) or path, world.rules)
        return as_text([names.get(text, text) for text in map(as_text, value)])

    def label(self, path: str) -> Argument:
        return label_of(path, self.contents, self._world)

    def expected(self, path: str) -> str:
        """What an edit of this path is held against, to tell whether someone else came first."""
        return as_text(self.contents.at(path))

    def rest(self) -> list[tuple[str, str]]:
        """The path of each value that has not been taken, and the same by places."""
        return list(self._leaves(self.stored, "", ""))

    def _leaves(self, node: Any, path: str, place: str) -> Iterator[tuple[str, str]]:
        if place in self._taken:
            return
        if place in self._ids:
            path = self.path_to(place)
        if isinstance(node, list) and any(isinstance(each, dict) for each in node):
            node = {str(number): each for number, each in enumerate(node, 1)}
        if isinstance(node, dict) and (node or not path):
            for key, each in node.items():
                yield from self._leaves(each, f"{path}.{key}".lstrip("."), f"{place}.{key}".lstrip("."))
        elif node != {}:
            yield path, place
