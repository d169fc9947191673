"""The line of positions, by pointer and by keyboard."""

import pytest
from playwright.sync_api import expect

from slagbord.core.combat.positions import Positions
from tests.browser.crowd import FOES, PARTY, play, to_turn_of, twelve_fighters
from tests.browser.test_budgets import assert_in_view, button

pytestmark = pytest.mark.browser


def token(table, page, name):
    expect(page.locator("body")).not_to_have_class("settling")
    return page.locator(f"#token-{table.id_of(name)}")


def assert_stands(table, page, name, at):
    expect(token(table, page, name)).to_have_attribute("data-at", str(at))
    assert table.campaign.world().get(Positions).of(table.id_of(name)) == at


def point(page, at):
    return page.locator("#line").evaluate(
        """(line, at) => {
          const [start, end] = JSON.parse(line.dataset.scale);
          const { left, top, width } = line.querySelector(".line-ground").getBoundingClientRect();
          return [left + (width * (at - start)) / (end - start), top + 8];
        }""",
        at,
    )


def test_the_game_master_places_and_a_player_pays_for_her_move(new_table, check_page):
    table = new_table("omen", demo=False)
    campaign, me = table.campaign, twelve_fighters(table.campaign)
    gm = table.laptop(viewport={"width": 1366, "height": 768})
    expect(gm.locator("#line")).to_have_count(0)
    button(gm, "Positions").click()
    button(gm, "20 m").click()
    token(table, gm, FOES[7]).hover()
    gm.mouse.down()
    gm.mouse.move(*point(gm, 6), steps=3)
    gm.mouse.up()
    assert_stands(table, gm, FOES[7], 6)
    token(table, gm, FOES[6]).focus()
    for key in ("Shift+ArrowLeft", "ArrowRight", "Enter"):
        gm.keyboard.press(key)
    assert_stands(table, gm, FOES[6], 16)
    assert_in_view(gm, ".tracker > li:has(.spot)", at_least=12)
    gm.get_by_label(f"Choose {PARTY[2]}").check()
    button(gm, "Act earlier").click()
    expect(gm.locator(".tracker .name").nth(2)).to_have_text(PARTY[2])
    check_page(gm)

    phone = table.phone(me, viewport={"width": 390, "height": 700}, color_scheme="dark")
    phone.touchscreen.tap(*point(phone, 2))
    expect(phone.locator("#line")).to_contain_text(f"It is the turn of {FOES[0]}", use_inner_text=True)
    to_turn_of(campaign, me)
    expect(phone.locator("#now .target b").first).to_have_text(FOES[7])
    assert_in_view(phone, "#now button")
    phone.touchscreen.tap(*point(phone, 10))
    expect(phone.locator("#line-says")).to_contain_text("Too far for one move (2.5 m)")
    phone.touchscreen.tap(*point(phone, 2))
    phone.locator("#line").get_by_role("button", name="Costs 1 Handlingspoäng").tap()
    assert_stands(table, phone, me, 2)
    expect(phone.locator("#now .points")).to_contain_text("1 Handlingspoäng")
    expect(phone.locator("#now .target").first).to_contain_text("In reach")
    play(campaign, "place", name="Bron", at=2)
    expect(gm.locator(f"#card-{table.id_of(me)} .spot")).to_have_text("Bron")
    phone.set_viewport_size({"width": 360, "height": 700})
    check_page(phone)


def test_a_player_steps_into_reach_by_keyboard(new_table, check_page):
    table = new_table("vern", demo=False)
    campaign, me = table.campaign, twelve_fighters(table.campaign)
    play(campaign, "line-up", apart=30)
    play(campaign, "position", actor=FOES[4], at=3)
    to_turn_of(campaign, me)
    phone = table.phone(me, viewport={"width": 390, "height": 700})
    expect(phone.locator("#now .out-of-reach")).to_contain_text(f"Out of reach: {FOES[4]}")
    token(table, phone, me).focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        phone.keyboard.press(key)
    assert_stands(table, phone, me, 2)
    expect(phone.locator("#now .target b")).to_have_text([FOES[4]])
    play(campaign, "line-up", apart=1)
    expect(phone.locator("#now .target")).to_have_count(len(FOES))
    assert_in_view(phone, "#now button")
    phone.set_viewport_size({"width": 360, "height": 700})
    check_page(phone)
    gm = table.laptop(viewport={"width": 1366, "height": 768})
    assert_in_view(gm, ".tracker > li:has(.spot)", at_least=12)

    wall = table.visit(table.server_state.screen_link(), viewport={"width": 1920, "height": 1080})
    assert_in_view(wall, ".line-token", at_least=12)
    assert_in_view(wall, ".company > li", at_least=12)
    expect(wall.get_by_role("button")).to_have_count(0)
