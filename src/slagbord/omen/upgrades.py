"""Upgrades OMEN's stored documents. It works on raw JSON, so it outlives the models that wrote them."""

from collections import Counter
from copy import deepcopy
from typing import Any

from slagbord.core.state.identity import THING_ID, hashed_id

Json = dict[str, Any]

# What format 1 did not remember when it was blank, and would now be looked up.
_BLANKS: dict[str, Json] = {
    **{check: {"light": None} for check in ("repair", "stop-bleeding", "mobility", "track")},
    "melee": {"light": None, "counter": False},
    "ranged": {"light": None},
    "vigilance": {"light": None, "defence": 0, "exposure": None, "activity": None, "alertness": None},
    "sense": {"alertness": None},
    "information": {"knowledge": None},
}
_TOPICS = {
    "Round {round}: {name} acts.": "routine",
    "{name}: {action}, {count} Handlingspoäng left.": "routine",
    "{name}: {fallen} down, {left} left.": "fell",
    "{name} gets {what}.": "found",
}
_NEAREST_ROW = 6
"""The printed Motstånd of the shortest distance. A shot in format 1 did without it."""


def document_2(key: str, body: Json) -> Json:
    """Give each thing an id, make the links to items follow it, and note who has acted in a fight."""
    body = deepcopy(body)
    if key == "locks":
        _identify(body.get("locks", []), "locks", "name")
    elif key == "fight":
        places = [fighter["id"] for fighter in body.get("order", [])]
        body["acted"] = places[: places.index(body["turn"]) + 1] if body.get("turn") in places else []
        body["side_turns"] = []
        for fighter in body.get("order", []):
            fighter["bled"] = 0
    elif key.startswith("character/"):
        _upgrade_sheet(key.removeprefix("character/"), body)
    return body


def line_2(text: Json) -> Json:
    """Give the fields that a line with this text gains."""
    stage = text["args"].get("condition")
    fell = isinstance(stage, dict) and stage["id"] in ("Down (Sänkt)", "Down, past 3 × Hälsa")
    topic = "fell" if fell else _TOPICS.get(text["id"])
    return {"topic": topic} if topic else {}


def open_roll_2(body: Json) -> Json:
    """Make keywords of the numbers that the roll remembered, so that they still win over the sheets."""
    remembered, command = body["progress"].get("remembered", {}), body["command"]
    kept = {**remembered.get("fall", {}), **remembered.get("wear", {})}
    if "item" in remembered:
        kept["item"] = remembered["item"]
    if check := remembered.get("check"):
        kept = _BLANKS.get(command, {}) | check["fields"]
        kept["sheet_modifiers"] = sum(value for _, value in check["terms"])
    given = kept | body["input"]
    if check and command == "ranged" and given.get("distance") is None:
        given |= {"distance": None, "resistance": given.get("resistance", 0) - _NEAREST_ROW}
    return body | {"input": given}


def _upgrade_sheet(owner: str, sheet: Json) -> None:
    worn, jobs = sheet.get("armour"), sheet.get("work", [])
    _identify([*sheet.get("weapons", []), worn, *sheet.get("items", [])], owner, "name")
    _identify([job.get("item") for job in jobs], f"{owner}/work", "name")
    _identify(sheet.get("doses", []), f"{owner}/doses", "extract")
    for stocks, what in (("materials", "material"), ("extracts", "extract")):
        _identify(sheet.get(stocks, []), f"{owner}/{stocks}", what)
        _identify([each for job in jobs for each in job.get(stocks, [])], f"{owner}/work/{stocks}", what)
    for job in jobs:
        name = job.get("repairs")
        job["repairs_id"] = hashed_id(THING_ID, f"{job.get('owner')} {name}") if name else ""
    if worn and sheet.get("donning"):
        sheet["donning"]["item_id"] = worn["id"]


def _identify(things: list[Json | None], holder: str, named_by: str) -> None:
    """Make each id from the thing's holder and name, so that it is the same in every undo image."""
    seen: Counter[str] = Counter()
    for thing in filter(None, things):
        name = thing[named_by]
        thing["id"] = hashed_id(THING_ID, f"{holder} {name}" + "\n" * seen[name])
        seen[name] += 1
