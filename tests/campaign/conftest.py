import pytest

from slagbord.campaigns import create_campaign
from tests.campaign import toy


@pytest.fixture(autouse=True)
def toy_game(monkeypatch):
    toy.install(monkeypatch)


@pytest.fixture
def path(tmp_path):
    """A closed campaign with Åsa (30 feathers) and Bo (3)."""
    create_campaign(tmp_path / "pond.slagbord", "toy", demo=True).close()
    return tmp_path / "pond.slagbord"


@pytest.fixture
def campaign(tmp_path):
    with create_campaign(tmp_path / "open.slagbord", "toy", demo=True) as opened:
        yield opened
