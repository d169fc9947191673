"""Whose turn it is, what it costs, and what a player may expect of an NPC."""

import pytest

from slagbord.campaign.seats.odds import odds_view
from slagbord.campaigns import Edit, RemoveCharacter
from slagbord.errors import RuleError
from slagbord.omen.tabletop import MeleeAttack, RangedAttack

ORDER = ["Ada", "Bo", "Cy"]


@pytest.fixture
def fight(table):
    gear = {"weapons": "Dolk +2", "extracts": "2 Gift"}
    game = table(gear | {"health": 50, "bleeding": 1}, more=[{"name": "Cy"}])
    game.do("start-fight", order=ORDER)
    return game


def turns(game, count):
    return [(data["round"], data["turn"]) for data in (game.do("next-turn").data for _ in range(count))]


def test_leaving_and_joining_gives_no_second_turn_and_no_second_bleeding(fight):
    assert fight.do("leave-fight", actor="Ada").data["turn"] == "Bo"
    fight.do("join-fight", actor="Ada")
    assert turns(fight, 4) == [(1, "Cy"), (2, "Bo"), (2, "Cy"), (2, "Ada")]
    assert fight["Ada"]["damage"] == 2


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ({"actor": "Ada", "after": "Cy"}, ["Bo", "Cy", "Bo", "Cy", "Ada"]),
        ({"actor": "Cy"}, ["Cy", "Bo", "Cy", "Ada", "Bo"]),
    ],
)
def test_a_move_in_the_order_gives_everyone_one_turn_a_round(fight, move, expected):
    fight.do("reorder", **move)
    assert turns(fight, 5) == list(zip([1, 1, 2, 2, 2], expected, strict=True))


def test_the_round_goes_on_from_a_turn_that_was_set_by_hand(fight):
    turns(fight, 2)
    fight.campaign.do(Edit(document="fight", changes={"turn": "Ada"}))
    assert turns(fight, 1) == [(1, "Bo")]


def test_a_free_attack_outlives_the_turn_that_gave_it_but_not_its_holders(fight):
    fight.do("move", actor="Ada", to="Bo")
    fight.do("aim", actor="Ada")
    fight.do("next-turn", actor="Ada")
    fight.do("melee", 1, 1, actor="Bo", target="Ada")
    assert fight.state["fight"]["order"][1]["points"] == 2
    fight.campaign.undo()
    fight.do("next-turn")
    assert fight.state["fight"]["order"][1]["free_attacks"] == []


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("equip", {"item": "Dolk"}),
        ("dose", {"extract": "poison", "target": "Bo"}),
        ("give", {"item": "Gift", "target": "Cy"}),
    ],
)
def test_handling_an_item_in_a_fight_takes_ones_turn_and_a_point(fight, command, fields):
    fight.do(command, actor="Ada", **fields)
    assert fight.state["fight"]["order"][0]["points"] == 1
    fight.do("next-turn")
    made, ada = fight.campaign.commands()[command](actor="Ada", **fields), fight["Ada"]["id"]
    with pytest.raises(RuleError, match="turn of Bo"):
        fight.campaign.do(made, player=ada)
    fight.do(command, actor="Ada", **fields)


def test_only_the_game_master_can_hand_over_when_no_point_is_left(fight):
    fight.do("equip", actor="Ada", item="Dolk")
    fight.do("defend", actor="Ada")
    assert fight.state["fight"]["order"][0]["points"] == 0
    made = fight.campaign.commands()["give"](actor="Ada", item="Gift", target="Cy")
    with pytest.raises(RuleError, match="not enough left"):
        fight.campaign.do(made, player=fight["Ada"]["id"])
    assert fight.campaign.do(made).changes


def test_an_earlier_rounds_gard_cannot_be_undone_from_under_this_rounds(fight):
    fight.do("defend", actor="Ada")
    first = fight.campaign.log()[-1]
    turns(fight, 3)
    fight.do("defend", actor="Ada")
    assert first.command == "defend"
    with pytest.raises(RuleError, match="later action"):
        fight.campaign.undo(first.number)


def test_the_end_of_a_fight_is_not_undone_once_a_fighter_is_gone(fight):
    fight.do("end-fight")
    end = fight.campaign.log()[-1]
    fight.campaign.do(RemoveCharacter(actor="Ada"))
    with pytest.raises(RuleError, match="later action"):
        fight.campaign.undo(end.number)


def estimate(game, attack):
    ada = game.campaign.world().find("Ada").id
    odds = odds_view(game.campaign, attack(actor="Ada", target="Bo"), ada)
    return [each.distribution for each in odds.estimate]


@pytest.mark.parametrize(("defence", "attack"), [("guard", MeleeAttack), ("duck", RangedAttack)])
def test_a_players_estimate_counts_a_defence_that_she_sees_but_not_its_numbers(table, defence, attack):
    found = []
    for combat, defends in ((1, False), (1, True), (9, True)):
        bow = {"name": "Jaktbåge", "loaded": True}
        game = table({"combat": 5, "weapons": [bow]}, {"combat": combat, "weapons": f"Yxa +{combat // 2}"})
        game.do("start-fight", order=["Bo", "Ada"])
        if defends:
            game.do("defend", actor="Bo", defence=defence)
        game.do("next-turn")
        found.append(estimate(game, attack))
    assert found[0] != found[1] == found[2]


def test_an_npc_is_seen_with_what_shows_from_outside(table):
    sheet = {"health": 3, "damage": 7, "count": 4, "side": "party", "shield": True, "armour": 5}
    world = table(bo=sheet | {"conditions": ["Liggande"], "skills": "Brutal"}).campaign.world()
    bo = world.find("Bo").as_seen(world.rules)
    assert (bo.count, bo.team, bo.conditions, bo.is_down(world.rules)) == (4, "party", ["Liggande"], True)
    assert ([item.kind for item in bo.gear], bo.skills, bo.health) == (["shield"], [], 10)
