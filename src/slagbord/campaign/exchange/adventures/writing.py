"""Writes what a game master has prepared as an adventure file. The party and what it did stay behind."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from slagbord.campaign.adventure.bundle import Adventure, Bookmark
from slagbord.campaign.adventure.encounters import Encounter
from slagbord.campaign.adventure.loot import Chest, Contents, is_open
from slagbord.campaign.adventure.namesakes import name_of, spare_names
from slagbord.campaign.adventure.pages import Page
from slagbord.campaign.adventure.pictures import Picture
from slagbord.campaign.exchange.adventures.shape import FORMAT, MARK
from slagbord.campaign.exchange.exports import encoded
from slagbord.campaign.world import game_of
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Fact, Part, Settings
from slagbord.core.state.foes import own_templates, shelf_of
from slagbord.core.state.identity import without_ids
from slagbord.core.state.templates import foes_of
from slagbord.core.state.world import World
from slagbord.messages import msg


def adventure_in(world: World[Any, Any]) -> Adventure:
    """Gather all but the pictures. The page that the adventure began with stays the first."""
    game, settings, first = game_of(world), world.get(Settings), world.get(Bookmark).page
    shelf = dict(shelf_of(world)) if game.tabletop.foes else {}
    return Adventure(
        name=settings.name,
        game=game.id,
        pages=sorted(world.records(Page), key=lambda each: (each.id != first, _order(each))),
        templates=own_templates(world),
        definitions={kind: rows for kind, rows in shelf.items() if rows and kind != "monsters"},
        encounters=sorted(world.records(Encounter), key=_order),
        chests=list(_prepared_chests(world)),
        house_rules=settings.house_rules,
        pictures=(),
    )


def contents_of(world: World[Any, Any], adventure: Adventure) -> list[Fact]:
    """Count what a campaign's adventure has, and leave out what it has none of."""
    defined = foes_of(world).definitions(world) if adventure.definitions else {}
    counts = [
        (msg("Pages"), len(adventure.pages)),
        (msg("Pictures"), len({each for page in adventure.pages for each in page.pictures})),
        (msg("Templates"), len(adventure.templates)),
        *((defined[kind][0], len(rows)) for kind, rows in adventure.definitions.items()),
        (msg("Encounters"), len(adventure.encounters)),
        (msg("Chests"), len(adventure.chests)),
    ]
    rules = [Fact(msg("House rules"), msg("Yes"))] if adventure.house_rules else []
    return [*(Fact(label, count) for label, count in counts if count), *rules]


def _order(part: Part) -> list[str]:
    return [
        piece.zfill(9) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", folded(name_of(part)))
    ]


def _prepared_chests(world: World[Any, Any]) -> Iterator[Chest]:
    """Leave out those that the party has found, and those that play has made."""
    used: set[str] = set()
    for chest in sorted(world.records(Chest), key=_order):
        if not (chest.from_play or is_open(world, chest)):
            name = next(each for each in spare_names(chest.name) if folded(each) not in used)
            used.add(folded(name))
            yield chest.model_copy(update={"name": name})


def written(adventure: Adventure) -> bytes:
    names = {picture.id: str(number) for number, picture in enumerate(adventure.pictures, 1)}
    pages = [
        {
            "title": each.title,
            "text": _lines(each.text),
            "pictures": [names[key] for key in each.pictures if key in names],
        }
        for each in adventure.pages
    ]
    file = {
        "type": MARK,
        "format": FORMAT,
        "game": adventure.game,
        "name": adventure.name,
        "pages": [_filled(page) for page in pages],
        "templates": [_whole(each) for each in adventure.templates],
        "definitions": {
            kind: [_whole(each) for each in rows] for kind, rows in adventure.definitions.items()
        },
        "encounters": [_encounter(each) for each in adventure.encounters],
        "chests": [{"name": each.name, **_loot(each.contents)} for each in adventure.chests],
        "house_rules": _lines(adventure.house_rules),
        "pictures": {names[each.id]: _base64(each) for each in adventure.pictures},
    }
    return encoded(json.dumps(_filled(file), ensure_ascii=False, indent=1) + "\n")


def _encounter(encounter: Encounter) -> dict[str, Any]:
    values = encounter.model_dump(mode="json", include={"name", "places", "scene", "first", "surprised"})
    foes = [each.model_dump(mode="json", exclude_defaults=True) for each in encounter.foes]
    return _filled(values | {"foes": foes, "notes": _lines(encounter.notes), "loot": _loot(encounter.loot)})


def _loot(contents: Contents) -> dict[str, Any]:
    return _filled({"coins": contents.coins, "items": [_filled(_whole(each)) for each in contents.items]})


def _whole(part: Part) -> dict[str, Any]:
    """Write defaults too, so that the file means the same if one of them changes."""
    return dict(without_ids(part.model_dump(mode="json")))


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def _base64(picture: Picture) -> str:
    return b64encode(picture.content).decode()
