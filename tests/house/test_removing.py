"""`removed = true`: the row is in no list, and a sheet that has it plays on."""

import pickle
from random import Random

import pytest

from slagbord import balance, catalog
from slagbord.campaign.seats.views import sheet_view, table_view
from slagbord.campaigns import AddCharacters, create_campaign
from slagbord.core.rules.house.overlay import rules_under
from slagbord.core.rules.tables import Row
from slagbord.errors import InputError, SlagbordError
from slagbord.house_rules import HouseRules
from tests.house import hostile

NO_AXE = "[vern.weapons.Stridsøks]\nremoved = true\n[vern.armours.Vams]\nremoved = true\n"
NO_KRESTAUL = (
    "[omen]\nmaterials.Krestaul.removed = true\nrecipes.Reseutrustning.removed = true\ncheck_gear.track = []"
)


def test_a_removed_row_is_in_no_list_picker_or_tournament(cli, written):
    for line in ("vern weapons", "vern armours", "vern attack --help", "reference vern våpen"):
        assert any(word in cli.text(line) for word in ("Stridsøks", "battleaxe", "Vams"))
        shown = cli.text(line, "--rules", written(NO_AXE))
        assert not any(word in shown for word in ("Stridsøks", "battleaxe", "Vams"))
    builds = cli.json("lab tournament vern --grid armour=none --rules", written(NO_AXE))["builds"]
    assert len(builds) == len(catalog.game("vern").rules().tables.weapons) - 1
    assert not [each for each in builds if "Stridsøks" in each["name"]]


def test_values_kept_under_a_removed_row_go_with_it():
    tables = HouseRules(NO_KRESTAUL).rules("omen").tables
    assert list(tables.recipes["armour"].resistance) == ["soft", "bronze", "iron"]
    assert "krestaul" in catalog.game("omen").rules().tables.recipes["armour"].resistance
    assert pickle.loads(pickle.dumps(tables)).materials["krestaul"].hardness == 3


@pytest.mark.parametrize(
    ("game", "text", "sheet"),
    [
        ("vern", NO_AXE, {"weapons": ["Stridsøks"], "armour": "Vams"}),
        (
            "omen",
            NO_KRESTAUL,
            {
                "weapons": [{"name": "Svärd", "material": "Krestaul"}],
                "items": [{"name": "L", "kind": "Reseutrustning"}],
            },
        ),
    ],
)
def test_a_sheet_that_has_it_opens_and_fights_as_before(tmp_path, game, text, sheet):
    with create_campaign(tmp_path / "campaign", game) as campaign:
        campaign.do(AddCharacters(sheets=[sheet | {"name": name} for name in ("Ada", "Bo")]))
        before = balance.duel("Ada", "Bo", campaign=campaign).to_json()
        campaign.set_house_rules(text)
        assert balance.duel("Ada", "Bo", campaign=campaign).to_json()["wins"] == before["wins"]
        campaign.do(AddCharacters(sheets=[sheet | {"name": "Cy"}]))
        assert campaign.show().warnings == []
        assert all(sheet_view(campaign, each.id, None) for each in table_view(campaign, None).characters)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("vern.tests.Makt.removed = true", "procedures need"),
        ("omen.degrees.DL.removed = true", "procedures need"),
        ("vern.traits.Langt.removed = true", r"named in: weapons\.\w+"),
        ("omen.skills.Spåra.removed = true", "named in: checks.track.training"),
        ("vern.weapons.Stridøks.removed = true", "Did you mean “Stridsøks”"),
        ('vern.weapons.Kniv.removed = "yes"', "true or false"),
        ("vern.numbers.removed = true", "unknown"),
    ],
)
def test_what_is_needed_is_refused_with_the_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        HouseRules(text)


@pytest.mark.parametrize("game_id", catalog.GAME_IDS)
def test_play_goes_on_without_all_that_can_be_removed(tmp_path, game_id):
    game, lines, results = catalog.game(game_id), [], 0
    for name, table in game.rules().tables:
        rows = table if isinstance(table, dict) and name not in ("rulings", "notes") else {}
        for key in (key for key, row in rows.items() if isinstance(row, Row)):
            try:
                rules_under(game, "\n".join([*lines, line := f"{game_id}.{name}.{key}.removed = true"]))
                lines.append(line)
            except InputError:
                continue
    assert game.reference(rules_under(game, "\n".join(lines)))
    for use in hostile.uses(game, "\n".join(lines), tmp_path / "campaign", Random(1)):
        try:
            results += use() is not None
        except SlagbordError:
            continue
    assert len(lines) > 20
    assert results > 40
