"""Writes OMEN's sheets and gear as they stand in a file."""

from collections.abc import Mapping
from typing import Any

from slagbord.core.rules.tables import Row, lookup
from slagbord.core.state.identity import without_ids
from slagbord.core.state.sheet_forms import SheetForms
from slagbord.core.state.spelling import NOTHING, Terms
from slagbord.core.state.world import Body
from slagbord.messages import Message, msg
from slagbord.omen.rules.tables import OmenRules, OmenTables
from slagbord.omen.sheet.character import OmenCharacter
from slagbord.omen.sheet.items import ARMOUR, MELEE_WEAPON, OTHER, RANGED_WEAPON, gear_row
from slagbord.omen.sheet.reading import (
    ITEM_KEYS,
    UNSTORED_KEYS,
    item_tables,
    kind_of_loose_item,
    read_item,
    split_bonus,
)
from slagbord.omen.sheet.terms import ITEM_TERMS, SHEET_TERMS, STOCK_TERMS

_LABELS = {
    "health": msg("Hälsa"),
    "count": msg("Antal"),
    "damage": msg("Skada"),
    "poison_damage": msg("Of that, from Gift"),
    "fatigue": msg("Utmattning"),
    "bleeding": msg("Blodförlust"),
    "complication_points": msg("Komplikationspoäng"),
    "size": msg("Storlek"),
    "capacity": msg("Bärförmåga"),
    "comfort": msg("Trevnad"),
    "healing_cap": msg("Läkningstak"),
    "reroll_used": msg("Reroll used"),
    "treatment": msg("Treatment under way"),
    "doses": msg("Doses taken"),
    "work": msg("Work under way"),
    "sleep": msg("Sleep"),
    "donning": msg("Armour being put on"),
    "open_numbers": msg("Open numbers"),
    "side": msg("Side in a fight"),
    "skills": msg("Skills and talents"),
    "weapons": msg("Weapons"),
    "armour": msg("Armour"),
    "items": msg("Items"),
    "materials": msg("Materials"),
    "extracts": msg("Extracts"),
    "sentient": msg("Medveten, and so able to craft"),
    "station_hardness": msg("The station's Hårdhet"),
    "station_size": msg("The station's size, in units of material"),
    "light": msg("Lighting"),
    "terrain": msg("Terrain"),
    "attributes": msg("Attributes"),
    "like": msg("Row in the rules"),
    ".like": msg("Row in the rules"),
    "wind": msg("Wind"),
    "fire": msg("Fire"),
    "distance": msg("Distance for shots, in metres"),
    "ground": msg("Ground"),
    "station": msg("Station"),
    "workers": msg("Workers at the station"),
    "session": msg("Spelmöte"),
    "began_at": msg("Clock"),
    "locks": msg("Locks"),
    ".armour": msg("Rustningsvärde"),
    ".awake": msg("minutes awake"),
    ".slept": msg("minutes slept"),
    ".missed": msg("sleepless passes"),
    ".stiffness": msg("stiffness"),
    ".stiff_for": msg("minutes of stiffness left"),
    ".bonus": msg("Bonus"),
    ".damage_bonus": msg("Skadebonus"),
    ".range": msg("Range in metres"),
    ".form": msg("Kind of ranged weapon"),
    ".loaded": msg("Loaded"),
    ".batch": msg("Doses at a time"),
    ".quality": msg("Quality"),
    ".wear": msg("Slitage"),
    ".material": msg("Material"),
    ".extract": msg("Extract"),
    ".weight": msg("Weight"),
    ".bulk": msg("Bök"),
    ".long": msg("A long weapon"),
    ".gives": msg("Gives the condition"),
    ".size": msg("Made for Storlek"),
    ".equipped": msg("At hand"),
    ".units": msg("Units"),
    ".doses": msg("Doses"),
    ".hours": msg("Verkningstid in hours"),
    ".per_hour": msg("Points each hour"),
    ".effects": msg("Extra effects"),
}
STATE_OF_PLAY = (
    *("damage", "poison_damage", "fatigue", "bleeding", "count", "complication_points", "reroll_used"),
    *("treatment", "doses", "work", "sleep", "donning", "open_numbers"),
)


