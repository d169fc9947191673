"""Fixtures for pages in Chromium.

    table = new_table("vern")             a real server on loopback with the demo, unless `demo=False`
    gm, siv = table.laptop(), table.phone("Siv")
    turn_to(siv, "Gear")                  or `table.phone("Siv", "Gear")`
    with table.taps(siv) as taps: ...     `taps.count` afterwards
    table.campaign                        to set things up, or to fix the dice with `.random.seed(1)`
    table.restart()                       or `with table.stopped(): ...`
    check_page(siv)                       no serious axe-core finding, and no sideways scroll

An error in a page's console fails the test, except for failed connections around a restart.
"""

import os
import shutil
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from run import CHROMIUM_NAMES
from slagbord.web import server
from slagbord.web.server_state import ServerState
from tests.apps import create_app

NO_CHROMIUM = (
    "No Chromium was found. Put one on PATH, or run: .venv/bin/python -m playwright install chromium"
)
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
TOO_WIDE = """(width) => [...document.body.querySelectorAll("*")]
  .filter((each) => each.getBoundingClientRect().right > width).map((each) => each.outerHTML.slice(0, 60))"""
COUNT_TAPS = "addEventListener('pointerdown', () => window.tapped(), true)"

expect.set_options(timeout=15_000)


@contextmanager
def running(server_state, port=0):
    with server.listen(port) as listener:
        live = server.serving(create_app(server_state))
        thread = Thread(target=live.run, args=([listener],))
        thread.start()
        try:
            while not live.started and thread.is_alive():
                time.sleep(0.01)
            yield server.link_to(listener)
        finally:
            live.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def link(tmp_path_factory):
    """A live server on a free loopback port, without a campaign."""
    with running(ServerState(tmp_path_factory.mktemp("home"))) as link:
        yield link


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


def turn_to(phone, screen):
    """Taps one of the screens in a phone's bar."""
    link = phone.locator(".bar a", has_text=screen)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


class Table:
    def __init__(self, browser, home):
        self.errors = []
        self.server_state = ServerState(home)
        self._browser, self._home, self._taps, self._was_stopped = browser, home, {}, False
        self._start(0)

    @property
    def campaign(self):
        return self.server_state.campaign

    def id_of(self, name):
        return self.campaign.world().find(name).id

    def laptop(self, **options):
        """The game master's."""
        return self.visit(self.server_state.link, **{**LAPTOP, **options})

    def phone(self, name, screen=None, **options):
        page = self.visit(self.server_state.links()[self.id_of(name)][0], **{**PHONE, **options})
        if screen:
            turn_to(page, screen)
        return page

    def visit(self, link, **options):
        page = self._browser.new_page(base_url=self._address, reduced_motion="reduce", **options)
        page.set_default_timeout(15_000)
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        taps = self._taps[page] = []
        page.expose_function("tapped", lambda: taps.append(1))
        page.add_init_script(COUNT_TAPS)
        page.goto(link)
        return page

    @contextmanager
    def taps(self, page):
        counted, before = SimpleNamespace(count=None), len(self._taps[page])
        yield counted
        page.evaluate("null")
        counted.count = len(self._taps[page]) - before

    @contextmanager
    def stopped(self):
        """Afterwards a new server, which remembers nothing, has the same file and port."""
        path, port, self._was_stopped = self.campaign.path, self.server_state.port, True
        self._running.__exit__(None, None, None)
        try:
            yield
        finally:
            self.server_state = ServerState(self._home)
            self.server_state.open(path)
            self._start(port)

    def restart(self):
        with self.stopped():
            pass

    def close(self):
        for page in self._taps:
            page.close()
        self._running.__exit__(None, None, None)

    def _start(self, port):
        self._running = running(self.server_state, port)
        self._address = self._running.__enter__()

    def _note(self, entry):
        if entry.type == "error" and not (self._was_stopped and "net::ERR_" in entry.text):
            self.errors.append(f"{entry.text} ({entry.location['url']})")


@pytest.fixture
def new_table(browser, tmp_path):
    """Without a game, the server stands in its lobby."""
    tables = []

    def new_table(game=None, demo=True):
        tables.append(table := Table(browser, tmp_path / f"home-{len(tables)}"))
        if game:
            table.server_state.create(game, demo=demo)
        return table

    yield new_table
    for table in tables:
        table.close()
    assert [error for table in tables for error in table.errors] == []


@pytest.fixture(scope="session")
def check_page():
    axe = Axe()

    def check_page(page):
        page.wait_for_load_state()  # A tapped link's page may be only half read.
        found = axe.run(page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], node["html"]) for each in serious for node in each["nodes"]] == []
        widths = page.evaluate(
            """[document.documentElement, ...document.querySelectorAll("dialog[open]")]
               .map((box) => box.scrollWidth)"""
        )
        assert max(widths) <= page.viewport_size["width"], page.evaluate(
            TOO_WIDE, page.viewport_size["width"]
        )

    return check_page
