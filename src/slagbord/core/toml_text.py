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


def parsed_toml(text: str) -> dict[str, Any]:
    """Parse TOML, raising as tomllib does.

    Very long dotted keys are refused first, as tomllib's time and memory grow with the square of their
    length.
    """
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise ValueError(f"A key has more than {MAX_KEY_PARTS} parts (at line {line})")
    return tomllib.loads(text)
