import gc
import json
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import settings

from slagbord.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Keep the garbage collector from walking the imported modules again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def data_folder(tmp_path_factory):
    """No test, and no program that one starts, touches the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLAGBORD_HOME", str(tmp_path_factory.mktemp("data-folder")))
        yield


@pytest.fixture(autouse=True)
def seeded_ids(monkeypatch):
    """Chests get the same ids in every run, so seeded play goes the same way."""
    monkeypatch.setattr("slagbord.core.state.world.urandom", Random(0).randbytes)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Cli:
    """Runs `slagbord` in this process. Text is split on spaces; any other argument is passed whole."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, line, *more):
        self._capsys.readouterr()
        status = main([*line.split(), *map(str, more)])
        return Ran(status, *self._capsys.readouterr())

    def text(self, line, *more):
        ran = self.run(line, *more)
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    def json(self, line, *more):
        return json.loads(self.text(line, *more, "--json"))

    def refusal(self, line, *more):
        """The one message of a command that must fail."""
        ran = self.run(line, *more)
        assert ran.status != 0
        assert ran.out == ""
        assert len(ran.err.splitlines()) == 1
        return ran.err


@pytest.fixture
def cli(capsys):
    return Cli(capsys)
