"""A served campaign with a client for each seat, with or without a real socket on loopback."""

import re
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import product
from threading import Event, Thread

import httpx
from fastapi import routing
from fastapi.testclient import TestClient

from slagbord.web import server
from slagbord.web.server_state import ServerState
from slagbord.web.table.screens import screens_of
from tests.apps import create_app

# The player whose eyes the tests use, another player, and an opponent in plain sight.
CAST = {"omen": ("Björn", "Tyra", "Hövding"), "vern": ("Ragna", "Ulf", "Banditt 1")}


class Table:
    def __init__(self, server_state, client):
        self.server_state, self.client, self.campaign = server_state, client, server_state.campaign
        self.game = self.campaign.game.id
        self.me, self.other, self.foe = (self.campaign.world().find(name).id for name in CAST[self.game])
        self.links = {who: links[0] for who, links in server_state.links().items()}
        self.tokens = {None: server_state.key} | {
            who: link.rpartition("/")[2] for who, link in self.links.items()
        }

    def headers(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"} if seat in self.tokens else {}

    def get(self, seat, path):
        return self.client.get(path, headers=self.headers(seat))

    def post(self, seat, path, **body):
        return self.client.post(path, json=body, headers=self.headers(seat))

    def play(self, seat, command, query="", **body):
        response = self.post(seat, f"/api/commands/{self.game}/{command}{query}", **body)
        assert response.status_code == 200, response.text
        return response.json()

    def view(self, seat):
        return self.get(seat, "/api/view").json()

    def stream(self, seat):
        return self.client.stream("GET", "/live", headers=self.headers(seat))


def server_state_with(folder, game):
    server_state = ServerState(folder)
    server_state.create(game, "Evening", demo=True)
    return server_state


@contextmanager
def in_process(server_state):
    with TestClient(
        create_app(server_state), base_url="http://127.0.0.1:8420", follow_redirects=False
    ) as client:
        yield Table(server_state, client)


@contextmanager
def on_loopback(server_state, port=0):
    up = Event()
    with server.listen(port) as listener:
        running = server.serving(create_app(server_state), up.set)
        thread = Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            assert up.wait(30)
            with httpx.Client(base_url=server.link_to(listener), trust_env=False, timeout=30) as client:
                yield Table(server_state, client)
        finally:
            running.should_exit = True
            thread.join()


def stop_the_clock(monkeypatch):
    class Stopped:
        now = staticmethod(lambda zone: datetime(2030, 1, 1, tzinfo=UTC))

    monkeypatch.setattr("slagbord.campaign.service.datetime", Stopped)


def routes(table):
    """Every route that needs a seat or may read the campaign, as its method and its pattern."""
    found = [
        (method, route.path_format)
        # An older FastAPI keeps its routes in one flat list.
        for route in getattr(routing, "iter_route_contexts", iter)(table.client.app.routes)
        for method in sorted(getattr(route, "methods", None) or ())
    ]
    assert ("GET", "/api/view") in found
    return [each for each in found if not re.match(r"(/api)?/roll\b|/api/openapi", each[1])]


def requests(table, characters, only=None, keys=("none",)):
    """The routes with every value of their parameters. A parameter that is not listed gets one guess."""
    commands = list(table.campaign.commands())
    values = {
        **dict.fromkeys(("game", "game_id"), (table.game,)),
        **dict.fromkeys(("command", "command_id"), commands),
        **dict.fromkeys(("character", "character_id"), characters),
        "key": keys,
        "page_id": [page.id for page in screens_of(table.game).pages] or ["none"],
        "path": ["screens.css"],
        "token": ["guessed"],
    }
    for method, pattern in routes(table):
        names = re.findall(r"\{(\w+)\}", pattern)
        if only in (None, method) and pattern != "/live":
            for chosen in product(*(values.get(name, ["1"]) for name in names)):
                yield method, pattern.format(**dict(zip(names, chosen, strict=True)))


def next_event(lines):
    return next(line for line in lines if line.startswith("event:"))
