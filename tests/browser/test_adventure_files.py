"""An adventure is downloaded from a demo, and imported into an empty campaign."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_downloaded_adventure_is_imported_and_undone(new_table, tmp_path):
    table = new_table("omen")
    gm = table.laptop()
    gm.goto("/table/adventure")
    with gm.expect_download() as download:
        gm.get_by_role("button", name="Download the file").click()
    download.value.save_as(file := tmp_path / "ford.json")
    gm.goto("about:blank")
    table.server_state.create("omen")
    gm.goto(table.server_state.link)
    gm.goto("/table/adventure")
    with gm.expect_file_chooser() as chooser:
        gm.get_by_role("button", name="Choose an adventure file").click()
    chooser.value.set_files(file)
    expect(gm.locator("#imported")).to_contain_text("Encounters: Ambush at the stones")
    gm.get_by_role("button", name="Undo").click()
    expect(gm.locator("#export-adventure")).to_contain_text("Nothing to export yet")
