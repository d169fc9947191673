from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

PARTY = Path(__file__).parents[2] / "examples" / "sheets" / "omen-party.csv"


def test_upload_mend_confirm_and_download(new_table, check_page):
    table = new_table("omen", demo=False)
    gm = table.laptop(viewport={"width": 390, "height": 800})
    gm.goto("/table/sheets")
    check_page(gm)
    content = PARTY.read_text(encoding="utf-8").encode("cp1252")
    with gm.expect_file_chooser() as chooser:
        gm.get_by_role("button", name="Choose files").click()
    chooser.value.set_files({"name": "party.csv", "mimeType": "text/csv", "buffer": content})
    dialog = gm.locator("#dialog")
    expect(dialog.get_by_role("alert")).to_contain_text("encoding that is chosen below")
    dialog.get_by_label("Encoding").select_option("cp1252")
    dialog.get_by_text("Åsa Bjørnsdóttir").click()
    expect(dialog.get_by_text("Överlevnad, Spåra")).to_be_visible()
    check_page(gm)
    assert table.campaign.world().characters == {}
    dialog.get_by_role("button", name="Import").click()
    expect(gm.locator("#done")).to_have_text("Imported 3 sheets.")
    with gm.expect_download() as download:
        gm.get_by_role("group", name="Everyone").get_by_text("CSV").click()
    assert "Åsa Bjørnsdóttir" in download.value.path().read_text(encoding="utf-8")
