import re

import pytest
from playwright.sync_api import expect

from slagbord.campaigns import Coins, Edit, Note, open_campaign
from tests.browser.conftest import turn_to

pytestmark = pytest.mark.browser


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def rolls(table):
    return [entry for entry in table.campaign.log(None) if entry.command == "roll"]


def character(table, name):
    return table.campaign.world().find(name)


def test_from_the_lobby_to_an_edited_character(new_table, check_page):
    table = new_table()
    gm = table.laptop()
    check_page(gm)
    gm.get_by_label("Name").fill("Vinterferd")
    gm.get_by_label("Vern").check()
    button(gm, "Create").click()
    button(gm, "New character").click()
    gm.locator("#dialog").get_by_label("Name").fill("<b>Åse</b>")
    button(gm, "Create and fill in").click()
    expect(gm.locator("h1")).to_have_text("<b>Åse</b>")

    coins = gm.get_by_label("Coins")
    coins.fill("many")
    button(gm, "Save").click()
    expect(gm.locator(".field", has=coins)).to_contain_text("Give a whole number")
    expect(coins).to_have_value("many")
    check_page(gm)

    table.campaign.do(Edit(actor="<b>Åse</b>", changes={"notes": "From elsewhere"}))
    expect(gm.get_by_label("Notes", exact=True)).to_have_value("From elsewhere")
    coins.fill("7")
    button(gm, "Save").click()
    expect(gm.locator("#done")).to_have_text("Saved")
    assert table.campaign.log(1)[0].input["changes"] == {"coins": "7"}


def test_two_people_edit_one_sheet(new_table):
    table = new_table("vern")
    siv = table.phone("Siv", "Story")
    notes = siv.get_by_role("textbox", name="Notes")
    notes.press_sequentially("The ferryman ")
    scrolled = siv.evaluate("scrollY")
    with open_campaign(table.campaign.path) as elsewhere:
        elsewhere.do(Coins(actor="Siv", amount=5))
    expect(siv.locator("#news")).to_contain_text("5")
    expect(notes).to_be_focused()
    assert siv.evaluate("scrollY") == scrolled
    siv.keyboard.type("lies")
    expect(siv.locator(".saved")).to_have_text("Saved")
    assert (character(table, "Siv").notes, character(table, "Siv").coins) == ("The ferryman lies", 5)


def test_the_second_editor_of_a_field_is_warned_and_may_go_on(new_table):
    table = new_table("vern")
    gm = table.laptop()
    gm.goto(f"/table/characters/{table.id_of('Ulf')}")
    gm.get_by_label("Coins").fill("7")
    table.campaign.do(Edit(actor="Ulf", changes={"coins": 3, "name": "Ulv"}))
    expect(gm.locator("h1")).to_have_text("Ulv")
    button(gm, "Save").click()
    expect(gm.locator(".field-error")).to_contain_text("changed meanwhile")
    assert character(table, "Ulv").coins == 3
    button(gm, "Save").click()
    expect(gm.locator("#done")).to_have_text("Saved")
    assert character(table, "Ulv").coins == 7


def test_a_double_tap_and_a_retry_roll_once(new_table):
    table = new_table("vern")
    siv = table.phone("Siv", "Sheet")
    button(siv, "d20").dblclick(delay=60)
    expect(siv.locator("#news .said")).to_contain_text("d20 =")
    assert len(rolls(table)) == 1

    def lose_the_reply(route):
        route.fetch()
        route.fulfill(body="")

    siv.route("**/do/roll", lose_the_reply, times=1)
    button(siv, "d6").click()
    expect(siv.locator("#trouble")).to_contain_text("No contact")
    button(siv, "d6").click()
    expect(siv.locator("#news .said")).to_contain_text("d6 =")
    assert len(rolls(table)) == 2


