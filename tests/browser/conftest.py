import os
import shutil
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from run import CHROMIUM_NAMES
from slagbord.web import server
from slagbord.web.app import create_app

NO_CHROMIUM = (
    "No Chromium was found. Put one on PATH, or run: .venv/bin/python -m playwright install chromium"
)

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def link():
    """A live server on a free loopback port."""
    with server.listen(0) as listener:
        live = server.serving(create_app())
        thread = Thread(target=live.run, args=([listener],))
        thread.start()
        yield server.link_to(listener)
        live.should_exit = True
        thread.join()


# Playwright keeps an event loop running on this thread, which other modules' tests must not inherit.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        on_path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
        if not on_path and not Path(playwright.chromium.executable_path).exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
        yield playwright.chromium.launch(executable_path=on_path)


@pytest.fixture
def open_page(browser, link):
    """Opens pages, each as a visitor of its own. An error in any of their consoles fails the test."""
    pages, errors = [], []

    def open_page(path, width=1280, height=800, **options):
        page = browser.new_page(base_url=link, viewport={"width": width, "height": height}, **options)
        page.on("console", lambda entry: entry.type == "error" and errors.append(entry.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        pages.append(page)
        page.goto(path)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []
