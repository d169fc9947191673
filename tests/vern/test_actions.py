from fractions import Fraction

import pytest
from icepool import d

from slagbord.errors import InputError, LimitError
from slagbord.vern import AttributeTest, Cast, Initiative

LADDER = {
    6: "Trivielt",
    8: "Enkelt",
    10: "Ganske Enkelt",
    12: "Middels Vanskelig",
    14: "Litt Vanskelig",
    16: "Veldig Vanskelig",
    18: "Nesten Umulig",
}


def success(action, **options):
    return action.odds(**options)["success"].probability(True)


@pytest.mark.parametrize(("difficulty", "name"), LADDER.items())
def test_each_step_of_the_ladder_is_named_and_must_be_met(difficulty, name):
    test = AttributeTest(modifier=1, difficulty=difficulty)
    assert test.roll(dice=[difficulty - 2]).outcome == (difficulty - 1, False)
    result = test.roll(dice=[difficulty - 1])
    assert result.outcome == (difficulty, True)
    assert any(f"VG ({name})" in str(line.text) for line in result.report.lines)


def test_no_face_decides_by_itself():
    assert not AttributeTest(difficulty=21).roll(dice=[20]).outcome.success
    assert AttributeTest(modifier=11).roll(dice=[1]).outcome.success


@pytest.mark.parametrize(("courage", "chance"), [(7, "9/20"), (6, "81/400"), (0, "81/400")])
def test_exhaustion_starts_at_six(courage, chance):
    assert success(AttributeTest(courage=courage)) == Fraction(chance)


@pytest.mark.parametrize(("kind", "total"), [("Unnvike", 8), ("refleks", 8), ("Agilitet", 8), ("Vilje", 10)])
def test_armour_hinders_only_agility(kind, total):
    assert AttributeTest(kind=kind, own_armour="Hel-Harnisk").roll(dice=[10]).outcome.total == total


@pytest.mark.parametrize(("name", "die"), [("d20", d(20)), ("2d10", 2 @ d(10)), ("3d6", 3 @ d(6))])
@pytest.mark.parametrize("causes", [0, 1, 2])
def test_odds_equal_icepool(name, die, causes):
    test = AttributeTest(modifier=2, difficulty=14, disadvantage=causes > 0, courage=3 if causes > 1 else 12)
    expected = (die.lowest(1 + causes) + 2 >= 14).probability(True)
    assert success(test, rulings={"test-die": name, "disadvantage-stacks": "on"}) == expected


@pytest.mark.parametrize(
    ("tier", "courage", "attacks", "chance"),
    [
        (1, 12, 0, "3/5"),
        (1, 12, 1, "12/25"),
        (1, 12, 2, "48/125"),
        (1, 6, 1, "117/625"),
        (3, 12, 0, "2/5"),
        (3, 12, 1, "7/25"),
        (3, 12, 2, "49/250"),
        (3, 6, 1, "37/625"),
    ],
)
def test_a_caster_under_attack(tier, courage, attacks, chance):
    cast = success(Cast(resonance=3, tier=tier, courage=courage))
    dodge = success(AttributeTest(modifier=1, courage=courage))
    assert cast * (dodge + (1 - dodge) * cast) ** attacks == Fraction(chance)


def test_an_exhausted_caster_keeps_the_lower_die():
    assert Cast(resonance=3, tier=2, courage=6).roll(dice=[20, 8]).outcome == (11, False)


def test_initiative_rolls_ties_again():
    assert Initiative().roll(dice=[3, 1]).outcome.winner == "players"
    assert Initiative().roll(dice=[4, 4, 2, 5]).report.data["winner"] == "game-master"
    assert Initiative().odds().to_json()["winner"] == {"players": "1/2", "game-master": "1/2"}


def test_bad_input():
    with pytest.raises(InputError, match="least allowed is 1"):
        Cast(tier=0)
    with pytest.raises(LimitError):
        AttributeTest(modifier=10**9)
    with pytest.raises(InputError, match="cannot show 21"):
        AttributeTest().roll(dice=[21])
    with pytest.raises(InputError, match="what kind"):
        AttributeTest(own_armour="Kyriass").roll()
