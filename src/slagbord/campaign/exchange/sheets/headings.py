"""Knows which headings a game's sheets and gear can have, in every language."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel

from slagbord.campaign.exchange.formats.grid import common_key
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded
from slagbord.core.state.spelling import COMMON_TERMS, KIND_TERMS, Terms, by_word

_NEAR_MISS = 0.8
# A dot after a single letter belongs to an abbreviation.
_DOT = re.compile(r"(?<!\b[^\W\d])\.")
_NUMBERED = re.compile(r"(\D+?)_?(\d{1,4})(?:_(\D+))?")
_NAME_COLUMNS = by_word(
    {
        "pc": "rollperson, spelarkaraktär, spillerfigur, rollefigur, character, karaktär, karakter, figur",
        "npc": KIND_TERMS["npc"],
        "monster": KIND_TERMS["monster"],
    }
)
GEAR = "gear"
_CAPTIONS = by_word(
    {
        "pc": "rollpersoner, spelare, spillere, spillerfigurer, rollefigurer, players, player characters",
        "npc": "slp, slper, slp:er, spelledarpersoner, bipersoner, npcs, npcer, npc:er, fiender, enemies, "
        "foes, allierade, allierte, allies",
        "monster": "monstre, monsters, odjur, varelser, uhyrer, vesener, creatures",
        GEAR: "vapen, våpen, weapons, rustningar, rustninger, armours, utrustning, utstyr, equipment, "
        "föremål, gjenstander, items, skatter, loot",
    }
)


class Vocabulary:
    """The keys of these games under all their names, folded. With `rules`, also those of a group's own."""

    def __init__(self, *games: Game[Any], rules: Rules[Any] | None = None) -> None:
        on_sheets: list[Terms] = [COMMON_TERMS]
        on_gear: list[Terms] = [{key: COMMON_TERMS[key] for key in ("game", "name", "kind", "owner", "list")}]
        inner: list[Terms] = []
        self._holders: set[str] = set()
        self._gear_lists = {key for game in games for key in game.tabletop.forms.gear_lists}
        self.names_of_gear: set[str] = set()
        for game in games:
            forms = game.tabletop.forms
            fields = {key: field for key, field in game.tabletop.sheet.model_fields.items() if key != "id"}
            self.names_of_gear |= {
                folded(word) for row in forms.gear_rows(rules or game.rules()) for word in row.spellings
            }
            others = dict.fromkeys(forms.other_keys, "")
            on_sheets += [dict.fromkeys(fields, ""), others, forms.terms.get("", {})]
            on_sheets.append(forms.keys_in(rules) if rules else {})
            on_gear.append(others)
            for key, field in fields.items():
                if held := dict.fromkeys(_fields_in(field.annotation), ""):
                    self._holders.add(key)
                    (on_gear if key in forms.gear_lists else inner).extend([held, forms.terms.get(key, {})])
        self.sheet, self.gear = by_word(*on_sheets), by_word(*on_gear)
        self._inner = by_word(*on_gear, *inner)

    def steps(self, heading: str) -> tuple[str, ...]:
        """Split a heading such as `weapons.1.name` or `Weapon 1 name` into its steps."""
        parts = ("_".join(folded(step).split()) for step in _DOT.split(heading.rstrip(":* ")))
        steps = tuple(filter(None, parts))
        if steps and (numbered := _NUMBERED.fullmatch(steps[0])) and folded(numbered[1]) in self.sheet:
            return (*filter(None, numbered.groups()), *steps[1:])
        return steps

    def word(self, heading: str) -> str:
        """The first step of a heading, folded."""
        return folded("".join(self.steps(heading)[:1]))

    def knows(self, heading: str) -> bool:
        return (word := self.word(heading)) in self.sheet or word in self.gear

    def is_inner(self, heading: str) -> bool:
        """Whether an item or the like has such a key."""
        return self.word(heading) in self._inner

    def is_holder(self, heading: str) -> bool:
        """Whether it names a key that has keys of its own, as a weapon has."""
        return self.sheet.get(self.word(heading)) in self._holders

    def is_gear_list(self, heading: str) -> bool:
        """Whether it is only a word for a list of gear, such as “Items”."""
        return len(self.steps(heading)) == 1 and self.sheet.get(self.word(heading)) in self._gear_lists

    def near_miss(self, heading: str, of_gear: bool) -> str | None:
        """The known word that a heading is likely a misspelling of."""
        word = self.word(heading)
        # A column for the player is common, and in Norwegian it is spelt nearly as the game's.
        known = [each for each in (self.gear if of_gear else self.sheet) if common_key(each) != "game"]
        swapped = (each for each in known if len(word) > 3 and sorted(each) == sorted(word))
        return next(iter(get_close_matches(word, known, 1, _NEAR_MISS) or swapped), None)


def kind_named_by(heading: str) -> str | None:
    """The kind of character, if the heading is one that a column of names can have, such as “Monster”."""
    return _NAME_COLUMNS.get(folded(heading))


def listed_under(caption: str) -> str | None:
    """A kind of character or `GEAR`, if a caption such as “Monsters” says which stands under it."""
    return _CAPTIONS.get(folded(caption.rstrip(":* ")))


def _fields_in(annotation: Any) -> Iterator[str]:
    if inner := get_args(annotation):
        yield from (name for each in inner for name in _fields_in(each))
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield from annotation.model_fields.keys() - {"id"}
