"""What is typed outlasts other people's changes, Escape, a lost connection and a reload."""

import pytest
from playwright.sync_api import expect

from slagbord.campaigns import Edit, Note

pytestmark = pytest.mark.browser


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def editor(table, name):
    gm = table.laptop()
    gm.on("dialog", lambda leaving: leaving.accept())
    gm.goto(f"/table/characters/{table.id_of(name)}")
    return gm


@pytest.mark.parametrize(("game", "name"), [("omen", "Tyra"), ("vern", "Siv")])
def test_notes_from_a_phone_that_was_offline_join_the_game_masters(new_table, game, name):
    table = new_table(game)
    table.campaign.do(Edit(actor=name, changes={"notes": "The ford."}))
    gm, phone = table.laptop(), table.phone(name, "Story")
    gm.goto(f"/table?character={table.id_of(name)}")
    theirs, hers = (page.get_by_role("textbox", name="Notes", exact=True) for page in (gm, phone))
    phone.context.set_offline(True)
    hers.fill("The ford.\nFind the key")
    theirs.fill("The ford.\nOwes the ferryman")
    theirs.blur()
    expect(gm.locator(".saved").first).to_have_text("Saved")
    phone.context.set_offline(False)
    expect(hers).to_have_value("The ford.\nOwes the ferryman\nFind the key")
    phone.keyboard.type(" soon")
    hers.blur()
    expect(theirs).to_have_value("The ford.\nOwes the ferryman\nFind the key soon")
    table.errors[:] = [error for error in table.errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_notes_outlast_a_closed_tab_and_a_lost_reply(new_table):
    table = new_table("vern")
    siv = table.phone("Siv", "Story")
    siv.on("dialog", lambda leaving: leaving.accept())
    notes = siv.get_by_role("textbox", name="Notes")
    siv.route("**/table/edit", lambda route: route.fulfill(body=""))
    notes.fill("Find the key")
    siv.goto("about:blank")
    table.campaign.do(Edit(actor="Siv", changes={"notes": "Owes Ulf"}))
    siv.unroute("**/table/edit")
    siv.goto("/table/story")
    expect(notes).to_have_value("Owes Ulf\nFind the key")

    siv.route("**/table/edit", lambda route: (route.fetch(), route.fulfill(body="")), times=1)
    notes.fill("Owes Ulf\nFind the key. So")
    notes.blur()
    expect(siv.locator("#trouble")).to_contain_text("No contact")
    notes.fill("Owes Ulf\nFind the key. Soon")
    notes.blur()
    expect(siv.locator(".saved")).to_have_text("Saved")
    assert table.campaign.character("Siv").notes == "Owes Ulf\nFind the key. Soon"


@pytest.mark.parametrize(
    ("game", "name", "weapon"), [("omen", "Tyra", "Spjut"), ("vern", "Ulf", "Langsverd")]
)
def test_the_editor_keeps_its_text_through_changes_and_a_reload(new_table, game, name, weapon):
    table = new_table(game)
    table.campaign.do(Edit(actor=name, changes={"notes": ""}))
    gm, had = editor(table, name), len(table.campaign.character(name).weapons)
    adding, notes = gm.get_by_label("Add a weapon"), gm.get_by_label("Notes", exact=True)
    adding.fill(weapon)
    notes.fill("Limps")
    table.campaign.do(Edit(actor=name, changes={"weapons.new": "Kniv", "notes": "My own", "coins": 9}))
    expect(gm.get_by_label("Coins")).to_have_value("9")
    expect(adding).to_have_value(weapon)
    gm.reload()
    expect(adding).to_have_value(weapon)
    button(gm, "Save").click()
    expect(notes).to_have_value("My own\nLimps")
    expect(adding).to_have_value("")
    gm.get_by_label("Coins").fill("1")
    button(gm, "Discard what I typed").click()
    gm.reload()
    expect(gm.get_by_label("Coins")).to_have_value("9")
    expect(adding).to_have_value("")
    assert len(table.campaign.character(name).weapons) == had + 2


def test_a_typed_skill_and_two_tapped_ones_all_hold(new_table):
    table = new_table("omen")
    gm = editor(table, "Varg")
    gm.get_by_label("All of them").fill("Lönndom, Ylande")
    gm.get_by_label("Coins").fill("4")
    for skill in ("Närkamp", "Noggrann", "Lönndom"):
        button(gm, skill).click()
    expect(button(gm, "Lönndom")).to_have_attribute("aria-pressed", "false")
    expect(gm.get_by_label("All of them")).to_have_value("Ylande, Närkamp, Noggrann")
    expect(gm.get_by_label("Coins")).to_have_value("4")
    expect(gm.locator(".field-error:not(:empty)")).to_have_count(0)
    varg = table.campaign.character("Varg")
    assert varg.shown(table.campaign.rules())["skills"] == ["Ylande", "Närkamp", "Noggrann"]


def test_a_dialog_keeps_its_text_until_it_is_sent(new_table):
    table = new_table("vern")
    gm, siv = table.laptop(), table.phone("Siv", "Story")
    gm.goto("/table/rulings")
    written = '[vern.rulings]\ntest-die = "3d6'
    button(gm, "Open a file, or edit as text").click()
    gm.locator("#house-text").fill(written)
    gm.keyboard.press("Escape")
    gm.reload()
    button(gm, "Open a file, or edit as text").click()
    expect(gm.locator("#house-text")).to_have_value(written)

    text = siv.locator("#dialog [name=text]")
    button(siv, "Write in the log").click()
    text.fill("We camp here")
    table.campaign.do(Note(text="Rain"))
    expect(siv.locator("#news")).to_contain_text("Rain")
    siv.keyboard.press("Escape")
    button(siv, "Write in the log").click()
    expect(siv.locator("#done")).to_contain_text("What you had typed is back")
    siv.locator("#dialog .primary").click()
    expect(siv.locator("#news")).to_contain_text("We camp here")
    siv.reload()
    button(siv, "Write in the log").click()
    expect(text).to_have_value("")


def test_a_form_outlasts_a_question_about_one_of_its_fields(new_table):
    table = new_table("vern")
    gm = table.laptop()
    gm.goto("/table/pages/bestiary")
    name, damage, rounds = (gm.locator(f"#dialog [name={each}]") for each in ("name", "damage", "rounds"))
    button(gm, "New spell").click()
    name.fill("Ildstorm")
    damage.fill("3d4")
    gm.locator("#dialog .primary").click()
    expect(button(gm, "Replace the old one")).to_be_visible()
    gm.keyboard.press("Escape")
    button(gm, "New spell").click()
    expect(damage).to_have_value("3d4")

    rounds.fill("2")
    for way_back in ("Go back", "Replace the old one"):
        gm.locator("#dialog .primary").click()
        button(gm, way_back).click()
        expect(rounds).to_have_value("2")
    expect(gm.locator("#dialog")).to_contain_text("Only a condition that is given can last")

    rounds.fill("")
    gm.locator("#dialog .primary").click()
    button(gm, "Replace the old one").click()
    expect(gm.locator("#live")).to_contain_text("3d4 damage")
    button(gm, "New spell").click()
    expect(damage).to_have_value("")


@pytest.mark.parametrize(
    ("game", "name", "label"), [("omen", "Tyra", "Skadebonus"), ("vern", "Ulf", "Damage bonus")]
)
def test_unsaved_edits_stay_with_their_weapons(new_table, game, name, label):
    table = new_table(game)
    table.campaign.do(Edit(actor=name, changes={"weapons": "Kniv, Kortspyd, Langsverd, Stridsøks, Kniv"}))
    first, second, third, fourth, fifth = (each.id for each in table.campaign.character(name).weapons)
    gm = editor(table, name)

    def row(weapon):
        return gm.locator(f"#edit-item-{weapon}")

    for weapon, bonus in ((third, "5"), (fourth, "3")):
        row(weapon).locator("summary").click()
        row(weapon).get_by_label(label).fill(bonus)
    table.campaign.do(Edit(actor=name, changes={"weapons.1": None}))
    expect(row(first)).to_have_count(0)
    row(second).locator("summary").click()
    button(row(second), "Remove").click()
    expect(row(second)).to_have_count(0)
    table.campaign.do(Edit(actor=name, changes={f"weapons.{fourth}": None}))
    expect(gm.locator("#trouble")).to_contain_text(f"not saved: Stridsøks, {label}, 3")
    button(gm, "Save").click()
    expect(row(third).get_by_label(label)).to_have_attribute("data-expected", "5")
    weapons = table.campaign.character(name).weapons
    assert [(each.id, each.damage_bonus or 0) for each in weapons] == [(third, 5), (fifth, 0)]


def test_an_edit_of_the_worn_armour_follows_it_when_another_is_put_on(new_table):
    table = new_table("vern")
    table.campaign.do(Edit(actor="Ulf", changes={"armour": "Ringbrynje", "spare_armours": "Hel-Harnisk"}))
    ulf = table.campaign.character("Ulf")
    old, spare = ulf.armour, ulf.spare_armours[0]
    gm = editor(table, "Ulf")
    gm.locator(f"#edit-item-{old.id} summary").click()
    wear = gm.locator(f"#edit-item-{old.id}").get_by_label("Slitasje")
    wear.fill("2")
    table.campaign.do(table.campaign.command("equip")(actor="Ulf", armour="Hel-Harnisk"))
    expect(gm.locator(f"#edit-item-{spare.id}")).to_contain_text("Being worn")
    expect(wear).to_have_value("2")
    button(gm, "Save").click()
    expect(gm.locator("#done")).to_have_text("Saved")
    ulf = table.campaign.character("Ulf")
    assert [(each.id, each.wear) for each in (ulf.armour, *ulf.spare_armours)] == [(spare.id, 0), (old.id, 2)]
