"""A group's own checks and spells change sheets. The numbers are worked by hand from the example file."""

from fractions import Fraction
from pathlib import Path

import pytest

from slagbord import balance
from slagbord.errors import InputError, RuleError, SlagbordError
from slagbord.house_rules import HouseRules
from slagbord.omen.tabletop.views.sheet import sheet

EXAMPLE = Path(__file__).parents[3] / "examples" / "omen-house-rules.toml"
TEXT = EXAMPLE.read_text(encoding="utf-8")
RESULTS = "".join(f'results.{degree}.text = "x"\n' for degree in ("VML", "ML", "DL", "L", "VL"))


@pytest.fixture
def game(table):
    def lay(ada=(), bo=(), more=(), text=TEXT):
        made = table({"spirit": 4, "skills": ["Trolldom"], **dict(ada)}, {"spirit": 1, **dict(bo)}, more)
        made.do("set-house-rules", text=text)
        return made

    return lay


def test_a_spell_harms_and_gives_a_condition(game):
    play = game(bo={"skills": ["Beslutsam"], "armour": 3})
    data = play.do("hex", 8, 7, 3, 5, actor="Ada", target="Bo").data
    assert (data["value"], data["resistance"], data["degree"]) == (4, 3, "VL")
    assert (play["Bo"]["damage"], play["Bo"]["fatigue"], play["Bo"]["conditions"]) == (5, 4, ["Förhexad"])
    play.do("hex", 1, 1, 4, actor="Ada", target="Bo")
    assert (play["Ada"]["damage"], play["Ada"]["fatigue"]) == (0, 4)


def test_its_odds():
    house = HouseRules.read(EXAMPLE)
    odds = house.action("omen", "hex")(base=4, defence=3).odds(rules=house.rules("omen"))
    found = {each.path[-1]: each.distribution for each in odds.measures}
    # 2T10 + 1 is L on 12 to 14 (24 ways), VL on 15 or more (21), and DL on 9 to 11 (27).
    assert found["strain"].mean() == Fraction(24, 100) * Fraction(7, 2) + Fraction(21, 100) * 8
    gives = found["gives"].weights
    assert Fraction(gives["hexed"], sum(gives.values())) == Fraction(72, 100)


def test_only_those_who_know_it_have_it(game):
    play = game()
    world = play.campaign.world()
    buttons = {
        name: {each.command for each in sheet(world, world.find(name), None).rolls} for name in ("Ada", "Bo")
    }
    assert buttons["Ada"] - buttons["Bo"] == {"hex", "soothe"}
    with pytest.raises(RuleError, match="Trolldom"):
        play.do("hex", actor="Bo", target="Ada")


def test_it_costs_the_turn_in_a_fight(game):
    play = game({"agility": 9})
    play.do("start-fight")
    world = play.campaign.world()
    assert {"hex", "grapple"} <= {each.command for each in sheet(world, world.find("Ada"), None).moves.others}
    with pytest.raises(RuleError, match="turn of Ada"):
        play.do("grapple", actor="Bo", target="Ada")
    play.do("grapple", 7, 7, actor="Ada", target="Bo")
    assert play["Bo"]["conditions"] == ["Fasthållen"]
    with pytest.raises(RuleError, match="costs 2"):
        play.do("hex", actor="Ada", target="Bo")


def test_the_range_holds(game):
    play = game()
    play.do("scene", distance=26)
    with pytest.raises(RuleError, match="out of reach"):
        play.do("hex", actor="Ada", target="Bo")


def test_each_target_gets_its_own_dice(game):
    play = game({"damage": 2, "fatigue": 5}, {"damage": 9}, [{"name": "Cia"}])
    play.do("soothe", 5, 5, 1, 4, actor="Ada", target="Bo", also=("Ada",))
    assert (play["Bo"]["damage"], play["Ada"]["damage"], play["Ada"]["fatigue"]) == (7, 0, 3)
    with pytest.raises(InputError, match="1 target"):
        play.do("hex", actor="Ada", target="Bo", also=("Cia",))


