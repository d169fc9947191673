"""The games share mechanisms and no game nouns."""

import re
from pathlib import Path

import pytest

import slagbord
from slagbord.catalog import GAME_IDS

PACKAGE = Path(slagbord.__file__).parent
NOUNS = (
    *("fördel", "nackdel", "komplikation", "motvärn", "närstrid", "handlingspoäng", "påfrestning"),
    *("slitage", "blodförlust", "rustningsvärde", "slitasje", "pågangsmot", "utmattet", "allsidig"),
)
NAMED = re.compile("|".join([*(rf"(?<![a-z]){game}(?![a-z])" for game in GAME_IDS), *NOUNS]), re.IGNORECASE)
# The two sentences that say what the product is for.
TAGLINE = re.compile(r"for (the tabletop games )?OMEN 3\.0 and Vern\.")


def shared_files():
    return [
        path
        for path in sorted(PACKAGE.rglob("*"))
        if path.suffix in (".py", ".html", ".js", ".css")
        and not {*GAME_IDS, "vendor"} & set(path.relative_to(PACKAGE).parts)
        and path != PACKAGE / "catalog.py"
    ]


def test_shared_code_names_no_game_and_no_game_noun():
    files = shared_files()
    assert PACKAGE / "core" / "game.py" in files
    found = {
        str(path.relative_to(PACKAGE)): words
        for path in files
        if (words := NAMED.findall(TAGLINE.sub("", path.read_text(encoding="utf-8"))))
    }
    assert found == {}


@pytest.mark.parametrize("code", ['game.id == "omen"', "from slagbord.vern import", "OMEN_RULES", "Slitaget"])
def test_the_search_finds_a_game_in_code(code):
    assert NAMED.search(code)
