"""Export then import gives the same characters, and no exported text is a formula."""

import csv
import io
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from slagbord import catalog
from slagbord.campaign.exchange.formats import csv_files, workbooks, xlsx_files
from slagbord.campaigns import AddCharacters, create_campaign, write_template
from slagbord.core.state.foes import own_templates
from slagbord.core.state.identity import without_ids
from tests.conformance.random_play import play_something

ENDINGS = ["toml", "csv", "xlsx"]
FORMS = [*((each, "en") for each in ENDINGS), ("csv", "sv"), ("csv", "nb"), ("xlsx", "nb")]
NAMES = ["Åsa Bjørnsdóttir", 'Ulf, "den store"', "=1+1", "+Plus", "-", "'Tis", "'=x", "@a;=b", "007", "1,000"]
NAMES += ["a,=b"]
NOTES = ' first\n- second;=1+1\n\n"third"\t@x _x0041_ \x07\n'
ODD = {
    "omen": {
        "skills": ["Överlevnad", "Sång, dans"],
        "weapons": [
            {"name": "Båge", "kind": "melee-weapon", "bulk": 1.125},
            {"name": "Sten +1", "kind": "other"},
        ],
        "items": [{"name": "Rep", "kind": "other", "equipped": False}],
        "doses": [{"extract": "drug", "lasts": None, "effects": ["a", "b"], "sense": -1}],
        "work": [
            {"check": "craft", "minutes": 9, "item": {"name": "Yxa"}, "materials": [{"material": "iron"}]}
        ],
        "sleep": {"missed": 1},
        "damage": 3,
    },
    "vern": {
        "kind": "monster",
        "weapons": [
            {"name": "Håndøks", "traits": "-", "requirement": "-", "range": "-", "serial": 4, "wear": 1},
            {"name": "=Klo", "die": 8, "natural": False, "range": "N-MA", "attributes": "M/S"},
            {"name": "Far, min", "type": "Kniv", "place": "ground"},
        ],
        "spare_armours": [{"name": "Skinn", "vern": 2}, "Vams"],
        "spells": [{"name": "Gnist", "damage": "1d6", "ignores_vern": False}, "Lys, sterkt"],
        "two_handed": False,
        "damage_taken": 3,
    },
}


@pytest.fixture(scope="module", params=catalog.GAME_IDS)
def played(request, tmp_path_factory):
    game, random = request.param, Random(1)
    with create_campaign(tmp_path_factory.mktemp(game) / "a.slagbord", game, demo=True) as campaign:
        commands = [each for key, each in campaign.commands().items() if key in game_commands(campaign)]
        for model in commands * 2:
            play_something(campaign, model, random, tries=4)
        sheets = [
            {"name": name, "notes": NOTES, "secret_notes": name, "conditions": [name]} for name in NAMES
        ]
        odd = [{"name": "Odd", **ODD[game]}, {"name": "Toothless", "kind": "monster", "weapons": []}]
        campaign.do(AddCharacters(sheets=(*sheets, *odd)))
        yield campaign


def game_commands(campaign):
    return campaign.game.tabletop.commands(campaign.world().rules)


def everyone(campaign):
    world = campaign.world()
    templates = {each.name: each for each in own_templates(world)}
    kept = world.characters.values(), templates.values()
    return [{each.name: without_ids(each.model_dump()) for each in sheets} for sheets in kept]


@pytest.mark.parametrize(("ending", "language"), FORMS)
def test_export_then_import_gives_the_same(played, tmp_path, ending, language):
    for only in ("all", "characters", "monsters", "gear"):
        played.export_sheets(tmp_path / f"{only}.{ending}", only=only, language=language)
    with create_campaign(tmp_path / "b.slagbord", played.game.id) as other:
        other.import_sheets(tmp_path / f"all.{ending}")
        assert everyone(other) == everyone(played)
        other.undo()
        other.import_sheets(tmp_path / f"characters.{ending}", tmp_path / f"monsters.{ending}")
        assert everyone(other) == everyone(played)
        other.import_sheets(tmp_path / f"gear.{ending}", replace=True)
        assert everyone(other) == everyone(played)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("language", ["en", "nb"])
def test_no_csv_cell_is_a_formula_however_it_is_split(played, tmp_path, delimiter, language):
    played.export_sheets(path := tmp_path / "a.csv", language=language)
    rows = csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")), delimiter=delimiter)
    cells = [cell.strip() for row in rows for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@")) and not cell[1:].isdecimal()] == []


def test_no_xlsx_cell_is_a_formula(played, tmp_path):
    played.export_sheets(path := tmp_path / "a.xlsx")
    cells = [cell for row in load_workbook(path).active.iter_rows() for cell in row]
    assert "=1+1" in [cell.value for cell in cells]
    assert {cell.data_type for cell in cells} <= {"s", "n", "b"}


@settings(max_examples=25)
@given(st.lists(st.text("'=+-@;,\" \t\nå_x0\x01\u00a0", min_size=1, max_size=8), min_size=30, max_size=30))
def test_any_text_comes_back(texts):
    rows = [["name", "notes"], *(["a", text] for text in texts)]
    assert list(csv_files.read("a", csv_files.write(rows).decode("utf-8-sig")).rows.values()) == rows
    assert list(workbooks.read("a", xlsx_files.write(rows))[0].rows.values()) == rows


def test_a_spreadsheet_is_written_as_its_reader_would(tmp_path):
    write_template(path := tmp_path / "a.csv", "vern", only="monsters", language="nb")
    header, example = path.read_text(encoding="utf-8-sig").splitlines()
    assert header.startswith("navn;type;mal;hp;vern;skade;vg for å treffe;")
    assert example.startswith("Varg;monster;ja;6;")
    write_template(path := tmp_path / "b.csv", "vern", language="nb")
    assert ";våpen;rustning;manekunster;" in path.read_text(encoding="utf-8-sig")


@pytest.mark.parametrize(("ending", "language"), FORMS)
@pytest.mark.parametrize("game", catalog.GAME_IDS)
def test_the_templates_import_as_they_are(tmp_path, game, ending, language):
    paths = [tmp_path / f"{only}.{ending}" for only in ("characters", "monsters", "gear")]
    for path in paths:
        write_template(path, game, only=path.stem, language=language)
    with create_campaign(tmp_path / "a.slagbord", game) as campaign:
        hero, monster = (each.character for each in campaign.preview_import(*paths).arrivals)
        bare = campaign.preview_import(paths[0]).arrivals[0].character
    assert (hero.kind, monster.kind, len(hero.weapons)) == ("pc", "monster", len(bare.weapons) + 1)
