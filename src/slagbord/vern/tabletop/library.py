"""The monsters and spells that a group has defined, to be used again."""

from typing import Annotated

from pydantic import Field

from slagbord.core.documents import Singleton
from slagbord.core.tables import folded
from slagbord.vern.tabletop.fight import VernWorld
from slagbord.vern.tabletop.sheet import Sheet
from slagbord.vern.tabletop.spells import Spell, named

MAX_TEMPLATES = 500


class Library(Singleton):
    key = "library"
    monsters: Annotated[list[Sheet], Field(max_length=MAX_TEMPLATES)] = []
    spells: Annotated[list[Spell], Field(max_length=MAX_TEMPLATES)] = []

    def keep(self, template: Sheet | Spell) -> None:
        """In the place of any with the same name."""
        name = folded(template.name)
        if isinstance(template, Sheet):
            self.monsters = [*(each for each in self.monsters if folded(each.name) != name), template]
        else:
            self.spells = [*(each for each in self.spells if folded(each.name) != name), template]


def completed(world: VernWorld, spell: Spell) -> Spell:
    """With what it leaves out taken from the library, or else Trinn 1 and Straks."""
    values = {"tier": 1, "time": "immediate"}
    for source in filter(None, (named(world.get(Library).spells, spell.name), spell)):
        values |= source.model_dump(exclude_none=True)
    return Spell.model_validate(values)


def spells_of(world: VernWorld, sheet: Sheet) -> list[Spell]:
    return [completed(world, spell) for spell in sheet.spells]
