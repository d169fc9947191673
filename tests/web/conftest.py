import pytest
from fastapi.testclient import TestClient

from slagbord.web import network
from slagbord.web.server_state import ServerState
from tests.apps import create_app
from tests.web import tables


@pytest.fixture(autouse=True)
def only_this_computer(tmp_path, monkeypatch):
    monkeypatch.setenv("SLAGBORD_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.2"])


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    app = create_app(ServerState(tmp_path_factory.mktemp("home")))
    with TestClient(app, base_url="http://127.0.0.1:8420") as client:
        yield client


@pytest.fixture
def game():
    return "vern"


@pytest.fixture
def served(tmp_path, game):
    with tables.in_process(tables.server_state_with(tmp_path, game)) as table:
        yield table


@pytest.fixture
def listening(tmp_path, game):
    with tables.on_loopback(tables.server_state_with(tmp_path, game)) as table:
        yield table
