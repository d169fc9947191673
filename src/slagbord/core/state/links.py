"""How a text names a page, a character or an encounter: `[[Name]]`, or `[[Name|other words]]`."""

import re
from collections.abc import Mapping

from slagbord.core.rules.tables import folded

LINK = re.compile(r"\[\[(?P<name>[^\[\]|\n]{1,200})(?:\|(?P<words>[^\[\]\n]{1,200}))?\]\]")


def relinked(text: str, renamed: Mapping[str, str]) -> str:
    """Point links at the new names, where a link can hold them. `renamed` has them by the folded old ones."""

    def pointed(link: re.Match[str]) -> str:
        new = renamed.get(folded(link["name"]))
        return link[0].replace(link["name"], new, 1) if new and set(new).isdisjoint("[]|") else link[0]

    return LINK.sub(pointed, text)
