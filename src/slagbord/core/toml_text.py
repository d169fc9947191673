"""Parsing the TOML that people write."""

import re
import tomllib
from typing import Any

MAX_KEY_PARTS = 20

_PART = r"""[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
# A run of one-word sentences in a note looks alike, so a key must also end as one, or be absurdly long.
_LONG_KEY = re.compile(
    rf"(?m)(?:^|[\[{{,])(?:{_PART}\.){{{MAX_KEY_PARTS}}}(?:(?:{_PART}\.){{1000}}|(?:{_PART}\.)*+{_PART}[=\]])"
)
# Comments and strings are matched only so that they are passed over. One that is not closed runs to its end.
_TOKEN = re.compile(
    r"""#[^\n]*+|"{3}(?:[^"\\]|\\.?|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]|\\.?)*+"?|'[^'\n]*+'?|(?P<word>[\w\u0300-\u036f-]++)(?P<key>(?=[ \t]*+[.=\]]))?""",
    re.DOTALL,
)


def with_quoted_keys(text: str) -> str:
    """Quote the keys that have letters beyond a to z, as TOML wants: `[a.Dør]` becomes `[a."Dør"]`."""
    if text.isascii():
        return text
    return _TOKEN.sub(
        lambda found: found[0] if found["key"] is None or found[0].isascii() else f'"{found[0]}"', text
    )


def parsed_toml(text: str) -> dict[str, Any]:
    """Parse TOML, raising as tomllib does.

    Very long dotted keys are refused first, as tomllib's time and memory grow with the square of their
    length.
    """
    text = with_quoted_keys(text)
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise ValueError(f"A key has more than {MAX_KEY_PARTS} parts (at line {line})")
    return tomllib.loads(text)
