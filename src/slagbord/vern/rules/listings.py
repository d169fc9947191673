"""The gear tables, for looking things up."""

from collections.abc import Iterable, Mapping

from slagbord.core.game import Listing
from slagbord.core.rules.tables import Row
from slagbord.messages import Argument, msg
from slagbord.vern.rules.gear import Weapon
from slagbord.vern.rules.tables import VernRules, VernTables

Rows = list[dict[str, "Argument | None"]]


def _terms(table: Mapping[str, Row], ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(table[each].name or each for each in ids)


def _weapons(rules: VernRules) -> Rows:
    tables = rules.tables
    return [
        {
            "name": row.name,
            "id": row.id,
            "category": tables.categories[row.category].name,
            "hands": "1/2" if row.two_handed_die else str(row.hands),
            "range": "-".join(_terms(tables.ranges, row.range)) if row.range else None,
            "attributes": _terms(tables.tests, row.attributes),
            "damage": row.damage_text,
            "damage_types": _terms(tables.damage_types, row.damage_types),
            "traits": _terms(tables.traits, row.traits),
            "requirement": row.requirement,
            "durability": Weapon.of(rules, row.id).durability,
            "rarity": tables.rarities[row.rarity].name,
        }
        for row in tables.weapons.values()
    ]


def _armours(rules: VernRules) -> Rows:
    classes = rules.tables.armour_classes
    return [
        {
            "name": row.name,
            "id": row.id,
            "class": classes[row.armour_class].name,
            "vern": row.vern,
            "steps": classes[row.armour_class].steps,
            "agility": classes[row.armour_class].agility,
        }
        for row in rules.tables.armours.values()
    ]


def _traits(rules: VernRules) -> Rows:
    return [
        {
            "name": row.name,
            "id": row.id,
            "effect": row.text,
            "applies": "always" if row.always else "trait-effects=on",
            "status": row.status,
        }
        for row in rules.tables.traits.values()
    ]


_NAMES = {"name": msg("Name"), "id": msg("Id")}

LISTINGS: dict[str, Listing[VernTables]] = {
    "weapons": Listing(
        msg("Weapons"),
        {
            **_NAMES,
            "category": msg("Category"),
            "hands": msg("Hands"),
            "range": msg("Range"),
            "attributes": msg("Attribute"),
            "damage": msg("Damage"),
            "damage_types": msg("Type"),
            "traits": msg("Traits"),
            "requirement": msg("Makt"),
            "durability": msg("Holdbarhet"),
            "rarity": msg("Rarity"),
        },
        _weapons,
        terms=("Våpen",),
    ),
    "armours": Listing(
        msg("Armours"),
        {
            **_NAMES,
            "class": msg("Class"),
            "vern": msg("Vern"),
            "steps": msg("Skritt"),
            "agility": msg("S.Mod"),
        },
        _armours,
        terms=("Rustninger", "Rustning"),
    ),
    "traits": Listing(
        msg("Weapon traits"),
        {**_NAMES, "effect": msg("Effect"), "applies": msg("Applies"), "status": msg("Status")},
        _traits,
        terms=("Våpentrekk",),
    ),
}
