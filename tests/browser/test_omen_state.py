"""OMEN's gear and turn order, on a phone and on the laptop."""

import pytest
from playwright.sync_api import expect

from slagbord.campaigns import AddCharacters, Edit
from slagbord.omen.tabletop import StartFight
from tests.browser.test_omen import button, character

pytestmark = pytest.mark.browser


def test_a_hand_over_asks_to_whom_and_moves_that_row(new_table, check_page):
    table = new_table("omen")
    rows = ["Medicin", {"extract": "Medicin", "effects": "Motgift"}]
    table.campaign.do(Edit(actor="Tyra", changes={"extracts": rows}))
    tyra = table.phone("Tyra")
    dialog = tyra.locator("#dialog")
    tyra.get_by_role("link", name="Gear").or_(button(tyra, "Gear")).first.click()
    button(tyra.locator("#gear .row", has_text="Antidote"), "Hand over").click()
    expect(dialog).to_contain_text("Antidote")
    check_page(tyra)
    expect(dialog).to_contain_text("Who gets it?")
    button(dialog, "Björn").click()
    expect(tyra.locator("#gear")).not_to_contain_text("Antidote")
    assert [each.effects for each in character(table, "Björn").extracts] == [["antidote"]]
    assert [each.effects for each in character(table, "Tyra").extracts] == [[]]


def test_a_hidden_player_character_takes_her_turn_beside_the_others(new_table, check_page):
    table = new_table("omen")
    table.campaign.do(AddCharacters(sheets=[{"name": "Skuggan", "kind": "npc", "hidden": True}]))
    table.campaign.do(Edit(actor="Tyra", changes={"hidden": True}))
    table.campaign.do(StartFight(order=("Skuggan", "Tyra", "Björn", "Hövding")))
    gm, tyra, bjorn = table.laptop(), table.phone("Tyra"), table.phone("Björn")
    for phone in (tyra, bjorn):
        expect(button(phone, "End the turn")).to_be_visible()
        expect(phone.locator("body")).not_to_contain_text("Skuggan")
    button(tyra, "End the turn").click()
    expect(button(tyra, "End the turn")).to_be_hidden()
    expect(bjorn.locator("body")).not_to_contain_text("Tyra")

    button(gm, "Order").click()
    dialog = gm.locator("#dialog")
    dialog.get_by_role("button", name="Hövding").click()
    expect(button(dialog, "Move in the turn order")).to_be_visible()
    check_page(gm)
    button(dialog, "Move in the turn order").click()
    expect(bjorn.locator("body")).to_contain_text("Hövding has a new place in the turn order")
