"""Reads a sheet as people write it: game terms, any letter case, short forms, and lists with commas."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from slagbord.core.model import plain_number
from slagbord.core.rules.tables import Row, find, folded, in_one, lookup
from slagbord.core.state.belongings import split_count
from slagbord.core.state.spelling import Keys, common_values, is_nothing, listed, said_yes
from slagbord.errors import unknown
from slagbord.messages import msg
from slagbord.omen.rules.tables import OmenTables
from slagbord.omen.sheet.from_rules import with_gear_row
from slagbord.omen.sheet.items import (
    ARMOUR,
    MELEE_WEAPON,
    OTHER,
    RANGED_WEAPON,
    ExtractStock,
    Item,
    MaterialStock,
)
from slagbord.omen.sheet.terms import ITEM_TERMS, STOCK_TERMS
from slagbord.omen.sheet.timers import ActiveDose, Donning, Sleep, Treatment, Work

PLAIN_ARMOUR = "Rustning"
_NEAR_MISS = 0.85
_DERIVED = ("condition", "dying", "temporary", "fervour", "bulk", "present_comfort")
UNSTORED_KEYS = ("game", "talents", "shield", *_DERIVED)
ITEM_KEYS = Keys(Item, ITEM_TERMS)
_STOCK_KEYS = {"material": Keys(MaterialStock, STOCK_TERMS), "extract": Keys(ExtractStock, STOCK_TERMS)}
_STATE_KEYS = {
    "treatment": Keys(Treatment),
    "sleep": Keys(Sleep),
    "donning": Keys(Donning),
    "doses": Keys(ActiveDose),
    "work": Keys(Work),
    "item": ITEM_KEYS,
    "materials": _STOCK_KEYS["material"],
    "extracts": _STOCK_KEYS["extract"],
}
_AND = re.compile(r"(?:\s(?:och|og|and|samt|\+)\s|[&/])(?![^(]*\))", re.IGNORECASE)
_BONUS_LAST = re.compile(r"(.*?[^\s+])\s*\+\s?(\d)")


def read_sheet(values: dict[str, Any], tables: OmenTables) -> dict[str, Any]:
    """Turn a sheet with proper keys into the stored form. A wrong shape is left for validation."""
    body = {key: value for key, value in common_values(values, "OMEN").items() if key not in _DERIVED}
    written = [*listed(body.get("skills"), "skills"), *listed(body.pop("talents", None), "talents")]
    skills = [_skill(tables, part) for each in written for part in _parted(tables, each)]
    shields = _shields(tables, body.pop("shield", False))
    for key in body.keys() & {"treatment", "sleep", "donning", "doses", "work"}:
        body[key] = _state(key, body[key])
    return body | {
        "skills": [skill for place, skill in enumerate(skills) if skill not in skills[:place]],
        "armour": _armour(tables, body.get("armour")),
        "weapons": _items(tables, body.get("weapons"), "weapons", MELEE_WEAPON),
        "items": _items(tables, body.get("items"), "items", OTHER) + shields,
        "materials": _stocks(tables, body.get("materials"), "material", "units"),
        "extracts": _stocks(tables, body.get("extracts"), "extract", "doses"),
    }


def item_kinds(tables: OmenTables) -> dict[str, Row]:
    return in_one(tables.kits, tables.recipes, tables.other_items)


def item_tables(tables: OmenTables) -> dict[str, Mapping[str, Row]]:
    """Give the keys of an item that name a row, and where that row stands."""
    return {
        "kind": item_kinds(tables),
        "quality": tables.qualities,
        "material": tables.materials,
        "weight": tables.weights,
        "form": tables.forms,
    }


def read_item(tables: OmenTables, written: Any, usual_kind: str = OTHER, place: str = "") -> Any:
    if isinstance(written, str):
        return bonus_as_armour(read_item(tables, split_bonus(written), usual_kind, place))
    if not isinstance(written, Mapping):
        return written
    item = with_gear_row(tables, ITEM_KEYS.read(written, place))
    for key, table in item_tables(tables).items():
        if key in item:
            item[key] = find(table, str(item[key]), key, key).id
    if "kind" not in item:
        item |= _kind_by_name(tables, item, usual_kind)
    return item


def split_bonus(written: str) -> dict[str, Any]:
    """Read “Svärd +3” as a name and a bonus."""
    found = _BONUS_LAST.fullmatch(written.strip()) if len(written) < 200 else None
    return {"name": found[1], "bonus": int(found[2])} if found else {"name": written}


def bonus_as_armour(item: dict[str, Any]) -> dict[str, Any]:
    """Take the bonus of an armour as its Rustningsvärde, since it adds to no check."""
    if item["kind"] != ARMOUR or "armour" in item:
        return item
    return item | {"armour": item.get("bonus", 0), "bonus": 0}


def kind_of_loose_item(tables: OmenTables, item: dict[str, Any]) -> str:
    """Find the usual kind of an item that is in no list. With a bonus and no other kind, it is a weapon."""
    name = folded(item["name"])
    if lookup(item_kinds(tables), name):
        return OTHER
    if _kind_by_name(tables, item, MELEE_WEAPON)["kind"] == RANGED_WEAPON:
        return MELEE_WEAPON
    if not (item.get("bonus") or item.get("damage_bonus")):
        return OTHER
    kinds = (row.id for row in item_kinds(tables).values() if row.name and name.endswith(folded(row.name)))
    return next(kinds, MELEE_WEAPON)


def _kind_by_name(tables: OmenTables, item: dict[str, Any], usual_kind: str) -> dict[str, str]:
    name = folded(str(item.get("name", "")))
    if usual_kind == OTHER:
        named = lookup(item_kinds(tables), name)
        return {"kind": named.id if named else OTHER}
    if usual_kind != MELEE_WEAPON:
        return {"kind": usual_kind}
    # The longest ending wins, since a Låsbåge is no Båge.
    endings = [
        (len(word), form.id)
        for form in tables.forms.values()
        for word in form.spellings
        if name.endswith(folded(word))
    ]
    if form := item.get("form") or (endings and max(endings)[1]):
        return {"kind": RANGED_WEAPON, "form": str(form)}
    return {"kind": MELEE_WEAPON}


def _items(tables: OmenTables, written: Any, key: str, usual_kind: str) -> list[Any]:
    entries = enumerate(listed(written, key), 1)
    return [read_item(tables, each, usual_kind, f"{key}.{number}.") for number, each in entries]


def _state(key: str, written: Any) -> Any:
    """Read what play has added to a sheet. It holds ids, so no table is asked."""
    if key == "effects":
        return listed(written, key)
    if key == "lasts" and is_nothing(written):
        return None
    if key in _STATE_KEYS and isinstance(written, list):
        return [_state(key, each) for each in listed(written, key)]
    if key in _STATE_KEYS and isinstance(written, Mapping):
        values = _STATE_KEYS[key].read(written, f"{key}.")
        endless = {"lasts": None} if key == "doses" and written.get("lasts", 0) is None else {}
        return {inner: _state(inner, value) for inner, value in values.items()} | endless
    return written


def _parted(tables: OmenTables, written: Any) -> list[Any]:
    """Split “Överlevnad och Spåra” in two. A label of the group's own, as “Sång och dans”, stays whole."""
    if not isinstance(written, str) or len(written) > 400 or lookup(tables.skills, written):
        return [written]
    parts = [part.strip() for part in _AND.split(written) if part.strip()]
    return parts if any(lookup(tables.skills, part) for part in parts) else [written]


