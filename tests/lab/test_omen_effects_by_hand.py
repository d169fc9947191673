"""Each kind of effect in an OMEN duel, against a value worked by hand.

A strikes B, who cannot strike back and falls at the first Påfrestning. Only L and VL deal damage, one die.
2T10 reaches them in 36 of 100 ways, and a duel lasts 1/p rounds where a round ends it with the chance p.
"""

from itertools import product

import pytest

from slagbord.balance import duel
from slagbord.house_rules import HouseRules

RULES = """
[omen.checks.melee.results]
VML.effects = { damage_dice = 0, counter_dice = 0 }
ML.effects = { damage_dice = 0, counter_dice = 0 }
DL.effects = { damage_dice = 0, counter_dice = 0 }
L.effects = { damage_dice = 1, counter_dice = 0 }
VL.effects = { damage_dice = 1, counter_dice = 0 }
[omen.conditions.bound]
effects = [{ on = "attack", forbid = true }, { on = "guard", forbid = true }]
[omen.conditions.doomed]
effects = [{ on = "turn-start", damage = 50 }]
"""
HIT = 0.36
THREE = [sorted(dice) for dice in product(range(1, 11), repeat=3)]
BEST_TWO, WORST_TWO = (
    sum(sum(dice[part]) >= 13 for dice in THREE) / 1000 for part in (slice(1, 3), slice(2))
)


def rounds(own="", other="", health=1, damage=2, turn="guard"):
    talents = f"[omen.skills.own]\neffects = [{own}]\n[omen.skills.other]\neffects = [{other}]"
    first = {"game": "omen", "name": "A", "weapons": [{"name": "Svärd"}], "skills": ["own"]}
    second = {"game": "omen", "name": "B", "skills": ["other"], "conditions": ["bound"]}
    second |= {"health": health, "damage": damage}
    found = duel(first, second, rules=HouseRules(RULES + talents), tactics={"turn": turn}).to_json()
    assert found["wins"] == pytest.approx([1, 0])
    return found["mean_rounds"]


@pytest.mark.parametrize(
    ("own", "other", "chance"),
    [
        ("", "", HIT),
        ('{ on = "melee", bonus = 2 }', "", 0.55),
        ("", '{ on = "melee", against = true, bonus = -2 }', 0.21),
        ('{ on = "any-roll", advantage = 1 }', "", BEST_TWO),
        ('{ on = "melee", disadvantage = true }', "", WORST_TWO),
        ('{ on = "melee", bonus = 2, when = { light = "dark" } }', "", HIT),
        ('{ on = "melee", bonus = 2, when = { light = "bright", target_state = "bound" } }', "", 0.55),
        ('{ on = "damage", bonus = -3 }', "", HIT * 3 / 6),
        ("", '{ on = "damage", against = true, bonus = -4 }', HIT * 2 / 6),
        ('{ on = "damage", bonus = -3, advantage = 1 }', "", HIT * 3 / 4),
    ],
)
def test_an_effect_on_the_blow(own, other, chance):
    assert rounds(own, other) == pytest.approx(1 / chance)


@pytest.mark.parametrize(
    ("own", "blows"), [("", 2), ('{ on = "turn-start", points = 1 }', 3), ('{ on = "attack", cost = 1 }', 1)]
)
def test_points_and_costs_set_the_number_of_blows(own, blows):
    assert rounds(own, turn="all-out") == pytest.approx(1 / (1 - (1 - HIT) ** blows))


@pytest.mark.parametrize(("healing", "last"), [("", 7), (", healing = 1", 13)])
def test_harm_and_healing_each_turn(healing, last):
    # With Hälsa 6, B is Sänkt at 13.
    each_turn = f'{{ on = "turn-start", damage = 2{healing} }}'
    assert rounds('{ on = "attack", forbid = true }', each_turn, health=6, damage=0) == pytest.approx(last)


def test_a_hit_gives_a_condition():
    # No die fells B, but the condition does as its next turn begins. Half the time, that is next round.
    assert rounds('{ on = "hit", gives = "doomed" }', health=20) == pytest.approx(1 / HIT + 1 / 2)
