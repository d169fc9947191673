"""Where new campaigns go, and that those in former places are still found."""

import os

import pytest
from fastapi.testclient import TestClient

from slagbord.campaigns import create_campaign
from slagbord.web import home
from slagbord.web.server_state import ServerState
from tests.apps import create_app

FORMER = "Local/slagbord/campaigns"
STORE = (
    "Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/slagbord/campaigns"
)


@pytest.fixture
def user(tmp_path, monkeypatch):
    folder = tmp_path / "Björn Å"
    monkeypatch.delenv("SLAGBORD_HOME")
    monkeypatch.setattr(home, "user_data_path", lambda name, author: folder / "Local" / name)
    monkeypatch.setattr(home, "user_documents_path", lambda: folder / "Dokument")
    return folder


@pytest.fixture
def host(user):
    server_state = ServerState()
    with TestClient(create_app(server_state), base_url="http://127.0.0.1:8420") as client:
        client.get(server_state.link)
        yield client
    server_state.close()


def test_a_new_campaign_is_among_the_documents_and_the_key_is_not(host, user):
    assert str(user / "Dokument" / "slagbord-campaigns") in host.get("/").text
    host.post("/lobby/create", data={"game": "vern", "name": "Vinterferd"})
    assert (user / "Dokument/slagbord-campaigns/vinterferd.slagbord").is_file()
    assert (user / "Local/slagbord/game-master.key").is_file()
    assert not (user / FORMER).exists()


@pytest.mark.parametrize("former", [FORMER, STORE])
def test_a_campaign_in_a_former_place_is_offered_before_and_after_it_is_moved(host, user, former):
    (user / former).mkdir(parents=True)
    create_campaign(path := user / former / "saga.slagbord", "omen").close()
    assert all(text in host.get("/").text for text in (str(path), "an uninstaller may delete"))
    assert host.post("/lobby/open", data={"path": str(path)}).json() == {"go": "/table"}
    host.post("/lobby/close")
    assert home.Home().others() == []

    moved = path.rename(home.Home().unused_path("saga"))
    page = host.get("/").text
    assert str(moved) in page
    assert "uninstaller" not in page


def test_other_campaigns_are_listed_newest_first_without_backups(user):
    (folder := home.Home().campaigns).mkdir(parents=True)
    with create_campaign(folder / "old.slagbord", "omen") as campaign:
        campaign.backup()
    os.utime(folder / "old.slagbord", (0, 0))
    for name in ("OMEN 3.0.slagbord", "._old.slagbord", "notes.txt"):
        (folder / name).touch()
    assert [each.path.name for each in home.Home().others()] == ["OMEN 3.0.slagbord", "old.slagbord"]


def test_a_given_home_holds_the_campaigns_too(user, tmp_path, monkeypatch):
    monkeypatch.setenv("SLAGBORD_HOME", str(tmp_path / "stick"))
    assert home.Home().unused_path("Saga") == tmp_path / "stick/campaigns/saga.slagbord"
    assert not user.exists()
