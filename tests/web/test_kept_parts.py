"""A phone's first screen is mostly put together from parts that were drawn before. None may be stale."""

from random import Random

import pytest

from slagbord.campaign.commands.house_rules import SetHouseRules
from slagbord.campaign.play import worlds
from slagbord.campaign.seats import handouts, log, snapshot
from slagbord.campaigns import Edit
from slagbord.web import pages
from slagbord.web.table import log_cards
from tests.conformance.random_play import play_something
from tests.web import tables

NOW = "/table?fragment=1"
HURT_AND_MOVE_ON = {"omen": ("damage", "next-turn"), "vern": ("damage", "initiative")}
KEPT = (
    (pages, "_parts"),
    (log_cards, "_entries"),
    (snapshot, "_latest"),
    (handouts, "_latest"),
    (log, "_kept"),
    (worlds, "_last_rules"),
)


@pytest.fixture(params=tables.CAST)
def table(request, tmp_path):
    with tables.in_process(tables.server_state_with(tmp_path, request.param)) as served:
        yield served


def drawn_afresh(table, seat, path=NOW):
    with pytest.MonkeyPatch.context() as patch:
        for module, name in KEPT:
            patch.setattr(module, name, {})
        return table.get(seat, path).text


def test_the_first_screen_is_as_if_it_were_drawn_afresh(table):
    hurt, move_on = HURT_AND_MOVE_ON[table.game]
    for command, fields in (
        ("coins", {"actor": table.me, "amount": 1}),
        (hurt, {"actor": table.me, "amount": 2}),
        ("position", {"actor": table.me, "at": 3}),
        ("position", {"actor": table.foe, "at": 4}),
        ("start-fight", {}),
        (move_on, {}),
        ("condition", {"actor": table.other, "name": "Wet"}),
        (hurt, {"actor": table.foe, "amount": 2}),
        ("end-fight", {}),
    ):
        table.play(None, command, "?ask=false", **fields)
        for seat in (table.me, table.other):
            assert table.get(seat, NOW).text == drawn_afresh(table, seat), command


@pytest.mark.parametrize("table", ["vern"], indirect=True)
def test_a_first_screen_follows_the_scene_and_the_spells(table):
    def after(command, **fields):
        table.get(table.me, NOW)
        table.play(None, command, **fields)
        return table.get(table.me, NOW).text

    eyes = '[vern.talents.eyes]\nname = "Nattsyn"\n'
    eyes += 'effects = [{ on = "awareness", bonus = 7, when = { light = "dark" } }]'
    table.campaign.do(SetHouseRules(text=eyes))
    changes = {"awareness": 0, "talents": "Nattsyn", "spells": "Ildstorm"}
    table.campaign.do(Edit(actor=table.me, changes=changes))
    assert "<b>+7</b>" in after("scene", light="dark")
    table.play(None, "start-fight")
    assert "lands next round" in after("initiative", winner="players")
    assert "lands next round" not in after("define-spell", name="Ildstorm", time="now")


def test_nothing_is_stale_after_any_command(table):
    campaign, random, seen = table.campaign, Random(1), set()
    kinds = [kind for key, kind in campaign.commands().items() if key != "remove"]
    for kind in random.sample(kinds, len(kinds)):
        if play_something(campaign, kind, random, ask=random.random() < 0.1):
            for path in (NOW, "/api/view"):
                seen.add(shown := table.get(table.me, path).text)
                assert shown == drawn_afresh(table, table.me, path), (kind.id, path)
    assert len(seen) > 30


def test_a_first_screen_whose_view_is_made_reads_no_rows(table):
    """It is drawn on the event loop, where waiting for the file would hold up every seat."""
    for command, fields in (("coins", {"actor": table.me, "amount": 1}), ("start-fight", {})):
        table.play(None, command, "?ask=false", **fields)
        table.view(table.me)
        table.campaign.database.connection.set_trace_callback((statements := []).append)
        assert table.get(table.me, NOW).status_code == 200
        table.campaign.database.connection.set_trace_callback(None)
        assert [each for each in statements if not each.startswith("PRAGMA")] == []
