"""Draws a page for one seat. Where a link leads is decided here, from what that seat may know."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup, escape

from slagbord.campaign.adventure.encounters import Encounter
from slagbord.campaign.seats.handouts import SeenPage
from slagbord.campaign.seats.journal import Listed
from slagbord.campaign.seats.views import TableView
from slagbord.core.state.documents import MAX_NAME
from slagbord.core.state.world import World, folded_name
from slagbord.messages import Message, msg
from slagbord.text.language import say
from slagbord.text.pages import page_html

_PAGE, _CHARACTER, _ENCOUNTER = msg("Page"), msg("Character"), msg("Encounter")


class Target(NamedTuple):
    kind: Message
    name: str
    address: str


def masters_targets(world: World[Any, Any], journal: Mapping[str, Listed]) -> Iterator[Target]:
    for each in journal.values():
        if not each.removed:
            yield Target(_PAGE, each.page.title, f"/table/journal?page={each.id}")
    for key, name in world.names().items():
        yield Target(
            _CHARACTER,
            name,
            f"/table/absent#absent-{key}" if key in world.absent else f"/table?character={key}",
        )
    for key, body in world.stored_records(Encounter).items():
        yield Target(_ENCOUNTER, str(body.get("name")), f"/table/encounters#{key}")


def for_master(text: str, pictures: Sequence[str], targets: Iterable[Target]) -> Markup:
    """Draw a page whose links to nothing offer to write the missing page."""
    named = _by_name(targets)

    def link(name: str, words: str) -> str:
        missing = Markup('<a class="missing" href="/table/journal/edit?{}" title="{}">{}</a>')
        query = urlencode({"title": name[:MAX_NAME]})
        return _links(named[folded_name(name)], words) or missing.format(query, say(msg("New page")), words)

    return page_html(text, _addresses(pictures), link)


def for_player(page: SeenPage, view: TableView) -> Markup:
    """Draw a page from a player's view alone. What is not in that is plain text, secret or not."""
    targets = [Target(_PAGE, each.title, f"/table/handouts/{each.key}") for each in view.handouts]
    for card in view.characters:
        address = "/table/sheet" if card.id == view.player else f"/table#card-{card.id}"
        targets.append(Target(_CHARACTER, card.name, address))
    named = _by_name(targets if view.own else ())
    return page_html(
        page.text,
        _addresses(page.pictures),
        lambda name, words: _links(named[folded_name(name)][:1], words) or escape(words),
    )


def _addresses(pictures: Sequence[str]) -> list[str]:
    return [f"/pictures/{each}" for each in pictures]


def _by_name(targets: Iterable[Target]) -> defaultdict[str, list[Target]]:
    named = defaultdict[str, list[Target]](list)
    for each in targets:
        named[folded_name(str(each.name))].append(each)
    return named


def _links(targets: Sequence[Target], words: str) -> Markup:
    """Link the words to the first target. Each namesake gets a small link of its own after them."""
    first, other = Markup('<a href="{}">{}</a>'), Markup(' <a class="chip" href="{}">{}</a>')
    return Markup().join(
        other.format(each.address, say(each.kind)) if place else first.format(each.address, words)
        for place, each in enumerate(targets)
    )
