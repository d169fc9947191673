"""A duel says which of a fighter's talents, spells and conditions it did not use."""

import pytest

from slagbord import balance
from slagbord.house_rules import HouseRules

RULES = """
[omen.skills.owl]
name = "Uggleögon"
effects = [{ on = "melee", bonus = 2, when = { light = "dark" } }]
[omen.checks.bolt]
name = "Blixt"
spell = true
cost = 2
attribute = "spirit"
results = { VML.text = "-", ML.text = "-", DL.text = "-", L.text = "-", VL.text = "-", VL.target.damage = 9 }
[omen.conditions.cold]
name = "Frost"
effects = [{ on = "hour", damage = 1 }]
[vern.conditions.cold]
name = "Frost"
effects = [{ on = "hour", damage = 1 }]
"""


@pytest.fixture
def notes(tmp_path):
    (file := tmp_path / "rules.toml").write_text(RULES, encoding="utf-8")

    def notes(game, sheet, **tactics):
        body = {"game": game, **({"health": 2} if game == "omen" else {"weapons": ["Kniv"]})}
        ada, bo = {**body, "name": "Ada", **sheet}, {**body, "name": "Bo"}
        return " ".join(map(str, balance.duel(ada, bo, tactics=tactics, rules=HouseRules.read(file)).notes))

    return notes


def test_a_talent_and_a_spell_are_named_until_the_tactics_use_them(notes):
    sheet = {"skills": ["Uggleögon", "Brutal", "Skarpskytt"]}
    default, chosen = notes("omen", sheet), notes("omen", sheet, turn="spell", light="dark")
    assert "Ada does not cast Blixt" in default and "does not cast" not in chosen
    assert "Ada gets nothing from Uggleögon, Skarpskytt with" in default
    assert "Ada gets nothing from Skarpskytt with" in chosen


@pytest.mark.parametrize("game", ["omen", "vern"])
def test_an_hourly_effect_is_named(notes, game):
    assert "hourly effects on Ada do not count: Frost." in notes(game, {"conditions": ["Frost"]})


def test_a_talent_that_a_ruling_brings_to_bear_is_not_named():
    archer = {"game": "omen", "name": "Ada", "health": 2, "skills": ["Skarpskytt"], "weapons": "Jaktbåge +2"}
    result = balance.duel(archer, {**archer, "name": "Bo"}, rulings={"unaimed-sharpshooter": "one"})
    assert "gets nothing" not in " ".join(map(str, result.notes))
