"""Matches typed words against the log as it reads in the reader's language, in any letter case."""

import json
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from slagbord.errors import LimitError
from slagbord.messages import Message, msg
from slagbord.text.language import language, say, translations
from slagbord.text.markdown import Logged
from slagbord.text.reports import plain_line

MAX_SEARCH = 200
_LETTERS = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"[0-9]+")
_AS_TYPED = str.maketrans("−’“”", '-\'""')

E = TypeVar("E", bound=Logged)


class Words(Generic[E]):
    """Words that must all be in an entry, in any order, each as a word or a part of one.

    `reworded` gives the further texts that a screen makes of an entry, from the messages in `wordings`.
    """

    def __init__(
        self,
        typed: str,
        wordings: Iterable[Message] = (),
        reworded: Callable[[E], Iterable[Message]] = lambda entry: (),
    ) -> None:
        if len(typed) > MAX_SEARCH:
            raise LimitError(msg("A search has at most {limit} characters.", limit=MAX_SEARCH), "search")
        self._words, self._reworded = _folded(typed).split(), reworded
        unstored = _folded(" ".join(map(say, wordings)))
        runs = (run for run in _LETTERS.findall(" ".join(self._words)) if run not in unstored)
        self._holding: dict[str, set[str]] = {run: set() for run in runs}
        """For each run of letters, the stored strings that have it."""
        self._met: set[str] = set()
        self._digits = _DIGITS.findall(typed)
        self.key: Hashable = (language.get(), *self._holding, *self._digits)

    def may_be_in(self, stored: str) -> bool:
        """Rule out most entries from their JSON alone, which is many times faster than wording them."""
        if not all(each in stored for each in self._digits):
            return False
        strings = set(stored.replace("\\\\", "\\u005c").replace('\\"', "\\u0022").split('"')[1::2])
        for string in strings - self._met:
            self._meet(string)
        return not any(map(strings.isdisjoint, self._holding.values()))

    def are_in(self, entry: E) -> bool:
        texts = (say(entry.title), *map(plain_line, entry.lines), *map(say, self._reworded(entry)))
        read = _folded("\n".join(texts))
        return all(word in read for word in self._words)

    def _meet(self, string: str) -> None:
        """Note which runs a string has, whether it is a message's id or somebody's own words."""
        text, said = json.loads(f'"{string}"') if "\\" in string else string, translations()
        read = _folded(" ".join((text, said.gettext(text), *(said.ngettext(text, "", n) for n in (1, 2)))))
        self._met.add(string)
        for run, holding in self._holding.items():
            if run in read:
                holding.add(string)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold()).translate(_AS_TYPED)
