"""Names what an adventure brings, so that nothing of the campaign's is replaced and nothing comes twice."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from slagbord.campaign.adventure.pages import Page
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import MAX_NAME, MAX_NOTES
from slagbord.core.state.identity import without_ids
from slagbord.core.state.links import LINK

_NUMBER = re.compile(r" \([0-9]+\)$")


class Sorted(NamedTuple):
    new: list[Any]
    """They have their new names."""
    present: list[Any]
    """The campaign's own that are just like something in the adventure."""
    renamed: dict[str, str]
    """The new names, by the old."""


def name_of(part: Any) -> str:
    return str(part.title if isinstance(part, Page) else part.name)


def spare_names(name: str) -> Iterator[str]:
    """Give “Wolf”, “Wolf (2)” and so on. A bare number would read as that of a copy in a fight."""
    yield name
    for number in count(2):
        yield f"{name[: MAX_NAME - 7].rstrip()} ({number})"


def sort_out(arriving: Sequence[Any], own: Iterable[Any]) -> Sorted:
    """Give each the first name that is free, or under which the campaign has its like.

    A page and an encounter with one name keep one name, since a link leads to both.
    """
    have = {(type(each), folded(name_of(each))): each for each in own}
    groups: dict[str, list[Any]] = {}
    for each in arriving:
        groups.setdefault(folded(name_of(each)), []).append(each)
    found, used = Sorted([], [], {}), set(groups)
    for key, group in groups.items():
        likes = [_likeness(each) for each in group]
        for name in spare_names(old := name_of(group[0])):
            twins = [have.get((type(each), folded(name))) for each in group]
            pairs = zip(twins, likes, strict=True)
            if (name == old or folded(name) not in used) and all(
                twin is None or _likeness(twin) == like for twin, like in pairs
            ):
                break
        if folded(name) != key:
            found.renamed[old] = name
            used.add(folded(name))
        for each, twin in zip(group, twins, strict=True):
            if twin is None and name != old:
                setattr(each, "title" if isinstance(each, Page) else "name", name)
            (found.new if twin is None else found.present).append(each if twin is None else twin)
    return found


def _likeness(part: Any) -> object:
    """Give all but its name, its ids and what play or an earlier import has done to it."""
    values = without_ids(part.model_dump(mode="json", exclude={"name", "title", "started"}))
    if isinstance(part, Page):
        values["text"] = LINK.sub(lambda link: f"[[{_stem(link['name'])}|{link['words']}]]", part.text)
    return values


def _stem(name: str) -> str:
    while (shorter := _NUMBER.sub("", name)) != name:
        name = shorter
    return folded(name[: MAX_NAME - 7])


def by_folded(renamed: Mapping[str, str]) -> dict[str, str]:
    return {folded(old): new for old, new in renamed.items()}


def relink(page: Page, names: Mapping[str, str]) -> None:
    """Point a page's links at the new `names`, which are given by the folded old ones."""

    def pointed(link: re.Match[str]) -> str:
        return link[0].replace(link["name"], names.get(folded(link["name"]), link["name"]), 1)

    if len(text := LINK.sub(pointed, page.text)) <= MAX_NOTES:
        page.text = text
