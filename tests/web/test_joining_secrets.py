"""Phones at the door, others' proposals and hidden characters' portraits leave no trace for a player."""

import pytest

from slagbord.campaign.adventure.pages import find_page
from slagbord.campaign.adventure.pictures import saved_anew
from slagbord.campaign.seats.pictures import keep_picture
from slagbord.web.table.builder import PORTRAIT_SIDE
from tests.web import phones
from tests.web.test_secrets import SPY, assert_alike, hidden_npc, seen_with  # noqa: F401


def sit_for(table, seat, character, colour):
    receipt = phones.upload(table, seat, phones.photo(colour)).json()["picture"]
    reply = phones.send(table, seat, "/table/builder", {"character": character, "portrait": receipt})
    assert "go" in reply.json()
    return f"/pictures/{receipt[:32]}"


@pytest.mark.parametrize("game", ["omen"])
def test_the_door_proposals_and_hidden_portraits_leave_no_trace(seen_with):  # noqa: F811
    def secrets(table, kept):
        hidden_npc(table, kept)
        if kept:
            phones.knock(table, "Anna")
            sit_for(table, None, table.campaign.character(SPY).id, "red")
            sit_for(table, table.other, table.other, "blue")

    def look(eyes):
        for colour in ("red", "blue"):
            picture = saved_anew(phones.photo(colour), PORTRAIT_SIDE).id
            eyes.ask("GET", f"/pictures/{picture}")
            eyes.ask("GET", f"/table/pictures/portrait/{picture}")
        for path in ("/table", "/table/sheet", "/table/log", "/table/builder", "/screen", "/api/view"):
            assert eyes.ask("GET", path).is_success
        eyes.ask("POST", "/table/builder", data={"character": eyes.table.me, "name": SPY})

    assert_alike(seen_with, secrets, look)


def test_a_portrait_is_seen_while_its_character_is(served):
    address = sit_for(served, None, served.foe, "red")
    assert served.get(served.me, address).headers["content-type"] == "image/webp"
    assert address in served.get(served.me, "/screen").text
    served.play(None, "edit", actor=served.foe, changes={"hidden": True})
    assert served.get(served.me, address).status_code == 404
    own = sit_for(served, None, served.me, "blue")
    phones.send(served, None, "/table/builder", {"character": served.me, "portrait": "", "was.portrait": own})
    assert own not in served.get(None, "/table").text
    served.play(None, "remove", actor=served.foe)
    assert served.foe not in str(served.campaign.export()["documents"]["portraits"])


def test_a_player_cannot_take_another_picture_for_a_portrait(served):
    handout = keep_picture(served.campaign, saved_anew(phones.photo("green")))
    served.play(None, "set-editing", freely=True)
    phones.send(served, served.me, "/table/builder", {"character": served.me, "portrait": handout + "0" * 32})
    assert served.get(served.me, f"/pictures/{handout}").status_code == 404
    assert "cannot be read as a picture" in phones.upload(served, served.me, b"text").json()["problem"]


def test_the_name_of_someone_hidden_is_free_to_take(served):
    hidden_npc(served, True)
    served.play(None, "page", title="Plan", text=f"[[{SPY}]]")
    assert phones.send(served, None, "/table/builder", {"name": SPY}).json()["field"] == "name"
    anna = phones.admitted(served, "Anna")
    assert phones.send(served, anna, "/table/builder", {"name": SPY}).json() == {"go": "/table"}
    assert served.campaign.character(f"{SPY} 2").hidden
    assert find_page(served.campaign.world(), "Plan").text == f"[[{SPY} 2]]"
    assert f"now called {SPY} 2" in served.get(None, "/table/log").text
    assert f"{SPY} 2" not in served.get(anna, "/table/log").text + served.get(anna, "/api/log").text
