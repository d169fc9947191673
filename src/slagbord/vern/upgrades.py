"""Brings Vern's stored JSON to later formats. It imports no model, since the models follow the latest."""

from collections import Counter
from typing import Any, TypeAlias

from slagbord.core.rules.tables import folded
from slagbord.core.state.identity import THING_ID, hashed_id

Json: TypeAlias = dict[str, Any]


def document_2(key: str, body: Json) -> Json:
    """Give weapons, armour and spells ids, and let a fight point at them by those."""
    if key.startswith("character/"):
        return _sheet(key.removeprefix("character/"), body)
    if key == "library":
        monsters = [_sheet(f"template {folded(each['name'])}", each) for each in body.get("monsters", [])]
        return body | {"monsters": monsters, "spells": _by_name("library spell", body.get("spells", []))}
    if key == "fight":
        fighters = {owner: _fighter(owner, part) for owner, part in body.get("fighters", {}).items()}
        queue = [each | {"spell": _spell(each["caster"], each["spell"])} for each in body.get("queue", [])]
        return body | {"fighters": fighters, "queue": queue}
    return body


def line_2(text: Json) -> Json:
    """Give the fields that a line with this text gains."""
    topic = {
        "{name} declares: {action}.": "routine",
        "{name} is done for this round.": "routine",
        "{name} is out.": "fell",
        "{name} gets {item}.": "found",
    }.get(text["id"])
    return {"topic": topic} if topic else {}


def _sheet(owner: str, sheet: Json) -> Json:
    worn = [sheet["armour"]] if sheet.get("armour") else []
    armours = _by_name(f"{owner} armour", [*worn, *sheet.get("spare_armours", [])])
    return sheet | {
        "weapons": [each | {"id": _weapon_id(owner, each["serial"])} for each in sheet.get("weapons", [])],
        "armour": armours[0] if worn else None,
        "spare_armours": armours[len(worn) :],
        "spells": _by_name(f"{owner} spell", sheet.get("spells", [])),
    }


def _fighter(owner: str, part: Json) -> Json:
    if not (declared := part.get("declared")):
        return part
    serial, spell = declared.get("weapon"), declared.get("spell")
    weapon = None if serial is None else _weapon_id(owner, serial)
    return part | {"declared": declared | {"weapon": weapon, "spell": spell and _spell(owner, spell)}}


def _weapon_id(owner: str, serial: int) -> str:
    return hashed_id(THING_ID, f"{owner} weapon {serial}")


def _spell(owner: str, spell: Json) -> Json:
    """Point a declared or pending spell at the first of that name on its caster's sheet."""
    return _by_name(f"{owner} spell", [spell])[0]


def _by_name(seed: str, things: list[Json]) -> list[Json]:
    """Give each thing an id that follows from its name, and from how many of that name come before it."""
    before: Counter[str] = Counter()
    found = []
    for thing in things:
        name = folded(thing.get("name") or thing.get("type") or "")
        found.append(thing | {"id": hashed_id(THING_ID, f"{seed} {name} {before[name]}")})
        before[name] += 1
    return found
