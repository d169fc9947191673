from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event, Semaphore

import pytest

from slagbord.campaigns import FreeRoll
from slagbord.web import allowance, guard, server
from slagbord.web.guard import MAX_BODY_BYTES
from tests.web import tables

ODDS = "/roll/dice/free/odds"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:8420"}, 200),
        ({"Origin": "http://127.0.0.1:8420"}, 200),
        ({"Host": "other.example"}, 400),
        ({"Host": "localhost.other.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:8421"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_the_own_address_and_page_are_served(client, headers, status):
    response = client.post(ODDS, data={"expression": "1d6"}, headers=headers)
    assert response.status_code == status
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]


def test_a_body_must_state_a_size_within_the_limit(client):
    assert client.post(ODDS, content=b"x" * MAX_BODY_BYTES).status_code == 200
    assert client.post(ODDS, content=b"x" * (MAX_BODY_BYTES + 1)).status_code == 413
    assert client.post(ODDS, content=iter([b"x"])).status_code == 411


def test_the_server_listens_on_loopback_and_a_port_in_use_is_explained(cli):
    with server.listen(0) as taken:
        host, port = taken.getsockname()
        assert host == "127.0.0.1"
        assert f"Port {port} is in use" in cli.refusal("serve --no-browser --port", port)


def test_a_stranger_uses_up_only_their_own_allowance(tmp_path, monkeypatch):
    monkeypatch.setattr(allowance, "REQUESTS_AT_ONCE", 5)
    monkeypatch.setattr(allowance, "REQUESTS_PER_SECOND", 0)
    with tables.in_process(tables.server_state_with(tmp_path, "vern")) as table:
        assert [table.get("stranger", "/api/view").status_code for _ in range(6)] == [401] * 5 + [429]
        assert [table.get(table.me, "/api/view").status_code for _ in range(6)] == [200] * 5 + [429]
        assert table.get(None, "/api/view").status_code == 200
        assert table.client.get(table.links[table.other]).status_code == 303


def test_slow_odds_hold_up_only_more_odds_of_the_same_seat(listening, monkeypatch):
    started, release = Semaphore(0), Event()

    def slow(*_):
        started.release()
        assert release.wait(30)
        return [], []

    monkeypatch.setattr(FreeRoll, "preview", slow)
    me, body = listening.me, {"actor": listening.me, "expression": "d6"}
    with ThreadPoolExecutor(3) as pool:
        waiting = [pool.submit(listening.post, me, "/api/commands/vern/roll/odds", **body) for _ in range(3)]
        assert started.acquire(timeout=30)
        assert listening.play(me, "roll", **body)["entry"]
        assert listening.post(None, "/api/commands/vern/test/odds", actor=me).status_code == 200
        assert not started.acquire(blocking=False)
        release.set()
        assert [each.result().status_code for each in waiting] == [200] * 3


def test_odds_are_paid_for_by_the_second(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "monotonic", count(0, allowance.ODDS_SECONDS_AT_ONCE * 2).__next__)
    with tables.in_process(tables.server_state_with(tmp_path, "vern")) as table:
        paths = ["/api/roll/dice/free/odds"] * 2 + ["/api/roll/dice/free"]
        assert [table.post(table.me, path).status_code for path in paths] == [200, 429, 200]
