"""The screens' budgets in taps and pixels, with four players and eight foes."""

import pytest
from playwright.sync_api import expect

from slagbord.core.state.world import CHARACTER
from tests.browser.crowd import FOES, PARTY, play, to_turn_of, twelve_fighters

pytestmark = pytest.mark.browser
both_games = pytest.mark.parametrize(("game", "theme"), [("omen", "light"), ("vern", "dark")])

# In view means that the middle of each edge can be hit: nothing is cut off, scrolled away or covered.
OUT_OF_VIEW = """(all) => all.filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  return [top + 2, bottom - 2].some((y) => !each.contains(document.elementFromPoint((left + right) / 2, y)));
}).map((each) => each.textContent.trim())"""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def assert_in_view(page, selector, at_least=1):
    expect(page.locator("body")).not_to_have_class("settling")
    found = page.locator(selector).locator("visible=true")
    assert found.count() >= at_least, selector
    assert found.evaluate_all(OUT_OF_VIEW) == []


@both_games
def test_the_phone(new_table, check_page, game, theme):
    table = new_table(game, demo=False)
    me = twelve_fighters(table.campaign)
    phone = table.phone(me, viewport={"width": 390, "height": 700}, color_scheme=theme)
    phone.evaluate("window.buzzes = 0; navigator.vibrate = () => window.buzzes++; null")
    expect(phone.get_by_role("navigation")).to_have_count(1)
    for screen in ("Sheet", "Gear", "Story", "Log", "More"):
        with table.taps(phone) as taps:
            phone.get_by_role("navigation", name="The campaign").get_by_role("link", name=screen).click()
            expect(phone.locator(".bar [aria-current]")).to_have_text(screen)
        assert taps.count == 1
        phone.set_viewport_size({"width": 360, "height": 700})
        check_page(phone)
        phone.set_viewport_size({"width": 390, "height": 700})

    if game == "vern":
        play(table.campaign, "declare", actor=me, action="attack")
    expect(phone).to_have_title(f"More · {me}")
    before = phone.evaluate("buzzes")
    to_turn_of(table.campaign, me, declared=game == "vern")
    expect(phone).to_have_title(f"● Your turn · {me}")
    assert phone.evaluate("buzzes") == before + 1

    phone.locator(".bar a").first.click()
    expect(phone.locator("h1")).to_have_text("Your turn")
    expect(button(phone, "End the turn" if game == "omen" else "Pass")).to_be_visible()
    assert_in_view(phone, "#own-strip .health")
    assert_in_view(phone, "#now .target", at_least=len(FOES))
    assert_in_view(phone, "#now button")
    phone.set_viewport_size({"width": 360, "height": 700})
    check_page(phone)
    with table.taps(phone) as taps:
        button(phone.locator("#now"), FOES[4]).click()
        expect(phone.locator("#dialog")).to_contain_text(FOES[4])
    assert taps.count == 1


@both_games
def test_the_game_masters_screen(new_table, check_page, game, theme):
    table = new_table(game, demo=False)
    campaign = table.campaign
    to_turn_of(campaign, twelve_fighters(campaign))
    gm = table.laptop(viewport={"width": 1366, "height": 768}, color_scheme=theme)
    row = {name: gm.locator(f"#card-{table.id_of(name)}") for name in PARTY + FOES}
    assert_in_view(gm, ".tracker > li:has(.health svg)", at_least=12)
    assert_in_view(gm, "#board > :first-child button")
    assert_in_view(gm, "#log .log > :first-child")
    assert gm.locator("#dice").bounding_box()["y"] > gm.locator("#log").bounding_box()["y"]
    check_page(gm)

    def damaged():
        """Whose sheets the latest entry changed."""
        sheets = {key.removeprefix(CHARACTER) for key in campaign.log(1)[0].changes}
        return [name for name in PARTY + FOES if table.id_of(name) in sheets]

    with table.taps(gm) as taps:
        row[FOES[3]].get_by_role("textbox").click()
        gm.keyboard.type("40\n")
        expect(row[FOES[3]]).to_contain_class("defeated")
    assert (taps.count, damaged()) == (1, [FOES[3]])
    for name in FOES[5:7]:
        row[name].get_by_role("checkbox").check()
    row[FOES[5]].get_by_role("textbox").press_sequentially("2\n")
    expect(gm.locator("#for-chosen")).to_be_hidden()
    assert damaged() == list(FOES[5:7])

    with table.taps(gm) as taps:
        button(gm, f"Give {FOES[4]} a condition").click()
        gm.locator("#dialog").get_by_label("Rädd").check()
        button(gm, "2 rounds").click()
        expect(row[FOES[4]].locator(".condition")).to_have_text("Rädd 2")
    assert taps.count == 3

    button(gm, "Clear away the defeated").click()
    expect(row[FOES[3]]).to_have_count(0)
    expect(gm.locator("body")).not_to_have_class("settling")
    gm.keyboard.press("u")
    expect(row[FOES[3]]).to_have_count(1)
    gm.keyboard.type("/ragn\n")
    expect(gm.locator("#portrait h2")).to_have_text("Ragnhild")
    gm.keyboard.type("/free dice\n")
    expect(gm.locator("#dialog h2")).to_contain_text("Roll free dice")
    gm.keyboard.press("Escape")
    gm.set_viewport_size({"width": 360, "height": 740})
    check_page(gm)