class OmenForms(SheetForms[OmenTables, OmenCharacter]):
    gear_lists = {key: SHEET_TERMS[key] for key in ("weapons", "armour", "items", "materials", "extracts")}
    other_gear = "items"
    belongings = tuple(gear_lists)
    item_state = ("wear", "equipped", "loaded", "units", "doses")
    other_keys = UNSTORED_KEYS
    terms = {
        "": SHEET_TERMS,
        **dict.fromkeys(("weapons", "armour", "items"), ITEM_TERMS),
        **dict.fromkeys(("materials", "extracts"), STOCK_TERMS),
    }
    examples = {
        "characters": [
            {"name": "Soldat", "kind": "pc", "health": 10, "combat": 5, "agility": 0, "knowledge": 0}
            | {"spirit": 0, "physique": 0, "experience": 0, "skills": ["Närkamp"], "armour": 1}
            | {"weapons": [{"name": "Svärd", "bonus": 3, "damage_bonus": 0}], "items": ["Rep", "Dyrkset"]}
            | {"coins": 0, "notes": ""}
        ],
        "monsters": [
            {"name": "Varg", "kind": "monster", "hidden": True, "count": 3, "health": 8, "combat": 4}
            | {"agility": 4, "armour": 0, "weapons": [{"name": "Bett", "bonus": 2}], "secret_notes": ""}
        ],
        "gear": [
            {"owner": "Soldat", "list": "weapons", "name": "Dolk", "bonus": 2, "damage_bonus": ""}
            | {"material": "Järn", "weight": "light", "quality": "", "wear": "", "bulk": ""},
            {"owner": "Soldat", "list": "materials", "name": "Järn", "units": 3},
        ],
    }

    def labels(self, rules: OmenRules) -> Mapping[str, Message]:
        return _LABELS | {row.id: row.title for row in rules.tables.attributes.values()}

    def value_rows(self, rules: OmenRules) -> Mapping[str, Mapping[str, Row]]:
        return {".effects": rules.tables.extra_effects}

    def value_names(self, rules: OmenRules) -> Mapping[str, Mapping[str, Message]]:
        tables = rules.tables
        rows: dict[str, Mapping[str, Row]] = {
            ".kind": {**tables.recipes, **tables.kits, **tables.other_items},
            ".quality": tables.qualities,
            ".material": tables.materials,
            ".weight": tables.weights,
            ".form": tables.forms,
            ".extract": tables.extracts,
        }
        titles = {key: {row.id: row.title for row in table.values()} for key, table in rows.items()}
        return {**super().value_names(rules), **titles}

    def state_of_play(self, old: OmenCharacter, new: OmenCharacter) -> Body:
        dump = old.model_dump(mode="json")
        return {key: dump[key] for key in STATE_OF_PLAY}

    def described(self, value: object, rules: OmenRules) -> Message | None:
        if not isinstance(value, dict):
            return None
        what: Row | None
        if "units" in value:
            count, what = value["units"], lookup(rules.tables.materials, value["material"])
        elif "doses" in value:
            count, what = value["doses"], lookup(rules.tables.extracts, value["extract"])
        else:
            return None
        return msg("{count} × {what}", count=count, what=what.title) if what else None

    def written(self, character: OmenCharacter, rules: OmenRules) -> Body:
        sheet: Body = without_ids(super().written(character, rules))
        tables = rules.tables
        own = sheet.pop("attributes", {})
        sheet |= {key: own.pop(key) for key in tables.attributes if key in own} | (
            {"attributes": own} if own else {}
        )
        if character.like and (monster := tables.monsters.get(character.like)):
            # What is left out would be filled in from the monster.
            whole = without_ids(character.model_dump(mode="json"))
            sheet = {key: whole[key] for key in ("kind", "health", "count", "size")} | sheet
            sheet = sheet | {key: NOTHING for key in ("skills", "weapons", "armour") if key not in sheet}
            sheet |= {key: character.score(key) for key in monster.attributes}
        else:
            sheet.pop("like", None)
        if sheet.get("skills", NOTHING) != NOTHING:
            sheet["skills"] = [_term(tables.skills, skill) for skill in sheet["skills"]]
        if character.armour:
            sheet["armour"] = _item(tables, sheet["armour"], ARMOUR)
        for key, usual_kind in (("weapons", MELEE_WEAPON), ("items", OTHER)):
            if getattr(character, key):
                sheet[key] = [_item(tables, item, usual_kind) for item in sheet[key]]
        for key, what in (("materials", "material"), ("extracts", "extract")):
            if key in sheet:
                rows = getattr(tables, key)
                sheet[key] = [{"name": _term(rows, stock.pop(what)), **stock} for stock in sheet[key]]
        for dose in sheet.get("doses", ()):
            # A dose that lasts until it is ended would otherwise be read as spent.
            dose.update({key: NOTHING for key, value in dose.items() if value is None})
        return sheet

    def keys_in(self, rules: OmenRules) -> Terms:
        return {key: ", ".join(row.spellings) for key, row in rules.tables.attributes.items()}

    def sheets_in(self, rules: OmenRules) -> Mapping[str, Body]:
        return {name: {"like": row.id} for row in rules.tables.monsters.values() for name in row.spellings}

    def gear_rows(self, rules: OmenRules) -> list[Row]:
        tables = rules.tables
        named = (
            item_tables(tables)["kind"],
            tables.forms,
            tables.materials,
            tables.extracts,
            tables.weapons,
            tables.armours,
            tables.items,
        )
        return [row for table in named for row in table.values()]

    def gear_list_for(self, item: Mapping[str, Any], rules: OmenRules) -> str | None:
        keys = {ITEM_KEYS.key(key): value for key, value in item.items()}
        name, tables = str(keys.get("name", "")), rules.tables
        for stocks in ("extracts", "materials"):
            if lookup(getattr(tables, stocks), name):
                return stocks
        kind = read_item(tables, item)["kind"]
        if kind == ARMOUR or (kind == OTHER and "armour" in keys):
            return "armour"
        # A bonus tells nothing, as an amulet can have one too.
        is_bow = kind == OTHER and kind_of_loose_item(tables, {"name": split_bonus(name)["name"]}) != OTHER
        harms = "kind" not in keys and (is_bow or keys.keys() & {"damage_bonus", "form", "range"})
        if harms or kind in (MELEE_WEAPON, RANGED_WEAPON):
            return "weapons"
        return None if kind == OTHER else self.other_gear


def _term(table: Mapping[str, Row], key: str) -> str:
    """Give the game's own word for a row, where that word leads back to it."""
    row = table.get(key)
    return row.name if row and row.name and lookup(table, row.name) is row else key


def _item(tables: OmenTables, item: Body, usual_kind: str) -> Body:
    """Write an item, with its kind only where its name would suggest another."""
    kind = item.pop("kind", OTHER)
    if row := gear_row(tables, item.get("like") or item["name"]):
        # What is left out would be filled in from the row.
        item |= {
            key: 0 for key in ("bonus", "damage_bonus", "armour") if getattr(row, key, 0) and key not in item
        }
    guessed = read_item(tables, {key: item[key] for key in ("name", "form") if key in item}, usual_kind)
    if guessed["kind"] != kind or guessed.get("form") != item.get("form"):
        item["kind"] = kind
    return item | {key: _term(rows, item[key]) for key, rows in item_tables(tables).items() if key in item}
