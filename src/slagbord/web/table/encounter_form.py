"""Fills in the form of an encounter, and reads it back as a command."""

from dataclasses import replace
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from starlette.datastructures import FormData

from slagbord.campaign.adventure.encounters import (
    MAX_GROUPS,
    TEAMS,
    Encounter,
    encounter_named,
    find_encounter,
)
from slagbord.campaign.commands.encounters import PrepareEncounter, name_taken
from slagbord.campaign.commands.patches import as_text
from slagbord.campaign.world import game_of
from slagbord.core.combat.positions import tidy
from slagbord.core.model import plain_newlines
from slagbord.core.state.templates import foes_of, templates_in
from slagbord.core.state.world import World
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.text.sorting import by_name
from slagbord.web.forms import text_in

_SPARE_ROWS = 3
_SCENE = "scene."


def drawn(world: World[Any, Any], encounter: Encounter | None) -> dict[str, Any]:
    """Give what the form is drawn from. `seen` lets a save leave alone the parts that were not touched."""
    foes, distances = foes_of(world), game_of(world).views.distances
    shown = encounter or Encounter.model_construct(name="")
    rows = [
        (each.template, each.count, "" if each.at is None else str(tidy(each.at)), each.hidden)
        for each in shown.foes
    ]
    names = [each.name for each in by_name(templates_in(world))]
    scene = {key: _written(value) for key, value in shown.scene.items()}
    parts = {
        "name": shown.name,
        "foes": [(f"{name}={count}" + (at and f"@{at}"), hidden) for name, count, at, hidden in rows],
        "places": [f"{each.name} {tidy(each.at)}" for each in shown.places],
        "scene": [f"{key}={scene[key]}" for key in foes.scenery if key in scene],
        "first": shown.first or "",
        "surprised": shown.surprised or "",
        "notes": shown.notes.strip(),
        "coins": str(shown.loot.coins),
    }
    spare = [("", 1, "", False)] * _SPARE_ROWS
    if encounter is None and len(names) == 1:
        spare[0] = (names[0], 1, "", False)
    return {
        "encounter": shown,
        "rows": (rows + spare)[:MAX_GROUPS],
        "places": parts["places"],
        "names": [*names, *shown.missing(world)],
        "unit": distances and distances.unit,
        "scenery": [
            (replace(each, name=_SCENE + each.name), [scene[each.name]] if each.name in scene else [])
            for each in foes.scene.prompts(world.rules)
            if each.name in foes.scenery
        ],
        "teams": list(TEAMS.items()),
        "surprise": foes.surprise,
        "seen": [_mark(*each) for each in parts.items()],
    }


def command_in(world: World[Any, Any], form: FormData) -> PrepareEncounter:
    """Make the command that stores what was changed, so that two people can edit one encounter."""
    key, name = text_in(form, "id"), text_in(form, "name")
    if not name:
        raise InputError(msg("{what}: this is needed. Fill it in.", what=msg("Name")), "name")
    scenery = ((each, text_in(form, _SCENE + each)) for each in foes_of(world).scenery)
    parts: dict[str, Any] = {
        "name": name,
        "foes": _groups(form),
        "places": [line.strip() for line in text_in(form, "place").splitlines() if line.strip()],
        "scene": [f"{each}={value}" for each, value in scenery if value],
        **{each: plain_newlines(text_in(form, each)) for each in ("first", "surprised", "notes")},
        "coins": text_in(form, "coins") or "0",
    }
    changed = {each: value for each, value in parts.items() if _mark(each, value) not in form.getlist("seen")}
    groups = changed.get("foes", ())
    values = {
        **{
            each: value for each, value in changed.items() if value and each not in ("name", "foes", "places")
        },
        "place": changed.get("places", ()),
        "add": [text for text, hidden in groups if not hidden],
        "add_hidden": [text for text, hidden in groups if hidden],
        "item": [text_in(form, "item")],
    }
    old = find_encounter(world, key) if key else None
    if "name" in changed and encounter_named(world, name) not in (None, old):
        raise name_taken(name, "name")
    if old is None:
        return PrepareEncounter(name=name, **values)
    unticked = set(form.getlist("had")) - set(form.getlist("kept"))
    return PrepareEncounter(
        name=key,
        rename=changed.get("name"),
        clear=tuple(each for each in changed if each not in ("name", "coins")),
        drop=tuple(each.id for each in old.loot.items if each.id in unticked),
        **values,
    )


def _groups(form: FormData) -> list[tuple[str, bool]]:
    columns = ([str(each).strip() for each in form.getlist(name)] for name in ("template", "count", "at"))
    return [
        (f"{name}={count or 1}" + (at and f"@{at}"), str(row) in form.getlist("hidden"))
        for row, (name, count, at) in enumerate(zip_longest(*columns, fillvalue=""))
        if name and count != "0"
    ]


def _written(value: bool | float | str) -> str:
    return as_text(tidy(value) if isinstance(value, float) else value)


def _mark(part: str, value: object) -> str:
    return sha256(f"{part} {value}".encode(errors="replace")).hexdigest()[:16]