def test_one_roll_meets_the_best_defence(game):
    text = f'[omen.checks.blast]\ntargets = 2\ndefence.attribute = "spirit"\n{RESULTS}'
    text += "results.VL.target.damage_dice = 1"
    play = game(more=[{"name": "Cia", "spirit": 3, "armour": 2}], text=text)
    assert play.do("blast", 10, 10, 6, 6, actor="Ada", target="Bo", also=("Cia",)).data["resistance"] == 3
    assert [play[name]["damage"] + play[name]["fatigue"] for name in ("Bo", "Cia")] == [6, 4]


def test_a_table_is_rolled_by_one_who_is_down(game):
    play = game(bo={"damage": 21, "armour": 2})
    play.do("injury", 5, 5, actor="Bo")
    play.do("injury", 1, 1, actor="Bo")
    assert (play["Bo"]["armour"]["wear"], play["Bo"]["bleeding"], play["Bo"]["conditions"]) == (
        1,
        2,
        ["Liggande"],
    )


def test_a_visionary_drug_counts_on_kraft_and_against_it(game):
    drug = {"extracts": [{"extract": "Visionär drog", "quality": "Ypperlig"}]}
    play = game(drug, drug)
    for name in ("Ada", "Bo"):
        play.do("dose", actor=name, extract="Visionär drog")
    data = play.do("hex", actor="Ada", target="Bo", defence=6).data
    assert (data["value"], data["resistance"]) == (8, 2)


def test_reported_effects_stay_off_the_sheet(game):
    play = game(text=f"[omen.checks.zap]\n{RESULTS}results.VL.effects.damage = 9")
    assert play.do("zap", 10, 10, actor="Ada").data["effects"] == {"damage": 9}
    assert play["Ada"]["damage"] == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[omen.checks.melee]\ncost = 2", "of your own"),
        (f'[omen.checks.zap]\n{RESULTS}results.L.target.strain = "lots"', "2d6"),
        (f"[omen.checks.zap]\n{RESULTS}results.L.target.strain = -1", "from 0"),
        (f'[omen.checks.zap]\n{RESULTS}results.L.target.gives = "Nix"', "Nix"),
        (f"[omen.checks.zap]\ntargets = 0\n{RESULTS}results.L.target.damage = 1", "least"),
        (f"[omen.checks.zap]\n{RESULTS}results.L.actor.damage = 1\nresults.L.effects.damage = 1", "already"),
        (f"[omen.checks.throw]\ncost = 1\n{RESULTS}", "already"),
    ],
)
def test_mistakes_are_named(game, text, cause):
    with pytest.raises(SlagbordError, match=cause):
        game(text=text)


@pytest.mark.parametrize("felling", ["damage = 30", 'gives = "doomed"'])
def test_a_duel_with_a_spell(tmp_path, felling):
    (file := tmp_path / "rules.toml").write_text(
        '[omen.conditions.doomed]\neffects = [{ on = "turn-start", damage = 30 }]\n'
        f'[omen.checks.bolt]\nspell = true\ncost = 2\nattribute = "spirit"\n{RESULTS}'
        f"results.VL.target.{felling}\nresults.ML.actor.fatigue = 30\n"
    )
    sheets = [{"game": "omen", "name": "Ada", "spirit": 3}, {"game": "omen", "name": "Bo"}]
    result = balance.duel(*sheets, tactics={"turn": "spell"}, rules=HouseRules.read(file))
    # Of 100 ways, Ada's cast wins 36 and loses 12, and Bo's wins 15 and loses 21. Either may begin.
    ada_first = (0.36 + 0.52 * 0.21) / (1 - 0.52 * 0.64)
    assert result.wins[0] == pytest.approx((ada_first + 0.21 + 0.64 * ada_first) / 2)
