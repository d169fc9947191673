"""A group's own spell, cast from a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from slagbord.campaigns import Edit
from slagbord.omen.tabletop import StartFight
from tests.browser.test_omen import button, character, settle, starting

pytestmark = pytest.mark.browser
EXAMPLE = Path(__file__).parents[2] / "examples" / "omen-house-rules.toml"


def test_a_spell_is_cast_in_a_fight(new_table, check_page):
    table = new_table("omen")
    table.campaign.set_house_rules(EXAMPLE.read_text(encoding="utf-8"))
    table.campaign.do(Edit(actor="Tyra", changes={"skills": ["Trolldom"], "spirit": 40}))
    table.campaign.do(StartFight(order=("Tyra", "Hövding")))
    tyra = table.phone("Tyra")
    dialog = tyra.locator("#dialog")
    starting(tyra, "Förhäxa").click()
    dialog.get_by_role("radio", name="Hövding").check()
    expect(dialog.locator(".glance")).to_contain_text("%")
    check_page(tyra)
    button(dialog, "Roll").click()
    expect(dialog.locator("[data-then]")).to_have_count(0)
    settle(tyra)
    assert character(table, "Hövding").conditions == ["Förhexad"]
