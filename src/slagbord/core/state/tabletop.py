"""What a game hands to a campaign. It is `TABLETOP` in the game's module `tabletop`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Generic

from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules, T
from slagbord.core.rules.tables import Row
from slagbord.core.state.belongings import Belongings
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Fact, Settings, Singleton
from slagbord.core.state.foes import Foes
from slagbord.core.state.sheet_forms import SheetForms
from slagbord.core.state.world import C, World


def adventure_files(package: str) -> dict[str, Traversable]:
    """Find the files in a game's `data/adventure`, each of which is named for its language."""
    folder = files(package) / "data" / "adventure"
    return {each.name.partition(".")[0]: each for each in folder.iterdir()}


@dataclass(frozen=True)
class Demo:
    name: str
    sheets: Sequence[Mapping[str, Any]]
    setup: Sequence[Command[Any, Any]]
    """Played after the sheets are imported."""
    things_to_try: Sequence[str]
    """Command lines, as typed after the game's name and without `--campaign`."""
    adventure: Mapping[str, Traversable] = field(default_factory=dict)
    """Its adventure file in each language, among them `en`."""


@dataclass(frozen=True)
class Tabletop(Generic[T, C]):
    sheet: type[C]
    documents: Sequence[type[Singleton]]
    commands: Callable[[Rules[T]], Mapping[str, type[Command[T, C]]]]
    """A command with the id of an action is that action's form in a campaign, and has all its fields."""
    shown: Callable[[World[T, C]], dict[str, Any]]
    """The state beside the characters, as JSON."""
    facts: Callable[[World[T, C]], list[Fact]]
    """The same for people: the time, the fight, whose turn it is."""
    forget: Callable[[World[T, C], C], None]
    """Take a character who is about to be removed out of every other document."""
    demo: Callable[[], Demo]
    settle: Callable[[World[T, C], Run], None] | None = None
    """Runs after every command, so that play moves on even when an edit or a removal ends someone's turn."""
    difficulties: Callable[[Rules[T]], Mapping[str, Row]] = lambda rules: {}
    """The difficulties that a game master picks among, as values of a command's field `difficulty`."""
    forms: SheetForms[T, C] = field(default_factory=SheetForms)
    belongings: Belongings[T, C] = field(default_factory=Belongings)
    foes: Foes[T, C] | None = None

    @property
    def singletons(self) -> dict[str, type[Singleton]]:
        """Every document but the characters, by key."""
        return {Settings.key: Settings, **{each.key: each for each in self.documents}}
