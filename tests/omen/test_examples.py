"""The source's worked examples, and figures worked out by hand from its tables."""

from fractions import Fraction as F

import pytest

from slagbord.omen import Brew, Check, Melee, Ranged, Repair, StopBleeding, Vigilance, Wear


def summary(roll):
    return roll["value"], roll["resistance"], roll["outcome"], roll["degree"]


def test_a_soldier_strikes_a_defenceless_victim(cli):
    roll = cli.json("omen melee --base 5 --skill --gear 3 --dice 4,4")
    assert (*summary(roll), roll["effects"]["damage_dice"]) == (10, 0, 18, "VL", 4)


def test_a_farmer_in_gard_strikes_back(cli):
    roll = cli.json("omen melee --base 5 --skill --gear 3 --defence 6 --counter --dice 4,4,1,2,2,6,6,5")
    assert summary(roll) == (10, 6, 12, "DL")
    assert roll["effects"] == {
        **{"damage_dice": 3, "strain": 5, "damage": 3, "fatigue": 2},
        **{"counter_dice": 3, "counter_strain": 17},
    }


def test_a_soldier_shoots_at_two_farmers(cli):
    roll = cli.json(
        "omen ranged --base 5 --skill --gear 4 --distance 25 --defence 4 --targets 2 --dice 6,6,5,5,5"
    )
    assert summary(roll) == (11, 10, 13, "L")
    assert [roll["effects"][key] for key in ("damage_dice", "strain", "damage", "fatigue")] == [3, 7, 4, 3]


def test_a_climber_of_two_enheter_falls_from_one(cli):
    effects = cli.json("omen mobility --height 10 --dice 1,1,3,4")["effects"]
    assert (effects["falls"], effects["damage_dice"], effects["strain"]) == (True, 2, 7)


def test_on_a_partial_success_the_sneaker_picks_the_spot(cli):
    effects = cli.json("omen vigilance --dice 5,5")["effects"]
    assert (effects["state"], effects["spot"]) == ("surprised", "sneaker")


def test_a_climbers_complication_is_a_wear_roll(cli):
    roll = cli.json("omen mobility --complication --dice 4,5,3")
    assert (roll["degree"], roll["effects"]["complication_wear"]) == ("DL", 1)


def test_damage_never_heals(cli):
    line = "omen ranged --damage-bonus -3 --dice 4,4,1 --ruling"
    for reading in ("per-die", "per-roll"):
        effects = cli.json(line, f"damage-bonus={reading}")["effects"]
        assert (effects["strain"], effects["damage"], effects["fatigue"]) == (0, 0, 0)
    assert cli.json("omen ranged --shield --dice 4,4,1")["effects"]["strain"] == 0


def test_half_of_five_rounds_up_to_three(cli):
    effects = cli.json("omen ranged --dice 4,4,5")["effects"]
    assert (effects["damage"], effects["fatigue"]) == (3, 2)


@pytest.mark.parametrize(
    ("net", "percents", "tier_changes", "mishap"),
    [
        (-6, [64, 21, 12, 3, 0], 18, 33),
        (-3, [36, 28, 21, 12, 3], 26, 33),
        (0, [15, 21, 28, 21, 15], 28, 33),
        (1, [10, 18, 27, 24, 21], 28, 34),
        (3, [3, 12, 21, 28, 36], 24, 33),
        (6, [0, 3, 12, 21, 64], 15, 33),
    ],
)
def test_percent_by_net_modifier(cli, net, percents, tier_changes, mishap):
    odds = cli.json(f"omen check --base {net} --risky --odds")
    assert [F(odds["degrees"][each]) * 100 for each in ("VML", "ML", "DL", "L", "VL")] == percents
    assert F(odds["mishap"]) * 100 == mishap
    raised = cli.json(f"omen check --base {net} --complication --odds")["degrees"]
    steps = sum(rank * (F(raised[each]) - F(odds["degrees"][each])) for rank, each in enumerate(raised))
    assert steps * 100 == tier_changes


def test_the_chance_to_hit_an_ally():
    shot = Ranged(into_melee=True)
    assert shot.odds()["ally_hit"].probability(True) == F(11, 50)
    assert shot.odds(rulings={"friendly-fire": "melee-section"})["ally_hit"].probability(True) == F(33, 200)


@pytest.mark.parametrize(("net", "forced"), [(0, F(27, 1000)), (1, F(64, 1000))])
def test_advantage_can_nearly_always_avoid_a_mishap(net, forced):
    assert Check(base=net, risky=True, advantage=1, keep="safe").odds()["mishap"].probability(True) == forced


def test_mean_dice_of_attacks():
    odds = Melee(counter=True).odds()
    assert odds["damage_dice"].mean() == odds["counter_dice"].mean() == F(27, 10)
    assert Ranged().odds()["damage_dice"].mean() == 2


@pytest.mark.parametrize(
    ("net", "mean", "long"), [(0, F(73, 10), F(47, 150)), (-3, F(993, 100), F(107, 200))]
)
def test_first_aid(net, mean, long):
    rounds = StopBleeding(base=net).odds()["rounds"]
    assert (rounds.mean(), rounds.chance(lambda each: each >= 10)) == (mean, long)


@pytest.mark.parametrize(("net", "unnoticed"), [(-6, F(39, 50)), (-3, F(41, 75))])
def test_stealth(net, unnoticed):
    assert Vigilance(base=net).odds()["state"].probability("unaware") == unnoticed


@pytest.mark.parametrize(
    ("untrained", "reading", "fixed"),
    [
        (False, "penalty-only", F(18, 25)),
        (True, "penalty-only", F(21, 100)),
        (False, "both", F(99, 100)),
        (True, "bonus-only", F(18, 25)),
    ],
)
def test_repair(untrained, reading, fixed):
    odds = Repair(base=2, gear=2, wear=1, untrained=untrained).odds(rulings={"repair-skill": reading})
    assert odds["wear_removed"].probability(1) == fixed


@pytest.mark.parametrize(("net", "healing"), [(0, F(36, 25)), (9, F(91, 25))])
def test_refining_normal_medicine_does_not_pay(net, healing):
    odds = Brew(base=net, extract="medicine").odds()
    brewed = odds["quality"].map(lambda quality: {"normal": 2, "excellent": 4}.get(quality, 0))
    assert brewed.mean() + 2 * odds["ingredients_saved"].mean() == healing


def test_mean_wear():
    assert Wear().odds()["wear"].mean() == F(5, 6)
    assert Wear(material="Krestaul").odds()["wear"].mean() == F(1, 2)
