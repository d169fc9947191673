"""Each kind of effect, in a roll and in its exact odds, against a value worked by hand.

With nothing added, 2T10 reaches 13 (L or better) in 36 of 100 ways.
"""

from fractions import Fraction

import pytest

from slagbord import balance
from slagbord.campaign.seats.views import table_view
from slagbord.campaign.visibility.sight import lines_in_sight
from slagbord.campaigns import AddCharacters, Edit
from slagbord.errors import InputError, RuleError
from slagbord.omen.tabletop import TABLETOP, OmenCharacter

SWORD = {"weapons": [{"name": "Svärd"}]}


@pytest.fixture
def ruled(table):
    def lay(text, ada=(), bo=()):
        game = table()
        game.do("set-house-rules", text=text)
        for name, changes in (("Ada", ada), ("Bo", bo)):
            if changes:
                game.campaign.do(Edit(actor=name, changes=changes))
        return game

    return lay


def talent(*effects):
    return f'[omen.skills.gift]\nname = "Gåva"\neffects = [{", ".join(effects)}]\n'


def hexed(*effects):
    return f'[omen.conditions.hexed]\nname = "Förhexad"\neffects = [{", ".join(effects)}]\n'


def odds(game, command, key, **fields):
    found = game.campaign.odds(game.campaign.commands()[command](actor="Ada", **fields))
    return next(dict(each.distribution.items()) for each in found.measures if each.path[-1] == key)


def success(game, command, **fields):
    degrees = odds(game, command, "degrees", **fields)
    return degrees.get("L", 0) + degrees.get("VL", 0)


def told(report):
    return " ".join(str(line.text) for line in report.lines)


def test_a_bonus_is_part_of_the_value(ruled):
    game = ruled(talent('{ on = "influence", bonus = 2 }'), {"skills": ["Gåva"]})
    assert success(game, "influence") == Fraction(55, 100)
    assert success(game, "sense") == Fraction(36, 100)
    report = game.do("influence", 5, 6, actor="Ada")
    assert (report.data["value"], report.data["degree"]) == (2, "L")
    assert "Gåva" in told(report)


def test_a_talent_that_was_a_label_takes_effect_when_its_row_comes(table):
    game = table({"skills": ["Gåva"]})
    game.do("set-house-rules", text=talent('{ on = "any-roll", bonus = 2 }'))
    assert game.do("sense", actor="Ada").data["value"] == 2


@pytest.mark.parametrize(
    ("light", "chance"), [("bright", Fraction(7, 250)), ("dim", 0), (None, Fraction(1, 100))]
)
def test_advantage_depends_on_the_light(ruled, light, chance):
    game = ruled(
        talent('{ on = "vigilance", advantage = 1, when = { light = "bright" } }'), {"skills": ["Gåva"]}
    )
    game.do("scene", light=light)
    # Only two tens reach 16 against 4. Of three dice, 3 × 9 + 1 of 1000 throws have them.
    assert odds(game, "vigilance", "degrees", resistance=4).get("VL", 0) == chance
    if light == "bright":
        assert game.do("vigilance", 1, 10, 10, actor="Ada", resistance=4).data["degree"] == "VL"


def test_an_effect_on_rolls_against_the_bearer(ruled):
    game = ruled(
        talent('{ on = "melee", against = true, bonus = -2 }'), SWORD, {"skills": ["Gåva"], "health": 99}
    )
    assert success(game, "melee", target="Bo") == Fraction(21, 100)
    assert game.do("melee", 7, 7, actor="Ada", target="Bo").data["outcome"] == 12


@pytest.mark.parametrize(
    ("effect", "holder", "mean", "dice", "strain"),
    [
        ('{ on = "damage", bonus = 1 }', 0, 9, (2, 3), 7),
        ('{ on = "damage", against = true, bonus = -1 }', 1, 5, (2, 3), 3),
        # The best two of 3T6 average 1827/216, and the worst two 1197/216.
        ('{ on = "damage", advantage = 1 }', 0, Fraction(1827, 216), (2, 3, 6), 9),
        ('{ on = "damage", against = true, advantage = -1 }', 1, Fraction(1197, 216), (2, 3, 6), 5),
        ('{ on = "damage", bonus = 1, when = { weapon = "unarmed" } }', 0, 7, (2, 3), 5),
        (
            '{ on = "damage", bonus = 1, when = { range = "Närstrid", target_state = "Oskadd" } }',
            0,
            9,
            (2, 3),
            7,
        ),
    ],
)
def test_damage_dealt_and_taken(ruled, effect, holder, mean, dice, strain):
    sheets = [dict(SWORD), {"health": 99}]
    sheets[holder]["skills"] = ["Gåva"]
    game, two_dice = ruled(talent(effect), *sheets), {"target": "Bo", "result": "ML", "override": "Two dice"}
    assert sum(value * p for value, p in odds(game, "melee", "strain", **two_dice).items()) == mean
    game.do("melee", 1, 1, *dice, actor="Ada", **two_dice)
    assert game["Bo"]["damage"] + game["Bo"]["fatigue"] == strain


