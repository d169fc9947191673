import re
import subprocess
import sys
from itertools import islice
from threading import current_thread

import httpx
import pytest

from slagbord.campaigns import Note, create_campaign
from slagbord.web import live
from slagbord.web.live import MAX_STREAMS_PER_SEAT
from slagbord.web.server_state import ServerState
from tests.web import tables
from tests.web.tables import next_event


def test_a_write_from_the_command_line_reaches_an_open_stream(listening, cli):
    with listening.stream(listening.me) as stream:
        lines = stream.iter_lines()
        assert next_event(lines) == "event: changed"
        cli.text("campaign undo", listening.campaign.path)
        next_event(lines)
    assert listening.view(listening.me)["log"][0]["kind"] == "undo"


def test_a_quiet_stream_shows_that_it_is_alive_and_still_tells_of_a_change(listening, monkeypatch):
    monkeypatch.setattr(live, "_PING_SECONDS", 0.01)
    with listening.stream(listening.me) as stream:
        events = (line for line in stream.iter_lines() if line.startswith("event"))
        assert list(islice(events, 3)) == ["event: changed", "event: alive", "event: alive"]
        listening.play(None, "note", text="Rain")
        assert "event: changed" in islice(events, 1000)
        assert next(events) == "event: alive"


def test_a_saved_write_is_not_refused_for_a_view_that_cannot_be_made(listening, monkeypatch):
    faults, view_in, writer = [ZeroDivisionError], live.view_in, current_thread()

    def failing_for_the_writer(*arguments):
        if current_thread() is writer:
            raise faults.pop()
        return view_in(*arguments)

    monkeypatch.setattr(live, "view_in", failing_for_the_writer)
    with listening.stream(listening.me) as stream:
        next_event(lines := stream.iter_lines())
        listening.campaign.do(Note(text="Rain"))
        assert (faults, next_event(lines)) == ([], "event: changed")


def test_revoking_a_seat_ends_its_stream_and_its_link_but_no_other(listening):
    with listening.stream(listening.me) as stream:
        lines = stream.iter_lines()
        next_event(lines)
        listening.server_state.revoke(listening.me)
        assert [line for line in lines if line.startswith("event")] == ["event: changed"]
    assert listening.get(listening.me, "/api/view").status_code == 401
    assert listening.client.get(listening.links[listening.me]).status_code == 401
    assert listening.get(listening.other, "/api/view").status_code == 200


def test_a_seats_oldest_stream_gives_way(listening):
    request = listening.client.build_request("GET", "/live", headers=listening.headers(listening.me))
    streams = [listening.client.send(request, stream=True) for _ in range(MAX_STREAMS_PER_SEAT + 1)]
    assert streams[0].read().count(b"event") == 2
    for stream in streams:
        stream.close()


def test_the_network_is_listened_on_only_while_players_are_invited(listening):
    server_state = listening.server_state
    address = f"http://127.0.0.2:{server_state.port}"
    with httpx.Client(base_url=address, trust_env=False) as phone:
        for _ in range(2):
            with pytest.raises(httpx.TransportError):
                phone.get("/roll")
            server_state.invite()
            (link,) = server_state.links()[listening.me]
            assert link.startswith(address)
            assert phone.get(link).status_code == 303
            assert phone.get("/api/view").json()["player"] == listening.me
            with phone.stream("GET", "/live") as stream:
                server_state.stop_inviting()
                with pytest.raises(httpx.TransportError):
                    stream.read()
    assert listening.client.get("/roll", headers={"Host": address[7:]}).status_code == 400


def test_cookies_links_turn_order_and_open_choices_survive_a_restart(tmp_path):
    def views(*browsers):
        return [
            browser.get(f"http://127.0.0.1:{table.server_state.port}/api/view").json() for browser in browsers
        ]

    with httpx.Client(trust_env=False) as laptop, httpx.Client(trust_env=False) as phone:
        with tables.on_loopback(tables.server_state_with(tmp_path, "vern")) as table:
            laptop.get(table.server_state.link)
            phone.get(table.links[table.me])
            table.play(None, "start-fight")
            table.play(None, "initiative", "?ask=false")
            asked = table.play(table.me, "roll", "?physical=true", actor=table.me, expression="d6")[
                "question"
            ]
            before, tokens = views(laptop, phone), table.tokens
        server_state = ServerState(tmp_path)
        server_state.open(server_state.recent()[0].path)
        with tables.on_loopback(server_state) as table:
            assert (views(laptop, phone), table.tokens) == (before, tokens)
            assert table.post(table.me, f"/api/questions/{asked['key']}", dice="4").json()["entry"]


def test_two_servers_on_one_computer_keep_their_own_cookies(listening, tmp_path):
    with tables.on_loopback(tables.server_state_with(tmp_path / "second", "omen")) as second:
        browser = listening.client
        browser.get(listening.server_state.link)
        assert browser.get(second.client.base_url.join("/api/view")).status_code == 401
        browser.get(second.links[second.me])
        assert browser.get(second.client.base_url.join("/api/view")).json()["player"] == second.me
        assert browser.get("/api/view").json()["player"] is None


def test_serve_prints_the_link_first_and_only_the_link_leads_to_the_characters(tmp_path):
    create_campaign(tmp_path / "v.slagbord", "vern", demo=True).close()
    command = [sys.executable, "-m", "slagbord", "serve", tmp_path / "v.slagbord", "--port=0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = process.stdout.readline()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/join/[\w-]+\n", link)
            with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as browser:
                assert "Ragna" not in browser.get(link.partition("join")[0]).text
                assert "Ragna" in browser.get(link.strip()).text
        finally:
            process.terminate()


def test_serve_explains_a_missing_file(tmp_path, cli):
    assert "There is no campaign" in cli.refusal("serve --no-browser --port 0", tmp_path / "none.slagbord")
