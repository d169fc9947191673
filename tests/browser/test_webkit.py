"""A player's turn in WebKit, through its own WebDriver, and what Safari 16 lacks."""

import os
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import httpx
import pytest

from slagbord.web.server_state import ServerState
from tests.browser.conftest import running
from tests.browser.crowd import FOES, to_turn_of, twelve_fighters

NEWER_THAN_SAFARI_16 = (
    r"light-dark\(|[pP]opover|\(width [<>]|@scope|@starting-style|\.groupBy\(|withResolvers"
)
PATIENCE_SECONDS = 60


def eventually(attempt):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(httpx.HTTPError):
            if found := attempt():
                return found
        time.sleep(0.1)
    return attempt() or pytest.fail("WebKit never got there.")


class WebKit:
    def __init__(self, client):
        self._client = client
        eventually(lambda: client.get("/status"))
        self._session = "/session"
        self._session += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, path, **body):
        return self._client.post(self._session + path, json=body).raise_for_status().json()["value"]

    def run(self, script):
        return self.send("/execute/sync", script=f"return {script}", args=[])

    def tap(self, selector):
        def click():
            [element] = self.send(
                "/element", using="css selector", value=f"body:not(.settling) {selector}"
            ).values()
            return self.send(f"/element/{element}/click") is None

        eventually(click)


@pytest.fixture(scope="module")
def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("WebKit is missing. On Debian, install webkit2gtk-driver and xvfb.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with (
        subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as driver,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE_SECONDS
        ) as client,
    ):
        try:
            yield WebKit(client)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


@pytest.mark.browser
@pytest.mark.parametrize(("game", "attack"), [("omen", "ranged"), ("vern", "attack")])
def test_a_players_turn(webkit, tmp_path, game, attack):
    server_state = ServerState(tmp_path)
    campaign = server_state.create(game)
    me = twelve_fighters(campaign)
    with running(server_state):
        webkit.send("/url", url=server_state.links()[campaign.character(me).id][0])
        to_turn_of(campaign, me)
        webkit.tap(f'#now .target[aria-label="{FOES[4]}"]')
        eventually(lambda: webkit.run("document.querySelector('dialog').open"))
        assert webkit.run("getComputedStyle(document.querySelector('dialog')).backgroundColor").startswith(
            "rgb("
        )
        webkit.tap("#dialog .sheet-foot .primary")

        def answered():
            if campaign.log(1)[0].command != attack:
                webkit.run("document.querySelector('body:not(.settling) dialog[open] .option')?.click()")
            return campaign.log(1)[0].command == attack

        eventually(answered)
        assert campaign.log(1)[0].input["target"] == campaign.character(FOES[4]).id
        eventually(lambda: FOES[4] in webkit.run("document.querySelector('#latest li').textContent"))


def test_no_page_uses_what_safari_16_lacks():
    ours = [
        path
        for path in Path(str(files("slagbord.web"))).rglob("*")
        if path.suffix in (".css", ".js", ".html") and "vendor" not in path.parts
    ]
    assert len(ours) > 50
    assert [path.name for path in ours if re.search(NEWER_THAN_SAFARI_16, path.read_text("utf-8"))] == []
