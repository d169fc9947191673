"""A sheet as people write it: game terms, any letter case, short forms, and lists with commas."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from slagbord.core.model import plain_number
from slagbord.core.tables import Row, find, folded, lookup
from slagbord.errors import InputError, LimitError, quoted, unknown
from slagbord.messages import msg
from slagbord.omen.tables import OmenTables
from slagbord.omen.tabletop.belongings import ARMOUR, MELEE_WEAPON, OTHER, RANGED_WEAPON

PLAIN_ARMOUR = "Rustning"
_MOST_ENTRIES = 200
_NEAR_MISS = 0.85
_DERIVED = ("condition", "dying", "temporary", "fervour", "bulk")
_TERMS = {
    "namn": "name",
    "hälsa": "health",
    "färdigheter": "skills",
    "talanger": "talents",
    "vapen": "weapons",
    "rustning": "armour",
    "rustningsvärde": "armour",
    "rv": "armour",
    "armor": "armour",
    "sköld": "shield",
    "utrustning": "items",
    "extrakt": "extracts",
    "antal": "count",
    "storlek": "size",
    "bärförmåga": "capacity",
    "trevnad": "comfort",
    "läkningstak": "healing_cap",
    "skada": "damage",
    "utmattning": "fatigue",
    "blodförlust": "bleeding",
    "komplikationspoäng": "complication_points",
    "skadebonus": "damage_bonus",
    "kvalitet": "quality",
    "kvalitét": "quality",
    "slitage": "wear",
    "viktklass": "weight",
    "bök": "bulk",
    "räckvidd": "range",
}
_COUNT_FIRST = re.compile(r"(\d{1,9})\s*[x×]?\s+(.+)")
_BONUS_LAST = re.compile(r"(.+?)\s\+(\d)")


def read_sheet(sheet: Mapping[str, Any], tables: OmenTables) -> dict[str, Any]:
    """The sheet in its stored form. What is of the wrong shape is passed on, for validation to name."""
    attributes = {folded(row.name): key for key, row in tables.attributes.items()}
    body = _tidied(sheet, attributes)
    if folded(str(game := body.pop("game", "omen"))) != "omen":
        refusal = msg("This sheet is for “{game}”, not OMEN. Use it with that game.", game=quoted(game))
        raise InputError(refusal, "game")
    for key in _DERIVED:
        body.pop(key, None)
    if isinstance(body.get("name"), int | float):
        body["name"] = str(body["name"])
    written = [*_listed(body.get("skills"), "skills"), *_listed(body.pop("talents", None), "talents")]
    skills = [_skill(tables, each) for each in written]
    shield = body.pop("shield", False)
    shields = [] if folded(str(shield)) in ("false", "no", "nej", "0") else [_shield(tables, shield)]
    return body | {
        "skills": [skill for place, skill in enumerate(skills) if skill not in skills[:place]],
        "conditions": _listed(body.get("conditions"), "conditions"),
        "armour": _armour(tables, body.get("armour")),
        "weapons": [
            read_item(tables, each, MELEE_WEAPON) for each in _listed(body.get("weapons"), "weapons")
        ],
        "items": [read_item(tables, each) for each in _listed(body.get("items"), "items")] + shields,
        "materials": _stocks(tables, body.get("materials"), "material", "units"),
        "extracts": _stocks(tables, body.get("extracts"), "extract", "doses"),
    }


def item_kinds(tables: OmenTables) -> dict[str, Row]:
    return {**tables.kits, **tables.recipes, **tables.other_items}


def read_item(tables: OmenTables, written: Any, usual_kind: str = OTHER) -> Any:
    if isinstance(written, str):
        with_bonus = _BONUS_LAST.fullmatch(written.strip()) if len(written) < 200 else None
        written = {"name": with_bonus[1], "bonus": with_bonus[2]} if with_bonus else {"name": written}
    if not isinstance(written, Mapping):
        return written
    item = _tidied(written)
    for key, table in (
        ("kind", item_kinds(tables)),
        ("quality", tables.qualities),
        ("material", tables.materials),
        ("weight", tables.weights),
        ("form", tables.forms),
    ):
        if key in item:
            item[key] = find(table, str(item[key]), key, key).id
    if "kind" not in item:
        item |= _kind_by_name(tables, item, usual_kind)
    return item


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


def _tidied(table: Mapping[Any, Any], terms: Mapping[str, str] | None = None) -> dict[str, Any]:
    """With its keys as they are stored, and without blanks."""
    tidy: dict[str, Any] = {}
    for written, value in table.items():
        word = folded(str(written))
        key = (terms or {}).get(word) or _TERMS.get(word) or word.replace(" ", "_")
        if value is None or (isinstance(value, str) and not value.strip()):
            continue
        if key in tidy:
            raise InputError(msg("The sheet gives {key} twice. Remove one.", key=quoted(key)), key)
        tidy[key] = value
    return tidy


def _listed(written: Any, key: str) -> list[Any]:
    if isinstance(written, str):
        written = [part.strip() for part in written.split(",") if part.strip()]
    entries = [] if written is None else list(written) if isinstance(written, list | tuple) else [written]
    if len(entries) > _MOST_ENTRIES:
        raise LimitError(msg("{key} holds at most {limit} entries.", key=key, limit=_MOST_ENTRIES), key)
    return entries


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
        table = {"armour" if folded(str(key)) == "value" else key: value for key, value in written.items()}
        item = read_item(tables, table, ARMOUR)
        return {"name": PLAIN_ARMOUR} | item
    if written is None or plain_number(written) in (0, "0"):
        return None
    return {"name": PLAIN_ARMOUR, "kind": ARMOUR, "armour": written}


def _shield(tables: OmenTables, written: Any) -> Any:
    plain = folded(str(written)) in ("true", "yes", "ja", "1")
    return read_item(tables, tables.recipes["shield"].name if plain else written, "shield")


def _stocks(tables: OmenTables, written: Any, what: str, amount: str) -> list[Any]:
    """Takes `["3 Järn"]`, `{ Järn = 3 }`, or a list of tables."""
    if isinstance(written, Mapping) and not {what, "name"} & set(map(folded, written)):
        written = [{what: name, amount: number} for name, number in written.items()]
    return [_stock(tables, each, what, amount) for each in _listed(written, f"{what}s")]


def _stock(tables: OmenTables, written: Any, what: str, amount: str) -> Any:
    if isinstance(written, str):
        several = _COUNT_FIRST.fullmatch(written.strip())
        written = {what: several[2], amount: several[1]} if several else {what: written}
    if not isinstance(written, Mapping):
        return written
    stock = _tidied(written, {"name": what, "namn": what, "extrakt": what, "count": amount, "antal": amount})
    for key, table in ((what, getattr(tables, f"{what}s")), ("quality", tables.qualities)):
        if key in stock:
            stock[key] = find(table, str(stock[key]), key, key).id
    if "effects" in stock:
        names = _listed(stock["effects"], "effects")
        stock["effects"] = sorted(
            {find(tables.extra_effects, str(name), "effects", "effects").id for name in names}
        )
    return stock
