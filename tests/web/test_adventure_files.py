"""Adventure files in the browser's routes, and that a player learns nothing of one."""

import pytest

from slagbord.web.guard import MAX_BODY_BYTES
from tests.web import tables

MILL = b"""{"type": "slagbord adventure", "format": 1, "game": "vern", "name": "<i>Mill",
 "pages": [{"title": "The miller lies"}], "templates": [{"name": "Myling"}],
 "encounters": [{"name": "Loft", "foes": [{"template": "Myling"}]}],
 "chests": [{"name": "Sack", "coins": 3}]}"""


@pytest.fixture
def table(tmp_path):
    with tables.in_process(tables.server_state_with(tmp_path, "vern")) as table:
        yield table


def upload(table, content, path="/table/adventure", seat=None, **headers):
    return table.client.post(f"{path}?name=mill.json", content=content, headers=table.headers(seat) | headers)


def test_an_import_says_what_it_brought_and_a_retry_does_nothing(table):
    for _ in range(2):
        reply = upload(table, MILL + b" " * MAX_BODY_BYTES, **{"Idempotency-Key": "1"})
        assert reply.json() == {"go": "/table/adventure"}
    page = table.get(None, "/table/adventure").text
    assert all(each in page for each in ("&lt;i&gt;Mill", "Pages: The miller lies", "Read the first page"))
    assert "already" in upload(table, MILL).json()["problem"]
    assert upload(table, b"x").json()["problem"].startswith("mill.json is not an adventure")


def test_a_player_can_neither_send_nor_fetch_one_and_sees_nothing_of_an_import(table):
    assert upload(table, MILL, seat=table.me).status_code == 403
    assert upload(table, b" " * (MAX_BODY_BYTES + 1), seat=table.me).status_code == 413
    assert table.get(table.me, "/table/adventure/export").status_code == 403
    paths = ("/api/view", "/table", "/table/story", "/table/gear", "/table/log", "/table/log.md")
    before = [table.get(table.me, path).text for path in paths]
    assert "go" in upload(table, MILL).json()
    assert [table.get(table.me, path).text for path in paths] == before
    table.campaign.undo()
    assert [table.get(table.me, path).text for path in paths] == before


def test_a_downloaded_adventure_becomes_a_new_campaign(table):
    download = table.get(None, "/table/adventure/export?name=Vadet")
    assert download.headers["content-disposition"].endswith("Vadet.adventure.json")
    assert "problem" in upload(table, download.content[:-5], "/lobby/adventure").json()
    assert table.server_state.campaign is table.campaign
    assert upload(table, download.content, "/lobby/adventure").json() == {"go": "/table/adventure"}
    shown = table.server_state.campaign.show()
    assert (shown.name, shown.game, shown.characters) == ("Vadet", "vern", [])
    assert "1. Start here" in table.get(None, "/table/adventure").text


def test_a_demo_leads_to_its_first_page_until_something_is_done(table):
    assert "1. Start here" in table.get(None, "/table").text
    table.play(None, "note", text="We begin.")
    assert "1. Start here" not in table.get(None, "/table").text
