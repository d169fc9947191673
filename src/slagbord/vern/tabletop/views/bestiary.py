"""The game master's page of monster templates and spells."""

from pydantic import Field

from slagbord.core.model import Model
from slagbord.core.rules.pools import Pool
from slagbord.core.rules.tables import folded
from slagbord.core.state.identity import without_ids
from slagbord.errors import SlagbordError
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.spells import named
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import VernWorld
from slagbord.vern.tabletop.state.library import Library, library_in
from slagbord.vern.tabletop.views.belongings import SeenSpell, seen_spell


class Template(Model):
    """A monster in place `number` of the library. It has no `definition` if a form cannot hold it all."""

    number: int
    name: str
    hp: int
    vern: int
    hit_difficulty: int
    dodge_difficulty: int
    attacks: tuple[str, ...]
    spells: tuple[str, ...]
    definition: dict[str, str] | None
    removable: bool = Field(exclude=True)
    """False for a row of the rules file."""


class KeptSpell(Model):
    number: int
    name: str
    spell: SeenSpell
    known_by: tuple[str, ...]


class Bestiary(Model):
    templates: tuple[Template, ...] = ()
    spells: tuple[KeptSpell, ...] = ()


def bestiary_view(world: VernWorld, _chosen: VernCharacter | None, player: str | None) -> Bestiary:
    if player is not None:
        return Bestiary()
    rules, library = world.rules, library_in(world)
    everyone = turns.by_name([*world.characters.values(), *library.monsters])
    own = len(world.get(Library).monsters)
    templates = (
        _template(rules, number, each, number <= own) for number, each in enumerate(library.monsters, 1)
    )
    spells = (
        KeptSpell(
            number=number,
            name=spell.name,
            spell=seen_spell(rules, spell),
            known_by=tuple(dict.fromkeys(each.name for each in everyone if named(each.spells, spell.name))),
        )
        for number, spell in enumerate(library.spells, 1)
    )
    return Bestiary(
        templates=tuple(sorted(templates, key=lambda each: folded(each.name))),
        spells=tuple(sorted(spells, key=lambda each: (each.spell.tier, folded(each.spell.name)))),
    )


def _template(rules: VernRules, number: int, sheet: VernCharacter, removable: bool) -> Template:
    weapons = (item.new(rules) for item in sheet.weapons)
    return Template(
        number=number,
        name=sheet.name,
        hp=sheet.max_hp,
        vern=sheet.worn(rules).vern,
        hit_difficulty=sheet.hit_difficulty,
        dodge_difficulty=sheet.dodge_difficulty,
        attacks=tuple(f"{weapon.name} {weapon.dice_text(weapon.die)}" for weapon in weapons),
        spells=tuple(spell.name for spell in sheet.spells),
        removable=removable,
        definition=_definition(rules, sheet),
    )


def _definition(rules: VernRules, sheet: VernCharacter) -> dict[str, str] | None:
    bite = next((item for item in sheet.weapons if item.natural), None)
    armour = sheet.armour and sheet.armour.type
    values = {
        "name": sheet.name,
        "hp": sheet.max_hp,
        "vern": None if armour else sheet.worn(rules).vern,
        "armour": armour,
        "damage_die": bite and Pool(bite.dice or 1, bite.new(rules).die, bite.damage_bonus or 0).short,
        "hit_difficulty": sheet.hit_difficulty,
        "dodge_difficulty": sheet.dodge_difficulty,
        "weapons": ", ".join(item.new(rules).name for item in sheet.weapons if item is not bite),
        "spells": ", ".join(spell.name for spell in sheet.spells),
    }
    typed = {key: str(value) for key, value in values.items() if value}
    try:
        again = VernCharacter.from_sheet({"kind": "monster", **typed}, rules)
    except SlagbordError:
        return None
    if without_ids(again.model_dump()) != without_ids(sheet.model_dump()):
        return None
    return {{"weapons": "weapon", "spells": "spell"}.get(key, key): value for key, value in typed.items()}
