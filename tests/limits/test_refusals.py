"""Input far past a limit is refused before the work that it asks for. fuzz/extremes.py measures the same."""

import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from slagbord import balance, catalog
from slagbord.campaigns import SheetFile, create_campaign, restore_campaign
from slagbord.core.toml_text import MAX_KEY_PARTS, parsed_toml
from slagbord.errors import InputError, LimitError
from slagbord.house_rules import HouseRules


@pytest.fixture
def campaign(tmp_path):
    with create_campaign(tmp_path / "campaign", "vern") as made:
        yield made


@pytest.mark.parametrize("part", ["a.", '"a" . ', "'.'."])
@pytest.mark.parametrize("line", ["{}a = 1", "[{}a]", "[[{}a]]", "b = {{ c = 1, {}a = 1 }}", "{}"])
def test_a_key_of_thousands_of_parts(campaign, line, part):
    text = 'name = "A"\n' + line.format(part * 5000)
    for read in (HouseRules, lambda text: campaign.import_sheets(SheetFile("a.toml", text.encode()))):
        with pytest.raises(InputError, match=r"parts \(at line 2\)"):
            read(text)


def test_only_keys_past_the_limit_are_refused():
    assert parsed_toml("a." * (MAX_KEY_PARTS - 1) + "a = 1")
    assert parsed_toml(f'notes = """\n{"Ha. " * 50}"""')
    with pytest.raises(ValueError, match="parts"):
        parsed_toml("a." * MAX_KEY_PARTS + "a = 1")


def test_a_workbook_that_unpacks_to_far_more_than_its_size(campaign, tmp_path):
    with ZipFile(tmp_path / "bomb.xlsx", "w", ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet1.xml", b" " * 31 * 10**6)
    with pytest.raises(LimitError, match="unpacks"):
        campaign.import_sheets(tmp_path / "bomb.xlsx")


def test_a_workbook_of_millions_of_empty_elements(campaign, tmp_path):
    with ZipFile(tmp_path / "styles.xlsx", "w", ZIP_DEFLATED) as book:
        book.writestr("xl/styles.xml", b"<xf/>" * 2 * 10**6)
    with pytest.raises(LimitError, match="styles than the limit"):
        campaign.import_sheets(tmp_path / "styles.xlsx")


@pytest.mark.parametrize("depth", [300, 100_000])
def test_an_export_that_is_nested_too_deeply(campaign, tmp_path, depth):
    text = json.dumps(campaign.export() | {"checksum": None, "journal": "HERE"})
    (tmp_path / "export").write_text(text.replace('"HERE"', "[" * depth + "]" * depth))
    with pytest.raises(InputError, match="not whole JSON"):
        restore_campaign(tmp_path / "export", tmp_path / "restored")


def test_an_audit_does_not_play_out_a_million_rounds_of_first_aid():
    house = HouseRules(
        "[omen.checks.stop-bleeding.results.L.rolls.rounds]\ncount = 50\nsides = 2\ntimes = 1000"
    )
    assert balance.audit("bleeding", game="omen", rules=house)["bleeding"].findings


@pytest.mark.parametrize("topic", ["wear", "gear"])
def test_an_audit_of_weapons_that_are_huge_and_last_long(topic):
    weapons = catalog.game("vern").rules().tables.weapons
    rows = (f"[vern.weapons.{key}]\ndie = 100\ndurability = 100" for key in list(weapons)[:5])
    with pytest.raises(LimitError, match="Holdbarhet times"):
        balance.audit(topic, game="vern", rules=HouseRules("\n".join(rows)))
