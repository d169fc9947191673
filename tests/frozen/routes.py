"""The routes for programs: what the server's description says of them, and the keys that they answer with."""

import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from fastapi import routing

from slagbord import catalog
from slagbord.web.app import create_app
from tests.frozen.outputs import keys
from tests.web import tables

_BESIDE_THE_API = ("/live", "/join/{token}", "/api/openapi.json")
# A roll that asks for dice, and the opening of a fight.
_PLAYS = {
    "omen": ("check", {"start-fight": {"order": ["Björn", "Hövding"]}}),
    "vern": ("test", {"start-fight": {}, "initiative": {"winner": "players"}, "declare": {"actor": "Ragna"}}),
}


def facts():
    for game in catalog.GAME_IDS:
        with (
            TemporaryDirectory() as folder,
            patch.dict(os.environ, SLAGBORD_HOME=folder),
            tables.in_process(tables.server_state_with(Path(folder), game)) as table,
        ):
            table.campaign.random = Random(1)
            yield from _answers(table)
            if game == catalog.GAME_IDS[0]:
                yield from _described(table)


def _described(table):
    # An older FastAPI keeps its routes in one flat list.
    for route in getattr(routing, "iter_route_contexts", iter)(create_app(table.server_state).routes):
        if route.path_format in _BESIDE_THE_API:
            yield f"GET {route.path_format}", "route"
    description = table.get(None, "/api/openapi.json").json()
    schemas = description["components"]["schemas"]
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            subject = f"{method.upper()} {path}"
            yield subject, "route"
            for each in operation.get("parameters", ()):
                if each["in"] == "query":
                    yield subject, f"query {each['name']}{_demand(each['required'], each['schema'])}"
            if body := _schema(operation.get("requestBody", {})):
                model = schemas[body["$ref"].rpartition("/")[2]]
                for name, field in model["properties"].items():
                    yield subject, f"body {name}{_demand(name in model.get('required', ()), field)}"
            if answer := _schema(operation["responses"].get("200", {})):
                shared = "POST /api/commands/{game}/{command}" if "/commands/" in path else subject
                yield from ((shared, f"gives {key}") for key in _declared(answer, schemas))


def _demand(required, schema):
    return " required" if required else f" = {schema.get('default')!r}"


def _schema(part):
    return part.get("content", {}).get("application/json", {}).get("schema")


def _declared(schema, schemas, path="", within=()):
    if (name := schema.get("$ref", "").rpartition("/")[2]) and name not in within:
        yield from _declared(schemas[name], schemas, path, (*within, name))
    for option in [*schema.get("anyOf", ()), *schema.get("oneOf", ())]:
        yield from _declared(option, schemas, path, within)
    if isinstance(schema.get("items"), dict):
        yield from _declared(schema["items"], schemas, f"{path}[]", within)
    for key, each in schema.get("properties", {}).items():
        yield (inner := f"{path}.{key}".lstrip("."))
        yield from _declared(each, schemas, inner, within)


def _answers(table):
    found, (roll, opening) = [], _PLAYS[table.game]

    def call(route, seat=None, query="", body=None, status=200, **values):
        method, pattern = route.split()
        path = pattern.format(game=table.game, **values) + query
        response = table.client.request(method, path, json=body, headers=table.headers(seat))
        assert response.status_code == status, f"{path}: {response.text}"
        answer = response.json() if response.content else {}
        found.extend((route if status < 400 else "a refusal", f"gives {key}") for key in keys(answer))
        return answer

    def look():
        for seat in (None, table.me):
            for route in ("view", "log", "characters", "characters/{character}"):
                call(f"GET /api/{route}", seat, character=table.me)

    play, mine = "POST /api/commands/{game}/{command}", {"actor": table.me}
    call("GET /api/view", "nobody", status=401)
    call("GET /api/export")
    call("POST /api/roll/{game}/{action}", query="?dice=9", action=roll)
    call("POST /api/roll/{game}/{action}/odds", action=roll)
    call(f"{play}/odds", body=mine, command=roll)
    key = call(play, query="?physical=true", body=mine, command=roll)["question"]["key"]
    look()
    call("POST /api/questions/{key}/cancel", key=key)
    call("POST /api/invitations", body={"command": roll, "actors": [table.me]}, status=204)
    look()
    while questions := table.view(table.me)["questions"]:
        if questions[0]["question"].get("id") == "invitation":
            call("POST /api/questions/{key}/odds", table.me, key=questions[0]["key"])
        call("POST /api/questions/{key}", table.me, key=questions[0]["key"])
    call("POST /api/undo")
    call("POST /api/redo")
    for command, body in opening.items():
        call(play, query="?ask=false", body=body, command=command)
    look()
    return found
