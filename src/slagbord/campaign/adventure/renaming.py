"""Lets the links in the journal's pages follow what is renamed, whichever command did that."""

from collections.abc import Mapping
from typing import Any

from slagbord.campaign.adventure.encounters import Encounter, encounter_names
from slagbord.campaign.adventure.pages import Page
from slagbord.core.state.documents import MAX_NOTES
from slagbord.core.state.links import relinked
from slagbord.core.state.world import CHARACTER, Body, Change, World, folded_name

_PAGE = Page.key_of("")
_LINKED = (CHARACTER, Encounter.key_of(""), _PAGE)


def with_links_followed(world: World[Any, Any], changes: dict[str, Change]) -> dict[str, Change]:
    """Add to an action's changes those that its new names make to pages. No page is read without one."""
    if not (renamed := _renamed(changes)):
        return changes
    for name in _kept_names(world, changes):
        renamed.pop(name, None)  # Its links still lead to the namesake.
    for key, stored in world.stored_records(Page).items():
        before = ((changes[_PAGE + key].after if _PAGE + key in changes else stored) or {}).get("text", "")
        text = relinked(before, renamed)
        if text != before and len(text) <= MAX_NOTES and (page := world.record(Page, key)):
            page.text = text
    again = world.changes(of_characters=False)
    return changes | {key: change for key, change in again.items() if key.startswith(_PAGE)}


def _renamed(changes: Mapping[str, Change]) -> dict[str, str]:
    return {
        folded_name(_name(before)): _name(after)
        for key, (before, after) in changes.items()
        if key.startswith(_LINKED) and before and after
        if folded_name(_name(before)) != folded_name(_name(after))
    }


def _kept_names(world: World[Any, Any], changes: Mapping[str, Change]) -> list[str]:
    """Give the folded names that something had before the action, and still has."""
    titles = {key: _name(body) for key, body in world.stored_records(Page).items()}
    return [
        folded_name(name)
        for folder, names in zip(_LINKED, (world.names(), encounter_names(world), titles), strict=True)
        for key, name in names.items()
        if folder + key not in changes or len(set(map(_name, changes[folder + key]))) == 1
    ]


def _name(body: Body | None) -> str:
    return str(body.get("name") or body.get("title")) if body else ""
