from pathlib import Path

import pytest

from slagbord.campaigns import AddCharacters
from slagbord.house_rules import HouseRules
from slagbord.web.server_state import ServerState
from tests.web import tables

EXAMPLE = HouseRules.read(Path(__file__).parents[2] / "examples/house-rules.toml")


def store(table, text, seat=None):
    return table.client.post("/table/house-rules", data={"text": text}, headers=table.headers(seat))


@pytest.mark.parametrize("game", ["omen"])
def test_a_stored_check_reaches_every_seat_and_no_stranger(served):
    assert store(served, EXAMPLE.text, served.me).status_code == 403
    assert store(served, EXAMPLE.text).json()["done"]
    assert "Fishing (Fiska)" in served.get(served.me, "/table/rulings").text
    assert "Open sea" in served.get(None, f"/table/do/fishing?actor={served.me}").json()["dialog"]
    odds = served.post(served.me, "/api/commands/omen/fishing/odds", actor=served.me)
    assert odds.json()["effects"]["fish"]["8"] == "1/160"
    served.play(None, "fishing", "?ask=false&dice=10,10,4,4", actor=served.me, water="lake")
    assert "Fish caught: 8" in served.get(served.me, "/table/log").text
    for path in ("/roll/omen", "/api/openapi.json"):
        assert "fishing" in served.get(served.me, path).text
        assert "fishing" not in served.get("stranger", path).text


def test_the_whip_strikes_at_the_table_and_its_loss_breaks_no_page(served):
    store(served, EXAMPLE.text)
    served.campaign.do(AddCharacters(sheets=[{"name": "Kari", "agility": 2, "weapons": ["Pisk"]}]))
    attack = {"actor": "Kari", "target": served.foe}
    assert served.post(None, "/api/commands/vern/attack/odds", **attack).status_code == 200
    served.play(None, "attack", "?ask=false&dice=20,4", **attack)
    assert "Pisk" in served.get(None, "/table/log").text
    served.campaign.set_house_rules("")
    kari = served.campaign.world().find("Kari").id
    for path in (f"?character={kari}", f"/characters/{kari}", f"/print?character={kari}", "/campaign"):
        assert served.get(None, "/table" + path).status_code == 200


def test_a_mistake_is_shown_beside_the_text(served):
    reply = store(served, "vern.weapons.knife.dei = 6").json()
    assert (reply["field"], "vern.weapons.knife.dei" in reply["problem"]) == ("text", True)


def test_a_groups_text_is_not_markup(served):
    store(served, 'vern.weapons.knife.label = "</textarea><img src=x>"')
    for drawn in (
        served.get(None, "/table/rulings").text,
        served.get(None, "/table/house-rules").json()["dialog"],
    ):
        assert "&lt;img src=x&gt;" in drawn
        assert "<img src=x" not in drawn


@pytest.mark.parametrize("game", ["omen", "vern"])
def test_every_ruling_shows_its_options_and_only_the_game_master_gets_buttons(served):
    for ruling in served.campaign.rules().tables.rulings.values():
        path = f"/table/rulings/effect?ruling={ruling.id}"
        assert served.get(None, path).json()["dialog"].count("set-ruling") == len(ruling.options) - 1
        assert "set-ruling" not in served.get(served.me, path).json()["dialog"]


def test_the_roller_and_new_campaigns_take_the_servers_house_rules(tmp_path):
    server_state = ServerState(tmp_path, EXAMPLE)
    server_state.create("vern", demo=True)
    with tables.in_process(server_state) as table:
        assert "whip" in table.campaign.rules().tables.weapons
        assert "Open sea" in table.get("stranger", "/roll/omen/fishing").text
        assert table.post("stranger", "/api/roll/vern/attack/odds", weapon="Pisk").json()["hit"] == "9/20"
        rolled = table.post("stranger", "/api/roll/omen/fishing?dice=6,6")
        assert rolled.json()["effects"] == {"fish": 1}
