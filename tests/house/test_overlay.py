import json
import tomllib
from fractions import Fraction
from itertools import product
from random import Random

import click
import jsonschema
import pytest

from slagbord import catalog
from slagbord.campaign.commands.common import EVERYDAY, commands_of
from slagbord.cli.lab.shared import shared_flags
from slagbord.cli.rolls import shared_options
from slagbord.core.rules.house.overlay import TAKEN_COMMANDS, TAKEN_FIELDS
from slagbord.errors import SlagbordError
from slagbord.house_rules import HouseRules, schema
from slagbord.omen import Melee
from slagbord.vern import Attack
from tests.house import hostile

RESULTS = "\n".join(f'results.{degree}.text = "x"' for degree in ("VML", "ML", "DL", "L", "VL"))


def new_check(more, name="dig"):
    return f"[omen.checks.{name}]\n{RESULTS}\n{more}"


def test_fishing_is_rolled(cli, example):
    roll = cli.json(
        "omen Fiska --base 5 --skill --gear 2 --water ÄLV --light dim --dice 9,9,3,4 --rules", example
    )
    assert (roll["value"], roll["resistance"], roll["degree"], roll["effects"]) == (9, 9, "VL", {"fish": 7})


def test_fishing_has_odds(cli, example):
    odds = cli.json("omen fishing --base 5 --water lake --odds --rules", example)
    outcomes = [one + other + 5 - 3 for one, other in product(range(1, 11), repeat=2)]
    assert Fraction(odds["effects"]["fish"]["0"]) == Fraction(sum(each <= 9 for each in outcomes), 100)
    assert Fraction(odds["effects"]["fish"]["8"]) == Fraction(sum(each >= 16 for each in outcomes), 1600)


def test_help_shows_what_is_added_and_only_then(cli, example):
    assert "fishing" in cli.text("omen --help --rules", example)
    assert "Water: lake, river, sea" in cli.text("omen fishing --help --rules", example)
    assert "fishing" not in cli.text("omen --help")
    assert "unknown" in cli.refusal("omen fishing")


def test_the_whip_is_rolled_weighed_and_listed(cli, example):
    assert cli.json("vern attack --weapon pisk --dice 20,3 --rules", example)["damage"] == 3
    odds = cli.json("vern attack --weapon whip --agility 2 --odds --rules", example)
    assert (odds["hit"], odds["damage"]["4"]) == ("11/20", "11/80")
    assert cli.json("vern weapons --rules", example)["weapons"][-1]["name"] == "Pisk"


def test_the_whip_enters_the_tournament_on_any_number_of_workers(cli, example):
    line = "lab tournament vern --grid armour=none,Vams --workers"
    one, two = (cli.json(line, workers, "--rules", example)["builds"] for workers in (1, 2))
    assert one == two
    assert len(one) == 2 * (len(catalog.game("vern").rules().tables.weapons) + 1)
    assert "Pisk + Vams" in [build["name"] for build in one]


def test_a_ruling_on_the_command_line_wins_over_the_file(cli, example):
    line = "vern attack --weapon Kniv --vern 7 --dice 20,1"
    assert cli.json(line, "--rules", example)["weapon_wear"] == 1
    assert cli.json(line, "--ruling", "steel-on-steel=off", "--rules", example)["weapon_wear"] == 0
    listed = cli.json("rulings vern --rules", example)["rulings"]
    assert [each["id"] for each in listed if each["chosen"] != each["default"]] == ["steel-on-steel"]


def test_a_changed_row_keeps_the_rest_and_leaves_the_printed_one_alone():
    house = HouseRules("vern.weapons.Kniv.die = 8\nomen.fight_actions.load.cost = 1")
    weapons, printed = house.rules("vern").tables.weapons, catalog.game("vern").rules().tables.weapons
    assert dict(weapons["knife"]) == dict(printed["knife"]) | {"die": 8, "status": "house-rule"}
    assert (printed["knife"].die, weapons["staff"]) == (4, printed["staff"])
    assert max(Attack(weapon="Kniv").odds(rules=house.rules("vern"))["damage"].weights) == 8
    assert house.rules("omen").tables.fight_actions["load"].cost == 1
    assert house.rules("vern").tables is house.rules("vern").tables


