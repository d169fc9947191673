"""How a text names a page, a character or an encounter: `[[Name]]`, or `[[Name|other words]]`."""

import re

from slagbord.core.rules.tables import folded

LINK = re.compile(r"\[\[(?P<name>[^\[\]|\n]{1,200})(?:\|(?P<words>[^\[\]\n]{1,200}))?\]\]")


def relinked(text: str, old: str, new: str) -> str:
    """Point the links to a name at a new one, if a link can hold that."""

    def pointed(link: re.Match[str]) -> str:
        named = folded(link["name"]) == folded(old)
        return link[0].replace(link["name"], new, 1) if named else link[0]

    return LINK.sub(pointed, text) if set(new).isdisjoint("[]|") else text
