"""The reference on a phone, without JavaScript, and on paper."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    ("path", "theme"),
    [("omen?q=skada", "dark"), ("vern", "light"), ("vern/screen", "dark"), ("vern/questions?q=die", "light")],
)
def test_the_pages_are_accessible_on_a_phone(open_page, check_page, path, theme):
    check_page(open_page(f"/reference/{path}", 360, 740, color_scheme=theme))


@pytest.mark.parametrize("scripts", [True, False])
def test_searching_on_a_phone(open_page, scripts):
    page = open_page("/reference/vern", 360, 740, java_script_enabled=scripts)
    page.get_by_role("textbox", name="Search").fill("HANDOKS")
    if not scripts:
        page.get_by_role("button", name="Search").click()
    expect(page.locator("#weapons tbody th")).to_have_text(["Hand axe (Håndøks)"])


def test_a_receipt_leads_to_its_rule(open_page):
    page = open_page("/roll/vern/cast", 360, 740)
    page.get_by_role("button", name="Roll", exact=True).click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Read the rule").click()
    expect(opened.value.get_by_role("heading", name="Magic (Manekunster)")).to_be_in_viewport()


@pytest.mark.parametrize("game", ["omen", "vern"])
def test_the_screen_prints_on_two_pages(open_page, game):
    pdf = open_page(f"/reference/{game}/screen").pdf(format="A4", landscape=True)
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 2
