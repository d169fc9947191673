"""A whole evening through the pages, from an empty lobby to the recap, in each game's own language."""

import pytest
from playwright.sync_api import expect

from slagbord.campaign.adventure.loot import carried_by
from slagbord.messages import msg
from slagbord.text.language import say, speaking
from slagbord.web import network
from tests.browser.conftest import PHONE, turn_to
from tests.pictures import picture_file

pytestmark = pytest.mark.browser

PICTURE = {"name": "a.png", "mimeType": "image/png", "buffer": picture_file(size=(60, 60))}
SUCCEEDS, FAILS = 5, 28  # Seeds.
SUMMARY = "Vadet er fritt."


def _(text, **values):
    return say(msg(text, **values))


def press(page, text, **values):
    """A button is drawn before the page's scripts have come."""
    button = page.get_by_role("button", name=_(text, **values)).first
    button.wait_for()
    page.wait_for_load_state()
    button.click()


def follow(page, text):
    page.get_by_role("link", name=_(text)).first.click()
    page.wait_for_load_state()


def send_dialog(page):
    page.locator("#dialog .primary:visible").click()


def roll(table, page, seed):
    table.campaign.random.seed(seed)
    send_dialog(page)


def make_characters(table, gm, locale):
    """Two players of one name want one name for their characters too."""
    press(gm, "Show the table’s code")
    link = gm.locator("#table-code .link").inner_text()
    follow(gm, "Adventure")
    phones = asa, bo = [table.visit(link, **PHONE, locale=locale) for _ in range(2)]
    for phone in phones:
        phone.fill("#name", "Anna")
        press(phone, "Ask to join")
    gm.click("#called-back")
    for waiting in (2, 1):
        expect(gm.locator("#knocking .primary")).to_have_count(waiting)
        press(gm, "Let in to make a character")
    for phone in phones:
        press(phone, "Soldier")
        phone.locator("[data-turn-to]").last.tap()
        phone.fill("#name", "Åsa")
    asa.set_input_files("#portrait-file", PICTURE)
    expect(asa.locator("#likeness")).to_be_visible()
    asa.tap("#finish")
    expect(gm.locator("#tracker .token img")).to_have_js_property("naturalWidth", 60)
    bo.tap("#finish")
    expect(bo.locator(".field-error")).to_contain_text("Åsa")
    bo.fill("#name", "Bo")
    bo.tap("#finish")
    expect(bo.locator("#own-strip")).to_contain_text("Bo")
    return phones


def prepare_an_ambush(gm, monster):
    follow(gm, "Adventure")
    follow(gm, "Encounters")
    press(gm, "New monster")
    for name, value in {"name": "Tjuv", **monster}.items():
        gm.fill(f"#dialog [name={name}]", value)
    send_dialog(gm)
    expect(gm.locator("#templates h3")).to_have_text("Tjuv")
    press(gm, "New encounter")
    for name, value in {"name": "Vadet", "count": "2", "coins": "25", "notes": "De flyr."}.items():
        gm.locator(f"#dialog [name={name}]").first.fill(value)
    gm.get_by_text(_("The scene, and who acts first")).click()
    gm.select_option("#dialog [name=first]", "foes")
    send_dialog(gm)
    expect(gm.locator("#encounters .foe")).to_have_text("2 × Tjuv")
    follow(gm, "Table")


def fight_in_omen(table, gm, asa, bo):
    acting = gm.locator(".tracker > [aria-current] .name")
    gm.locator("#stage").get_by_role("button", name="Åsa").click()
    roll(table, gm, SUCCEEDS)
    expect(asa.locator("#latest")).to_contain_text(_("{actor} hits you", actor=acting.inner_text()))
    assert table.campaign.character("Åsa").damage > 0
    for foe in (None, "Tjuv 1", "Tjuv 2"):
        before = acting.inner_text()
        press(gm, "Next turn")
        expect(acting).not_to_have_text(before)
        if foe:
            phone = {"Åsa": asa, "Bo": bo}[acting.inner_text()]
            phone.locator("#attacks").get_by_role("button", name=foe).tap()
            roll(table, phone, SUCCEEDS)
            phone.locator("#dialog .option").first.tap()
            expect(gm.locator(".tracker > .defeated", has_text=foe)).to_be_visible()
    gm.locator("#tracker .primary", has_text=_("End the fight")).click()


