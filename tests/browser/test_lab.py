import pytest
from playwright.sync_api import expect

from slagbord.campaigns import Edit
from tests.browser.conftest import PHONE

pytestmark = pytest.mark.browser


def test_a_duel_from_the_table_to_its_charts(new_table, check_page):
    table = new_table("vern")
    page = table.laptop()
    page.get_by_role("link", name="Lab").click()
    page.get_by_label("First duellist").select_option(label="Ragna")
    page.get_by_role("button", name="Work it out").click()
    expect(page.get_by_text("A win for Ragna")).to_be_visible()
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth > 0)")
    check_page(page)
    expect(page.locator("#kept")).to_contain_text("Finished")
    expect(page.get_by_role("group", name="What they carried")).to_contain_text("Stridsøks")
    page.get_by_role("button", name="Switch between light and dark").click()
    expect(page.locator(".study img").first).not_to_have_css("filter", "none")
    page.reload()
    expect(page.locator(".study-basis").first).to_contain_text("The test die")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the report").click()
    assert "A win for Ragna" in saved.value.path().read_text(encoding="utf-8")


def test_a_long_job_is_cancelled_on_a_phone_without_a_campaign(new_table, check_page):
    table = new_table()
    page = table.visit(table.server_state.link, **PHONE)
    page.get_by_role("link", name="Lab").click()
    page.get_by_role("link", name="Fight").click()
    page.get_by_label("Number of fights").fill("50000000")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator("progress[value]")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("The job was cancelled.")).to_be_visible()


def test_the_danger_stays_on_the_screen_while_the_table_moves(new_table):
    table = new_table("vern")
    page = table.laptop()
    page.get_by_text("Try the party against chosen foes").click()
    page.get_by_label("Banditt 1: how many").select_option("3")
    page.get_by_role("button", name="Assess the danger").click()
    expect(page.get_by_text("Most likely to fall")).to_be_visible()
    table.campaign.do(Edit(actor="Ulf", changes={"name": "Ulfhild"}))
    expect(page.locator("#cast")).to_contain_text("Ulfhild")
    expect(page.get_by_text("Most likely to fall")).to_be_visible()
