from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

BANDIT = "Banditt 1"


@pytest.mark.parametrize("timing", ["after", "before"])
def test_the_odds_of_a_spell_equal_a_count_of_its_dice(table, timing):
    table.rule("wear-timing", timing)
    works, expected = Fraction(1, 2), Counter({0: Fraction(1, 2)})
    for faces in product(range(1, 7), repeat=2):
        vern = 3 - faces.count(6) * (timing == "before")
        expected[max(0, sum(faces) - vern)] += works / 36
    odds = table.campaign.odds(table.command("cast", "Siv", spell="Ildstorm", target="Ragna"))
    assert dict(odds["damage"].items()) == expected


def test_a_spell_reports_its_damage_and_healing(table):
    healing = table.campaign.odds(table.command("cast", "Siv", spell="Legende hånd"))["healing"]
    assert healing.mean() == Fraction(3, 5) * Fraction(7, 2)
    storm = {"spell": "Ildstorm", "target": (BANDIT, "Ragna")}
    assert table.do("cast", "Siv", **storm, dice=[20, 2, 3]).data["damage"] == 3 + 2
    assert table.do("cast", "Siv", **storm, dice=[1]).data["damage"] == 0


def test_a_shield_takes_only_what_it_has_left_of_a_spell(table):
    table.rule("trait-effects", "on")
    table.add(name="Vakt", base_hp=30, weapons=[{"name": "Drageskjold", "durability": 1}], armour="Lær")
    table.do("cast", "Siv", spell="Ildstorm", target="Vakt", dice=[20, 6, 6])
    assert (table.shown("Vakt")["weapons"][0]["durability"], table.shown("Vakt")["vern"]) == (0, 1)
