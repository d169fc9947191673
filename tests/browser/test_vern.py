import pytest
from playwright.sync_api import expect

from slagbord.campaigns import Edit
from tests.browser.conftest import turn_to

pytestmark = pytest.mark.browser


def button(within, name, exact=False):
    return within.get_by_role("button", name=name, exact=exact)


def dialog(page):
    return page.locator("#dialog")


def roll(page):
    button(dialog(page), "Roll", exact=True).click()


def key_in(page, face):
    button(dialog(page), str(face), exact=True).click()


def done(page):
    expect(dialog(page)).to_be_hidden()


def character(table, name):
    return table.campaign.world().find(name)


def fighter(table, page, name):
    return page.locator(
        f"#fighter-{table.id_of(name)}" if page.locator(".desk").count() else f"#card-{table.id_of(name)}"
    )


def test_a_scene_and_a_fight_with_a_restart(new_table, check_page):
    table = new_table("vern")
    table.campaign.do(Edit(actor="Siv", changes={"resonance": 20}))
    gm, ragna, siv = table.laptop(), table.phone("Ragna"), table.phone("Siv", color_scheme="dark")

    with table.taps(siv) as test:
        button(siv, "Vilje").click()
        expect(dialog(siv).locator(".glance")).to_have_text("Not counted yet: How hard is it?")
        roll(siv)
    button(gm, "VG 14").click()
    done(gm)
    done(siv)

    button(gm, "Start a fight").click()
    button(gm, "The players start").click()
    done(gm)
    with table.taps(ragna) as declaration:
        button(ragna, "throw Kniv").click()
    button(siv, "cast Ildstorm").click()
    button(ragna, "Correct a mistaken entry").click()
    button(dialog(ragna), "attack with Stridsøks").click()
    with table.taps(gm) as all_monsters:
        button(gm, "All my characters wait").click()
    expect(fighter(table, siv, "Ragna")).to_contain_text("attack with Stridsøks")
    expect(fighter(table, siv, "Banditt 1").locator(".chip")).to_have_count(0)
    button(fighter(table, gm, "Ulf"), "Other").click()
    button(dialog(gm), "wait").click()
    expect(siv.locator("#turn [aria-current]")).to_have_text("Nærkamp")

    turn_to(ragna, "More")
    ragna.get_by_label("I roll real dice").check()
    turn_to(ragna, "Now")
    with table.taps(ragna) as attack:
        button(ragna.locator("#now"), "Banditt 2").click()
        expect(dialog(ragna)).to_be_visible()
        check_page(ragna)
        roll(ragna)
    key_in(ragna, 15)
    expect(dialog(ragna)).to_contain_text("1d12")
    before = gm.locator("#fight").inner_text()
    table.restart()
    gm.reload()
    assert gm.locator("#fight").inner_text() == before
    check_page(gm)
    key_in(ragna, 6)
    done(ragna)
    assert character(table, "Banditt 2").hp == 4
    turn_to(ragna, "Gear")
    expect(ragna.locator("#weapon-1 .crossed")).to_have_count(1)
    turn_to(ragna, "Story")

    with table.taps(siv) as casting:
        button(siv, "cast Ildstorm").click()
        roll(siv)
    done(siv)
    expect(ragna.locator("#spell-queue")).to_contain_text("Lands this round")
    check_page(siv)

    button(gm, "End the fight").click()
    turn_to(siv, "Sheet")
    button(siv, "Release Ildstorm").click()
    dialog(siv).get_by_label("Banditt 1").check()
    siv.locator("#dialog .sheet-foot .primary").click()
    expect(ragna.locator("#spell-queue")).to_have_count(0)
    assert table.campaign.log(1)[0].command == "release"
    assert [each.count for each in (test, declaration, all_monsters, attack, casting)] == [2, 1, 1, 2, 2]


def test_monsters_can_be_prepared_before_there_are_characters(new_table):
    gm = new_table("vern", demo=False).laptop()
    gm.get_by_role("link", name="Adventure").click()
    gm.get_by_role("link", name="Encounters").click()
    expect(button(gm, "New monster")).to_be_visible()


def test_the_game_master_prepares_and_keeps_the_gear(new_table, check_page):
    table = new_table("vern")
    gm = table.laptop()
    gm.locator("#cast").get_by_role("link", name="Ragna").click()
    button(gm, "Kniv: Slitasje 2").click()
    expect(gm.locator("#weapon-2")).to_contain_text("Broken")
    expect(button(gm.locator("#actions"), "Kniv")).to_have_count(0)
    button(gm, "Repair").click()
    expect(gm.locator("#weapon-2 .crossed")).to_have_count(0)

    gm.goto(f"/table/characters/{table.id_of('Ragna')}")
    gm.locator("summary", has_text="Stridsøks").click()
    gm.get_by_label("Damage bonus").first.fill("1")
    gm.get_by_label("Add a weapon").fill("Langsverd")
    button(gm, "Save").click()
    expect(gm.locator("summary", has_text="Langsverd")).to_be_visible()
    assert character(table, "Ragna").weapons[0].damage_bonus == 1

    gm.goto("/table/encounters")
    wolf = gm.locator("#templates li", has_text="Varg")
    wolf.get_by_role("link", name="Edit").click()
    gm.get_by_label("HP before Makt").fill("9")
    button(gm, "Save").click()
    done(gm)
    gm.get_by_role("link", name="Back to the templates").click()
    expect(wolf.locator("dd").first).to_have_text("9")
    wolf.get_by_label("How many").fill("3")
    button(wolf, "Add", exact=True).click()
    done(gm)
    assert (character(table, "Varg 3").hp, character(table, "Varg 3").hit_difficulty) == (9, 14)
    table.campaign.do(table.campaign.command("encounter")(name="Ambush at the stones", remove=True))
    expect(gm.locator("#encounters .card")).to_have_count(0)
    button(wolf, "Remove").click()
    expect(wolf).to_have_count(0)
    gm.set_viewport_size({"width": 360, "height": 740})
    check_page(gm)