def test_a_renamed_row_still_answers_to_its_printed_term():
    rules = HouseRules('vern.weapons.knife.name = "Tollekniv"').rules("vern")
    assert {Attack(weapon=name).checked(rules).weapon for name in ("Kniv", "Tollekniv")} == {"knife"}


def test_a_printed_check_can_get_another_table():
    house = HouseRules(
        '[omen]\nchecks.melee.modifiers.footing = "footing"\n'
        'modifiers.footing = { label = "Footing", rows.ice.resistance = 4 }'
    )
    rules = house.rules("omen")
    assert house.action("omen", "melee")(footing="ice").roll(rules=rules).outcome.resistance == 4
    assert Melee().roll(rules=rules).outcome.resistance == 0


def test_the_audit_takes_hours_that_are_not_whole(cli, written):
    assert cli.json("lab audit omen --topic repair --rules", written("omen.checks.repair.minutes = 30"))


def test_a_groups_text_stays_text(cli, written):
    words = "{text} {label} %s [bold]x[/] Yes"
    file = written(new_check(f'label = "Yes"\nremark = "{words}\\u001b[2J"'))
    assert f"{words}\ufffd[2J" in cli.text("omen dig --rules", file)

    class Shouting:
        gettext = staticmethod(lambda text: text.replace("Yes", "JA"))

    assert HouseRules.read(file).rules("omen").tables.checks["dig"].title.render(Shouting) == "Yes"


WRONG_SHAPES = [
    ("[venr.weapons.knife]\ndie = 6", "venr", "“vern”"),
    ("[weapons.knife]\ndie = 6", "weapons", "“vern.weapons”"),
    ("vern.wepons.knife.die = 6", "vern.wepons", "“weapons”"),
    ("vern.weapons.knif.die = 6", "vern.weapons.knif", "“knife”"),
    ("vern.weapons.knife.dei = 6", "vern.weapons.knife.dei", "“die”"),
    ('vern.weapons.knife.die = "d6"', "vern.weapons.knife.die", "whole number"),
    ("vern.weapons.knife.die = 101", "vern.weapons.knife.die", "100"),
    ('vern.weapons.knife.attributes = ["agilty"]', "vern.weapons.knife.attributes.1", "“agility”"),
    ('vern.weapons.knife.status = "stated"', "vern.weapons.knife.status", "unknown"),
    ('vern.weapons.knife.label = { id = "{a}", args = {} }', "vern.weapons.knife.label", "text"),
    ('vern.rulings.test-dice = "d20"', "vern.rulings.test-dice", "“test-die”"),
    ('vern.rulings.test-die = "2d1"', "vern.rulings.test-die", "“2d10”"),
    ("omen.fight_actions.atack.cost = 1", "omen.fight_actions.atack", "“attack”"),
    ("omen.roll.skill_bonus = 1000000", "omen.roll.skill_bonus", "1000"),
    ('omen.weights.luck.name = "Tur"', "omen.weights.luck", "none added"),
    ("omen = 3", "omen", "table"),
]
DISAGREEING = [
    ("[vern", "TOML", "line"),
    ("omen.drafts.size_step = nan", "omen.drafts.size_step", "number"),
    ('vern.weapons.knife.traits = ["thrwable"]', "vern.weapons.knife.traits", "“throwable”"),
    ('vern.weapons.staff.name = "kniv"', "vern.weapons.staff", "knife"),
    (new_check('skill = "athletic"'), "omen.checks.dig.skill", "“athletics”"),
    (new_check("", "heal"), "omen.checks.heal", "something else"),
    (new_check("", "note"), "omen.checks.note", "something else"),
    (new_check("", '"gräva"'), "omen.checks.gräva", "a to z"),
    (new_check('modifiers.odds = "light"'), "omen.checks.dig.modifiers.odds", "something else"),
    (new_check('modifiers.row = "light"'), "omen.checks.dig.modifiers.row", "something else"),
    (new_check('results.L.effects.a = 1\nresults.VL.effects.a = "b"'), "VL.effects.a", "same kind"),
    (new_check("results.L.rolls.a = { count = 50, sides = 100 }"), "results.L.rolls", "fewer"),
    ('[omen.checks.dig]\nresults.L.text = "x"', "omen.checks.dig.results", "5"),
    ("omen.checks.melee.results.L.effects.damage_dice = 900", "damage_dice", "12"),
    ("omen.extracts.poison.doses.poor.damage.plus = -1", "doses.poor.damage.plus", "least"),
    ('omen.checks.melee.training = "crafting"', "omen.checks.melee.training", "Leave it out"),
    ("#" * 40_001, "house.toml", "40000"),
]


