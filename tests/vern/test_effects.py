"""Holds a roll, its exact odds and the lab to values worked by hand, for each kind of effect.

Åse strikes Bo with a Kniv (d4). Each test is a d20 at +0 against VG 12, which 9 faces of 20 pass.
"""

from fractions import Fraction as F
from pathlib import Path

import pytest

from slagbord.balance import duel
from slagbord.campaign.seats.odds import odds_view
from slagbord.campaigns import create_campaign
from slagbord.errors import InputError
from slagbord.house_rules import HouseRules
from slagbord.lab.duel import solve_duel
from slagbord.vern import GAME, Attack, AttributeTest
from slagbord.vern.lab.arena import ARENA
from slagbord.vern.sheet.character import VernCharacter
from tests.vern.conftest import Table

EXAMPLE = (Path(__file__).parents[2] / "examples" / "vern-house-rules.toml").read_text(encoding="utf-8")
PASS, FAIL, D4 = F(9, 20), F(11, 20), F(5, 2)


@pytest.fixture
def playing(tmp_path):
    with create_campaign(tmp_path / "vern.db", "vern") as campaign:

        def start(text, own=None, other=None):
            table = Table(campaign)
            campaign.set_house_rules(text)
            table.add(**{"name": "Åse", "weapons": ["Kniv"], **(own or {})})
            table.add(**{"name": "Bo", "kind": "npc", "weapons": ["Kniv"], **(other or {})})
            return table

        yield start


def rules_of(text):
    return HouseRules(text).rules("vern")


def odds(table, key, *command, **fields):
    found = table.campaign.odds(table.command(*command, **fields))
    return next(each.distribution for each in found.measures if each.path == tuple(key.split(".")))


def mean(distribution, of=lambda value: value):
    return F(
        sum(of(value) * weight for value, weight in distribution.weights.items()),
        sum(distribution.weights.values()),
    )


def in_lab(table, step="melee"):
    """Give the lab's model, both states, and the results of Åse's step."""
    model = ARENA.fight_model(table.campaign.world().rules)
    tactics = {each.id: each.default for each in ARENA.tactics}
    own, other = (model.new_round(model.enter(table[name], tactics).state) for name in ("Åse", "Bo"))
    action = model.action(own, step, False)
    return model, other, model.results(action.what, None if action.reach == "self" else model.front(other))


def condition(effect, more=""):
    return f'[vern.conditions.x]\nname = "Merket"\neffects = [{{ {effect} }}]\n{more}'


@pytest.mark.parametrize(
    ("effect", "bearer", "dice", "damage", "expected"),
    [
        ('on = "attack", bonus = 2', "Åse", [10, 1, 3], 3, F(11, 20) * FAIL * D4),
        ('on = "any-roll", bonus = -2', "Åse", [13], 0, F(7, 20) * FAIL * D4),
        ('on = "attack", disadvantage = true', "Åse", [20, 3], 0, PASS**2 * FAIL * D4),
        ('on = "melee", advantage = 1', "Åse", [3, 20, 1, 2], 2, (1 - FAIL**2) * FAIL * D4),
        ('on = "attack", against = true, bonus = 4', "Bo", [8, 1, 2], 2, F(13, 20) * FAIL * D4),
        ('on = "dodge", bonus = 5', "Bo", [12, 7], 0, PASS * F(6, 20) * D4),
        ('on = "dodge", forbid = true', "Bo", [12, 4], 4, PASS * D4),
        ('on = "damage", bonus = -1', "Åse", [12, 1, 3], 2, PASS * FAIL * F(3, 2)),
        ('on = "damage", against = true, bonus = 2', "Bo", [12, 1, 3], 5, PASS * FAIL * F(9, 2)),
        ('on = "vern", bonus = 2', "Bo", [12, 1, 3], 1, PASS * FAIL * F(3, 4)),
        ('on = "top-face", bonus = 4', "Åse", [12, 1, 4], 8, PASS * FAIL * F(7, 2)),
        ('on = "attack", bonus = 2, when = { weapon = "Lett" }', "Åse", [10, 1, 3], 3, F(11, 20) * FAIL * D4),
    ],
)
def test_the_roll_the_odds_and_the_lab_agree(playing, effect, bearer, dice, damage, expected):
    table = playing(condition(effect))
    table.do("condition", bearer, name="Merket")
    assert mean(odds(table, "damage", "attack", "Åse", target="Bo")) == expected
    assert mean(in_lab(table)[2], lambda each: each.damage) == expected
    assert "Merket" in table.told("attack", "Åse", target="Bo", dice=dice)
    assert table["Bo"].hp == 12 - damage


