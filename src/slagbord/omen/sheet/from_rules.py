"""Fills in what a sheet takes from the group's own rows: a monster, attributes, and gear."""

from collections.abc import Mapping
from typing import Any

from slagbord.core.rules.tables import find, folded, lookup
from slagbord.core.state.spelling import Keys
from slagbord.messages import msg
from slagbord.omen.rules.gear_tables import ArmourRow, GearRow
from slagbord.omen.rules.tables import ATTRIBUTES, OmenTables
from slagbord.omen.sheet.items import ARMOUR, gear_row

_ABOUT_THE_ROW = {"id", "name", "label", "aliases", "status", "text", "effects"}


def read_keys(keys: Keys, sheet: Mapping[str, Any], tables: OmenTables) -> dict[str, Any]:
    """Read a sheet's keys. The group's attributes go under `attributes`, and `like` fills in the blanks."""
    own = {key: row for key, row in tables.attributes.items() if key not in ATTRIBUTES}
    named = {key: row.id for key in sheet if own and not keys.key(key) and (row := lookup(own, str(key)))}
    values = keys.read({key: value for key, value in sheet.items() if key not in named})
    scores = values.pop("attributes", {})
    if not isinstance(scores, Mapping):
        return values | {"attributes": scores}
    scores = {
        (row.id if (row := lookup(tables.attributes, str(key))) else key): n for key, n in scores.items()
    }
    scores |= {named[key]: sheet[key] for key in named if str(sheet[key] or 0).strip()}
    # A sheet's own dump is whole, and opens also when its monster has left the rules.
    if values.get("like") and "id" not in sheet:
        monster = find(tables.monsters, str(values["like"]), msg("Monster"), "like")
        printed = monster.model_dump(mode="json", exclude=_ABOUT_THE_ROW, exclude_none=True)
        scores = printed.pop("attributes") | scores
        values = {
            "name": monster.name or monster.id,
            "kind": "monster",
            **printed,
            **values,
            "like": monster.id,
        }
    printed_scores = {key: scores.pop(key) for key in ATTRIBUTES if key in scores}
    return printed_scores | values | {"attributes": {key: n for key, n in scores.items() if n}}


def with_gear_row(tables: OmenTables, item: dict[str, Any]) -> dict[str, Any]:
    """Fill in the blanks of an item that is named as a row of the rules, or is `like` one."""
    row = gear_row(tables, str(item.get("like") or item.get("name", "")))
    if row is None or item.get("id"):
        return item
    values = gear_values(row)
    if isinstance(row, ArmourRow) and "bonus" in item:
        del values["armour"]
    name = str(item.get("name", ""))
    spelt = (
        row.name if row.name and folded(name) in ("", folded(row.id), folded(row.name)) else name or row.id
    )
    return values | item | {"name": spelt, "like": row.id}


def gear_values(row: GearRow) -> dict[str, Any]:
    return {"kind": ARMOUR} | row.model_dump(exclude=_ABOUT_THE_ROW, exclude_none=True)
