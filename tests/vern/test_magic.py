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


def queue_a_storm(table):
    table.fight(Siv={"spell": "Ildstorm"})
    table.do("pass", BANDIT)
    table.do("cast", "Siv", dice=[20])


def test_a_caster_must_join_the_fight_to_strike_those_in_it(table):
    table.fight(Ragna={})
    for spell in ("Ildstorm", "Gnist"):
        assert "must join it first" in table.refusal("cast", "Siv", spell=spell, target=BANDIT)


@pytest.mark.parametrize("command", ["rest", "start-fight"])
def test_a_spell_that_outlives_the_fight_is_lost_at_a_rest_or_the_next_fight(table, command):
    queue_a_storm(table)
    table.do("end-fight")
    assert "Ildstorm is lost" in table.told(command)
    assert table.queue == []


def test_a_lost_spell_is_no_longer_held(table):
    queue_a_storm(table)
    table.round()
    assert table.do("attack", BANDIT, target="Siv", dice=[1, 1, 1]).data["concentration"] is False
    queue = table.queue
    table.campaign.undo()
    table.do("release", "Siv", dismiss=True)
    fighters = table.campaign.game.tabletop.shown(table.campaign.world())["fight"]["fighters"]
    assert (queue, [each["action"] for each in fighters]) == ([], ["attack", None])