def test_a_weapon_gives_a_condition_only_with_a_hit_that_hurts(ruled):
    text = (
        hexed()
        + '[omen.weapons.fang]\nname = "Tand"\nbonus = 1\neffects = [{ on = "hit", gives = "Förhexad" }]'
    )
    game = ruled(text, bo={"health": 99})
    game.do("give", actor="Ada", item="tand")
    assert game.do("melee", 1, 1, actor="Ada", target="Bo").data["value"] == 1
    assert game["Bo"]["conditions"] == []
    game.do("melee", 4, 4, 1, 1, actor="Ada", target="Bo")
    assert game["Bo"]["conditions"] == ["Förhexad"]
    game.campaign.undo()
    assert game["Bo"]["conditions"] == []


def test_a_forbidden_check_is_refused_by_name(ruled):
    game = ruled(hexed('{ on = "physical", forbid = true }'), {"conditions": ["Förhexad"]})
    with pytest.raises(RuleError, match="Förhexad keeps Ada"):
        game.do("mobility", actor="Ada")
    assert game.do("sense", actor="Ada").data["value"] == 0


def test_a_secret_condition_counts_but_its_player_never_reads_of_it(ruled):
    game = ruled(hexed('{ on = "any-roll", bonus = -2 }', '{ on = "hour", damage = 1 }'))
    game.do("condition", actor="Ada", name="Förhexad", hide="secret")
    reports = [game.do("sense", actor="Ada"), game.do("wait", hours=1)]
    assert reports[0].data["value"] == -2
    assert all("Förhexad" in told(each) for each in reports)
    assert not any("Förhexad" in str(line.text) for each in reports for line in lines_in_sight(each.lines))
    ada = game.campaign.world().find("Ada").id
    assert "Förhexad" not in repr(table_view(game.campaign, ada).sheet)


def test_hourly_effects_act_until_the_condition_ends(ruled):
    game = ruled(
        hexed('{ on = "hour", damage = 2 }') + talent('{ on = "hour", healing = 1 }'), {"skills": ["Gåva"]}
    )
    game.do("wait", minutes=20)
    game.do("condition", actor="Ada", name="Förhexad", minutes=180)
    assert "Förhexad: Skada +6 for Ada" in told(game.do("wait", hours=4))
    assert (game["Ada"]["damage"], game["Ada"]["conditions"]) == (3 * 2 - 4, [])


def test_rounds_are_played_out_when_time_passes(ruled):
    game = ruled(hexed('{ on = "turn-start", damage = 1 }'))
    game.do("condition", actor="Ada", name="Förhexad", rounds=3)
    game.do("condition", actor="Bo", name="Förhexad")
    game.do("wait", rounds=1)
    game.do("wait", hours=1)
    assert [(game[each]["damage"], game[each]["conditions"]) for each in ("Ada", "Bo")] == [
        (3, []),
        (1, ["Förhexad"]),
    ]


def test_a_talent_that_renews_a_condition_does_not_stop_the_clock(ruled):
    text = hexed() + talent('{ on = "turn-start", gives = "hexed", lasts = { rounds = 3 } }')
    game = ruled(text, {"skills": ["Gåva"]})
    game.do("wait", rounds=1)
    assert game.do("wait", hours=1).data["minutes_passed"] == 60


def test_what_ends_with_the_fight_and_with_the_scene(ruled):
    game = ruled(hexed('{ on = "turn-start", damage = 1 }'))
    game.do("start-fight", order=["Bo", "Ada"])
    for name, lasts in (("Yr", {"rounds": 2}), ("Förhexad", {"rounds": 2}), ("Blöt", {"scene": True})):
        game.do("condition", actor="Ada", name=name, **lasts)
    game.do("end-fight")
    assert game["Ada"]["conditions"] == ["Förhexad", "Blöt"]
    game.do("scene", new=True)
    assert game["Ada"]["conditions"] == ["Förhexad"]


def test_noticing_sets_the_state(table):
    game = table()
    for dice, expected in (((1, 1), ["Omedveten"]), ((6, 6), ["Överraskad"]), ((9, 9), [])):
        game.do("vigilance", *dice, actor="Ada")
        assert game["Ada"]["conditions"] == expected


@pytest.mark.parametrize("check", ["vigilance", "track"])
@pytest.mark.parametrize(
    ("skill", "terrain", "value"),
    [
        ("Vana (Skog)", "Skog", 2),
        ("vana(skog)", "forest", 2),
        ("Vana (Skog)", "Fjäll", 0),
        ("Vana (Skog)", None, 0),
        ("Vana", "Skog", 0),
        ("Vana", None, 2),
    ],
)
def test_vana_adds_in_its_own_terrain(table, check, skill, terrain, value):
    game = table({"skills": [skill]})
    game.do("scene", terrain=terrain)
    assert game.do(check, actor="Ada").data["value"] == value


