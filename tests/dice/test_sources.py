from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from slagbord.dice import Distribution, RandomDice
from slagbord.dice.enumerating import exact
from slagbord.dice.live import DiceNeeded, GivenDice, Total, format_given, parse_given
from slagbord.dice.source import Purpose
from slagbord.errors import InputError, LimitError
from slagbord.messages import verbatim

WHY = Purpose("dice", verbatim("Damage"))


def test_given_dice_come_first_and_are_marked():
    dice = GivenDice([6], Random(1))
    assert dice.faces(3, 6, WHY)[0] == 6
    assert [die.typed for die in dice.draws[0].landed] == [True, False, False]


def test_a_seed_repeats():
    assert (
        RandomDice(4).faces(30, 6, WHY) == RandomDice(4).faces(30, 6, WHY) != RandomDice(5).faces(30, 6, WHY)
    )


@pytest.mark.parametrize("face", [0, 7])
def test_a_face_that_the_die_lacks(face):
    with pytest.raises(InputError, match=f"d6 cannot show {face}"):
        GivenDice([face]).die(6, WHY)


def test_a_die_left_over():
    dice = GivenDice([1, 2])
    dice.die(6, WHY)
    with pytest.raises(InputError, match=r"left over \(2\)"):
        dice.finish()


def test_running_out_asks_for_the_rest():
    dice = GivenDice([4])
    with pytest.raises(DiceNeeded) as needed:
        dice.total(3, 6, WHY)
    assert (needed.value.count, needed.value.sides, needed.value.total_allowed) == (2, 6, True)


def test_a_total_serves_only_where_faces_do_not_matter():
    assert GivenDice([Total(7)]).kept(2, 2, (0, 1, 2, 3), WHY) == 5
    with pytest.raises(InputError, match="each die matters"):
        GivenDice([Total(7)]).kept(2, 1, (1, 2, 3, 4), WHY)


def test_reading_typed_faces():
    assert parse_given("=12, 5 6;1") == [Total(12), 5, 6, 1]
    assert format_given([Total(12), 5]) == "=12,5"
    with pytest.raises(InputError, match="six"):
        parse_given("1,six")
    with pytest.raises(LimitError):
        parse_given("1," * 10_001)


def damage(dice, count):
    return dice.total(count, 3, WHY)


def attack(dice):
    pair = dice.faces(2, 3, WHY)
    if pair[0] == pair[1]:
        return "pair", dice.kept(3, 2, (-1, 0, 4), WHY, lowest=pair[0] == 1)
    return "plain", dice.stage(damage, max(pair))


def test_the_enumerator_equals_every_row_of_faces():
    every = Counter(attack(GivenDice(faces)) for faces in product((1, 2, 3), repeat=5))
    assert exact(attack) == Distribution(every)


def test_until_rolls_again_and_its_odds_are_conditional():
    def rule(dice):
        return dice.until(lambda total: total != 4, damage, 2)

    assert rule(GivenDice([2, 2, 1, 2])) == 3
    assert exact(rule) == Distribution({2: 1, 3: 2, 5: 2, 6: 1})


def test_a_pool_with_too_many_branches_is_refused():
    with pytest.raises(LimitError, match="30d20"):
        exact(lambda dice: dice.faces(30, 20, WHY))


def test_mixing_heeds_each_part_s_total():
    mixed = Distribution.mix([(Distribution({0: 1}), 1), (Distribution({0: 1, 4: 3}), 2)])
    assert (mixed.probability(0), mixed.mean()) == (Fraction(1, 2), 2)
