"""Positions, and the effects of a fight's turn, at the table."""

import pytest

from slagbord.campaign.commands.house_rules import SetHouseRules
from slagbord.campaigns import AddCharacters, Condition, SetPosition, create_campaign
from slagbord.core.combat.positions import Positions
from slagbord.errors import InputError, RuleError
from slagbord.omen import tabletop as omen
from slagbord.omen.tabletop.state.fight import FightState, melee_of

RULES = """
[omen.conditions.hexed]
name = "Förhexad"
effects = [{ on = "turn-start", damage = 1, points = 1 }, { on = "guard", forbid = true }]

[omen.conditions.keen]
name = "Ivrig"
effects = [{ on = "manoeuvre", cost = -1 }]

[omen.fight_actions.focus]
name = "Fokusera"
cost = 1
gives = "keen"
lasts = { rounds = 1 }
"""
BOW = {"name": "Båge", "kind": "ranged-weapon", "loaded": True}


@pytest.fixture
def fight(tmp_path):
    with create_campaign(tmp_path / "line.slagbord", "omen") as campaign:
        campaign.do(SetHouseRules(text=RULES))
        sheets = (
            {"name": "Ada", "health": 50},
            {"name": "Orc", "kind": "npc", "health": 50, "weapons": [BOW]},
        )
        campaign.do(AddCharacters(sheets=sheets))
        campaign.do(SetPosition(actor="Ada", at=0))
        campaign.do(SetPosition(actor="Orc", at=40))
        campaign.do(omen.StartFight(order=("Ada", "Orc")))
        yield campaign


def ada(campaign):
    world = campaign.world()
    sheet = world.find("Ada")
    return sheet, world.get(FightState).of(sheet.id).points, world.get(Positions).of(sheet.id)


def test_a_blow_needs_reach_and_getting_there_costs_a_point_a_move(fight):
    with pytest.raises(RuleError, match="40 m away"):
        fight.do(omen.MeleeAttack(actor="Ada", target="Orc"))
    with pytest.raises(RuleError, match="goes 10 m"):
        fight.do(omen.Move(actor="Ada", at=11, speed="fast"))
    for points, at, engaged in ((1, 20, False), (0, 40, True)):
        fight.do(omen.Move(actor="Ada", to="Orc"))
        assert ada(fight)[1:] == (points, at)
        assert bool(melee_of(fight.world(), ada(fight)[0])) == engaged
    fight.do(SetPosition(actor="Ada", at=35))
    assert not melee_of(fight.world(), ada(fight)[0])


def test_positions_give_a_shot_its_distance(fight):
    fight.do(omen.SetScene(distance=200))
    fight.do(omen.NextTurn())
    assert fight.do(omen.RangedAttack(actor="Orc", target="Ada")).report.data["resistance"] == 9


def test_a_condition_acts_in_the_turns_that_begin_after_it_was_given(fight):
    fight.do(Condition(actor="Ada", name="hexed", rounds=2))
    with pytest.raises(RuleError, match="Förhexad keeps Ada"):
        fight.do(omen.Defend(actor="Ada"))
    for damage in (1, 2):
        fight.do(omen.NextTurn())
        fight.do(omen.NextTurn())
        sheet, points, _ = ada(fight)
        assert (sheet.damage, points, sheet.conditions) == (damage, 3, ["Förhexad"])
    fight.do(omen.NextTurn())
    assert ada(fight)[0].conditions == []


def test_an_action_from_the_rules_file_costs_and_gives_what_its_row_says(fight):
    with pytest.raises(InputError):
        fight.do(omen.OwnAction(actor="Ada", action="attack"))
    fight.do(omen.OwnAction(actor="Ada", action="Fokusera"))
    fight.do(omen.Manoeuvre(actor="Ada"))
    sheet, points, _ = ada(fight)
    assert (sheet.conditions, points) == (["Ivrig"], 1)
