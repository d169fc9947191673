import pytest

from slagbord.errors import RuleError
from slagbord.vern import GAME, Attack, AttributeTest, Cast, Initiative

RULINGS = GAME.rules().tables.rulings
AXE = Attack(weapon="Stridsøks", might=2, armour="Kyriass")
KNIFE_ON_HIDE = Attack(weapon="Kniv", vern=7)

# For each ruling, an action whose odds differ under every one of its options.
SHOWN_BY = {
    "test-die": AttributeTest(difficulty=14),
    "difficulty-tie": AttributeTest(),
    "disadvantage-form": AttributeTest(disadvantage=True),
    "disadvantage-stacks": AttributeTest(disadvantage=True, courage=6),
    "exhaustion-scope": Attack(weapon="Klubbe", courage=6),
    "armour-penalty": Attack(weapon="Dolk", own_armour="Kyriass"),
    "spell-difficulty": Cast(tier=5),
    "weapon-attribute": Attack(weapon="Kårde", agility=2),
    "blank-requirement": Attack(weapon="Klubbe", might=-1),
    "off-range": Attack(weapon="Slynge", range="medium"),
    "damage-attribute": AXE,
    "wear-faces": AXE,
    "wear-on": AXE,
    "wear-timing": AXE,
    "harmless-wear": Attack(weapon="Klubbe", vern=6),
    "ranged-wear": Attack(weapon="Kortbue"),
    "natural-wear": Attack(weapon="Klubbe", vern=2),
    "steel-on-steel": KNIFE_ON_HIDE,
    "steel-trigger": KNIFE_ON_HIDE,
    "trait-effects": Attack(weapon="Kårde", vern=2),
}


# These need a campaign, and have their scenes in test_fight.py.
OF_PLAY = {
    "initiative-frequency",
    "declaration-order",
    "phase-order",
    "slow-spell-roll",
    "slow-spell-caster",
    "concentration",
    "concentration-trigger",
    "fallen-caster",
    "range-bands",
    "courage-test",
}


@pytest.mark.parametrize("ruling", [each for each in RULINGS if each not in OF_PLAY])
def test_every_option_gives_its_own_odds_and_is_named(ruling):
    seen = []
    for option in RULINGS[ruling].options:
        try:
            odds = SHOWN_BY[ruling].odds(rulings={"steel-on-steel": "on", ruling: option})
        except RuleError:
            numbers = None
        else:
            assert odds.rulings[ruling] == option
            numbers = [measure.to_json() for measure in odds.measures]
        assert numbers not in seen
        seen.append(numbers)


@pytest.mark.parametrize("action", dict.fromkeys(SHOWN_BY.values()))
def test_a_ruling_that_is_not_named_changes_nothing(action):
    plain = action.odds()
    for ruling in RULINGS.keys() - plain.rulings.keys():
        for option in RULINGS[ruling].options:
            assert action.odds(rulings={ruling: option}).measures == plain.measures, ruling


def test_a_roll_names_only_the_rulings_of_what_came_up():
    of_the_test = {"test-die", "difficulty-tie"}
    assert AXE.roll(dice=[1]).report.rulings.keys() == of_the_test
    assert AXE.roll(dice=[20, 3]).report.rulings.keys() == {*of_the_test, "damage-attribute"}
    assert AXE.roll(dice=[20, 6]).report.rulings.keys() >= {"wear-faces", "wear-on", "wear-timing"}
    assert Initiative().roll(seed=1).report.rulings == {}


def test_exhaustion_can_reach_initiative():
    result = Initiative(courage=6).roll(dice=[6, 2, 4], rulings={"exhaustion-scope": "all-rolls"})
    assert result.outcome == (2, 4)


@pytest.mark.parametrize(
    ("ruling", "option", "numbers"),
    [
        ("wear-on", "weapon", (3, 1, 0)),
        ("wear-on", "armour", (3, 0, 1)),
        ("wear-faces", "maximum", (3, 0, 0)),
        ("wear-timing", "before", (4, 1, 1)),
        ("damage-attribute", "on", (5, 1, 1)),
    ],
)
def test_a_six_under_other_readings(ruling, option, numbers):
    outcome = AXE.roll(dice=[20, 6], rulings={ruling: option}).outcome
    assert (outcome.damage, outcome.weapon_wear, outcome.armour_wear) == numbers
