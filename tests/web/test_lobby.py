from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from slagbord.campaigns import create_campaign
from slagbord.web.server_state import ServerState
from tests.apps import create_app


@pytest.fixture
def server_state(tmp_path):
    return ServerState(tmp_path / "home")


@pytest.fixture
def host(server_state):
    with TestClient(create_app(server_state), base_url="http://127.0.0.1:8420") as client:
        client.get(server_state.link)
        yield client


def test_a_closed_campaign_is_offered_again(host, server_state):
    assert host.post("/lobby/create", data={"game": "vern", "name": "Vinterferd"}).json() == {"go": "/table"}
    assert host.get("/").url.path == "/table"
    host.post("/lobby/close")
    assert server_state.campaign is None
    assert "Vinterferd" in host.get("/").text


def test_a_demo_lists_its_characters(host):
    host.post("/lobby/demo", data={"game": "omen"})
    assert all(name in host.get("/").text for name in ("Tyra", "Varg"))


def in_shell(path):
    return "'" + str(path).replace("'", "'\\''") + "'"


@pytest.mark.parametrize(
    "copied", [str, ' "{}" '.format, "'{}'".format, "”{}”".format, in_shell, Path.as_uri]
)
def test_a_path_may_be_pasted_as_any_file_manager_copies_it(host, server_state, tmp_path, copied):
    path = tmp_path / "Björn's kampanj #2 100%.slagbord"
    create_campaign(path, "omen").close()
    host.post("/lobby/open", data={"path": copied(path)})
    assert server_state.campaign.path == path


@pytest.mark.parametrize(
    "typed", ["", "{folder}", "{folder}/missing", "{folder}/a\0b", "{folder}/" + "x" * 999, "~nobody-here/a"]
)
def test_a_bad_path_is_explained_beside_its_field(host, server_state, tmp_path, typed):
    assert host.post("/lobby/open", data={"path": typed.format(folder=tmp_path)}).json()["field"] == "path"
    assert server_state.campaign is None


def test_a_stranger_gets_only_the_roller(host):
    host.post("/lobby/create", data={"game": "vern", "name": "Vinterferd"})
    host.cookies.clear()
    page = host.get("/").text
    assert 'href="/roll"' in page
    assert "Vinterferd" not in page
    assert host.post("/lobby/close").status_code == 401


def test_the_weightiest_questions_are_offered_and_their_answers_kept(host, server_state):
    assert (
        'name="ruling.damage-bonus" value="per-roll"'
        in host.get("/lobby/questions?game=omen").json()["parts"]
    )
    host.post("/lobby/create", data={"game": "vern", "ruling.damage-bonus": "per-roll"})
    assert server_state.campaign is None
    host.post("/lobby/create", data={"game": "omen", "ruling.damage-bonus": "per-roll"})
    assert server_state.campaign.rules().option("damage-bonus") == "per-roll"
