"""The order of names in lists that people read. The rules never use it, since it follows the language."""

import unicodedata
from collections.abc import Iterable
from operator import attrgetter
from typing import TypeVar

from slagbord.messages import Message
from slagbord.text.language import language, say

T = TypeVar("T")

# The three characters that follow z stand for the letters that do.
_LAST_LETTERS = {
    "en": {"å": "a", "ä": "a", "æ": "ae", "ö": "o", "ø": "o"},
    "sv": {"å": "{", "ä": "|", "æ": "|", "ö": "}", "ø": "}", "ü": "y"},
    "nb": {"æ": "{", "ä": "{", "ø": "|", "ö": "|", "å": "}", "ü": "y"},
}
_LETTERS = {code: str.maketrans({"ð": "d", "þ": "th", **last}) for code, last in _LAST_LETTERS.items()}


def name_order(name: str | Message) -> tuple[list[tuple[str, int]], str]:
    """Return a sort key. Case and accents only break ties, and Orc 2 comes before Orc 10."""
    text = unicodedata.normalize("NFC", say(name) if isinstance(name, Message) else name)
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS[language.get()]))
    words = "".join(letter for letter in letters if not unicodedata.combining(letter)).split()
    return [("", int(word)) if word.isdecimal() else (word, 0) for word in words], text


def by_name(items: Iterable[T], attribute: str = "name") -> list[T]:
    return sorted(items, key=lambda item: name_order(attrgetter(attribute)(item)))