def test_real_dice_survive_a_restart(new_table, check_page):
    table = new_table("omen")
    tyra = table.phone("Tyra", "Sheet")
    tyra.locator("#dice").get_by_label("I roll real dice").check()
    tyra.reload()
    button(tyra, "2d6").click()
    dialog = tyra.locator("#dialog")
    button(dialog, "4").click()
    with table.stopped():
        expect(tyra.locator("#lost")).to_be_visible()
    table.campaign.do(Note(text="Back again"))
    expect(tyra.locator("#news")).to_contain_text("Back again")
    expect(tyra.locator("#lost")).to_be_hidden()
    check_page(tyra)
    button(dialog, "5").click()
    expect(tyra.locator("#news .said")).to_have_text("2d6 = 9")


def test_a_blind_roll_that_is_asked_for_arrives_by_itself(new_table, check_page):
    table = new_table("vern")
    gm, siv = table.laptop(), table.phone("Siv")
    asked = {"actor": table.id_of("Siv"), "difficulty": "12", "hide": "blind"}
    gm.request.post("/table/ask/courage", form=asked)
    with table.taps(siv) as taps:
        button(siv.locator("#dialog"), "Roll").click()
        expect(siv.locator("#latest")).to_contain_text("Only the game master sees the result.")
    assert taps.count == 1
    expect(gm.locator("#log .said").first).to_have_text(re.compile("Success|Failure"))
    check_page(gm)


def test_a_dialog_shows_odds_and_keeps_a_bad_entry(new_table):
    table = new_table("omen")
    gm = table.laptop()
    button(gm.locator(".toolbar"), "All actions").click()
    gm.get_by_role("button", name="Roll free dice").click()
    dialog = gm.locator("#dialog")
    dice = dialog.get_by_label("Dice, such as")
    dice.fill("2d6")
    expect(dialog.locator(".glance b")).to_have_text("7")
    dice.fill("2d")
    dice.press("Enter")
    expect(dialog.locator(".field-error:not(:empty)")).to_be_visible()
    expect(dice).to_have_value("2d")
    dice.fill("2d6")
    button(dialog, "Roll").click()
    expect(gm.locator("#log .said").first).to_contain_text("2d6 =")
    assert [entry.input for entry in rolls(table)] == [{"expression": "2d6"}]
    button(gm, "Undo").click()
    expect(gm.locator("#log .undone")).to_have_count(1)


def test_revealing_and_revoking_reach_the_phone(new_table):
    table = new_table("omen")
    gm, eir = table.laptop(), table.phone("Eir")
    expect(eir.locator("#cast")).not_to_contain_text("Varg")
    gm.locator("#cast").get_by_role("link", name="Varg").click()
    button(gm.locator("#portrait"), "Reveal").click()
    expect(eir.locator("#cast")).to_contain_text("Varg")
    turn_to(eir, "Gear")
    expect(eir.locator("#news")).to_be_attached()
    table.campaign.do(Note(text="Something howls"))
    expect(eir.locator("#own-result")).to_contain_text("Something howls")
    table.server_state.revoke(table.id_of("Eir"))
    expect(eir.locator("h1")).to_have_text("A seat needs a link")
    assert all("401" in error for error in table.errors)
    table.errors.clear()


@pytest.mark.parametrize(("game", "name", "theme"), [("omen", "Tyra", "light"), ("vern", "Siv", "dark")])
def test_pages_are_accessible_and_fit_a_phone(new_table, check_page, game, name, theme):
    table = new_table(game)
    gm = table.laptop(viewport={"width": 360, "height": 740}, color_scheme=theme)
    for path in (f"?character={table.id_of(name)}", "/invite", "/rulings", "/campaign", "/print", "/absent"):
        gm.goto("/table" + path)
        check_page(gm)
    check_page(table.phone(name, color_scheme=theme))


def test_a_tap_waits_for_the_pages_scripts(new_table):
    gm, late = new_table("vern", demo=False).laptop(), []
    gm.route("**/gestures.js", lambda route: late.append(route))
    with gm.expect_request("**/gestures.js"):
        gm.reload(wait_until="commit")
    button(gm, "New character").click()
    late.pop().continue_()
    expect(gm.locator("#dialog").get_by_label("Name")).to_be_visible()
