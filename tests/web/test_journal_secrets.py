"""A player cannot tell whether there are pages and pictures that she has not been shown."""

import re

import pytest

from slagbord.campaign.adventure.pictures import saved_anew
from slagbord.campaign.seats.pictures import keep_picture
from tests.pictures import picture_file
from tests.web import tables
from tests.web.test_secrets import SPY, assert_alike, hidden_npc, seen_with  # noqa: F401

pytestmark = pytest.mark.parametrize("game", tables.CAST)

OPEN, SECRET, OTHERS, LATER = (saved_anew(picture_file(each)) for each in ("red", "green", "blue", "white"))


def secrets(table, kept):
    def write(title, text, picture):
        table.play(None, "page", title=title, text=text, image=[keep_picture(table.campaign, picture)])

    hidden_npc(table, kept)
    if kept:
        write("The plot", "A changeling", SECRET)
        # It has the title of the page that she gets, and is with another player first.
        write("Letter", "For your eyes", OTHERS)
        table.play(None, "show-page", title="Letter", to=table.other)
        table.play(None, "remove-page", title="Letter")
    write("Letter", f"See [[The plot]] and [[{SPY}]].", OPEN)
    table.play(None, "show-page", title="Letter", to=[table.me, *[table.other] * kept])
    write("Map", "North is up.", OPEN)
    table.play(None, "show-page", title="Map", screen=True)
    if kept:
        write("Map", "The treasure is here.", LATER)
        table.play(None, "show-page", title="Map", to=table.other)


def look(eyes):
    story = eyes.ask("GET", "/table/story").text
    for address in re.findall(r"/table/handouts/\w+", story):
        assert eyes.ask("GET", address).status_code == 200
    assert "Letter" in story
    for path in (
        "/table",
        "/screen",
        "/table/log",
        "/api/view",
        "/api/log",
        "/table/handouts/0",
        "/table/find",
    ):
        eyes.ask("GET", path)
    for path in ("/table/journal", "/table/journal/edit"):
        assert eyes.ask("GET", path).status_code == 403
    for command in ("page", "show-page", "hide-page", "remove-page"):
        assert not eyes.ask(
            "POST", f"/api/commands/{eyes.table.game}/{command}", json={"title": "The plot"}
        ).is_success
    statuses = [eyes.ask("GET", f"/pictures/{each.id}").status_code for each in (OPEN, SECRET, OTHERS, LATER)]
    assert statuses == [200, 404, 404, 404]


def test_pages_pictures_and_their_addresses_tell_nothing(seen_with):  # noqa: F811
    assert_alike(seen_with, secrets, look)


def test_the_shared_screen_and_a_stranger_get_no_picture_that_one_player_has(served):
    secrets(served, True)
    served.tokens["screen"] = served.server_state.screen_link().rpartition("/")[2]
    for seat, expected in (("screen", [200, 404]), ("stranger", [401, 401]), (served.other, [200, 200])):
        assert [served.get(seat, f"/pictures/{each.id}").status_code for each in (OPEN, OTHERS)] == expected
