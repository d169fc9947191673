from pathlib import Path

import pytest
from playwright.sync_api import expect

from slagbord.campaigns import AddCharacters

pytestmark = pytest.mark.browser

PARTY = Path(__file__).parents[2] / "examples" / "sheets" / "omen-party.csv"


def test_upload_confirm_and_download(new_table, check_page):
    table = new_table("omen", demo=False)
    gm = table.laptop(viewport={"width": 390, "height": 800})
    gm.goto("/table/sheets")
    check_page(gm)
    content = PARTY.read_text(encoding="utf-8").encode("cp1252")
    with gm.expect_file_chooser() as chooser:
        gm.get_by_role("button", name="Choose files").click()
    chooser.value.set_files({"name": "party.csv", "mimeType": "text/csv", "buffer": content})
    dialog = gm.locator("#dialog")
    dialog.get_by_text("Åsa Bjørnsdóttir").first.click()
    expect(dialog.get_by_text("Överlevnad, Spåra").first).to_be_visible()
    check_page(gm)
    assert table.campaign.world().characters == {}
    dialog.get_by_role("button", name="Import").click()
    expect(gm.locator("#done")).to_have_text("Imported 3 sheets.")
    with gm.expect_download() as download:
        gm.get_by_role("group", name="Everyone").get_by_text("CSV").click()
    assert "Åsa Bjørnsdóttir" in download.value.path().read_text(encoding="utf-8")


def test_leave_out_a_row_name_a_column_and_keep_the_wounds(new_table, check_page):
    table = new_table("omen", demo=False)
    table.campaign.do(AddCharacters(sheets=({"name": "Åsa", "damage": 4},)))
    gm = table.laptop(viewport={"width": 390, "height": 800})
    gm.goto("/table/sheets")
    content = (
        "Namn;Typ;Liv;Kamp;Spelare\nÅsa;rp;14;3;Kim\nFiender\nVakt;slp;9;5\nTroll;monster;30;mycket".encode()
    )
    gm.locator("#sheet-files").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": content})
    dialog = gm.locator("#dialog")
    expect(dialog.get_by_role("alert")).to_contain_text("row 5")
    dialog.get_by_text("Choose the rows").click()
    dialog.get_by_label("Troll").uncheck()
    dialog.get_by_text("Say what the columns").click()
    dialog.get_by_label("Liv").select_option("health")
    expect(dialog.get_by_text("left out: Spelare.")).to_be_visible()
    dialog.get_by_label("Replace").check()
    dialog.get_by_label("Keep the state").uncheck()
    expect(dialog.get_by_text("Åsa would lose: Skada 4.")).to_be_visible()
    check_page(gm)
    dialog.get_by_label("Keep the state").check()
    expect(dialog.get_by_text("would lose")).to_have_count(0)
    dialog.get_by_role("button", name="Import").click()
    expect(gm.locator("#done")).to_have_text("Imported 2 sheets.")
    found = sorted(
        (each.name, each.health, each.damage) for each in table.campaign.world().characters.values()
    )
    assert found == [("Vakt", 9, 0), ("Åsa", 14, 4)]
