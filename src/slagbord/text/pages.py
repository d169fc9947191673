"""Turns a page's Markdown into HTML or plain text. It takes no HTML, and no address but the page's own."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from slagbord.core.state.links import LINK

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_PICTURE = re.compile(r"!\[(?P<words>[^\[\]\n]{0,200})\]\((?P<name>[0-9]{1,2})\)")
_MOST_CELLS = 20_000


def page_html(text: str, pictures: Sequence[str], link: Callable[[str, str], str]) -> Markup:
    """Draw a page. `pictures` are addresses, and `link` gives the HTML for a name and the words to show.

    `![words](2)` places the second picture. Those that the text does not place come first.
    """
    drawing: dict[str, Any] = {"link": link, "pictures": pictures, "placed": set()}
    parser = _parser(tables=True)
    body = parser.renderer.render(_parsed(text), parser.options, drawing)
    first = (_image(each, "") for each in pictures if each not in drawing["placed"])
    return Markup("".join(first) + body)


def paragraphs(text: str) -> Iterator[str]:
    """Give the words that a reader of the page sees, without any markup."""
    for block in _parsed(text):
        parts = [block] if block.children is None else block.children
        if words := "".join("\n" if part.type.endswith("break") else part.content for part in parts).strip():
            yield words


@lru_cache(maxsize=32)
def _parsed(text: str) -> list["Token"]:
    # Short rows are filled out with cells, so a few thousand characters could make millions of them.
    lines = re.split(r"[\r\n]", text)
    cells = len(lines) * max(line.count("|") for line in lines)
    tokens = _parser(tables=cells <= _MOST_CELLS).parse(text)
    for token in tokens:
        if token.type.startswith("heading"):  # The page's title is the heading above them all.
            token.tag = "h2" if token.tag == "h1" else "h3"
        if style := token.attrs.pop("style", None):  # The pages' security policy allows no inline style.
            token.attrs["class"] = str(style).replace("text-align:", "align-")
    return tokens


@cache
def _parser(tables: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
    parser.disable(["html_block", "html_inline", "link", "image", "autolink", "reference"])
    parser.enable(["strikethrough", *["table"] * tables])
    for kind, pattern, draw in (("named", LINK, _draw_link), ("picture", _PICTURE, _draw_picture)):
        parser.inline.ruler.push(kind, _rule(kind, pattern))
        parser.add_render_rule(kind, draw)
    return parser


def _rule(kind: str, pattern: re.Pattern[str]) -> Callable[["StateInline", bool], bool]:
    def read(state: "StateInline", silent: bool) -> bool:
        if (found := pattern.match(state.src, state.pos, state.posMax)) is None:
            return False
        if not silent:
            token = state.push(kind, "", 0)
            token.info = found["name"].strip()
            token.content = token.info if found["words"] is None else found["words"].strip()
        state.pos = found.end()
        return True

    return read


def _draw_link(_renderer: object, tokens: Sequence["Token"], at: int, _options: object, drawing: Any) -> str:
    return str(drawing["link"](tokens[at].info, tokens[at].content))


def _draw_picture(
    _renderer: object, tokens: Sequence["Token"], at: int, _options: object, drawing: Any
) -> str:
    number, words = int(tokens[at].info), tokens[at].content
    if not 0 < number <= len(drawing["pictures"]):
        return str(escape(words))
    drawing["placed"].add(address := drawing["pictures"][number - 1])
    return _image(address, words)


def _image(address: str, words: str) -> str:
    return f'<img src="{escape(address)}" alt="{escape(words)}">'
