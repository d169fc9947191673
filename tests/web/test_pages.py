import json
import re
from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient

from slagbord.campaigns import AddCharacters, Edit, FreeRoll, Note
from slagbord.catalog import GAME_IDS
from slagbord.web.opening import Opening
from slagbord.web.server_state import ServerState
from slagbord.web.table.screens import screens_of
from tests.apps import create_app

MARKUP = "<img src=x onerror='x'>\""


class Table:
    def __init__(self, home, game, demo):
        self.server_state = ServerState(home)
        self.campaign = self.server_state.create(game, demo=demo)
        self.campaign.now = lambda: datetime(2026, 1, 1, tzinfo=UTC)
        self.server_state.opening = Opening(self.campaign, is_new=True)
        self.campaign.random.seed(1)
        self._app = create_app(self.server_state)
        self.gm = self._join(self.server_state.link)

    def id_of(self, name):
        return self.campaign.world().find(name).id

    def seat(self, name):
        return self._join(self.server_state.links()[self.id_of(name)][0])

    def last(self):
        return self.campaign.log(1)[0]

    def _join(self, link):
        client = TestClient(self._app, base_url="http://127.0.0.1:8420")
        client.get(link, follow_redirects=False)
        return client


@pytest.fixture
def new_table(tmp_path):
    tables = []

    def new_table(game="vern", demo=True):
        tables.append(Table(tmp_path / str(len(tables)), game, demo))
        return tables[-1]

    yield new_table
    for table in tables:
        table.server_state.close()


def names_in(html):
    return set(re.findall(r'<(?:input|select|textarea)[^>]* name="([^"]+)"', html))


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_page_and_form_is_drawn_with_names_as_text(new_table, game):
    table = new_table(game)
    table.campaign.do(AddCharacters(sheets=({"name": MARKUP, "notes": "</textarea>" + MARKUP},)))
    table.campaign.do(Note(text=MARKUP))
    who = table.id_of(MARKUP)
    shared = [
        "",
        "/log",
        "/print",
        *(f"/pages/{each.id}" for each in screens_of(game).pages if each.for_players),
    ]
    own = [f"?character={who}", f"/characters/{who}", "/invite", "/house-rules", "/campaign"]
    for client, paths in ((table.gm, shared + own), (table.seat(MARKUP), shared)):
        for path in paths:
            page = client.get("/table" + path)
            assert page.status_code == 200, path
            assert "<img src=x" not in page.text, path
        menu = client.get("/table/actions").json()["dialog"]
        addresses = re.findall(r'data-open="([^"]+)"', menu)
        assert "/table/do/roll" in addresses
        for address in addresses:
            assert "<img src=x" not in client.get(address).json()["dialog"], address


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_player_is_offered_only_what_players_may_set(new_table, game):
    table = new_table(game)
    name = next(each.name for each in table.campaign.world().characters.values() if each.is_pc)
    player = table.seat(name)
    for command_id, command in table.campaign.commands().items():
        reply = player.get(f"/table/do/{command_id}")
        if command.player_fields is None:
            assert reply.status_code == 403
        else:
            assert names_in(reply.json()["dialog"]) <= command.player_fields | {"actor"}


def test_the_game_master_can_override_and_blank_fields_are_left_to_the_sheet(new_table):
    table = new_table()
    ragna = table.id_of("Ragna")
    fields = names_in(table.gm.get(f"/table/do/test?actor={ragna}&roll.override=on").json()["dialog"])
    assert {"override", "hide", "modifier"} <= fields
    table.gm.post(
        "/table/do/test",
        data={**dict.fromkeys(fields, ""), "actor": ragna, "kind": "might", "difficulty": 12},
    )
    assert table.last().input == {"actor": ragna, "kind": "might", "difficulty": 12}
    table.gm.post("/table/do/test", data={"actor": ragna, "kind": "might", "difficulty": 12, "modifier": "0"})
    assert table.last().input["modifier"] == 0


def test_a_bad_entry_names_its_field_and_changes_nothing(new_table):
    table = new_table()
    before = table.last()
    reply = table.seat("Siv").post("/table/do/coins", data={"amount": "lots"}).json()
    assert reply["field"] == "amount"
    assert "whole number" in reply["problem"]
    assert table.last() == before


def test_a_repeated_request_gives_the_same_roll(new_table):
    table = new_table()
    siv, entries = table.seat("Siv"), len(table.campaign.log(None))
    sent = {"data": {"expression": "10d100"}, "headers": {"Idempotency-Key": "tap"}}
    assert siv.post("/table/do/roll", **sent).text == siv.post("/table/do/roll", **sent).text
    assert len(table.campaign.log(None)) == entries + 1


