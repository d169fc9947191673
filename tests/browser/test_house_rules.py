from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

EXAMPLE = Path(__file__).parents[2] / "examples/house-rules.toml"


def test_a_ruling_shows_its_odds_before_it_is_changed(new_table, check_page):
    table = new_table("vern")
    gm, siv = table.laptop(), table.phone("Siv")
    for page in (gm, siv):
        page.goto("/table/rulings")
    gm.locator("#ruling-test-die").click()
    expect(gm.locator(".reading .figure")).to_have_text(["35.0%", "28.0%", "16.2%"])
    check_page(gm)
    gm.get_by_role("button", name="Use this").last.click()
    expect(siv.locator("#ruling-test-die")).to_contain_text("Three d6")
    check_page(siv)


def test_house_rules_are_stored_from_a_file(new_table, check_page, tmp_path):
    table = new_table("omen")
    gm = table.laptop()
    gm.goto("/table/rulings")
    gm.get_by_role("button", name="Open a file, or edit as text").click()
    (tmp_path / "ansi.toml").write_bytes(EXAMPLE.read_text(encoding="utf-8").encode("cp1252"))
    gm.get_by_label("File").set_input_files(tmp_path / "ansi.toml")
    expect(gm.locator("#house-text")).to_have_value(EXAMPLE.read_text(encoding="utf-8"))
    check_page(gm)
    gm.get_by_role("button", name="Check and store").click()
    expect(gm.locator("#house-rules")).to_contain_text("Fishing (Fiska)")
