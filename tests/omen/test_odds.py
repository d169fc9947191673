from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from benchmarks.checks import cases, our_chances, their_chances
from slagbord.omen import Check, Ranged

KEYS = {
    "check": "",
    "melee": "damage_dice strain damage fatigue counter_dice counter_strain",
    "ranged": "damage_dice strain damage fatigue ally_hit ally_strain",
    "craft": "quality hours material_saved",
    "brew": "quality",
    "repair": "wear_removed",
    "stop-bleeding": "rounds",
    "mobility": "",
    "vigilance": "state",
    "sense": "state",
    "information": "",
    "influence": "",
    "track": "km_per_8h",
    "lockpick": "opened",
}
DEGREES = ["VML"] * 7 + ["ML"] * 3 + ["DL"] * 3 + ["L"] * 3 + ["VL"] * 9


def throws(count, sides):
    return list(product(range(1, sides + 1), repeat=count))


@pytest.mark.parametrize(("check", "keys"), KEYS.items())
def test_every_check_gives_its_keys(cli, check, keys):
    odds = cli.json(f"omen {check} --advantage 1 --odds")
    assert list(odds["degrees"]) == ["VML", "ML", "DL", "L", "VL"]
    assert odds["mishap"] == "0"
    assert odds["effects"].keys() >= set(keys.split())
    for distribution in (odds["degrees"], *odds["effects"].values()):
        assert sum(map(Fraction, distribution.values())) == 1
    for base in (4, 7, 10, 13, 16):
        roll = cli.json(f"omen {check} --base {base} --dice 1,1")
        assert (roll["value"], roll["resistance"], roll["outcome"]) == (base, 0, base + 2)
        assert (roll["degree"], roll["mishap"]) == (DEGREES[base + 2], False)
        assert roll["effects"].keys() == odds["effects"].keys()


def test_values_that_are_no_numbers_are_keyed_by_name(cli):
    assert cli.json("omen craft --odds")["effects"]["quality"] == {
        "null": "9/25",
        "poor": "7/25",
        "normal": "9/25",
    }
    assert cli.json("omen lockpick --odds")["effects"]["opened"] == {"false": "9/25", "true": "16/25"}


@pytest.mark.parametrize(("own", "opposing"), [(0, 0), (2, 0), (0, 1), (1, 3), (2, 2)])
def test_advantage_equals_brute_force(own, opposing):
    pools = throws(2 + abs(own - opposing), 10)
    counts = Counter(DEGREES[sum(sorted(pool, reverse=own > opposing)[:2]) + 1] for pool in pools)
    odds = Check(base=1, advantage=own, opposing_advantage=opposing).odds()
    assert dict(odds["degrees"].items()) == {
        key: Fraction(count, len(pools)) for key, count in counts.items()
    }


def test_a_shot_into_melee_equals_brute_force():
    target, ally = Counter(), Counter()
    for first, second, stray in product(range(1, 11), range(1, 11), range(1, 7)):
        outcome = first + second
        astray = outcome % 3 == 0 and stray >= 3
        count = 2 + (stray == 6) if astray else ["VML", "ML", "DL", "L", "VL"].index(DEGREES[outcome])
        for faces in throws(count, 6):
            weight = 6 ** (4 - count)
            target[0 if astray else max(0, sum(max(0, face - 2) for face in faces) - 3) // 2] += weight
            ally[sum(faces) if astray else 0] += weight
    odds = Ranged(into_melee=True, armour=2, shield=True, targets=2).odds()
    for name, counts in (("strain", target), ("ally_strain", ally)):
        assert dict(odds[name].items()) == {key: Fraction(count, 600 * 6**4) for key, count in counts.items()}


@pytest.mark.parametrize(
    ("name", "advantage"),
    [
        (name, advantage)
        for advantage in (3, 20)
        for name in cases(0)
        if advantage == 3 or "avoiding" not in name
    ],
)
def test_odds_equal_icepools(name, advantage):
    action, theirs = cases(advantage)[name]
    assert our_chances(action.odds()) == their_chances(theirs())
