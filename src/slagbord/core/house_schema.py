"""The JSON Schema of a file of house rules, made from the models of the games' tables."""

from collections.abc import Iterable, Mapping
from typing import Any

from slagbord.core.game import Game
from slagbord.core.rules.house import merging
from slagbord.core.rules.references import SCHEMA_KEY, RefersTo
from slagbord.core.rules.tables import Row

Json = dict[str, Any]

_NUMBERS = {"minimum": -merging.MAX_NUMBER, "maximum": merging.MAX_NUMBER}
_LIMITS: dict[str, Json] = {
    "integer": _NUMBERS,
    "number": _NUMBERS,
    "string": {"maxLength": merging.MAX_TEXT},
    "array": {"maxItems": merging.MAX_LIST},
}


def overlay_schema(games: Iterable[Game[Any]]) -> Json:
    sections, definitions = Json(), Json()
    for game in games:
        sections[game.id], own = _section(game)
        definitions |= own
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "slagbord house rules",
        "description": "The shape of the file. `slagbord rules check` also checks that its rows agree.",
        "type": "object",
        "additionalProperties": False,
        "properties": sections,
        "$defs": definitions,
    }


def _section(game: Game[Any]) -> tuple[Json, Json]:
    tables = game.rules().tables
    whole = type(tables).model_json_schema(ref_template=f"#/$defs/{game.id}.{{model}}")
    models = {f"{game.id}.{name}": model for name, model in whole.pop("$defs").items()}
    for model in (whole, *models.values()):
        fields = model.get("properties", {})
        if {"id", "aliases"} <= fields.keys():
            fields[merging.REMOVED] = {"type": "boolean", "description": "Takes the row out of the rules."}
        for field in fields.values():
            if SCHEMA_KEY in field:
                _allow_terms(field, RefersTo(*field[SCHEMA_KEY]).rows(tables))
    section = _partial(whole)
    for name, table in section["properties"].items():
        rows, row = getattr(tables, name), table.get("additionalProperties")
        if isinstance(rows, dict) and isinstance(row, dict) and "$ref" in row:
            model = models[row["$ref"].rpartition("/")[2]]
            needed = [key for key in model.get("required", ()) if key not in merging.NOT_THE_GROUPS]
            table["properties"] = dict.fromkeys(rows, row)
            table["additionalProperties"] = name not in game.house_limits.closed and row | {
                "required": needed
            }
    section["properties"]["rulings"] = {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            key: {"description": str(ruling.title), "enum": list(ruling.options)}
            for key, ruling in tables.rulings.items()
        },
    }
    unused = {f"{game.id}.Ruling", f"{game.id}.Note"}
    return section, {name: _partial(model) for name, model in models.items() if name not in unused}


def _allow_terms(node: Json, rows: Mapping[str, Row]) -> None:
    """Add the game's terms to every list of allowed ids."""
    if "enum" in node:
        node["enum"] += [name for key in node["enum"] if key in rows for name in rows[key].spellings[1:]]
    for inner in (node.get("items"), *node.get("anyOf", ())):
        if isinstance(inner, dict):
            _allow_terms(inner, rows)


def _partial(node: Json) -> Json:
    """Make every key of a schema optional, as the printed value then stands. TOML has no null."""
    node = {
        key: value
        for key, value in node.items()
        if key not in ("required", "title", "default", "minProperties")
    }
    if "anyOf" in node:
        members = [_partial(each) for each in node.pop("anyOf") if each.get("type") != "null"]
        return node | (members[0] if len(members) == 1 else {"anyOf": members})
    if "properties" in node:
        node["properties"] = {
            key: _partial(each)
            for key, each in node["properties"].items()
            if key not in merging.NOT_THE_GROUPS
        }
    for key in ("items", "additionalProperties"):
        if isinstance(node.get(key), dict):
            node[key] = _partial(node[key])
    return (
        node
        if "enum" in node
        else node
        | {key: limit for key, limit in _LIMITS.get(node.get("type", ""), {}).items() if key not in node}
    )
