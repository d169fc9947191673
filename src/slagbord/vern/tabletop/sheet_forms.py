"""Vern's sheets, monster templates and gear, as they stand in a file."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from slagbord.core.rules.tables import Row, folded, lookup
from slagbord.core.state.belongings import split_count
from slagbord.core.state.identity import without_ids
from slagbord.core.state.sheet_forms import SheetForms
from slagbord.core.state.spelling import COMMON_TERMS, by_word, listed
from slagbord.core.state.world import Body
from slagbord.messages import Message, msg
from slagbord.vern.rules.house_rows import CASTING_TIMES
from slagbord.vern.rules.tables import VernRules, VernTables
from slagbord.vern.sheet.character import VernCharacter, usual_values
from slagbord.vern.sheet.edits import edited
from slagbord.vern.sheet.rows import sheet_of
from slagbord.vern.sheet.terms import ARMOUR_TERMS, PLAIN_ITEM_TERMS, SHEET_TERMS, SPELL_TERMS, WEAPON_TERMS
from slagbord.vern.tabletop.state.fight import VernWorld
from slagbord.vern.tabletop.state.library import library_in

_ARMOUR_KEYS = by_word(COMMON_TERMS, ARMOUR_TERMS, {"vern": ""})
_ITEM_KEYS = by_word({"name": COMMON_TERMS["name"]}, PLAIN_ITEM_TERMS)
_NEAR_MISS = 0.8
_LABELS = {
    "base_hp": msg("HP before Makt"),
    "damage_taken": msg("Damage taken"),
    "base_steps": msg("Skritt before armour"),
    "hit_difficulty": msg("VG to hit"),
    "dodge_difficulty": msg("VG to dodge"),
    "ally": msg("On the players’ side"),
    "courage": msg("Pågangsmot now"),
    "max_courage": msg("Pågangsmot at most"),
    "shaken": msg("Shaken"),
    "two_handed": msg("Grip"),
    "open_numbers": msg("Open numbers"),
    "vern": msg("Vern"),
    "weapons": msg("Weapons"),
    "armour": msg("Armour"),
    "spare_armours": msg("Armours"),
    "items": msg("Items"),
    ".count": msg("How many"),
    "spells": msg("Spells"),
    "talents": msg("Talents"),
    "monsters": msg("Monster templates"),
    ".max_vern": msg("Vern when whole"),
    ".wear": msg("Slitasje"),
    ".agility": msg("S.Mod"),
    ".steps": msg("Skritt"),
    ".natural": msg("Natural: does not wear"),
    ".die": msg("Sides of the damage die"),
    ".two_handed_die": msg("Sides of the die in two hands"),
    ".damage_bonus": msg("Damage bonus"),
    ".max_durability": msg("Holdbarhet when whole"),
    ".requirement": msg("Makt needed (MK)"),
    ".hands": msg("Hands"),
    ".category": msg("Category"),
    ".place": msg("Where it is"),
    ".loaded": msg("Loaded"),
    ".traits": msg("Traits"),
    ".tier": msg("Trinn"),
    ".time": msg("Casting time"),
    ".damage": msg("Damage dice"),
    ".healing": msg("Healing dice"),
    ".effect": msg("What it does"),
}
_PLACES = {"carried": msg("Carried"), "hand": msg("In hand"), "ground": msg("On the ground")}


class VernForms(SheetForms[VernTables, VernCharacter]):
    gear_lists = {key: SHEET_TERMS[key] for key in ("weapons", "armour", "spare_armours", "items")}
    other_gear = "items"
    belongings = (*gear_lists, "spells")
    item_state = ("wear", "place", "loaded", "count")
    other_keys = ("vern", "out", "exhausted", "steps", "bonuses")
    terms = {
        "": SHEET_TERMS,
        "weapons": WEAPON_TERMS,
        "armour": ARMOUR_TERMS,
        "spare_armours": ARMOUR_TERMS,
        "items": PLAIN_ITEM_TERMS,
        "spells": SPELL_TERMS,
    }
    examples = {
        "characters": [
            {"name": "Ragna", "kind": "pc", "base_hp": 12, "might": 2, "agility": 1}
            | {"awareness": 0, "resonance": 0, "presence": 0, "weapons": ["Stridsøks", "Kniv"]}
            | {"armour": "Naglet Lær", "spells": "", "coins": 0, "notes": ""}
        ],
        "monsters": [
            {"name": "Varg", "kind": "monster", "template": True, "hp": 6, "vern": 1, "damage_die": "d6"}
            | {"hit_difficulty": 14, "dodge_difficulty": 12, "weapons": "", "secret_notes": ""}
        ],
        "gear": [
            {"owner": "Ragna", "list": "weapons", "name": "Kortbue", "die": "", "durability": ""},
            {"owner": "Ragna", "list": "spare_armours", "name": "Vams", "vern": ""},
        ],
    }

    def labels(self, rules: VernRules) -> Mapping[str, Message]:
        tests = rules.tables.tests.values()
        return _LABELS | {prefix + row.id: row.term for row in tests for prefix in ("", "attributes.")}

    def value_rows(self, rules: VernRules) -> Mapping[str, Mapping[str, Row]]:
        tables = rules.tables
        return {
            "talents": tables.talents,
            ".category": tables.categories,
            ".traits": tables.traits,
            ".attributes": tables.tests,
            ".range": tables.ranges,
            ".damage_types": tables.damage_types,
            ".rarity": tables.rarities,
            ".armour_class": tables.armour_classes,
            ".time": CASTING_TIMES,
        }

    def value_names(self, rules: VernRules) -> Mapping[str, Mapping[str, Message]]:
        return {**super().value_names(rules), ".place": _PLACES}

    def edited(self, world: VernWorld, old: VernCharacter, sheet: Body) -> VernCharacter:
        new, known = edited(world.rules, old, sheet), {spell.name for spell in old.spells}
        library_in(world).refuse_misspelt((each for each in new.spells if each.name not in known), "spells")
        return new

    def state_of_play(self, old: VernCharacter, new: VernCharacter) -> Body:
        kept = old.model_dump(include={"damage_taken", "shaken", "two_handed", "open_numbers"})
        return kept | {"courage": max(0, new.max_courage - (old.max_courage - old.courage))}

    def written(self, character: VernCharacter, rules: VernRules) -> Body:
        sheet: Body = without_ids(super().written(character, rules))
        tables, usual = rules.tables, usual_values(rules)
        sheet |= {key: getattr(character, key) for key in usual if getattr(character, key) != usual[key]}
        monster = character.kind == "monster"
        weapons = sheet.get("weapons", [])
        numbered_in_order = all(each.serial == number for number, each in enumerate(character.weapons, 1))
        for weapon in weapons:
            if numbered_in_order:
                del weapon["serial"]
            if monster and "type" not in weapon:
                weapon.setdefault("natural", False)
        if weapons or monster:  # A monster whose sheet is silent gets a natural attack.
            named = [_by_name(each, tables.weapons) for each in weapons]
            plain = all(each.keys() == {"name"} for each in named)
            sheet["weapons"] = [each["name"] for each in named] if plain else named
        if "armour" in sheet:
            armour = _by_name(sheet["armour"], tables.armours)
            sheet["armour"] = armour["name"] if armour.keys() == {"name"} else armour
        if "spare_armours" in sheet:
            sheet["spare_armours"] = [_by_name(each, tables.armours) for each in sheet["spare_armours"]]
        if "items" in sheet and all(map(_is_bare_name, sheet["items"])):
            sheet["items"] = [each["name"] for each in sheet["items"]]
        if "spells" in sheet and all(each.keys() == {"name"} for each in sheet["spells"]):
            sheet["spells"] = [each["name"] for each in sheet["spells"]]
        return sheet

    def gear_rows(self, rules: VernRules) -> list[Row]:
        return [*rules.tables.weapons.values(), *rules.tables.armours.values()]

    def gear_list_for(self, item: Mapping[str, Any], rules: VernRules) -> str | None:
        values = {_ARMOUR_KEYS.get(folded(key)): str(value) for key, value in item.items()}
        known = any(lookup(rules.tables.armours, values.get(key, "")) for key in ("name", "type"))
        if known or values.keys() & {"vern", "max_vern"}:
            return "armour"
        # What is nearly a weapon's name is more likely misspelt than something else.
        spellings = [folded(word) for row in self.gear_rows(rules) for word in row.spellings]
        weapon = get_close_matches(folded(values.get("name", "")), spellings, n=1, cutoff=_NEAR_MISS)
        return "weapons" if weapon or not all(folded(key) in _ITEM_KEYS for key in item) else None

    def sheets_in(self, rules: VernRules) -> Mapping[str, Body]:
        return {
            name: sheet_of(rules, row) for row in rules.tables.monsters.values() for name in row.spellings
        }


def _is_bare_name(item: Body) -> bool:
    """Tell whether a plain item reads back whole from its name in a list with commas."""
    name = item["name"]
    return item.keys() == {"name"} and listed(name) == [name] and split_count(name)[1] is None


def _by_name(item: Body, types: Mapping[str, Row]) -> Body:
    """Write an item that has no name of its own by its type's name."""
    if "name" in item or item.get("natural") or (row := types.get(item.get("type", ""))) is None:
        return item
    return {"name": row.name or row.id} | {key: value for key, value in item.items() if key != "type"}
