import pytest
from playwright.sync_api import expect

from slagbord.web import network
from tests.browser.conftest import PHONE
from tests.web.phones import photo

pytestmark = pytest.mark.browser

MOST_TAPS = 15


@pytest.mark.parametrize(("game", "score", "raised"), [("omen", "combat", 6), ("vern", "might", 3)])
def test_a_new_player_has_a_character_within_the_budget(new_table, monkeypatch, game, score, raised):
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.2"])
    table = new_table(game, demo=False)
    gm = table.laptop()
    gm.get_by_role("button", name="Show the table’s code").click()
    phone = table.visit(gm.locator("#table-code .link").inner_text(), **PHONE)
    with table.taps(phone) as taps:
        phone.get_by_label("Your own name").tap()
        phone.keyboard.type("Anna")
        phone.get_by_role("button", name="Ask to join").tap()
        gm.get_by_role("button", name="Let in to make a character").click()
        phone.get_by_role("button", name="Soldier").tap()
        phone.get_by_role("button", name="Increase").first.tap()
        while phone.locator("#next").is_visible():
            phone.locator("#next").tap()
        phone.get_by_label("The character’s name").tap()
        phone.keyboard.type("Åsa")
        face = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": photo("teal")}
        phone.set_input_files("#portrait-file", face)
        expect(phone.locator("#likeness")).to_be_visible()
        phone.reload()
        expect(phone.locator(".chances b").first).to_have_text({"omen": "94.0%", "vern": "60.0%"}[game])
        phone.get_by_role("button", name="Take my seat").tap()
        expect(phone.locator("#own-strip")).to_contain_text("Åsa")
    assert taps.count <= MOST_TAPS
    made = table.campaign.character("Åsa")
    assert (getattr(made, score), bool(made.weapons), bool(made.armour)) == (raised, True, True)
    expect(gm.locator("#tracker .token img")).to_have_js_property("naturalWidth", 384)
