"""The monsters and spells that a group has defined, to be used again."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated

from pydantic import Field

from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Character, Name
from slagbord.core.state.foes import MAX_TEMPLATES, Shelf, kept_with
from slagbord.errors import unknown
from slagbord.messages import msg
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.rows import filled_in, spell_of
from slagbord.vern.sheet.spells import KnownSpell, Spell, named
from slagbord.vern.tabletop.state.fight import VernWorld

_LIKE_A_SLIP = 0.75


class Library(Shelf):
    monsters: Annotated[list[VernCharacter], Field(max_length=MAX_TEMPLATES)] = []
    spells: Annotated[list[KnownSpell], Field(max_length=MAX_TEMPLATES)] = []
    in_builder: Annotated[list[Name], Field(max_length=MAX_TEMPLATES)] = []
    """The names of the spells that players may choose. The others are the game master's secret."""

    def for_players(self) -> list[KnownSpell]:
        return [each for each in self.spells if each.name in self.in_builder]

    def keep(self, template: Character | KnownSpell) -> None:
        """Store a definition, in the place of any with the same name."""
        if isinstance(template, KnownSpell):
            self.spells = kept_with(self.spells, template)
        else:
            super().keep(template)

    def undefined(self, spells: Iterable[Spell]) -> list[str]:
        """Name the spells that have no values, neither their own nor a definition's."""
        bare = (each for each in spells if not each.model_dump(exclude={"id", "name"}, exclude_none=True))
        return list(dict.fromkeys(each.name for each in bare if not named(self.spells, each.name)))

    def refuse_misspelt(self, spells: Iterable[Spell], field: str) -> None:
        """Refuse an undefined name that is nearly a spell's. Any other may be defined later."""
        names = [each.name for each in self.spells]
        for name in self.undefined(spells):
            if get_close_matches(folded(name), map(folded, names), cutoff=_LIKE_A_SLIP):
                raise unknown(msg("Spell"), name, names, field)


def library_in(world: VernWorld) -> Library:
    """Give the library to read spells from: the campaign's definitions, and the rules' other rows."""
    library, rows = world.get(Library), world.rules.tables.spells.values()
    spells = [spell_of(row) for row in rows if not named(library.spells, row.name)]
    return library.model_copy(update={"spells": library.spells + spells}) if spells else library


def completed(world: VernWorld, spell: Spell) -> Spell:
    return filled_in(world.rules, spell, named(world.get(Library).spells, spell.name))


def spells_of(world: VernWorld, sheet: VernCharacter) -> list[Spell]:
    return [completed(world, spell) for spell in sheet.spells]
