"""What a game tells about its foes: where their templates are kept, and how they come into a fight."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Literal, Self, TypeVar

from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules, T
from slagbord.core.rules.tables import folded
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Character, Fact, Singleton
from slagbord.core.state.world import Body, C, World
from slagbord.errors import InputError, LimitError
from slagbord.messages import Message, msg

MAX_TEMPLATES = 500

Team = Literal["party", "foes"]
D = TypeVar("D", bound=Any)


class Shelf(Singleton):
    """A campaign's own templates. A game lists a subclass among its documents, with its own sheet."""

    key = "library"
    monsters: list[Any] = []

    def as_seen(self) -> Self:
        return self.model_copy(update={"monsters": []})

    def keep(self, template: Character) -> None:
        """Store a template, in the place of any with the same name."""
        self.monsters = kept_with(self.monsters, template)


def kept_with(kept: Sequence[D], new: D) -> list[D]:
    """Put a definition last, in the place of its namesake and with that one's id."""
    name = folded(new.name)
    new.id = next((each.id for each in kept if folded(each.name) == name), "")
    others = [each for each in kept if folded(each.name) != name]
    if len(others) >= MAX_TEMPLATES:
        raise LimitError(msg("A campaign holds at most {limit} templates.", limit=MAX_TEMPLATES))
    return [*others, new]


def _shelves(world: World[Any, Any]) -> list[Shelf]:
    return [world.get(each) for each in world.shapes.documents if issubclass(each, Shelf)]


def own_templates(world: World[Any, C]) -> list[C]:
    """List the campaign's templates, without the monsters of its rules."""
    return [each for shelf in _shelves(world) for each in shelf.monsters]


def shelf_of(world: World[Any, Any]) -> Shelf:
    if not (shelves := _shelves(world)):
        raise InputError(msg("This game has no templates. Import it as a hidden character."), "template")
    return shelves[0]


class Foes(ABC, Generic[T, C]):
    """With these hooks and a `Shelf`, a game has templates, copies and prepared encounters."""

    scene: type[Command[T, C]]
    """The command that sets the scene."""
    scenery: Sequence[str] = ()
    """The fields of that command which an encounter can prepare."""
    surprise: str | None = None
    """The condition of one who is taken by surprise, if the game has one."""

    def definitions(self, world: World[T, C]) -> dict[str, tuple[Message, Sequence[Any]]]:
        """Give each further list of the `Shelf` by its field: its label, and all that are in force."""
        return {}

    def named_on(self, template: C, kind: str) -> Sequence[Any]:
        """Give the parts of a sheet that take their values from their namesakes in such a list."""
        return ()

    @abstractmethod
    def unharmed(self, character: C) -> Body:
        """Give a character's sheet without its wounds, to make a template of."""

    @abstractmethod
    def figures(self, template: C, rules: Rules[T]) -> list[Fact]:
        """Give the few numbers and weapons by which a template is known in a list."""

    @abstractmethod
    def can_fight(self, character: C, rules: Rules[T]) -> bool: ...

    @abstractmethod
    def fighting(self, world: World[T, C]) -> bool:
        """Tell whether a fight is going on."""

    @abstractmethod
    def join(self, world: World[T, C], run: Run, character: C) -> None:
        """Put a newcomer in the fight that is going on."""

    @abstractmethod
    def begin(self, world: World[T, C], run: Run, fighters: Sequence[C], first: Team | None) -> None:
        """Start a fight and play up to its first turn. Dice say who begins, unless `first` does."""
