"""The taps that an everyday roll takes, with four players and eight foes."""

import pytest
from playwright.sync_api import expect

from tests.browser.crowd import FOES, PARTY, play, to_turn_of, twelve_fighters

pytestmark = pytest.mark.browser
GAMES = ("omen", "vern")
PHONE = {"viewport": {"width": 360, "height": 700}}


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def finish(page):
    """Take the first of each choice that the dice leave. Gives how many there were."""
    choices = 0
    while True:
        expect(page.locator("body.settling")).to_have_count(0)
        if not page.locator("#dialog[open]").count():
            return choices
        page.locator('#dialog [name="roll.answer"]').first.click()
        choices += 1


@pytest.mark.parametrize(
    ("game", "check", "difficulty"), [("omen", "Smidighet", "Hard"), ("vern", "Makt", "14")]
)
def test_everyone_is_asked_in_three_clicks_and_answers_on_one_card(
    new_table, check_page, game, check, difficulty
):
    table = new_table(game, demo=False)
    name = twelve_fighters(table.campaign, fight=False)
    gm, phone = table.laptop(), table.phone(name, color_scheme="dark", **PHONE)
    with table.taps(gm) as asking:
        gm.get_by_role("button", name="Ask for a roll").click()
        gm.locator("#dialog .option", has_text=check).first.click()
        last = gm.locator("#dialog .sheet-foot .option", has_text=difficulty).first
        last.wait_for()
        check_page(gm)
        last.click()
    expect(phone.locator("#dialog .chosen")).to_be_visible()
    check_page(phone)
    with table.taps(phone) as answering:
        button(phone.locator("#dialog"), "Roll").click()
        choices = finish(phone)
    card = gm.locator("#log .group")
    expect(card).to_contain_text("Waiting for Ragnhild, Tyra, Ulf")
    while rolls := table.campaign.open_rolls():
        table.campaign.answer(rolls[0].number, seed=1)
    play(table.campaign, "note", text="Next")
    gm.reload()
    expect(card.locator(".said")).to_have_count(len(PARTY))
    check_page(gm)
    assert (asking.count, answering.count - choices) == (3, 1)


@pytest.mark.parametrize("game", GAMES)
def test_an_attack_takes_two_taps_and_its_card_covers_nothing_needed(new_table, check_page, game):
    table = new_table(game, demo=False)
    name = twelve_fighters(table.campaign)
    to_turn_of(table.campaign, name)
    phone = table.phone(name, **PHONE)
    with table.taps(phone) as taps:
        button(phone.locator("#now"), FOES[1]).first.click()
        expect(phone.locator("#dialog .settled")).to_contain_text(FOES[1])
        expect(phone.locator("#dialog .glance")).to_contain_text("%")
        check_page(phone)
        button(phone.locator("#dialog"), "Roll").click()
        choices = finish(phone)
    card = phone.locator(
        "#own-result > ul > li" if phone.locator("#own-result li").count() else "#latest li"
    ).first
    expect(card).to_contain_text(FOES[1])
    expect(card.locator(".said").first).to_be_in_viewport()
    assert taps.count - choices == 2
    covered = phone.evaluate(
        """[...document.querySelectorAll("#now button, .bar a")].filter((each) => {
             const { x, y, width, height } = each.getBoundingClientRect();
             const top = document.elementFromPoint(x + width / 2, y + height / 2);
             return height && top?.closest("#own-result");
           }).map((each) => each.textContent)"""
    )
    assert covered == []
    check_page(phone)


def test_a_defence_is_one_tap_and_a_real_die_one_more(new_table, check_page):
    table = new_table("vern")
    gm, phone = table.laptop(), table.phone("Ragna", **PHONE)
    attack, dialog = (
        {"actor": table.id_of("Banditt 1"), "target": table.id_of("Ragna")},
        phone.locator("#dialog"),
    )
    table.campaign.random.seed(1)
    gm.request.post("/table/do/attack", form=attack)
    with table.taps(phone) as rolled:
        dialog.get_by_role("button", name="Roll 1d20").click()
        finish(phone)
    phone.evaluate("localStorage.setItem('dice', 'physical')")
    gm.request.post("/table/do/attack", form=attack)
    with table.taps(phone) as typed:
        expect(button(dialog, "1")).to_be_visible()
        check_page(phone)
        button(dialog, "1").click()
        expect(phone.locator(".logged.tone-bad").first).to_contain_text("Banditt 1 hits you")
    assert (rolled.count, typed.count) == (1, 1)
