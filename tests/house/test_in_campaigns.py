import json
import sqlite3
from contextlib import closing

import pytest

from slagbord.campaigns import open_campaign
from slagbord.errors import RuleError

FISHER = 'name = "Åsa"\nagility = 4\nskills = ["Fiske"]\nitems = [{ name = "Metspö", bonus = 2 }]'
WHIPPER = 'name = "Ragna"\nagility = 2\nweapons = ["Pisk"]'


@pytest.fixture
def campaign(cli, tmp_path, example, written):
    def create(game, sheet, *more):
        file = tmp_path / f"{game}.slagbord"
        cli.text(f"campaign new --game {game}", file, *more)
        cli.text("campaign import", file, written(sheet, "sheet.toml"))
        return file

    return create


def chosen(cli, file):
    return {each["id"]: each["chosen"] for each in cli.json("campaign rulings", file)["rulings"]}


def test_a_new_check_is_filled_in_from_the_sheet(cli, campaign, example):
    file = campaign("omen", FISHER, "--rules", example)
    roll = cli.json("omen fishing --actor Åsa --water river --dice 6,6,3 --campaign", file)
    assert (roll["value"], roll["resistance"], roll["effects"]) == (8, 6, {"fish": 3})
    assert cli.json("omen fishing --actor Åsa --odds --campaign", file)["degrees"]["VML"] == "0"


def test_a_sheet_from_before_the_house_rules_has_its_skill_and_gear(cli, campaign, example):
    file = campaign("omen", FISHER)
    cli.text("campaign house-rules", file, example)
    assert cli.json("omen fishing --actor Åsa --campaign", file)["value"] == 8


def test_storing_and_removing_are_undone_with_their_rulings(cli, campaign, example):
    file = campaign("vern", 'name = "Ulf"')
    before = chosen(cli, file)
    cli.text("campaign house-rules", file, example)
    assert chosen(cli, file) == before | {"steel-on-steel": "on"}
    assert cli.text("campaign house-rules --toml", file) == example.read_text(encoding="utf-8")
    cli.text("campaign house-rules --remove", file)
    assert (chosen(cli, file), cli.json("campaign house-rules", file)["changes"]) == (before, [])
    cli.text("campaign undo", file)
    assert cli.json("vern weapons --campaign", file)["weapons"][-1]["name"] == "Pisk"
    cli.text("campaign undo", file)
    assert (chosen(cli, file), cli.json("campaign house-rules", file)["text"]) == (before, "")


def test_editing_the_house_rules_keeps_a_ruling_that_was_changed_since(cli, campaign, example, written):
    file = campaign("vern", WHIPPER, "--rules", example)
    cli.text("campaign rulings", file, "steel-on-steel=off")
    cli.text("campaign house-rules", file, written(example.read_text(encoding="utf-8") + "# again"))
    assert chosen(cli, file)["steel-on-steel"] == "off"


def test_an_export_carries_them_and_an_open_roll_of_their_check(cli, campaign, example, tmp_path):
    file = campaign("omen", FISHER, "--rules", example)
    cli.text("omen fishing --actor Åsa --physical --campaign", file)
    cli.text("campaign export", file, tmp_path / "export.json")
    cli.text("campaign restore", tmp_path / "export.json", tmp_path / "restored")
    with open_campaign(tmp_path / "restored") as restored:
        with pytest.raises(RuleError, match="roll is open"):
            restored.set_house_rules("")
        assert restored.answer(restored.open_rolls()[0].number, dice=[1, 1]).report.data["outcome"] == 10


def test_house_rules_that_no_longer_validate_open_with_a_warning(cli, campaign, example):
    file = campaign("vern", WHIPPER, "--rules", example)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE documents SET body = replace(body, 'rarity = ', 'rareness = ')")
    warnings = cli.json("campaign show", file)["warnings"]
    assert "vern.weapons.whip.rareness" in warnings[0]
    assert "Ragna" in warnings[1]
    cli.text("vern test --actor Ragna --campaign", file)
    cli.text("campaign house-rules", file, example)
    assert cli.json("campaign show", file)["warnings"] == []


def test_what_cannot_be_stored_changes_nothing(cli, campaign, example, written):
    file = campaign("vern", 'name = "Ulf"')
    before = json.dumps(cli.json("campaign log", file))
    assert "nothing for Vern" in cli.refusal("campaign house-rules", file, written("omen.roll.sides = 8"))
    assert "house-rules" in cli.refusal("campaign edit", file, "settings", "house_rules=x")
    assert "keeps its own" in cli.refusal("vern test --actor Ulf --campaign", file, "--rules", example)
    assert json.dumps(cli.json("campaign log", file)) == before
