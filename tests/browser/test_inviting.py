import pytest
from playwright.sync_api import expect

from slagbord.web import network
from tests.browser.conftest import PHONE

pytestmark = pytest.mark.browser

TABS_IN_SIGHT = """[...document.querySelectorAll(".masthead a, .bar a")].every((tab) => {
  const box = tab.getBoundingClientRect();
  return tab.contains(document.elementFromPoint(box.right - 2, box.top + box.height / 2));
})"""


def test_an_invited_phone_plays_on_the_second_address_through_a_restart(new_table, monkeypatch, check_page):
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.2"])
    table = new_table("vern")
    gm = table.laptop()
    gm.get_by_role("button", name="Invite players").click()
    link = gm.locator(f"#seat-{table.id_of('Siv')} .link").inner_text()
    assert link.startswith("http://127.0.0.2:")
    siv = table.visit(link, **PHONE)
    with table.stopped():
        expect(siv.locator("#lost")).to_be_visible()
    expect(siv.locator("#lost")).to_be_hidden()
    gm.goto("/table")
    expect(gm.locator("#reach")).to_have_attribute("title", "The table is open to the local network")
    gm.get_by_role("button", name="d20", exact=True).click()
    expect(siv.locator("#latest")).to_contain_text("d20")
    check_page(siv)


def test_every_tab_is_in_sight_on_a_phone_however_long_its_word(new_table):
    table = new_table("omen")
    for page in (table.phone("Tyra", locale="sv"), table.laptop(**PHONE)):
        page.evaluate("document.querySelectorAll('.tabs a').forEach((tab) => tab.append('ningar'))")
        assert page.evaluate(TABS_IN_SIGHT)
