"""Conditions of Windows, brought about on any system."""

import mimetypes
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from fastapi.testclient import TestClient

from slagbord.campaign.storage.connections import sqlite_uri
from slagbord.lab import workers
from slagbord.web.app import create_app
from slagbord.web.server_state import ServerState


@pytest.mark.parametrize(
    ("asset", "kind"),
    [("js/theme.js", "text/javascript"), ("css/base.css", "text/css"), ("icon.svg", "image/svg+xml")],
)
def test_assets_keep_their_types_whatever_the_registry_says(asset, kind, tmp_path):
    mimetypes.add_type("text/plain", "." + asset.rpartition(".")[2])
    with TestClient(create_app(ServerState(tmp_path)), base_url="http://127.0.0.1") as client:
        assert client.get(f"/static/{asset}").headers["content-type"].startswith(kind)


def test_redirected_output_is_utf_8_whatever_the_code_page():
    script = (
        "import sys; from slagbord.cli import main; sys.stdout.reconfigure(encoding='cp1252');"
        "main('omen check --resistance 5 --dice 1,2'.split())"
    )
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment).decode()
    assert "Värde" in printed
    assert "−" in printed


def test_no_pool_is_larger_than_windows_allows(monkeypatch):
    started = []

    class Counted:
        def __init__(self):
            started.append(self)

        def send(self, order):
            raise KeyboardInterrupt

        def close(self):
            pass

    monkeypatch.setattr(workers, "Worker", Counted)
    with pytest.raises(KeyboardInterrupt):
        workers.share_out(abs, range(100), 100, print)
    assert len(started) == 61


def test_a_drive_and_a_network_share_are_named_as_sqlite_wants_them():
    assert (
        sqlite_uri(PureWindowsPath(r"C:\Björn Å\a#1.slagbord"))
        == "file:///C:/Bj%C3%B6rn%20%C3%85/a%231.slagbord"
    )
    assert sqlite_uri(PureWindowsPath(r"\\nas\spel\saga.slagbord")) == "file:////nas/spel/saga.slagbord"


@pytest.mark.skipif(os.name == "nt", reason="Only elsewhere is //tmp/a the same file as /tmp/a.")
def test_sqlite_opens_a_file_by_a_network_path(tmp_path):
    file = tmp_path / "Björn Å?.slagbord"
    shared = PureWindowsPath(f"/{file}")
    assert shared.drive.startswith("\\\\")
    with closing(sqlite3.connect(sqlite_uri(shared), uri=True)) as connection:
        connection.execute("CREATE TABLE kept (it)")
    assert file.stat().st_size > 0
