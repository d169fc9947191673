"""The OpenAPI description. It is made when first asked for, as it needs every model of every game."""

from collections.abc import Iterator
from functools import lru_cache
from importlib.metadata import version
from typing import Any, NamedTuple

from fastapi import APIRouter, FastAPI, Request
from fastapi.openapi.utils import get_openapi
from fastapi.responses import Response
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from slagbord.campaign.commands.common import commands_of
from slagbord.core.actions.inputs import Inputs
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.commands import Command
from slagbord.web.api.bodies import Answer, Invitation, respond
from slagbord.web.free_dice import FreeDice
from slagbord.web.rollable import GroupRules, House, rule_sets

router = APIRouter(include_in_schema=False)

_COMMAND, _ROLL = "/api/commands/{game}/{command}", "/api/roll/{game}/{action}"
_BODIES: dict[str, type[BaseModel]] = {
    "/api/invitations": Invitation,
    "/api/questions/{key}": Answer,
    "/api/questions/{key}/odds": Answer,
}


class _Typed(NamedTuple):
    """One action's share of a route that serves them all."""

    route: str
    path: str
    model: type[Inputs]
    rules: Rules[Any]


@router.get("/openapi.json")
def openapi(request: Request, house: House) -> Response:
    return respond(_described(request.app, house))


@lru_cache(maxsize=4)
def _described(app: FastAPI, house: tuple[GroupRules, ...]) -> dict[str, Any]:
    description = get_openapi(title=app.title, version=version("slagbord"), routes=app.routes)
    routes = {path: item for path, item in description["paths"].items() if path.startswith("/api/")}
    typed = list(_typed(house))
    models = dict.fromkeys([*_BODIES.values(), *(each.model for each in typed)])
    references, definitions = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )
    paths = {path: item for path, item in routes.items() if not path.startswith((_COMMAND, _ROLL))}
    for path, model in _BODIES.items():
        paths[path]["post"]["requestBody"] = _body(references[model, "validation"])
    for each in typed:
        body = _body({**references[each.model, "validation"], "properties": _fields(each)})
        paths[each.path] = {"post": _operation(routes[each.route]["post"], each) | {"requestBody": body}}
    description["components"]["schemas"] |= definitions["$defs"]
    description["components"]["securitySchemes"] = {"link": {"type": "http", "scheme": "bearer"}}
    return description | {"paths": paths, "security": [{"link": []}]}


def _typed(house: tuple[GroupRules, ...]) -> Iterator[_Typed]:
    def both(route: str, game: str, name: str, model: type[Inputs], rules: Rules[Any]) -> Iterator[_Typed]:
        path = route.format(game=game, command=name, action=name)
        yield _Typed(route, path, model, rules)
        if not issubclass(model, Command) or model.preview is not Command.preview:
            yield _Typed(f"{route}/odds", f"{path}/odds", model, rules)

    for game, rules in rule_sets(house):
        for name, command in commands_of(game, rules).items():
            yield from both(_COMMAND, game.id, name, command, rules)
        for name, action in game.actions(rules).items():
            yield from both(_ROLL, game.id, name, action, rules)
    yield from both(_ROLL, "dice", FreeDice.id, FreeDice, FreeDice.default_rules())


def _operation(shared: dict[str, Any], typed: _Typed) -> dict[str, Any]:
    return shared | {
        "summary": str(typed.model.heading(typed.rules).title),
        "operationId": typed.path.removeprefix("/api/").replace("/", "_").replace("-", "_"),
        "parameters": [each for each in shared["parameters"] if each["in"] != "path"],
        **({"security": []} if typed.route.startswith(_ROLL) else {}),
    }


def _fields(typed: _Typed) -> dict[str, Any]:
    """Return what the rule tables add to the model: each field's label, and its choices."""
    return {
        prompt.name: {"description": str(prompt.ask.label)}
        | ({"examples": list(prompt.choices)} if prompt.choices and not prompt.many else {})
        for prompt in typed.model.prompts(typed.rules)
    }


def _body(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
