"""The tracker's routes, absent characters and the shared screen, in both games."""

import pytest

from slagbord.campaign.seats.colours import COLOURS
from slagbord.campaign.seats.views import table_view
from slagbord.campaigns import AddCharacters
from slagbord.core.state import world as worlds
from slagbord.errors import RuleError
from slagbord.web.lab.bench import Bench
from tests.browser.crowd import play
from tests.web.tables import in_process, routes, server_state_with


@pytest.fixture(params=["omen", "vern"])
def table(request, tmp_path):
    with in_process(server_state_with(tmp_path, request.param)) as table:
        yield table


def send(table, path, **fields):
    return table.client.post(path, data=fields, headers=table.headers(None)).json()


def health(table, key):
    return next(each for each in table.view(None)["characters"] if each["id"] == key)["glance"]["meters"][0]


def names_seen(table, seat):
    return {each["name"] for each in table.view(seat)["characters"]}


def test_a_typed_number_hurts_and_one_with_a_plus_heals(table):
    both, sign = [table.me, table.foe], 1 if table.game == "omen" else -1
    before = [health(table, each)["value"] for each in both]
    for typed, harm in [("2", 2), (" −1 ", 3), ("+2", 1)]:
        assert send(table, "/table/tracker/health", actor=both, change=typed) == {"done": None}
        assert [health(table, each)["value"] for each in both] == [each + sign * harm for each in before]


def test_damage_to_several_is_one_entry_and_one_undo(table):
    before = table.view(None)
    send(table, "/table/tracker/health", actor=[table.me, table.other, table.foe], change="2")
    entry, earlier = table.view(None)["log"][:2]
    assert earlier == before["log"][0]
    assert all(table.campaign.character(each).name in entry["title"] for each in (table.me, table.foe))
    table.campaign.undo()
    assert table.view(None)["characters"] == before["characters"]


def test_no_colour_is_used_twice_while_another_is_free(table):
    def colours(seat):
        return {card.id: card.colour for card in table_view(table.campaign, seat).characters}

    at_first = colours(table.me)
    more = [{"name": f"Varg {n}", "kind": "npc", "hidden": True} for n in range(COLOURS - len(colours(None)))]
    table.campaign.do(AddCharacters(sheets=more))
    assert sorted(colours(None).values()) == list(range(COLOURS))
    assert colours(table.me) == at_first and at_first.items() <= colours(None).items()


@pytest.mark.parametrize(("typed", "other"), [("lots", None), ("", None), ("1.5", None), ("2", "nobody")])
def test_a_refusal_for_one_of_the_chosen_changes_none(table, typed, other):
    before = table.view(None)
    assert send(table, "/table/tracker/health", actor=[table.me, other or table.foe], change=typed)["problem"]
    assert table.view(None) == before


def test_a_chip_shows_the_minutes_that_are_left(table):
    send(table, "/table/tracker/condition", actor=table.me, name="Våt", minutes="30")
    table.play(None, "wait", minutes=10)
    for seat in (None, table.me):
        assert "Våt <b>20 min</b>" in table.get(seat, "/table").text


def test_the_chosen_get_a_condition_and_change_sides(table):
    send(table, "/table/tracker/condition", actor=[table.me, table.foe], name="Våt", rounds="2")
    send(table, "/table/tracker/mark", actor=table.foe, **{"as": "friendly"})
    foe = table.campaign.character(table.foe)
    assert (foe.is_friendly, [(each.name, each.rounds) for each in foe.condition_terms]) == (
        True,
        [("Våt", 2)],
    )
    assert "Våt" in table.campaign.character(table.me).conditions