def fight_in_vern(table, gm, asa, bo):
    press(gm, "All my characters attack")
    for phone in (asa, bo):
        phone.locator("#turn").get_by_role("button", name="Langsverd").first.tap()
    expect(gm.locator("#fight .fighter")).to_have_count(2)
    gm.locator("#fight .fighter .primary").click()
    gm.locator("#dialog").get_by_label("Åsa").check()
    roll(table, gm, SUCCEEDS)
    expect(asa.locator("#dialog")).to_be_visible()
    roll(table, asa, FAILS)
    expect(gm.locator("#fight .fighter")).to_have_count(1)
    press(gm, "Pass")
    assert table.campaign.character("Åsa").hp < table.campaign.character("Bo").hp
    for phone, foe in ((asa, "Tjuv 1"), (bo, "Tjuv 2")):
        phone.locator("#turn").get_by_role("button", name=foe).tap()
        roll(table, phone, SUCCEEDS)
        expect(gm.locator(".tracker > .defeated", has_text=foe)).to_be_visible()


def share_the_loot(table, gm, asa, bo, weapon):
    press(gm, "Loot the fallen")
    press(gm, "Open it to the party")
    expect(gm.locator(".in-play button")).to_have_count(0)
    for phone in (asa, bo):
        follow(phone, "There is loot to take")
    press(asa, "Split")
    for phone, left in ((bo, 2), (asa, 1)):
        on_offer = phone.locator(".goods li", has_text=weapon)
        expect(on_offer).to_have_count(left)
        on_offer.first.get_by_role("button").tap()
    expect(on_offer).to_have_count(0)
    expect(bo.locator(".goods li")).to_contain_text(["1 mynt"])
    for sheet in map(table.campaign.character, ("Åsa", "Bo")):
        carried = carried_by(table.campaign.world(), sheet)
        assert (carried.coins, [each.name for each in carried.items].count(weapon)) == (12, 1)


def give_a_handout(gm, phone):
    follow(gm, "Adventure")
    follow(gm, "New page")
    gm.fill("#page-title", "Brevet")
    gm.fill("#page-text", "Kom **i natt**.")
    gm.set_input_files("#page-files", PICTURE)
    expect(gm.locator("#thumbnails img")).to_have_count(1)
    gm.click("#save-page")
    press(gm, "Show to {name}", name="Åsa")
    follow(phone, "The game master shows you")
    expect(phone.locator(".prose strong")).to_have_text("i natt")
    expect(phone.locator(".prose img")).to_have_js_property("naturalWidth", 60)
    turn_to(phone, _("Now"))
    follow(gm, "Table")


@pytest.mark.parametrize(
    ("game", "locale", "monster", "weapon", "fight"),
    [
        ("OMEN 3.0", "sv", {"health": "1", "weapon": "Yxa +2"}, "Yxa", fight_in_omen),
        ("Vern", "nb", {"hp": "1", "weapon": "Klubbe"}, "Klubbe", fight_in_vern),
    ],
    ids=["omen", "vern"],
)
def test_an_evening_from_the_lobby_to_the_recap(new_table, monkeypatch, game, locale, monster, weapon, fight):
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.2"])
    table = new_table()
    gm = table.laptop(locale=locale)
    with speaking(locale):
        gm.get_by_role("radio", name=game).check()
        press(gm, "Create")
        expect(gm.locator(".toolbar h1")).to_have_text(game)
        asa, bo = make_characters(table, gm, locale)
        prepare_an_ambush(gm, monster)
        assert "Tjuv" not in bo.content()

        table.campaign.random.seed(SUCCEEDS)
        with table.taps(gm) as ambush:
            press(gm, "Foes")
            gm.locator("#dialog .tile", has_text="Vadet").click()
            expect(gm.locator(".in-play")).to_contain_text("De flyr.")
        assert ambush.count == 2
        fight(table, gm, asa, bo)
        expect(gm.locator("#tracker .primary")).to_have_text(_("Start a fight"))

        give_a_handout(gm, asa)
        share_the_loot(table, gm, asa, bo, weapon)
        gm.click("#clock")
        press(gm, "Write a summary")
        gm.fill("#summary-text", SUMMARY)
        send_dialog(gm)
        expect(gm.locator("#dialog")).to_be_hidden()

        table.restart()
        for page in (gm, asa, bo):
            page.goto(page.url.partition("/table")[0] + "/table")
            recap = page.locator("#last-time")
            expect(recap.locator(".summary")).to_have_text(SUMMARY)
            expect(recap.locator(".news", has_text=_("Found"))).to_contain_text("Vadet: 25 mynt")
            expect(recap.locator(".news", has_text=_("Who fell")).locator("li")).to_have_count(2)
            expect(recap.get_by_text("Brevet")).to_have_count(0 if page is bo else 1)
        assert not any(secret in bo.content() for secret in ("Brevet", "De flyr."))