def test_a_forbidden_attack_is_refused_and_does_nothing_in_the_lab(playing):
    table = playing(condition('on = "melee", forbid = true'), {"conditions": ["Merket"]})
    assert "Merket" in table.refusal("attack", "Åse", target="Bo")
    assert solve_duel(GAME, table.campaign.world().rules, table["Åse"], table["Bo"]).wins[0] == 0
    table.do("start-fight")
    table.do("initiative", dice=[6, 1])
    assert "Merket" in table.refusal("declare", "Åse", action="attack")


def test_a_hit_gives_a_condition_that_hurts_until_its_last_round(playing):
    sting = '[vern.weapons.Kniv]\neffects = [{ on = "hit", gives = "Merket", lasts = { rounds = 2 } }]'
    table = playing(condition('on = "turn-start", damage = 3', sting))
    assert odds(table, "gives.x", "attack", "Åse", target="Bo").probability(True) == PASS * FAIL
    model, other, results = in_lab(table)
    assert results.chance(lambda each: each.other is not None) == PASS * FAIL
    other = model.new_round(
        model.after_blow(other, next(each.other for each in results.weights if each.other))
    )
    start = model.results(model.action(other, "start", False).what, model.front(other))
    assert [each.backlash for each in start.weights] == [3]
    assert model.action(model.new_round(other), "start", False) is None

    table.fight("Bo", Åse={})
    table.do("attack", "Åse", target="Bo", dice=[12, 1, 1])
    assert "Merket" in table.told("pass", "Bo")
    assert (table["Bo"].hp, table["Bo"].conditions) == (8, ["Merket"])
    table.round(Åse={"action": "wait"})
    table.do("pass", "Bo")
    assert (table["Bo"].hp, table["Bo"].conditions) == (8, [])


def test_harm_at_the_start_of_a_round_can_end_the_fight(playing):
    table = playing(condition('on = "turn-start", damage = 12'), other={"conditions": ["Merket"]})
    table.do("start-fight")
    assert table["Bo"].out
    assert table.now == (None, [])


def test_healing_comes_at_the_start_of_a_round(playing):
    table = playing(
        condition('on = "turn-start", healing = 2'), {"conditions": ["Merket"], "damage_taken": 5}
    )
    table.do("start-fight")
    assert table["Åse"].hp == 9


def test_an_effect_on_a_monster_falls_on_its_opponents_test(playing):
    table = playing(EXAMPLE, other={"kind": "monster", "conditions": ["Blendet"]})
    assert odds(table, "dodged", "attack", "Bo", target="Åse").probability(True) == 1 - FAIL**2


def test_the_scene_decides_what_applies_and_what_ends(playing):
    table = playing(EXAMPLE, {"talents": ["nattsyn"]})
    table.do("scene", light="Mørkt")
    table.do("condition", "Bo", name="Våt", scene=True)
    assert odds(table, "hit", "attack", "Åse", target="Bo").probability(True) == (1 - FAIL**2) * FAIL
    table.do("scene", new=True)
    assert odds(table, "hit", "attack", "Åse", target="Bo").probability(True) == PASS * FAIL
    assert table["Bo"].conditions == []


def test_a_secret_condition_counts_but_is_not_told_to_the_player(playing):
    table = playing(condition('on = "any-roll", bonus = -3', "secret = true"))
    test = table.command("test", "Åse", kind="might")
    before = odds_view(table.campaign, test, table["Åse"].id)
    table.do("condition", "Åse", name="Merket")
    assert odds(table, "success", "test", "Åse", kind="might").probability(True) == F(6, 20)
    assert odds_view(table.campaign, test, table["Åse"].id) == before
    report = table.do("test", "Åse", kind="might", dice=[13])
    assert (report.data["total"], report.data["success"]) == (10, False)
    seen = [line for line in report.lines if line.audience != "secret"]
    assert not [line for line in seen if "Merket" in str(line.text) or line.value in (-3, 10)]


def test_hours_hurt_and_minutes_run_out(playing):
    table = playing(condition('on = "hour", damage = 2'))
    table.do("clock", time="8:30")
    table.do("condition", "Åse", name="Merket", minutes=150)
    table.do("wait", minutes=29)
    assert table["Åse"].hp == 12
    table.do("wait", minutes=1)
    assert (table["Åse"].hp, table["Åse"].conditions) == (10, ["Merket"])
    table.do("wait", until="kveld")
    assert (table["Åse"].hp, table["Åse"].conditions) == (6, [])


def test_a_spell_from_the_rules_gives_its_condition(playing):
    table = playing(EXAMPLE)
    table.do("learn", "Åse", spell="flash")
    assert odds(table, "gives.blinded", "cast", "Åse", target="Bo").probability(True) == PASS
    assert in_lab(table, "magic")[2].chance(lambda each: each.other is not None) == PASS
    table.do("cast", "Åse", target="Bo", dice=[12])
    assert [(each.name, each.rounds) for each in table["Bo"].condition_terms] == [("Blendet", 3)]