def _skill(tables: OmenTables, written: Any) -> Any:
    if not isinstance(written, str) or len(written) > 80:
        return written
    if row := lookup(tables.skills, written):
        return row.id
    names = [word for row in tables.skills.values() for word in row.spellings]
    if get_close_matches(folded(written), map(folded, names), n=1, cutoff=_NEAR_MISS):
        raise unknown(msg("Skill"), written, names, "skills")
    return written


def _armour(tables: OmenTables, written: Any) -> Any:
    if isinstance(written, Mapping):
        return {"name": PLAIN_ARMOUR} | read_item(tables, written, ARMOUR, "armour.")
    if isinstance(written, str) and lookup(tables.armours, written):
        return read_item(tables, written, ARMOUR, "armour.")
    if written is None or is_nothing(written) or not str(plain_number(written)).strip("+.0"):
        return None
    return {"name": PLAIN_ARMOUR, "kind": ARMOUR, "armour": written}


def _shields(tables: OmenTables, written: Any) -> list[Any]:
    if (plain := said_yes(written)) is False:
        return []
    return [read_item(tables, tables.recipes["shield"].name if plain else written, "shield", "shield.")]


def _stocks(tables: OmenTables, written: Any, what: str, amount: str) -> list[Any]:
    """Read `["3 Järn"]`, `{ Järn = 3 }`, or a list of tables."""
    if isinstance(written, Mapping) and what not in map(_STOCK_KEYS[what].key, written):
        written = [{what: name, amount: number} for name, number in written.items()]
    return [_stock(tables, each, what, amount) for each in listed(written, f"{what}s")]


def _stock(tables: OmenTables, written: Any, what: str, amount: str) -> Any:
    if isinstance(written, str):
        name, several = split_count(written)
        written = {what: name} if several is None else {what: name, amount: several}
    if not isinstance(written, Mapping):
        return written
    stock = _STOCK_KEYS[what].read(written, f"{what}s.")
    for key, table in ((what, getattr(tables, f"{what}s")), ("quality", tables.qualities)):
        if key in stock:
            stock[key] = find(table, str(stock[key]), key, key).id
    if "effects" in stock:
        names = listed(stock["effects"], "effects")
        stock["effects"] = sorted(
            {find(tables.extra_effects, str(name), "effects", "effects").id for name in names}
        )
    return stock