def test_the_older_key_still_sets_the_bonus_of_skarpskytt(ruled):
    game = ruled("[omen.shooting]\nsharpshooter_bonus = 4", {"skills": ["Skarpskytt"]})
    fields = {"actor": "Ada", "aim": 1, "result": "ML", "override": "One die"}
    assert game.do("ranged", 1, 1, 2, **fields).data["effects"]["strain"] == 6
    assert game.do("ranged", 1, 1, 2, sharpshooter=False, **fields).data["effects"]["strain"] == 2


OWN_ROWS = """
[omen.attributes.courage]
name = "Mod"
[omen.weapons.bite]
name = "Bett"
bonus = 2
[omen.armours.mail]
name = "Brynja"
armour = 3
effects = [{ on = "mobility", bonus = -2 }]
[omen.monsters.wolf]
name = "Varg"
health = 8
attributes = { Kamp = 4, Mod = 1 }
skills = ["Närkamp"]
weapons = ["Bett"]
effects = [{ on = "melee", bonus = 1 }]
"""


def test_an_attribute_and_an_armour_of_the_groups_own(ruled):
    game = ruled(OWN_ROWS, {"Mod": 3, "armour": "Brynja"})
    assert game.do("check", actor="Ada", attribute="Mod").data["value"] == game["Ada"]["courage"] == 3
    assert game.do("mobility", actor="Ada").data["value"] == -2
    assert game["Ada"]["armour"]["armour"] == 3
    game.campaign.do(Edit(actor="Ada", changes={"courage": 0}, expected={"courage": 3}))
    assert game["Ada"]["courage"] == 0


def test_an_attribute_cannot_take_the_name_of_another_key(table):
    with pytest.raises(InputError, match="already means something else"):
        table().do("set-house-rules", text='[omen.attributes.life]\nname = "Hälsa"')


def test_a_monster_is_made_from_its_row_and_outlives_it(ruled):
    game = ruled(OWN_ROWS)
    game.campaign.do(AddCharacters(sheets=[{"like": "Varg", "name": "Ulv", "health": 12}]))
    assert [game["Ulv"][key] for key in ("kind", "health", "courage")] == ["monster", 12, 1]
    assert game.do("melee", actor="Ulv").data["value"] == 4 + 2 + 2 + 1
    game.do("set-house-rules", text="")
    game.campaign.do(Edit(actor="Ulv", changes={"health": 9}))
    assert game.do("melee", actor="Ulv").data["value"] == 4 + 2 + 2


@pytest.mark.parametrize(
    "changes", [{}, {"Kamp": 0, "Mod": 0, "skills": "-", "weapons": [{"name": "Bett", "bonus": 0}]}]
)
def test_a_sheet_made_from_rows_is_written_so_that_it_reads_the_same(ruled, changes):
    rules = ruled(OWN_ROWS).campaign.world().rules
    wolf = OmenCharacter.from_sheet({"like": "Varg", **changes}, rules)
    assert wolf.combat == (0 if changes else 4)
    assert OmenCharacter.from_sheet(TABLETOP.forms.written(wolf, rules), rules) == wolf


def test_own_rows_go_through_a_spreadsheet(ruled, tmp_path):
    game = ruled(OWN_ROWS)
    (file := tmp_path / "party.csv").write_text(
        "Namn;Hälsa;Mod;Rustning\nCia;10;4;Brynja\n", encoding="utf-8"
    )
    game.campaign.import_sheets(file)
    assert (game["Cia"]["courage"], game["Cia"]["armour"]["armour"]) == (4, 3)


def test_the_lab_knows_a_monster_by_its_name(ruled):
    campaign = ruled(OWN_ROWS).campaign
    by_name = balance.duel("Varg", "Ada", campaign=campaign)
    assert by_name.to_json() == balance.duel({"like": "wolf"}, "Ada", campaign=campaign).to_json()


def test_being_knocked_down_is_told_once(ruled):
    game = ruled(talent('{ on = "hit", gives = "Liggande" }'), {"skills": ["Gåva"]}, {"health": 99})
    assert told(game.do("melee", 6, 6, actor="Ada", target="Bo")).count("Bo is now Liggande") == 1


@pytest.mark.parametrize("name", ["Liggande", "Omkull"])
def test_getting_up_ends_liggande_whatever_its_name_and_term(ruled, name):
    game = ruled(f'omen.conditions.prone.name = "{name}"')
    game.do("start-fight", order=("Ada", "Bo"))
    game.do("condition", actor="Ada", name=name, rounds=3, hide="secret")
    game.do("move", actor="Ada")
    ada = game.campaign.world().find("Ada")
    assert (ada.conditions, ada.condition_terms) == ([], [])
    assert told(game.do("defend", actor="Ada", defence="dive")).count(f"Ada is now {name}") == 1
