"""Printed rules of a line or two each."""

import pytest

from slagbord.errors import RuleError

ON = {"point-prices": "on"}
SMITH = {"skills": ["Hantverk"], "materials": ["9 Järn"]}
SWORD = {"actor": "Ada", "item": "melee-weapon", "material": "Järn", "weight": "medium"}


@pytest.mark.parametrize(("dice", "minutes"), [((1, 1), 0), ((4, 4), 0), ((5, 5), 480)])
def test_only_a_trail_that_is_followed_takes_the_day(table, dice, minutes):
    game = table({"skills": ["Spåra"]})
    game.do("track", *dice, actor="Ada")
    assert game.state["scene"]["minutes"] == minutes


@pytest.mark.parametrize(("dice", "may_move"), [((7, 7), False), ((9, 9), True)])
def test_a_climb_at_l_is_the_rounds_only_move(table, dice, may_move):
    game = table()
    game.do("start-fight", order=("Ada", "Bo"))
    game.do("mobility", *dice, actor="Ada")
    assert ("move" in game.state["fight"]["order"][0]["open_actions"]) == may_move
    game.do("next-turn")
    game.do("next-turn")
    assert "move" in game.state["fight"]["order"][0]["open_actions"]


@pytest.mark.parametrize("check", ["vigilance", "sense"])
def test_the_game_master_takes_the_point_and_spends_it(table, check):
    game = table()
    game.do(check, 9, 9, actor="Ada", complication=True)
    assert (game.state["gm_points"], game["Ada"]["complication_points"]) == (1, 0)
    assert game.do("check", 1, 6, 6, actor="Bo", gm_point=True).data["outcome"] == 12
    with pytest.raises(RuleError, match="too few"):
        game.do("check", actor="Bo", gm_point=True)


def test_prices_double_until_the_next_session(table):
    with pytest.raises(RuleError, match="draft"):
        table().do("gm-points", add=9, buy="Omslag")
    game = table(rulings=ON)
    game.do("gm-points", add=30)
    left = [game.do("gm-points", buy=each).data["gm_points"] for each in ["Omslag"] * 3 + ["Fummel"] * 2]
    assert left == [29, 27, 23, 19, 11]
    game.do("new-session")
    assert game.do("gm-points", buy="Fummel").data["gm_points"] == 7


def test_a_group_shares_one_roll_but_the_fated_do_not(table):
    others = [{"name": "Cia", "kind": "npc"}, {"name": "Dag", "kind": "npc", "skills": ["Ödesvald"]}]
    game = table(more=others)
    game.do("sneak", actor="Ada")
    with pytest.raises(RuleError, match="Dag is Ödesvald"):
        game.do("vigilance", actor="Bo", target="Ada", group=("Cia", "Dag"))
    assert game.do("vigilance", 1, 1, actor="Bo", target="Ada", group=("Cia",)).data["value"] == 0
    assert game["Cia"]["conditions"] == ["Omedveten"]
    with pytest.raises(RuleError, match="already rolled"):
        game.do("vigilance", actor="Cia", target="Ada")


def test_a_station_can_be_too_soft_or_too_small(table):
    game = table(SMITH)
    game.do("scene", station="light", fire=True, station_hardness=1)
    with pytest.raises(RuleError, match="Hårdhet 2"):
        game.do("craft", **SWORD)
    game.do("scene", station_hardness=2)
    usual = game.do("craft", 9, 9, **SWORD).data["effects"]["hours"]
    game.do("scene", station_size=1)
    assert game.do("craft", 9, 9, **SWORD).data["effects"]["hours"] == 2 * usual


def test_only_the_sentient_craft(table):
    with pytest.raises(RuleError, match="Medvetna"):
        table({**SMITH, "medveten": False}).do("craft", **SWORD)


def test_a_long_weapon_weighs_one_more(table):
    spear = {"name": "Spjut", "weight": "medium"}
    game = table({"weapons": [{**spear, "long": True}]}, {"weapons": [spear]})
    assert game["Ada"]["bulk"] == game["Bo"]["bulk"] + 1


def test_a_climb_wears_a_random_item(table):
    game = table({"items": ["Rep", "Lykta", "Tält"]})
    game.do("mobility", 9, 9, 2, 3, actor="Ada", complication=True)
    assert [item["wear"] for item in game["Ada"]["items"]] == [0, 1, 0]


def test_a_lockpick_that_is_broken_off_can_be_tried_again(table):
    game = table()
    game.do("lock", name="Port", difficulty="very-easy")
    effects = game.do("lockpick", 5, 5, 2, actor="Ada", lock="Port", give_up_after=10).data["effects"]
    assert (effects["opened"], effects["minutes"], effects["broken_off"]) == (False, 10, True)
    game.do("lockpick", 5, 5, 1, actor="Ada", lock="Port", give_up_after=10)
    assert game.state["locks"][0]["opened"]


def test_a_battle_drug_brings_its_temper(table):
    game = table({"extracts": ["Kampdrog"]})
    game.do(
        "set-house-rules", text='[omen.conditions.irritable]\neffects = [{ on = "influence", bonus = -3 }]'
    )
    game.do("dose", actor="Ada", extract="Kampdrog", hours=1)
    assert game.do("influence", actor="Ada").data["value"] == -3
    game.do("wait", hours=1)
    assert game.do("influence", actor="Ada").data["value"] == 0