def test_a_groups_check_is_declared_defended_and_applied(playing):
    table = playing(EXAMPLE, {"might": 2})
    assert odds(table, "result", "grapple", "Åse", target="Bo").probability("success") == F(11, 20) * FAIL
    assert mean(odds(table, "damage", "grapple", "Åse", target="Bo")) == F(11, 20) * FAIL * D4
    assert table.do("grapple", "Åse", target="Bo", dice=[10, 12]).data["result"] == "defended"
    table.fight("Bo", Åse={"action": "Bryting"})
    assert "Bryting" in table.refusal("attack", "Åse", target="Bo")
    assert "needs a target" in table.refusal("grapple", "Åse")
    table.do("grapple", "Åse", target="Bo", dice=[10, 11, 3])
    assert (table["Bo"].hp, table["Bo"].conditions, table.now) == (7, ["Fastholdt"], ("melee", ["Bo"]))


def test_a_check_can_cost_heal_and_wear(playing):
    row = """[vern.checks.rite]
    courage_cost = 2
    targets = 2
    success = { target = { healing = 3, armour_wear = 1 }, actor = { weapon_wear = 1, damage = 1 } }"""
    table = playing(row, other={"damage_taken": 5, "armour": "Kyriass"})
    table.do("rite", "Åse", target="Bo")
    own, other = table["Åse"], table["Bo"]
    assert (own.courage, own.hp, own.weapons[0].wear, other.hp, other.armour.wear) == (10, 11, 1, 10, 1)


def test_monsters_attributes_and_several_dice_come_from_the_rules(playing):
    table = playing(EXAMPLE, {"Flaks": 3, "might": 2, "weapons": ["Storslegge"]})
    assert table["Åse"].max_hp == 12
    assert table.do("test", "Åse", kind="Flaks", dice=[9]).data["total"] == 12
    table.edit("Åse", {"Flaks": 1})
    assert table["Åse"].score("luck") == 1
    table.do("spawn", template="myrtroll")
    # 2d6+1 less Vern 2 is 6 on average, and +2 passes VG 10 on 13 faces.
    assert mean(odds(table, "damage", "attack", "Åse", target="Myrtroll")) == F(13, 20) * 6
    assert table.do("attack", "Åse", target="Myrtroll", dice=[8, 6, 2]).data["weapon_wear"] == 1
    assert table["Myrtroll"].hp == 11


def test_the_standard_numbers_can_be_changed():
    rules = rules_of("[vern.numbers]\nstandard_difficulty = 15\ncourage = 9")
    assert AttributeTest().roll(dice=[14], rules=rules).outcome.success is False
    assert Attack(weapon="Kniv").roll(dice=[14], rules=rules).outcome.hit is False
    sheet = VernCharacter.from_sheet({"name": "Åse"}, rules)
    assert (sheet.courage, sheet.max_courage, sheet.hit_difficulty) == (9, 9, 15)


def test_a_traits_table_of_effects_changes_only_what_it_names():
    text = "[vern.traits]\nLangt.effects.melee_dodge = 1\nblocking.effects.vern = 2\nkeen.effects.pierces = 0"
    traits = rules_of(text).tables.traits
    told = {
        key: [(each.on, each.bonus) for each in traits[key].effects] for key in ("long", "blocking", "keen")
    }
    assert told == {"long": [("melee-dodge", 1)], "blocking": [("vern", 2)], "keen": []}
    assert traits["long"].reaches and traits["blocking"].takes_wear


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("vern.traits.keen.effects.pierce = 1", "pierces"),
        ('vern.checks.attack.test = "Makt"', "already means"),
        ('vern.checks.push.defence = "Unnvike"', "targets"),
        ('vern.weapons.Kniv.damage = "9d20"', "fewer or smaller"),
        ('vern.tests.luck.attribute = "Unnvike"', "no attribute"),
    ],
)
def test_a_row_that_could_not_work_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        rules_of(text)


def test_harm_each_round_decides_a_duel_in_the_round_worked_by_hand():
    # Nobody can strike, and 4 a round fells 12 HP as round 3 begins.
    rules = condition(
        'on = "turn-start", damage = 4', '[vern.weapons.Kniv]\neffects = [{ on = "attack", forbid = true }]'
    )
    sheets = [{"game": "vern", "name": name, "weapons": ["Kniv"]} for name in "AB"]
    found = duel(sheets[0], sheets[1] | {"conditions": ["Merket"]}, rules=HouseRules(rules)).to_json()
    assert (found["wins"], found["mean_rounds"]) == ([1, 0], 3)
