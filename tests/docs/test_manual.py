"""The manual's examples work and its links lead somewhere."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from urllib.parse import unquote

import pytest

from tests.docs import manual
from tests.docs.manual import PAGES, README, ROOT

NEW_GAME = ROOT / "docs" / "adding-a-game.md"
PLAY_AT_THE_TABLE = """
from fastapi.testclient import TestClient
from slagbord.web.app import create_app
from slagbord.web.server_state import ServerState

server_state = ServerState()
campaign = server_state.create("brawl", demo=True)
tove = campaign.world().find("Tove").id
with TestClient(create_app(server_state), base_url="http://127.0.0.1:8420") as client:
    def visit(*paths):
        for path in paths:
            assert client.get(path).status_code == 200, path
    visit(f"/join/{server_state.key}")
    visit(f"/table?character={tove}", f"/table/characters/{tove}", "/table/print")
    visit("/table/rulings", "/roll", "/lab", "/reference/brawl/questions", "/api/openapi.json")
    visit("/table/journal", "/table/adventure", "/table/loot", "/table/builder", "/table/log")
    assert "/table/encounters" not in client.get("/table/journal").text
    clock = client.get("/table/clock").text
    assert "Set the clock" in clock and "Let time pass" not in clock
    assert client.post("/table/do/strike", data={"actor": "Tove", "target": "Orm"}).is_success
    assert campaign.log()[-1].command == "strike"
    assert "Still standing" in client.get("/table").text
"""

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SLAGBORD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "100")
    return tmp_path


def run_examples(page, folder, slagbord):
    names = {"__name__": "__main__"}
    for block in manual.blocks(page):
        if "from" in block.options:
            assert block.text in (ROOT / block.options["from"]).read_text(encoding="utf-8"), block.where
        elif "file" in block.options:
            (folder / block.options["file"]).write_text(block.text, encoding="utf-8")
        elif block.language == "console":
            run_session(block, slagbord)
        elif block.language in ("python", "pycon"):
            run_python(block, names)


def run_session(block, slagbord):
    for line, shown in manual.session(block.text):
        program, *words = shlex.split(line, comments=True)
        assert program == "slagbord", f"{block.where}: put other programs in an sh block"
        status, out, err = slagbord(words)
        # A refusal is an example only where the page shows it.
        assert status == 0 or shown.strip(), f"{block.where}: {line}\n{err}"
        assert manual.shows(shown, err if status else out), f"{block.where}: {line}\n{out}{err}"


def run_python(block, names):
    if not block.text.startswith(">>>"):
        exec(compile(block.text, block.where, "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(block.text, names, block.where, None, 0)
    said = []
    doctest.DocTestRunner(verbose=False).run(test, out=said.append, clear_globs=False)
    assert not said, "".join(said)
    names.update(test.globs)


@pytest.mark.parametrize("page", [page for page in PAGES if page != NEW_GAME], ids=lambda page: page.name)
def test_the_examples_run_and_print_what_is_shown(page, folder, cli):
    run_examples(page, folder, lambda words: cli.run("", *words))


def test_a_game_that_is_added_as_the_manual_says_can_be_played(folder):
    package = shutil.copytree(ROOT / "src" / "slagbord", folder / "src" / "slagbord")
    shutil.copytree(folder / "examples/brawl/game", package / "brawl")
    shutil.copytree(folder / "examples/brawl/web", package / "web" / "brawl")
    catalog = package / "catalog.py"
    listed = re.sub(r"(GAME_IDS = \(.*)\)", r'\1, "brawl")', catalog.read_text(encoding="utf-8"))
    catalog.write_text(listed, encoding="utf-8")

    def python(*words):
        environment = os.environ | {"PYTHONPATH": str(folder / "src"), "PYTHONUTF8": "1"}
        ran = subprocess.run([sys.executable, *words], env=environment, capture_output=True, encoding="utf-8")
        return ran.returncode, ran.stdout, ran.stderr

    run_examples(NEW_GAME, folder, lambda words: python("-m", "slagbord", *words))
    status, _, err = python("-c", PLAY_AT_THE_TABLE)
    assert status == 0, err


@every_page
def test_the_commands_that_are_not_run_exist_with_their_flags(page, cli):
    lines = [span for span in manual.spans(page) if span.startswith(("slagbord ", "python "))]
    for block in manual.blocks(page):
        if block.language == "sh":
            lines += block.text.replace("\\\n", " ").strip().splitlines()
    for line in lines:
        program, *words = shlex.split(line, comments=True) or [""]
        if program == "slagbord" and not re.search(r"\b(GAME|COMMAND|CHECK|ARGS)\b|--rules FILE", line):
            ran = cli.run("", *words, "--help")
            assert ran.status == 0, f"{line}\n{ran.err}"
        elif program.endswith("python") and words[0].endswith(".py") and words[0] != "run.py":
            script = (ROOT / words[0]).read_text(encoding="utf-8")
            assert all(word in script for word in words if word.startswith("--")), line


@every_page
def test_links_and_images_resolve(page):
    for link in manual.links(page):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in manual.anchors(target), link


@every_page
def test_the_source_files_that_are_named_exist(page):
    for span in manual.spans(page):
        if re.fullmatch(r"[\w/]+/\w+\.py", span):
            assert (ROOT / span).exists() or (ROOT / "src" / "slagbord" / span).exists(), span


def test_the_readme_links_every_page():
    linked = {ROOT / link.partition("#")[0] for link in manual.links(README)}
    assert [page.name for page in PAGES if page not in {README, *linked}] == []


@pytest.mark.parametrize(
    ("shown", "agrees"),
    [
        ("a  b\nc 12", True),
        ("a\n…\n12", True),
        ("", True),
        ("a b", False),
        ("… 1", False),
        ("c … a …", False),
    ],
)
def test_only_an_ellipsis_stands_for_output_that_is_not_shown(shown, agrees):
    assert manual.shows(shown, "a b c\n12\n") is agrees