@pytest.mark.parametrize(("text", "key", "fix"), WRONG_SHAPES + DISAGREEING, ids=lambda each: each[-30:])
def test_a_mistake_names_its_file_key_and_mend(cli, written, text, key, fix):
    file = written(text + "\n")
    refusal = cli.refusal("rules check", file)
    assert refusal.startswith(f"{file}: ")
    assert key in refusal
    assert fix in refusal


def test_a_file_as_windows_saves_it(cli, example, tmp_path):
    saved, text = tmp_path / "saved.toml", example.read_text(encoding="utf-8").replace("\n", "\r\n")
    saved.write_bytes(text.encode("utf-8-sig"))
    assert cli.json("rules check", saved) == cli.json("rules check", example)
    saved.write_bytes(text.encode("cp1252"))
    assert cli.json("rules check", saved) == cli.json("rules check", example)


def test_the_published_schema_is_in_step(cli, example):
    published = json.loads((example.parents[1] / "docs/house-rules.schema.json").read_text(encoding="utf-8"))
    assert published == json.loads(cli.text("rules schema")), (
        "slagbord rules schema > docs/house-rules.schema.json"
    )


def test_the_schema_takes_the_example_and_no_wrong_shape(example):
    jsonschema.Draft202012Validator.check_schema(schema())
    validator = jsonschema.Draft202012Validator(schema())
    validator.validate(tomllib.loads(example.read_text(encoding="utf-8")))
    assert [text for text, *_ in WRONG_SHAPES if validator.is_valid(tomllib.loads(text))] == []


def test_the_taken_names_cover_what_every_game_has():
    flags = [param for param in (*shared_options(), *shared_flags()) if isinstance(param, click.Option)]
    assert {param.name for param in flags} <= TAKEN_FIELDS


@pytest.mark.parametrize("name", EVERYDAY)
@pytest.mark.parametrize("game_id", ["omen", "vern"])
def test_an_everyday_command_keeps_its_name_or_gives_way(game_id, name):
    game = catalog.game(game_id)
    text = new_check("", name) if game_id == "omen" else f'vern.checks.{name}.test = "might"'
    # In Vern, `presence` is also an attribute. OMEN has always had a `new-session` of its own.
    if name in TAKEN_COMMANDS or (game_id, name) in {("vern", "presence"), ("omen", "new-session")}:
        with pytest.raises(SlagbordError, match="something else"):
            HouseRules(text)
    else:
        assert commands_of(game, HouseRules(text).rules(game_id))[name] is not EVERYDAY[name]


@pytest.mark.parametrize("game_id", catalog.GAME_IDS)
def test_house_rules_that_validate_give_results_or_messages(tmp_path, game_id):
    game, random, results = catalog.game(game_id), Random(1), 0
    text = hostile.made_up_house_rules(game, random, 60)
    for use in hostile.uses(game, text, tmp_path / "campaign", random):
        try:
            results += use() is not None
        except SlagbordError:
            continue
    assert text.count("=") > 10
    assert results > 40