def test_the_absent_leave_the_fight_and_every_list_but_keep_their_sheets(table):
    campaign, before = table.campaign, table.campaign.character(table.foe)
    play(campaign, "start-fight")
    play(campaign, "presence", who=(before.name,))
    assert before.name not in names_seen(table, None) | names_seen(table, table.me)
    assert table.foe not in str(campaign.show().state)
    assert before.name in [each.name for each in campaign.show().characters]
    assert before.name in table.get(None, "/table/absent").text
    assert "presence" in table.get(None, f"/table/find?words={before.name}").json()["found"]
    with pytest.raises(RuleError, match="is absent"):
        play(campaign, "damage", actor=before.name, amount=1)
    with pytest.raises(RuleError, match="already a character"):
        campaign.do(AddCharacters(sheets=({"name": before.name.upper()},)))
    play(campaign, "presence", who=(before.name,), back=True)
    assert campaign.character(table.foe) == before


def test_undo_puts_the_absent_back_in_the_fight(table):
    play(table.campaign, "start-fight")
    before = table.view(None)["board"]
    play(table.campaign, "presence", who=(table.foe, table.other))
    table.campaign.undo()
    assert table.view(None)["board"] == before


def test_the_absent_are_exported_edited_and_removed(table, tmp_path):
    campaign, name = table.campaign, table.campaign.character(table.foe).name
    play(campaign, "presence", who=(name,))
    play(campaign, "edit", actor=name, changes={"coins": 7})
    campaign.export_sheets(tmp_path / "all.toml")
    play(campaign, "remove", actor=name)
    assert name not in campaign.world().names().values()
    campaign.import_sheets(tmp_path / "all.toml", replace=True)
    assert (campaign.character(name).absent, campaign.character(name).coins) == (True, 7)


def test_an_absent_player_keeps_her_screens(table):
    play(table.campaign, "presence", who=(table.me,))
    for screen in ("", "/sheet", "/gear", "/story", "/log", "/more"):
        assert table.get(table.me, f"/table{screen}").status_code == 200
    assert "is not in the scene" in table.get(table.me, "/table").text
    assert table.campaign.character(table.me).name not in names_seen(table, table.other)


def test_no_absent_sheet_is_read_for_an_action_or_its_pages(table, monkeypatch):
    table.campaign.do(AddCharacters(sheets=({"name": "Sleeper", "kind": "npc", "absent": True},)))
    read, validated = [], worlds.validated
    monkeypatch.setattr(worlds, "validated", lambda kind, body: read.append(body) or validated(kind, body))
    play(table.campaign, "damage", actor=table.me, amount=1)
    assert all(table.get(seat, "/table").status_code == 200 for seat in (None, table.me))
    names = {body.get("name") for body in read}
    assert table.campaign.character(table.me).name in names
    assert "Sleeper" not in names


def test_the_shared_screen_shows_no_secret_and_can_do_nothing_else(table):
    table.tokens["screen"] = table.server_state.screen_link().rpartition("/")[2]
    before = table.get("screen", "/screen").text
    assert table.campaign.character(table.me).name in before
    table.campaign.do(AddCharacters(sheets=({"name": "Lurker", "kind": "npc", "hidden": True},)))
    play(table.campaign, "edit", actor=table.me, changes={"notes": "Mine alone"})
    play(table.campaign, "note", text="Mine alone", hide="secret")
    assert table.get("screen", "/screen").text == table.get(None, "/screen").text == before
    for method, path in routes(table):
        if path.startswith(("/table", "/api/")) and "{" not in path:
            status = table.client.request(method, path, headers=table.headers("screen")).status_code
            assert status == table.client.request(method, path).status_code, path
    send(table, "/table/invite/revoke-screen")
    assert table.get("screen", "/screen").status_code == 401


def test_the_lab_offers_the_absent_but_does_not_count_them_in(table):
    campaign = table.server_state.campaign
    foe = next(each.id for each in campaign.show().characters if not each.is_pc)
    campaign.do(campaign.command("presence")(who=(foe,)))
    bench = Bench.of(table.server_state, "", "duel", "")
    assert foe in dict(bench.names)
    assert foe not in [each.id for each in bench.present]
