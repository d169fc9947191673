"""What an evening needs beside the rules: notes, odds and lines for the players, and a restart."""

import json
from random import Random
from time import time

import httpx
import pytest

from slagbord.campaigns import log_as_markdown
from slagbord.web import home, network
from slagbord.web.server_state import ServerState
from tests.web import tables

both_games = pytest.mark.parametrize("game", tables.CAST)
ATTACK = {"omen": "melee", "vern": "attack"}


def character(table, key):
    return table.campaign.world().find(key)


def latest(table, seat):
    return table.view(seat)["log"][0]


def values(entry):
    return {line["text"]: line["value"] for line in entry["lines"]}


def test_undo_and_redo_pass_over_notes_which_stay_out_of_the_log(served):
    coins = character(served, served.me).coins
    served.play(None, "coins", actor=served.me, amount=5)
    log = served.view(None)["log"]
    served.play(served.me, "edit", actor=served.me, changes={"notes": "A debt"})
    served.play(None, "edit", actor=served.me, changes={"secret_notes": "Lies"}, autosave=True)
    assert served.view(None)["log"] == log
    served.campaign.undo()
    served.play(served.me, "edit", actor=served.me, changes={"notes": "A debt, paid"})
    me = character(served, served.me)
    assert (me.coins, me.notes, me.secret_notes) == (coins, "A debt, paid", "Lies")
    served.campaign.redo()
    assert character(served, served.me).coins == coins + 5


def test_notes_never_leave_undo_stuck_and_survive_an_export(served, tmp_path):
    served.play(None, "import", sheets=[{"name": "Gro"}])
    served.play(None, "edit", actor="Gro", changes={"notes": "New"}, autosave=True)
    served.campaign.undo()
    served.campaign.undo()
    assert "Gro" not in [each["name"] for each in served.view(None)["characters"]]
    export = served.campaign.export(tmp_path / "Kväll.json")
    reply = served.client.post(
        "/lobby/open", data={"path": tmp_path / "Kväll.json"}, headers=served.headers(None)
    )
    assert reply.json() == {"go": "/table/campaign"}
    assert served.server_state.campaign.path.name.startswith("Kväll.restored-")
    assert served.server_state.campaign.export() == export


@both_games
def test_odds_are_unopposed_until_the_game_master_shows_the_numbers(served):
    command, attack = ATTACK[served.game], {"actor": served.me, "target": served.foe}

    def shown():
        reply = served.client.post(
            f"/table/do/{command}/odds", data=attack, headers=served.headers(served.me)
        )
        return reply.json()["odds"]

    def meters():
        return next(e for e in served.view(served.me)["characters"] if e["id"] == served.foe)["glance"][
            "meters"
        ]

    assert "%" in shown()
    assert "ordinary numbers" in shown()
    assert not meters()
    served.play(None, "edit", actor=served.foe, changes={"open_numbers": True})
    assert "ordinary numbers" not in shown()
    assert meters()
    exact = [served.play(seat, command, "/odds", **attack) for seat in (served.me, None)]
    assert exact[0] == exact[1]


@both_games
def test_the_game_master_can_switch_off_a_flag_from_the_sheet(served):
    command, flag = {"omen": ("melee", "skill"), "vern": ("attack", "dodge")}[served.game]
    form = served.get(None, f"/table/do/{command}?actor={served.me}&roll.override=on").json()["dialog"]
    assert f'<select id="field-{flag}"' in form
    attack = {"actor": served.me, "target": served.other}
    automatic, off = (
        served.client.post(
            f"/table/do/{command}/odds", data=attack | {flag: text}, headers=served.headers(None)
        )
        for text in ("", "false")
    )
    assert "%" in off.text
    assert automatic.text != off.text


def test_players_see_their_own_dodge_but_not_the_attackers_numbers(served):
    served.play(None, "edit", actor=served.me, changes={"agility": 3})
    served.play(None, "attack", "?ask=false", actor=served.foe, target=served.me, monster=True)
    seen = values(latest(served, served.me))
    assert seen["Smidighet"] == seen["Ragna: Unnvike bonus"] == 3
    assert seen["VG"] is None


def test_a_caster_sees_the_spells_own_difficulty_against_a_monster(served):
    served.play(None, "define-spell", name="Gnist", tier=2, damage="d6")
    served.play(None, "learn", actor=served.me, spell="Gnist")
    served.play(served.me, "cast", actor=served.me, spell="Gnist", target=[served.foe])
    mine, masters = (
        [v for k, v in values(latest(served, s)).items() if "VG" in k] for s in (served.me, None)
    )
    assert mine == masters
    assert mine[0] > 0


def test_harm_from_a_hidden_monster_is_told_without_it(served):
    served.play(None, "edit", actor=served.foe, changes={"hidden": True})
    served.campaign.random = Random(1)
    hp = character(served, served.me).hp
    served.play(None, "attack", "?ask=false", actor=served.foe, target=served.me, result="hit", damage=2)
    entry = latest(served, served.me)
    assert entry["title"] == "Something happens out of sight"
    assert [line["text"] for line in entry["lines"]] == [
        "Vern of Naglet Lær",
        "Hit",
        "Damage",
        f"Ragna: HP {hp} → {hp - 2}.",
    ]
    served.campaign.undo()
    told = served.view(served.me)["log"][:2]
    assert told[0]["title"] == "Undone: Something happens out of sight"
    assert not any(word in json.dumps(told) for word in ("Banditt", "attack"))
    assert "Attack" not in log_as_markdown(served.campaign, for_players=True)


def test_new_monsters_are_named_as_if_there_were_no_hidden_ones(tmp_path):
    def seen(lurking):
        with tables.in_process(tables.server_state_with(tmp_path, "vern")) as table:
            table.play(None, "define-monster", name="Jerv", hp=5)
            if lurking:
                table.play(None, "spawn", template="Jerv", count=lurking, hidden=True)
            table.play(None, "spawn", template="Jerv", count=2)
            assert sum("Jerv" in each["name"] for each in table.view(None)["characters"]) == 2 + lurking
            return table.view(table.me)["characters"]

    assert seen(0) == seen(3)


@pytest.mark.parametrize("meanwhile", ["nothing", "closed", "next day", "another network"])
@pytest.mark.parametrize("from_lobby", [False, True])
def test_phones_are_let_back_in_after_a_restart(tmp_path, monkeypatch, meanwhile, from_lobby):
    with tables.on_loopback(tables.server_state_with(tmp_path, "vern")) as table:
        table.server_state.invite()
        path, port, (link,) = (
            table.campaign.path,
            table.server_state.port,
            table.server_state.links()[table.me],
        )
        if meanwhile == "closed":
            table.server_state.stop_inviting()
    if meanwhile == "next day":
        monkeypatch.setattr(home, "time", lambda: time() + 13 * 3600)
    if meanwhile == "another network":
        monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.3"])
    server_state = ServerState(tmp_path)
    server_state.create("vern", demo=True) if from_lobby else server_state.open(path)
    with tables.on_loopback(server_state, port):
        if from_lobby:
            assert not server_state.inviting
            server_state.open(path)
        assert server_state.inviting == (meanwhile == "nothing")
        if server_state.inviting:
            assert link.startswith("http://127.0.0.2:")
            assert httpx.get(link, trust_env=False).status_code == 303
