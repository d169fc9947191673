"""Matches typed words against the log as it reads in the reader's language, in any letter case."""

import json
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from slagbord.errors import LimitError
from slagbord.messages import Message, msg
from slagbord.text.language import language, on_a_page, say, translations
from slagbord.text.markdown import Logged
from slagbord.text.reports import plain_line

MAX_SEARCH = 200
_RUNS = re.compile(r"[^\W\d_]+|[^\w\s:=+?,.()\[\]-]")
"""Letters in a row, or a sign that is never put there by the layout of a line."""
_DIGITS = re.compile(r"[0-9]+")
_AS_TYPED = str.maketrans("−’“”", '-\'""')
_OF_DICE = (msg("{faces} typed", faces=""), msg("{faces} rolled", faces=""))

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
        unstored = _folded(" ".join(map(say, (*wordings, *_OF_DICE))))
        runs = (run for run in _RUNS.findall(" ".join(self._words)) if run not in unstored)
        self._holding: dict[str, set[str]] = {run: set() for run in runs}
        """For each run, the stored strings that have it."""
        self._met: set[str] = set()
        self._digits = _DIGITS.findall(typed)
        self.key: Hashable = (language.get(), on_a_page.get(), *self._holding, *self._digits)

    def may_be_in(self, stored: str) -> bool:
        """Rule out most entries from their JSON alone, which is many times faster than wording them."""
        if not all(each in stored for each in self._digits):
            return False
        if not self._holding:
            return True
        plain = stored.replace("\\\\", "\\u005c").replace('\\"', "\\u0022") if '\\"' in stored else stored
        parts = plain.split('"')
        strings = set(parts[1::2])
        for string in strings - self._met:
            self._meet(string)
        if any(map(strings.isdisjoint, self._holding.values())):
            return False
        # A word such as "title" is among every entry's keys.
        values = {each for each, after in zip(parts[1::2], parts[2::2], strict=False) if after[:1] != ":"}
        if any(map(values.isdisjoint, self._holding.values())):
            return False
        # And "modifier" is the kind of many lines that do not say it.
        read = _folded(" ".join(_texts_in(stored)))
        return all(run in read for run in self._holding)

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


def _texts_in(stored: str) -> list[str]:
    """Say all that any seat could read of a stored entry."""
    report = json.loads(stored)["report"]
    texts = (line.get(part) for line in report.get("lines", ()) for part in ("text", "mask"))
    return [say(Message.load(each)) for each in (report["title"], *texts) if each]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold()).translate(_AS_TYPED)