def test_an_edit_is_stale_only_if_its_own_field_changed(new_table):
    table = new_table()
    siv, actor = table.seat("Siv"), table.id_of("Siv")
    table.campaign.do(Edit(actor="Siv", changes={"coins": 3}))
    patch = {"actor": actor, "changes": {"notes": "Mine"}, "expected": {"notes": ""}}
    assert siv.post("/table/edit", json=patch).json() == {"done": "Saved"}
    again = siv.post("/table/edit", json=patch).json()
    assert (again["field"], "meanwhile" in again["problem"]) == ("notes", True)
    assert siv.post("/table/edit", json={"actor": actor, "changes": {"coins": 99}}).status_code == 403


def test_a_player_waits_for_the_outcome_of_her_own_roll(new_table):
    table = new_table()
    siv = table.seat("Siv")
    siv.post("/table/do/roll", data={"expression": "2d6", "roll.physical": "on"})
    title = {"roll": siv.get("/api/view").json()["questions"][0]["key"]}
    assert "roll.dice" in siv.get("/table/outcome", params=title).json()["dialog"]
    (key,) = re.findall(r'data-question="([^"]+)"', table.gm.get("/table").text)
    assert table.gm.post(f"/table/questions/{key}", data={"roll.dice": "7 1"}).json()["field"] == "dice"
    table.gm.post(f"/table/questions/{key}", data={"roll.dice": "6 1"})
    siv.post("/table/do/roll", data={"expression": "1d4"})
    assert "2d6 = 7" in siv.get("/table/outcome", params=title).json()["result"]
    assert siv.get("/table/outcome", params={"roll": "another"}).json() == {"done": None}


def test_a_hidden_difficulty_changes_nothing_that_the_player_gets(new_table):
    def received(difficulty):
        # A demo's entries are made before the clock is fixed.
        table = new_table(demo=False)
        table.campaign.do(AddCharacters(sheets=({"name": "Siv"},)))
        siv = table.seat("Siv")
        asked = {"actor": table.id_of("Siv"), "kind": "might", "difficulty": difficulty, "hide": "blind"}
        assert "done" in table.gm.post("/table/ask/test", data=asked).json()
        page = siv.get("/table").text
        (key,) = re.findall(r'data-question="([^"]+)"', page)
        address = f"/table/questions/{key}"
        replies = [siv.get(address), siv.post(f"{address}/odds"), siv.post(address), siv.get("/table")]
        assert table.last().report.data["difficulty"] == difficulty
        return [page, *(reply.raise_for_status().text for reply in replies)]

    assert received(2) == received(30)


def test_equal_log_entries_get_ids_of_their_own(new_table):
    table = new_table()
    for _ in range(3):
        table.campaign.do(Note(text="Again"))
    ids = re.findall(r' id="([^"]+)"', table.gm.get("/table?fragment").text)
    assert len(ids) == len(set(ids))


def test_seats_are_shown_as_codes_and_revoked(new_table):
    table = new_table()
    siv = table.seat("Siv")
    assert "/join/" not in table.gm.get("/table/invite").text
    table.server_state.addresses = ["127.0.0.1"]
    page = table.gm.get("/table/invite").text
    assert (
        page.count('class="segno"') == page.count("/join/") == 5
    )  # The table, three players and the screen.
    table.gm.post("/table/invite/revoke", data={"character": table.id_of("Siv")})
    assert siv.get("/table").status_code == 401


def test_rulings_backup_and_export_need_no_terminal(new_table):
    table = new_table()
    ruling = next(iter(table.campaign.world().rules.tables.rulings.values()))
    option = list(ruling.options)[1]
    table.gm.post("/table/do/set-ruling", data={"name": ruling.id, "option": option})
    assert table.campaign.world().rules.option(ruling.id) == option
    assert json.loads(table.gm.get("/table/export").text) == table.campaign.export()
    table.gm.post("/table/backup")
    assert len(list(table.campaign.path.parent.glob("*.backup-*"))) == 1


@pytest.mark.parametrize("game", GAME_IDS)
@pytest.mark.parametrize("kind", ["pc", "npc", "monster"])
def test_a_new_character_opens_in_the_editor(new_table, game, kind):
    table = new_table(game)
    reply = table.gm.post("/table/new", data={"name": "Ny", "kind": kind, "hidden": "true"}).json()
    assert {"name", "coins", "secret_notes"} <= names_in(table.gm.get(reply["go"]).text)
    made = table.campaign.world().find("Ny")
    assert (made.kind, made.hidden) == (kind, True)
    assert table.gm.post("/table/new", data={"name": "ny"}).json()["field"] == "name"


@pytest.mark.parametrize("expression", ["10000d6", "10000d6kh1"])
def test_a_roll_of_very_many_dice_is_summed_up_on_pages(served, expression):
    before = len(served.get(None, "/table").text)
    (thrown,) = served.campaign.do(FreeRoll(expression=expression)).to_json()["dice"]
    page = served.get(None, "/table").text
    assert len(page) - before < 3000
    assert f"10000d6 shows {sum(thrown['faces'])}" in page
