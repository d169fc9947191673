"""Takes the README's pictures, of the ambush in OMEN's demo. Run it as `python -m tools.screenshots`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from run import CHROMIUM_NAMES
from tests.browser.conftest import Table

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SCENE = [
    ("presence", {"who": ("Rövare", "Hövding", "Varg")}),
    ("start-encounter", {"name": "Ambush at the stones"}),
    ("reorder", {"actor": "Tyra", "after": "Bandhund"}),
    ("move", {"actor": "Bandhund", "to": "Björn"}),
    ("melee", {"actor": "Bandhund", "target": "Björn"}),
    ("next-turn", {}),
]


def save(page, name):
    page.wait_for_timeout(2000)
    page.screenshot(path=IMAGES / name)


def main():
    with sync_playwright() as playwright, TemporaryDirectory() as home:
        on_path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
        table = Table(playwright.chromium.launch(executable_path=on_path), Path(home))
        try:
            campaign = table.server_state.create("omen", demo=True)
            campaign.random.seed(3)
            for command, fields in SCENE:
                campaign.do(campaign.command(command)(**fields))
            save(table.laptop(viewport={"width": 1366, "height": 768}), "game-master.png")
            save(
                table.phone("Tyra", viewport={"width": 390, "height": 705}, color_scheme="dark"), "phone.png"
            )
        finally:
            table.close()


if __name__ == "__main__":
    main()
