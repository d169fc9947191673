import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE

pytestmark = pytest.mark.browser


def begin(page, table, new, name):
    page.locator(".shelves nav").get_by_role("link", name=table).click()
    page.get_by_role("link", name=new).click()
    page.get_by_label("Name").fill(name)


def add_effect(page, on, bonus):
    page.get_by_role("button", name="Add an effect").click()
    page.get_by_label("Applies to").select_option(on)
    page.get_by_label("Bonus").fill(bonus)


def save(page, name):
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#rows-added")).to_contain_text(name)


def duel(page):
    page.goto("/lab")
    page.get_by_label("First duellist").select_option(label="Ulf")
    page.get_by_label("Second duellist").select_option(label="Banditt 2")
    page.get_by_role("button", name="Work it out").click()
    return page.get_by_text("A win for Ulf").inner_text(timeout=90_000)


def test_a_talent_a_condition_and_a_spell_from_the_form_to_the_table_the_lab_and_the_book(
    new_table, check_page
):
    table = new_table("vern")
    gm = table.laptop()
    gm.get_by_role("link", name="Rulings").click()
    gm.get_by_role("link", name="Add house rules").click()

    begin(gm, "Talents", "New talent", "Runekyndig")
    add_effect(gm, "cast", "2")
    # With Resonans +1 a d20 reaches VG 12 in 10 ways of 20, and with +2 more in 12.
    expect(gm.locator("#row-odds .moved td")).to_have_text(["50.0%", "60.0%"])
    check_page(gm)
    save(gm, "Runekyndig")

    begin(gm, "Conditions", "New condition", "Frossen")
    gm.get_by_label("Rounds").fill("3")
    add_effect(gm, "attack", "-4")
    expect(gm.locator("#row-words")).to_contain_text("for 3 rounds")
    save(gm, "Frossen")

    begin(gm, "Spells", "New spell", "Rimfrost")
    gm.get_by_label("Damage dice").fill("1d6")
    gm.get_by_label("Gives a condition").select_option(label="Frossen")
    expect(gm.locator("#row-odds")).to_contain_text("Frossen")
    save(gm, "Rimfrost")
    check_page(gm)

    unaided = duel(gm)
    gm.goto(f"/table/characters/{table.id_of('Ulf')}")
    for label, name in (("Add a talent", "Runekyndig"), ("Add a spell", "Rimfrost")):
        gm.get_by_label(label).fill(name)
        gm.get_by_label(label).press("Enter")
        expect(gm.locator(f'[data-thing="{name}"]')).to_be_visible()
        expect(gm.locator("body")).not_to_have_class("settling")
    gm.goto(f"/table?character={table.id_of('Ulf')}")
    gm.get_by_role("button", name="Rimfrost").click()
    gm.locator("#dialog").get_by_text("Banditt 1").click()
    table.campaign.random.seed(5)
    gm.locator("#dialog .sheet-foot .primary").click()
    expect(gm.locator("#log")).to_contain_text("Frossen")
    expect(gm.locator("#log")).to_contain_text("Runekyndig")
    assert table.campaign.world().find("Banditt 1").conditions == ["Frossen"]

    assert duel(gm) != unaided
    expect(gm.get_by_text("Counted for Ulf: Runekyndig, Rimfrost, Frossen.")).to_have_count(1)

    gm.goto("/reference/vern/book")
    for name, words in (("Runekyndig", "Bonus +2"), ("Frossen", "3 rounds"), ("Rimfrost", "Frossen")):
        expect(gm.locator("tr").filter(has_text=name).filter(has_text=words)).to_have_count(1)


def test_a_copy_with_two_mistakes_on_a_phone(new_table, check_page):
    table = new_table("vern")
    gm = table.visit(table.server_state.link, **PHONE)
    gm.goto("/table/house-rules/rows")
    check_page(gm)
    gm.locator("#row-knife").get_by_role("link", name="Make a copy").click()
    gm.get_by_label("Sides of the damage die").fill("1")
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("[aria-invalid]")).to_have_count(2)
    check_page(gm)
    gm.get_by_label("Name").fill("Tollekniv")
    gm.get_by_label("Sides of the damage die").fill("6")
    gm.get_by_role("combobox", name="Traits").select_option("long")
    expect(gm.locator('[name="traits"][value="long"]:checked[type=checkbox]')).to_be_visible()
    save(gm, "Tollekniv")
    weapons = table.campaign.rules().tables.weapons
    assert (weapons["tollekniv"].die, weapons["tollekniv"].traits) == (6, (*weapons["knife"].traits, "long"))


def test_an_omen_spell_is_copied_from_the_example(new_table):
    table = new_table("omen")
    gm = table.laptop()
    gm.goto("/table/house-rules/rows?table=checks")
    gm.get_by_role("button", name="Förhäxa").click()
    gm.locator(".shelved", has_text="Förhäxa").get_by_role("link", name="Make a copy").click()
    gm.get_by_label("Name").fill("Förbanna")
    gm.get_by_label("Handlingspoäng").fill("1")
    expect(gm.locator("#row-odds")).to_contain_text("Förhexad")
    save(gm, "Förbanna")
    checks = table.campaign.rules().tables.checks
    model = next(row for row in checks.values() if row.name == "Förhäxa")
    assert (checks["forbanna"].cost, checks["forbanna"].results) == (1, model.results)
