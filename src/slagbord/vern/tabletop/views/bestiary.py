"""The game master's page of spells."""

from slagbord.core.model import Model
from slagbord.core.rules.tables import folded
from slagbord.core.state.templates import templates_in
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.spells import named
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import VernWorld
from slagbord.vern.tabletop.state.library import library_in
from slagbord.vern.tabletop.views.belongings import SeenSpell, seen_spell


class KeptSpell(Model):
    number: int
    name: str
    spell: SeenSpell
    known_by: tuple[str, ...]
    in_builder: bool


class Bestiary(Model):
    spells: tuple[KeptSpell, ...] = ()


def bestiary_view(world: VernWorld, _chosen: VernCharacter | None, player: str | None) -> Bestiary:
    if player is not None:
        return Bestiary()
    rules, library = world.rules, library_in(world)
    everyone = turns.by_name([*world.characters.values(), *templates_in(world)])
    spells = (
        KeptSpell(
            number=number,
            name=spell.name,
            spell=seen_spell(rules, spell),
            known_by=tuple(dict.fromkeys(each.name for each in everyone if named(each.spells, spell.name))),
            in_builder=spell.name in library.in_builder,
        )
        for number, spell in enumerate(library.spells, 1)
    )
    return Bestiary(
        spells=tuple(sorted(spells, key=lambda each: (each.spell.tier, folded(each.spell.name)))),
    )
