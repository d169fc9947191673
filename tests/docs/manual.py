"""Reads the manual's pages. A block's fence says what the tests do with it:

console          each `$ slagbord ...` runs and must print the lines below it, where `…` is any gap
python           runs; with `>>>` as a doctest
toml file=NAME   is saved under that name, for the blocks further down
python from=PATH is a quotation, and must stand in that file
sh               is too long or interactive to run, but its commands and flags must exist

The blocks of a page run in order, in a temporary folder that has a copy of `examples`.
"""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]


class Block(NamedTuple):
    language: str
    options: dict[str, str]
    text: str
    where: str


def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def _inline(page):
    return [child for token in _tokens(page) for child in token.children or ()]


def blocks(page):
    """An indented block counts as `sh`."""
    for token in _tokens(page):
        if token.type in ("fence", "code_block"):
            language, *options = token.info.split() or ["sh"]
            pairs = dict(option.split("=") for option in options)
            yield Block(language, pairs, token.content, f"{page.name}:{token.map[0] + 1}")


def spans(page):
    return [token.content for token in _inline(page) if token.type == "code_inline"]


def links(page):
    found = [token.attrs.get("href") or token.attrs.get("src") for token in _inline(page)]
    found += re.findall(r'<img src="([^"]+)"', page.read_text(encoding="utf-8"))
    return [link for link in found if link and "://" not in link]


def anchors(page):
    tokens = _tokens(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def session(text):
    """Each command of a console block, with the output that is shown for it."""
    before, *steps = re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)
    assert not before, "A console block begins with a command."
    return [step.split("\n", 1) for step in steps]


def shows(shown, printed):
    """Spacing and line breaks do not count. Where nothing is shown, anything may be printed."""
    parts = [" ".join(part.split()) for part in (shown.strip() or "…").split("…")]
    return re.fullmatch(".*".join(map(re.escape, parts)), " ".join(printed.split())) is not None
