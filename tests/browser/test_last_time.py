from playwright.sync_api import expect

from tests.browser.conftest import turn_to


def test_a_phone_opens_on_last_time_and_can_search_it(new_table):
    table = new_table("vern")
    table.campaign.do(table.campaign.command("coins")(actor="Ragna", amount=12))
    phone = table.phone("Ragna")
    table.restart()
    expect(phone.locator("#last-time")).to_contain_text("coins +12")
    phone.click("[data-put-away]")
    turn_to(phone, "Log")
    phone.fill("#log-words", "COINS +12")
    phone.keyboard.press("Enter")
    expect(phone.locator("#log-entries .logged")).to_have_count(1)
    phone.get_by_role("link", name="Last time").click()
    expect(phone.locator("#recap")).to_contain_text("coins +12")
    turn_to(phone, "Now")
    expect(phone.locator("#clock")).to_contain_text("Day 1, 08:00")
    expect(phone.locator("#last-time")).to_be_hidden()
