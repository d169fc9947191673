import re

import pytest
from markupsafe import escape

from slagbord.core.state.links import relinked
from slagbord.text.pages import page_html, paragraphs


def drawn(text, pictures=()):
    return str(
        page_html(text, pictures, lambda name, words: f"<u title='{escape(name)}'>{escape(words)}</u>")
    )


def test_markdown_is_drawn_under_the_pages_own_heading():
    assert drawn("# A\n**b**\n~~c~~\n\n- d") == (
        "<h2>A</h2>\n<p><strong>b</strong><br>\n<s>c</s></p>\n<ul>\n<li>d</li>\n</ul>\n"
    )
    assert '<td class="align-right">3</td>' in drawn("| Pris |\n|--:|\n| 3 |")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "a <img src=x onerror=alert(1)> <!-- b -->",
        "[a](https://example.com) [b](javascript:alert(1)) [c](/table/undo)",
        "![a](https://example.com/a.png) ![b](//example.com) ![c](data:image/png;base64,AA)",
        "<https://example.com> <a@example.com> www.example.com",
        "[a]\n\n[a]: https://example.com",
    ],
)
def test_html_and_addresses_stay_text(text):
    assert set(re.findall(r"<[^>]*>", drawn(text))) == {"<p>", "</p>"}
    assert "\n\n".join(paragraphs(text)) == text


def test_a_link_has_a_name_and_words_but_not_in_code():
    assert drawn("[[Ulf]] [[ Ulf | <ham> ]] `[[Siv]]`") == (
        "<p><u title='Ulf'>Ulf</u> <u title='Ulf'>&lt;ham&gt;</u> <code>[[Siv]]</code></p>\n"
    )
    assert list(paragraphs("*Se* [[Forræderen|en venn]]")) == ["Se en venn"]


def test_pictures_come_first_unless_the_text_places_them():
    assert drawn('![a "map"](2) ![none](3)', ["/a", "/b"]) == (
        '<img src="/a" alt=""><p><img src="/b" alt="a &#34;map&#34;"> none</p>\n'
    )


def test_a_table_that_would_be_filled_out_to_a_great_size_stays_text():
    assert "<td>" not in drawn("|a" * 200 + "\n" + "|-" * 200 + "\nb" * 200)


def test_links_follow_a_new_name():
    assert relinked("[[kroa]] [[Kroa|kroa]] [[Kroan]] Kroa", {"kroa": "Huset"}) == (
        "[[Huset]] [[Huset|kroa]] [[Kroan]] Kroa"
    )
