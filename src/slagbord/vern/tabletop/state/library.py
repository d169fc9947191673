"""The monsters and spells that a group has defined, to be used again."""

from typing import Annotated

from pydantic import Field

from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Singleton
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.spells import KnownSpell, Spell, named
from slagbord.vern.tabletop.state.fight import VernWorld

MAX_TEMPLATES = 500


class Library(Singleton):
    key = "library"
    monsters: Annotated[list[VernCharacter], Field(max_length=MAX_TEMPLATES)] = []
    spells: Annotated[list[KnownSpell], Field(max_length=MAX_TEMPLATES)] = []

    def keep(self, template: VernCharacter | KnownSpell) -> None:
        """In the place of any with the same name."""
        name = folded(template.name)
        if isinstance(template, VernCharacter):
            self.monsters = [*(each for each in self.monsters if folded(each.name) != name), template]
        else:
            template.id = old.id if (old := named(self.spells, template.name)) else ""
            self.spells = [*(each for each in self.spells if folded(each.name) != name), template]


def completed(world: VernWorld, spell: Spell) -> Spell:
    """With what it leaves out taken from the library, or else Trinn 1 and Straks."""
    values = {"tier": 1, "time": "immediate"}
    for source in filter(None, (named(world.get(Library).spells, spell.name), spell)):
        values |= source.model_dump(exclude_none=True)
    return Spell.model_validate(values)


def spells_of(world: VernWorld, sheet: VernCharacter) -> list[Spell]:
    return [completed(world, spell) for spell in sheet.spells]
