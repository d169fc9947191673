import pytest
from playwright.sync_api import expect

from tests.browser.conftest import turn_to
from tests.pictures import picture_file

pytestmark = pytest.mark.browser


def test_a_page_is_written_through_a_reload_and_another_edit_and_reaches_one_phone(new_table, check_page):
    table = new_table("vern")
    write = table.campaign.command("page")
    laptop, phone = table.laptop(), table.phone("Ragna")
    laptop.goto("/table/journal/edit")
    laptop.get_by_label("Title").fill("Brevet")
    laptop.get_by_label("Text", exact=True).fill("Kom alene.\n\nHilsen Ulf")
    laptop.set_input_files(
        "#page-files", {"name": "a.png", "mimeType": "image/png", "buffer": picture_file()}
    )
    expect(laptop.locator("#thumbnails img")).to_have_count(1)
    laptop.reload()
    laptop.get_by_role("button", name="Save").click()

    laptop.get_by_role("link", name="Edit").click()
    laptop.get_by_label("Text", exact=True).fill("Kom **alene**.\n\nHilsen Ulf")
    table.campaign.do(write(title="Brevet", text="Kom alene.\n\nHilsen Siv"))
    laptop.get_by_role("button", name="Save").click()
    laptop.get_by_role("button", name="Show to Ragna").click()
    expect(laptop.locator("#showing")).to_contain_text("Only shown to Ragna.")
    check_page(laptop)

    phone.get_by_role("link", name="The game master shows you").click()
    expect(phone.locator(".prose p")).to_have_text(["Kom alene.", "Hilsen Siv"])
    expect(phone.locator(".prose strong")).to_have_text("alene")
    expect(phone.locator(".prose img")).to_have_js_property("naturalWidth", 40)
    turn_to(phone, "Now")
    expect(phone.locator(".tidings")).to_be_hidden()

    table.campaign.do(write(title="Brevet", text="Kom alene.\n\n" * 30 + "Slutt."))
    table.campaign.do(table.campaign.command("show-page")(title="Brevet", screen=True))
    laptop.clock.install()
    laptop.goto("/screen")
    expect(laptop.locator("#leaf-count")).to_contain_text("1 / ")
    expect(laptop.get_by_text("Slutt.")).not_to_be_in_viewport()
    for _ in range(int(laptop.locator("#leaf-count").inner_text().split()[-1]) - 1):
        laptop.clock.fast_forward(20_000)
    expect(laptop.get_by_text("Slutt.")).to_be_in_viewport()
