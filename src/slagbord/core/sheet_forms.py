"""What a game tells import and export about its sheets."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal

from slagbord.core.rules import Rules, T
from slagbord.core.spelling import Terms
from slagbord.core.world import Body, C, World
from slagbord.errors import InputError
from slagbord.messages import msg

Contents = Literal["all", "characters", "monsters", "gear"]


class SheetForms(Generic[T, C]):
    """As it stands, it serves a game that has no gear and no templates."""

    gear_lists: Terms = {}
    """The keys of a sheet that hold gear."""
    terms: Mapping[str, Terms] = {}
    """The names of the keys of a sheet, under "", and of the tables that stand under each of its keys."""
    examples: Mapping[Contents, Sequence[Body]] = {}
    """The rows of a file to fill in. An empty text is a column left blank."""

    def written(self, character: C, rules: Rules[T]) -> Body:
        """A sheet that `from_sheet` reads as this character, without what goes without saying."""
        return character.model_dump(mode="json", exclude={"id"}, exclude_defaults=True)

    def gear_list_for(self, item: Mapping[str, Any], rules: Rules[T]) -> str:
        """Where an item goes if its row does not say."""
        raise InputError(msg("This game has no gear. Take the owner off the sheet."), "owner")

    def templates(self, world: World[T, C]) -> Sequence[C]:
        return ()

    def keep_template(self, world: World[T, C], template: C) -> None:
        raise InputError(msg("This game has no templates. Import it as a hidden character."), "template")
