"""Gives each character a colour, which no other has while any is free."""

from collections.abc import Iterable
from itertools import groupby
from zlib import crc32

from slagbord.core.state.documents import Character

COLOURS = 12


def first_choice(character_id: str) -> int:
    """Give the colour that a character has, on every screen and every evening, unless it is taken."""
    return crc32(character_id.encode()) % COLOURS


def colours_of(characters: Iterable[Character]) -> dict[str, int]:
    """Number the colours, by id. Player characters choose first, and the hidden last, or it would show."""
    colours, uses = {}, [0] * COLOURS
    for _, peers in groupby(sorted(characters, key=lambda each: (_rank(each), each.id)), _rank):
        displaced = []
        for character in peers:
            if uses[wish := first_choice(character.id)] > min(uses):
                displaced.append((character.id, wish))
            else:
                colours[character.id] = wish
                uses[wish] += 1
        for key, wish in displaced:
            colours[key] = min((each % COLOURS for each in range(wish, wish + COLOURS)), key=uses.__getitem__)
            uses[colours[key]] += 1
    return colours


def _rank(character: Character) -> tuple[bool, bool, bool]:
    return character.absent, character.hidden, not character.is_pc
