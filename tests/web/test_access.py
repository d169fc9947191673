"""Every route is tried by someone who must not get through. The routes are found by walking the app."""

import re

import pytest

from tests.web import tables

pytestmark = pytest.mark.parametrize("game", tables.CAST)

OPEN_TO_ALL = re.compile(r"/|/reference.*|/screens/.*")


def attempts(table, seat, victim, keys):
    """Each request aims at the victim, in its query, as a form and as JSON."""
    aimed = {"actor": victim, "character": victim}
    needed = {"expression": "d6", "text": "x", "name": "x", "amount": 1, "changes": {"notes": "x"}}
    commands = table.campaign.commands()
    for method, path in tables.requests(table, [victim], keys=keys):
        if method == "GET":
            sent = {}
        elif path.startswith("/api/") or path.endswith("/edit"):
            kind = commands.get(path.removesuffix("/odds").rpartition("/")[2])
            fields = {"actor": victim, **needed}.items()
            sent = {"json": {name: value for name, value in fields if kind and name in kind.model_fields}}
        else:
            sent = {"data": {**needed, **aimed, "changes": "", "game": table.game}}
        yield path, table.client.request(method, path, params=aimed, headers=table.headers(seat), **sent)


def with_a_question_open(table):
    table.play(table.me, "edit", actor=table.me, changes={"notes": "My own diary"})
    asked = table.play(table.me, "roll", "?physical=true", actor=table.me, expression="d6")["question"]
    return [asked["key"], table.view(None)["questions"][0]["key"]]


def test_a_stranger_sees_and_changes_nothing(served):
    keys, before = with_a_question_open(served), served.campaign.export()
    for path, response in attempts(served, "stranger", served.me, keys):
        assert response.status_code == 401 or OPEN_TO_ALL.fullmatch(path), path
        assert not re.search("|".join(("Evening", *tables.CAST[served.game])), response.text), path
    assert served.get("stranger", "/live").status_code == 401
    assert (served.campaign.export(), served.server_state.inviting) == (before, False)


def test_a_player_cannot_act_for_another_or_as_the_game_master(served):
    keys, before = with_a_question_open(served), served.campaign.export()
    for path, response in attempts(served, served.other, served.me, keys):
        assert response.status_code < 500, path
        assert not any(secret in response.text for secret in ("My own diary", *served.tokens.values())), path
        if path.startswith("/api/") and response.request.method == "POST":
            assert response.status_code >= 400, path
    assert (served.campaign.export(), served.server_state.inviting) == (before, False)
    assert served.view(served.me)["player"] == served.me


def test_a_player_cannot_set_what_is_the_game_masters(served):
    path, own = f"/api/commands/{served.game}/roll", {"actor": served.me, "expression": "d6"}
    refused = [
        served.post(served.me, path + "?dice=6", **own),
        served.post(served.me, path + "?ask=false", **own),
        served.post(served.me, path, hide="secret", **own),
        served.post(served.me, path, override="Mine", **own),
    ]
    assert [(each.status_code, each.json()["field"]) for each in refused] == [
        (403, field) for field in ("dice", "ask", "hide", "override")
    ]
