"""Vern's gear, library and printed sheet, from an empty campaign and with two things of one name."""

import pytest
from playwright.sync_api import expect

from slagbord.campaigns import AddCharacters
from slagbord.vern.tabletop.state.library import Library
from tests.browser.test_vern import button, character, dialog

pytestmark = pytest.mark.browser

TOR = {
    "name": "Tor",
    "agility": 3,
    "weapons": ["Langsverd", {"name": "Kniv", "wear": 1, "place": "ground"}, "Kniv"],
    "armour": {"name": "Ringbrynje", "wear": 2},
    "spare_armours": [{"name": "Ringbrynje", "wear": 1}],
}


def test_each_row_of_gear_acts_on_its_own_item(new_table, check_page):
    table = new_table("vern", demo=False)
    table.campaign.do(AddCharacters(sheets=(TOR, {"name": "Ulf"})))
    before, gm, phone = character(table, "Tor"), table.laptop(), table.phone("Tor", "Gear")
    gm.locator("#cast").get_by_role("link", name="Tor").click()
    button(gm.locator("#armour-2"), "Repair").click()
    expect(phone.locator("#armour-2 .crossed")).to_have_count(0)
    button(phone, "Put on").click()
    expect(gm.locator("#armour-2 .crossed")).to_have_count(2)
    assert character(table, "Tor").armour.id == before.spare_armours[0].id

    button(gm.locator("#weapon-3"), "Hand over").click()
    expect(dialog(gm)).to_contain_text("Kniv")
    button(dialog(gm), "Ulf").click()
    expect(gm.locator("#weapon-3")).to_have_count(0)
    assert [each.id for each in character(table, "Ulf").weapons] == [before.weapons[2].id]

    gm.goto(f"/table/characters/{before.id}")
    gm.locator("summary", has_text="Langsverd").click()
    gm.get_by_label("Sides of the damage die").first.fill("10")
    gm.get_by_label("Pågangsmot at most").fill("8")
    button(gm, "Save").click()
    expect(gm.get_by_label("Sides of the die in two hands")).to_have_value("10")
    expect(gm.get_by_label("Pågangsmot now")).to_have_value("8")
    gm.get_by_label("Sides of the die in two hands").fill("12")
    button(gm, "Save").click()
    expect(phone.locator("#weapon-1")).to_contain_text("d12")

    phone.goto("/table/print")
    rows = phone.locator(".things li")
    expect(rows).to_contain_text(["d10 in one hand, d12 in two", "On the ground", "Being worn", "Spare"])
    expect(phone.locator(".figures div", has_text="Smidighet").locator("dd")).to_have_text("+3")
    check_page(phone)


def test_the_library_asks_before_it_overwrites_or_guesses(new_table):
    table = new_table("vern", demo=False)
    gm = table.laptop()
    gm.get_by_role("link", name="Spells").click()
    spells = gm.locator("#spell-book li.card")

    def define(dice):
        button(gm, "New spell").click()
        dialog(gm).get_by_label("Name", exact=True).fill("Gnist")
        dialog(gm).get_by_label("Damage dice").fill(dice)
        button(dialog(gm), "Define a spell").click()

    define("1d6")
    expect(spells).to_have_count(1)
    define("2d8")
    button(dialog(gm), "Keep both").click()
    expect(spells).to_contain_text(["1d6", "2d8"])
    button(spells.first, "Change or copy").click()
    dialog(gm).get_by_label("Damage dice").fill("1d4")
    button(dialog(gm), "Define a spell").click()
    expect(spells).to_contain_text(["1d4", "2d8"])

    book = gm.url
    gm.goto("/table/encounters")
    button(gm, "New monster").click()
    dialog(gm).get_by_label("Name", exact=True).fill("Heks")
    dialog(gm).get_by_label("Spells").fill("Gnsit")
    button(dialog(gm), "Define a monster").click()
    button(dialog(gm), "Gnist 2").click()
    expect(gm.locator("#templates")).to_contain_text("Gnist 2")
    gm.goto(book)
    button(spells.first, "Remove").click()
    expect(spells).to_have_count(1)
    assert [each.name for each in table.campaign.world().get(Library).spells] == ["Gnist 2"]
    expect(spells).to_contain_text("Known by Heks")
