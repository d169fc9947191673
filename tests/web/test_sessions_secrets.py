"""A player learns no secret from a search, the list of sessions or a recap."""

from datetime import UTC, datetime

import pytest

from slagbord.web.opening import Opening
from tests.web import tables
from tests.web.test_secrets import SPY, all_at_once, assert_alike, seen_with  # noqa: F401

pytestmark = pytest.mark.parametrize("game", tables.CAST)


def on_day(table, day):
    table.campaign.now = lambda: datetime(2030, 1, day, 18, tzinfo=UTC)


def write_summary(table, text, **more):
    form = {"session": "1", "text": text, **more}
    assert "done" in table.client.post("/table/summary", data=form, headers=table.headers(None)).json()


def two_evenings(table, kept):
    on_day(table, 1)
    table.play(None, "roll", expression="d1")
    table.play(None, "coins", actor=table.me, amount=5)
    table.play(None, "page", title="Map", text="North")
    table.play(None, "show-page", title="Map", to=[table.me])
    all_at_once(table, kept)
    on_day(table, 4)
    if kept:
        table.play(None, "page", title="Treason", text="The mayor")
        table.play(None, "show-page", title="Treason", to=[table.other])
        table.play(None, "damage", actor=SPY, amount=99)
        table.play(None, "roll", expression="d6", actor=SPY)
        table.play(None, "coins", actor=table.foe, amount=77)
        table.play(None, "note", text="Treason", hide="secret")
        write_summary(table, "Treason", hide="on")
    on_day(table, 8)
    table.server_state.opening = Opening(table.campaign, is_new=False)
    table.play(None, "roll", expression="d1")


def test_search_and_recap_look_the_same_with_secrets_as_without(seen_with):  # noqa: F811
    def look(eyes):
        spy = next((key for key, name in eyes.table.campaign.world().names().items() if name == SPY), "c")
        for words in (SPY, "treason", "changeling", "ring", "lurking", "77", "60", "dummy", "e"):
            eyes.ask("GET", "/table/log", params={"search": words})
        eyes.ask("GET", "/table/log", params={"about": spy})
        eyes.ask("GET", "/table/log", params={"about": eyes.table.foe})
        for session in "123":
            eyes.ask("GET", "/table/log", params={"session": session, "brief": "on"})
            eyes.ask("GET", "/table/recap", params={"session": session})
        assert all(each in eyes.ask("GET", "/table/recap/card").text for each in ("Map", "coins +5"))
        eyes.ask("GET", "/table")

    assert_alike(seen_with, two_evenings, look)


def test_those_who_may_know_find_it(served):
    two_evenings(served, True)
    for seat, path, expected in [
        (None, "/table/log?search=TREASON", "Treason"),
        (None, "/table/recap/card", SPY),
        (served.other, "/table/recap/card", "Treason"),
        (served.me, "/table/log?search=COINS+%2B5", "coins +5"),
    ]:
        page = served.get(seat, path).text
        assert expected in page.partition('id="log-entries"')[2 if "log" in path else 0], path
    write_summary(served, "<b>We fled</b>", expected="Treason")
    assert "&lt;b&gt;We fled" in served.get(served.me, "/table/recap").text


@pytest.mark.parametrize("is_new", [True, False])
def test_the_first_evening_has_no_last_time(served, is_new):
    served.server_state.opening = Opening(served.campaign, is_new=is_new)
    served.play(None, "roll", expression="d6")
    write_summary(served, "Tonight")
    assert served.get(served.me, "/table/recap/card").text == ""
