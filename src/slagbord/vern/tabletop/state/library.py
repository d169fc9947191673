"""The monsters and spells that a group has defined, to be used again."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated, Self, TypeVar

from pydantic import Field

from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Singleton
from slagbord.errors import LimitError, unknown
from slagbord.messages import msg
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.rows import filled_in, monster_of, spell_of
from slagbord.vern.sheet.spells import KnownSpell, Spell, named
from slagbord.vern.tabletop.state.fight import VernWorld

MAX_TEMPLATES = 500
_LIKE_A_SLIP = 0.75

D = TypeVar("D", VernCharacter, KnownSpell)


class Library(Singleton):
    key = "library"
    monsters: Annotated[list[VernCharacter], Field(max_length=MAX_TEMPLATES)] = []
    spells: Annotated[list[KnownSpell], Field(max_length=MAX_TEMPLATES)] = []

    def as_seen(self) -> Self:
        return self.model_copy(update={"monsters": []})

    def keep(self, template: VernCharacter | KnownSpell) -> None:
        """Store a definition, in the place of any with the same name."""
        if isinstance(template, VernCharacter):
            self.monsters = _with(self.monsters, template)
        else:
            self.spells = _with(self.spells, template)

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


def _with(kept: list[D], new: D) -> list[D]:
    name = folded(new.name)
    new.id = next((each.id for each in kept if folded(each.name) == name), "")
    others: list[D] = [each for each in kept if folded(each.name) != name]
    if len(others) >= MAX_TEMPLATES:
        raise LimitError(msg("A campaign holds at most {limit} templates.", limit=MAX_TEMPLATES))
    others.append(new)
    return others


def library_in(world: VernWorld) -> Library:
    """Give the library to read from: the campaign's definitions, and the rules' other rows."""
    library, tables = world.get(Library), world.rules.tables
    if not (tables.spells or tables.monsters):
        return library
    own = {folded(each.name) for each in library.monsters}
    monsters = [
        monster_of(world.rules, row) for row in tables.monsters.values() if folded(row.name) not in own
    ]
    spells = [spell_of(row) for row in tables.spells.values() if not named(library.spells, row.name)]
    return library.model_copy(
        update={"monsters": library.monsters + monsters, "spells": library.spells + spells}
    )


def completed(world: VernWorld, spell: Spell) -> Spell:
    return filled_in(world.rules, spell, named(world.get(Library).spells, spell.name))


def spells_of(world: VernWorld, sheet: VernCharacter) -> list[Spell]:
    return [completed(world, spell) for spell in sheet.spells]
