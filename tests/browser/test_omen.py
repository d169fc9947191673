from importlib.resources import files

import pytest
from playwright.sync_api import expect

from slagbord.omen.tabletop import SetLock, StartFight
from slagbord.omen.tabletop.state.scene import Locks, Scene
from tests.browser.conftest import turn_to

pytestmark = pytest.mark.browser


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def starting(within, name):
    return within.get_by_role("button", name=name).first


def character(table, name):
    return table.campaign.world().find(name)


def settle(page):
    """Take the first choice of any question, until the dialog closes."""
    while True:
        expect(page.locator("body")).not_to_have_class("settling")
        if not page.locator("#dialog[open]").count():
            return
        page.locator("#dialog .option:visible").first.click()


def close(page):
    page.keyboard.press("Escape")


def test_a_scene_and_a_fight(new_table, check_page):
    table = new_table("omen")
    table.campaign.random.seed(1)
    gm, bjorn, tyra = table.laptop(), table.phone("Björn"), table.phone("Tyra", color_scheme="dark")
    dialog = gm.locator("#dialog")

    with table.taps(gm) as taps:
        button(gm, "Bright").click()
    assert taps.count == 1
    turn_to(tyra, "Story")
    expect(tyra.locator("#scene")).to_contain_text("Bright")
    turn_to(tyra, "Now")
    with table.taps(tyra) as taps:
        starting(tyra, "Notice").click()
        expect(tyra.locator("#dialog .glance")).to_contain_text("%")
        button(tyra.locator("#dialog"), "Roll").click()
        button(gm.locator("#questions"), "Exposed").click()
        expect(tyra.locator("#dialog [data-then]")).to_have_count(0)
        settle(tyra)
    assert taps.count <= 3
    close(tyra)
    close(gm)

    button(gm, "Start a fight").click()
    for name in ("Eir", "Rövare"):
        dialog.get_by_role("checkbox", name=name).uncheck()
    button(dialog, "Tyra acts earlier").click()
    button(dialog, "Start a fight").click()
    order = gm.locator(".tracker > li:has(~ .divider) .name")
    expect(order).to_have_text(["Björn", "Tyra", "Hövding"])
    close(gm)
    expect(tyra.locator("h1")).to_have_text("Björn acts")

    turn_to(bjorn, "More")
    bjorn.get_by_label("I roll real dice").check()
    turn_to(bjorn, "Now")
    button(bjorn.locator("#attacks"), "Hövding").click()
    keypad = bjorn.locator("#dialog")
    button(keypad, "Roll").click()
    for name in ("1", "1"):
        button(keypad, name).click()
    choices = keypad.locator(".option b")
    expect(choices.first).to_be_visible()
    offered = choices.all_text_contents()

    table.restart()
    table.campaign.random.seed(1)
    for page in (gm, bjorn, tyra):
        page.reload()
    expect(order).to_have_text(["Björn", "Tyra", "Hövding"])
    expect(gm.locator(".tracker > [aria-current] .name")).to_have_text("Björn")
    expect(choices).to_have_text(offered)
    keypad.locator(".option").first.click()
    button(keypad, "Roll for me").click()
    settle(bjorn)
    close(bjorn)
    assert character(table, "Hövding").damage > 0
    with table.taps(bjorn) as taps:
        starting(bjorn.locator("#attacks"), "Gard").click()
        expect(gm.locator(".tracker > [aria-current]")).to_contain_text("Gard")
    assert taps.count == 1
    button(bjorn, "End the turn").click()

    with table.taps(tyra) as taps:
        button(tyra.get_by_role("group", name="Jaktbåge"), "Hövding").click()
        button(tyra.locator("#dialog"), "Roll").click()
        settle(tyra)
    assert taps.count <= 3
    close(tyra)
    expect(tyra.locator("#attacks")).to_contain_text("A shot needs a loaded weapon.")
    check_page(tyra)
    check_page(gm)
    assert "Varg" not in tyra.content()
    button(gm, "End the fight").click()
    expect(tyra.locator("#moment")).to_have_count(0)


def test_a_repair_and_the_time_skip_that_ends_it(new_table, check_page):
    table = new_table("omen")
    table.campaign.random.seed(1)
    gm, bjorn = table.laptop(), table.phone("Björn", "More")
    bjorn.get_by_role("link", name="Workshop").click()
    check_page(bjorn)
    starting(bjorn.locator("#repair"), "Svärd").click()
    button(bjorn.locator("#dialog"), "Roll").click()
    settle(bjorn)
    expect(gm.locator("#clocks")).to_contain_text("2 h left")
    dialog = gm.locator("#dialog")
    button(gm, "Skip time").click()
    button(dialog, "4 h").click()
    expect(dialog.get_by_text("Svärd").first).to_be_visible()
    assert character(table, "Björn").item("Svärd").wear == 1
    button(dialog, "Let time pass").click()
    expect(bjorn.locator("#repair")).to_contain_text("Nothing has Slitage.")


def test_the_editor_equips_a_monster(new_table, check_page):
    table = new_table("omen")
    gm = table.laptop(viewport={"width": 360, "height": 740})
    gm.goto(f"/table/characters/{table.id_of('Varg')}")
    button(gm, "Närkamp").click()
    expect(gm.get_by_label("All of them")).to_have_value("Lönndom, Närkamp")
    gm.get_by_label("Rustningsvärde").fill("2")
    gm.get_by_label("Add a material").fill("3 Järn")
    button(gm, "Save").click()
    expect(gm.get_by_label("Units")).to_have_value("3")
    assert character(table, "Varg").armour.armour == 2
    check_page(gm)


def test_designed_dialogs_open_with_some_outside_the_fight(new_table):
    table = new_table("omen")
    table.campaign.do(StartFight(order=("Varg", "Björn")))
    gm, eir = table.laptop(), table.phone("Eir", "Sheet")
    expect(eir.locator("#attacks")).to_contain_text("Stav")
    commands = table.campaign.commands()
    for form in (files("slagbord.web.omen") / "templates" / "forms").iterdir():
        name = form.name.removesuffix(".html")
        for page in [gm, eir] if commands[name].player_fields is not None else [gm]:
            reply = page.request.get(f"/table/do/{name}", params={"actor": table.id_of("Eir")})
            assert "<form" in reply.json()["dialog"], name


def test_a_player_picks_a_lock_and_tracks_with_the_game_masters_leave(new_table, check_page):
    table = new_table("omen")
    table.campaign.do(SetLock(name="Porten", difficulty="very-easy"))
    gm, tyra = table.laptop(), table.phone("Tyra")
    dialog = tyra.locator("#dialog")

    starting(tyra.locator("#checks"), "Pick or disarm").click()
    expect(dialog.get_by_label("Porten")).to_be_visible()
    check_page(tyra)
    button(dialog, "Roll").click()
    expect(dialog).to_contain_text("Which lock?")
    starting(dialog, "Porten").click()
    settle(tyra)
    lock = table.campaign.world().get(Locks).named("Porten")
    assert lock.opened != bool(lock.failed)
    close(tyra)

    starting(tyra.locator("#checks"), "Track").click()
    button(dialog, "Roll").click()
    expect(gm.get_by_text("It moves everyone's clock by 8 h.").first).to_be_visible()
    assert table.campaign.world().get(Scene).minutes == 0