@pytest.mark.parametrize("game", ["omen", "vern"])
def test_an_ambush_takes_two_clicks_and_four_more_enemies_four(new_table, game):
    table = new_table(game, demo=False)
    twelve_fighters(table.campaign, fight=False)
    play(table.campaign, "define-monster", name="Varg")
    play(table.campaign, "encounter", name="Vadstället", add=("Varg=2@10",), first="foes")
    gm = table.laptop(viewport={"width": 1366, "height": 768})
    with table.taps(gm) as ambush:
        gm.locator("#foes").click()
        gm.get_by_role("button", name="Vadstället").click()
        expect(gm.locator(".tracker > [aria-current]", has_text="Varg").first).to_be_visible()
    with table.taps(gm) as more:
        gm.locator("#foes").click()
        gm.locator("#dialog").get_by_label("Rövare").check()
        gm.locator("#dialog").get_by_label("4").check()
        button(gm, "Add").click()
        expect(gm.locator(".tracker .name", has_text="Rövare")).to_have_count(12)
    assert (ambush.count, more.count) == (2, 4)


@pytest.mark.parametrize(("game", "check"), [("omen", "Kunskap"), ("vern", "Vilje")])
def test_a_check_gets_its_difficulty_in_one_click(new_table, game, check):
    table = new_table(game, demo=False)
    phone, gm = table.phone(twelve_fighters(table.campaign, fight=False)), table.laptop()
    with table.taps(phone) as taps, table.taps(gm) as clicks:
        phone.get_by_role("button", name=check).click()
        button(phone.locator("#dialog"), "Roll").click()
        gm.locator("#questions .spread button").nth(1).click()
        expect(gm.locator("#questions .spread")).to_have_count(0)
    assert (taps.count, clicks.count) == (2, 1)
    assert not any(roll.asks("unknown") for roll in table.campaign.open_rolls())


@both_games
def test_the_shared_screen_follows_the_fight_in_large_type(new_table, check_page, game, theme):
    table = new_table(game, demo=False)
    me = twelve_fighters(table.campaign)
    size = {"width": 1920, "height": 1080}
    wall = table.visit(table.server_state.screen_link(), viewport=size, color_scheme=theme)
    to_turn_of(table.campaign, me)
    expect(wall.locator("h1")).to_have_text(f"{me} acts")
    assert_in_view(wall, ".company > li", at_least=12)
    assert wall.locator(".name").first.evaluate("(name) => parseFloat(getComputedStyle(name).fontSize)") >= 36
    expect(wall.get_by_role("button")).to_have_count(0)
    check_page(wall)


def test_a_phone_notices_silence_within_a_minute(new_table):
    table = new_table("vern")
    phone = table.phone("Siv")
    phone.clock.install()
    with phone.expect_response("**/table?fragment=1"):
        phone.reload()
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 5)
    expect(phone.locator("#lost")).to_be_hidden()
    phone.route("**/live", lambda route: None)
    phone.clock.run_for(55_000)
    expect(phone.locator("#lost")).to_be_visible()
    phone.unroute("**/live")
    phone.clock.resume()
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.locator("#lost")).to_be_hidden()
