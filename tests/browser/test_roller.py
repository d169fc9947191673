import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 740}


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def test_odds_follow_typing_and_rulings_and_the_roll_gets_a_verdict(open_page):
    page = open_page("/roll/vern/test")
    chance, modifier = page.locator(".headline .figure"), page.locator("#field-modifier")
    expect(chance).to_have_text("45.0%")
    modifier.fill("2")
    expect(chance).to_have_text("55.0%")
    expect(modifier).to_be_focused()
    modifier.press("ArrowUp")
    expect(chance).to_have_text("60.0%")

    page.get_by_text("A total equal to the VG").click()
    beaten = page.get_by_label("The VG must be beaten.")
    beaten.check()
    expect(chance).to_have_text("55.0%")
    expect(beaten).to_be_focused()

    press(page, "Roll")
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text("The VG must be beaten.")
    press(page, "Done")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_bad_entry_is_kept_and_explained_until_it_is_mended(open_page):
    page = open_page("/roll/vern/test")
    modifier, error = page.locator("#field-modifier"), page.locator("#error-modifier")
    modifier.fill("two")
    press(page, "Roll")
    expect(error).to_contain_text("Give a whole number.")
    expect(modifier).to_have_value("two")
    expect(modifier).to_be_focused()
    expect(page.get_by_role("dialog")).to_be_hidden()
    modifier.fill("−1")
    expect(error).to_be_empty()
    expect(page.locator(".headline .figure")).to_have_text("40.0%")


def test_free_dice_are_entered_on_the_keypad(open_page):
    page = open_page("/roll/dice", **PHONE)
    page.get_by_role("button", name="4d6kh3").click()
    expect(page.locator("#glance")).to_contain_text("12.24")
    press(page, "Enter dice", "6", "5", "3", "Erase the last die", "1", "4", "Use these dice")
    expect(page.locator(".verdict b")).to_have_text("15")
    expect(page.get_by_role("dialog")).to_contain_text("dropped 1")

    press(page, "Done")
    page.get_by_role("button", name="2d10+5").click()
    press(page, "Enter dice", "Close")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_free_dice_compare_and_count(open_page):
    page = open_page("/roll/dice", **PHONE)
    page.get_by_role("button", name="2d10+4 >= 13").click()
    expect(page.locator("#glance")).to_contain_text("72.0%")
    press(page, "Enter dice", "4", "5", "Use these dice")
    expect(page.locator(".verdict")).to_contain_text("Success (13 against 13)")
    press(page, "Done")
    page.get_by_role("button", name="6d10>=8").click()
    expect(page.locator(".headline")).to_contain_text("Successes")
    expect(page.get_by_text("is read as a count of successes")).to_be_visible()


def test_a_choice_after_the_dice_is_asked_and_answered(open_page):
    page = open_page("/roll/omen/check", **PHONE)
    before = page.locator(".headline").inner_text()
    page.locator("#field-advantage").fill("1")
    expect(page.locator(".headline")).not_to_have_text(before, use_inner_text=True)
    press(page, "Enter dice", "9", "6", "2", "Use these dice")
    worst = page.get_by_role("button", name="Keep 6 + 2")
    expect(worst).to_contain_text("Utfall 8")
    worst.click()
    page.get_by_role("button", name="Lower to").last.click()
    expect(page.locator(".verdict")).to_contain_text("(VML)")


def test_a_phone_reaches_the_other_rolls(open_page):
    page = open_page("/roll", **PHONE)
    press(page, "Other rolls")
    page.get_by_role("link", name="Brew").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Brew")


@pytest.mark.parametrize("path", ["/roll/omen/ranged", "/roll/omen/brew", "/roll/vern/attack", "/roll/dice"])
def test_nothing_scrolls_sideways_on_a_phone(open_page, path):
    page = open_page(path, **PHONE)
    page.evaluate("() => document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    assert page.evaluate("() => document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_theme_follows_the_system_until_another_is_chosen(open_page):
    page = open_page("/roll", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 18, 15)")
    press(page, "Switch between light and dark")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(241, 234, 219)")


def test_old_odds_are_marked_and_a_reload_keeps_the_form_and_the_search(open_page):
    page, held = open_page("/roll/vern/test"), []
    page.route("**/odds", lambda route: held.append(route))
    page.locator("#field-modifier").fill("2")
    expect(page.locator("#odds .measure").first).to_have_css("opacity", "0.35")
    held.pop().continue_()
    expect(page.locator("#odds .measure").first).to_have_css("opacity", "1")
    page.reload()
    expect(page.locator("#field-modifier")).to_have_value("2")
    expect(page.locator(".headline .figure")).to_have_text("55.0%")

    # The words are typed before the page's script has come.
    scripts = []
    page.route("**/reference.js*", lambda route: scripts.append(route))
    page.get_by_role("link", name="Rules", exact=True).click()
    page.get_by_label("Search").fill("Slitasje")
    while not scripts:
        page.wait_for_timeout(10)
    scripts.pop().continue_()
    page.unroute("**/reference.js*")
    expect(page.get_by_text("Found:")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Search")).to_have_value("Slitasje")
