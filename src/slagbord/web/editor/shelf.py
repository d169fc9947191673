"""One table of a campaign's rules, as the editor lists and changes it."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cached_property
from itertools import count
from typing import Any, Literal, NamedTuple

from slagbord.campaign.commands.common import commands_of
from slagbord.core.book import CHANGES, COVER, GLOSSARY
from slagbord.core.game import Game
from slagbord.core.rules.house.merging import MAX_ID, REMOVED
from slagbord.core.rules.house.overlay import rules_under
from slagbord.core.rules.house.writing import row_in, with_row
from slagbord.core.rules.tables import Row, lookup, removed_rows
from slagbord.errors import unknown
from slagbord.messages import msg
from slagbord.text.language import say
from slagbord.web.editor.offers import BOOK, LABELS, Offer, editing_of
from slagbord.web.editor.shapes import Shape, Shaper, options_from, plain

_LETTERS = str.maketrans({"ø": "o", "æ": "ae"})


class Entry(NamedTuple):
    key: str
    name: str
    meaning: str
    state: Literal["added", "changed", "printed", "removed"]


def offers_of(game: Game[Any]) -> dict[str, Offer]:
    return {offer.table: offer for offer in (*editing_of(game.id).offers, BOOK)}


class Shelf:
    """A table under a text of house rules. Its methods give new texts, and store nothing."""

    def __init__(self, game: Game[Any], text: str, table: str) -> None:
        offers = offers_of(game)
        if (table := table or next(iter(offers))) not in offers:
            raise unknown(msg("Section"), table, offers)
        self.game, self.text, self.offer = game, text, offers[table]
        self.rules = rules_under(game, text)
        self.rows: Mapping[str, Any] = getattr(self.rules.tables, table)
        self.printed: Mapping[str, Any] = getattr(game.rules().tables, table)
        self.editing = editing_of(game.id)
        self.labels = {**LABELS, **self.editing.labels, **self.offer.labels}

    @cached_property
    def sections(self) -> dict[str, Row]:
        """The sections that the book has by itself. For another table there are none."""
        if self.offer is not BOOK:
            return {}
        titles = {COVER: msg("Title and foreword")}
        for chapter in self.game.chapters(self.rules):
            titles |= {chapter.id: chapter.title} | {each.id: each.title for each in chapter.entries}
        titles |= {GLOSSARY: msg("Glossary"), CHANGES: msg("Changes against the printed rules")}
        known = self.game.book_sections(self.rules)
        return {key: known[key].model_copy(update={"label": title}) for key, title in titles.items()}

    @cached_property
    def known(self) -> dict[str, Row]:
        """Every row that can be opened, also those that are removed."""
        if self.offer is not BOOK:
            return {**self.rows, **removed_rows(self.rows)}
        own = {key: each for key, each in self.rows.items() if not lookup(self.sections, key)}
        return self.sections | {key: Row(id=key, label=each.title) for key, each in own.items()}

    def entries(self) -> list[Entry]:
        written = {self._id_of(typed) for typed in row_in(self.text, (self.game.id, self.offer.table))}

        def entry(key: str, row: Row) -> Entry:
            name, title = say(row.term), say(row.title)
            names = (title, "") if name in title else (name, title)
            if key in removed_rows(self.rows):
                return Entry(key, *names, "removed")
            if not self.is_printed(key):
                return Entry(key, *names, "added")
            return Entry(key, *names, "changed" if key in written else "printed")

        return [entry(key, row) for key, row in self.known.items()]

    def is_printed(self, key: str) -> bool:
        return key in self.printed or key in self.sections

    def name_of(self, key: str) -> str:
        if key not in self.known:
            raise unknown(msg("Row"), key, ())
        return say(self.known[key].term)

    def shape(self, key: str) -> Shape:
        options = {"after": options_from(self.sections)}
        shaper = Shaper(self.rules.tables, self.labels, self.editing.lists, options)
        shape = shaper.of_table(self.offer.table)
        unasked = {"after"} if key in self.sections else {"replace"} if self.sections else set()
        if "label" not in self.values(key):
            unasked.add("label")
        return shape.without(unasked)

    def values(self, key: str) -> dict[str, Any]:
        row = self.rows.get(self.path(key)[-1] if self.sections else key)
        return plain(row) if row else {}

    def path(self, key: str) -> tuple[str, str, str]:
        """Give a row's keys as the text spells them, which may be by its term."""
        table = (self.game.id, self.offer.table)
        return (*table, next((each for each in row_in(self.text, table) if self._id_of(each) == key), key))

    def _id_of(self, typed: str) -> str:
        return row.id if (row := lookup(self.known, typed)) else typed

    def new_key(self, name: str) -> str:
        """Make a key of a name. A check's key is its command, so it must not take the place of another."""
        commands = commands_of(self.game, self.rules) if self.offer.table == "checks" else {}
        letters = unicodedata.normalize("NFKD", name.casefold().translate(_LETTERS)).encode("ascii", "ignore")
        stem = "-".join(re.findall("[a-z0-9]+", letters.decode()[: MAX_ID - 10]))
        stem = stem if stem[:1].isalpha() else f"own-{stem}".rstrip("-")
        keys = (f"{stem}-{number}".removesuffix("-1") for number in count(1))
        return next(key for key in keys if not lookup(self.known, key) and key not in commands)

    def marked_removed(self, key: str) -> str:
        return with_row(self.text, path := self.path(key), row_in(self.text, path) | {REMOVED: True})

    def unwritten(self, key: str) -> str:
        return with_row(self.text, self.path(key), {})

    def restored(self, key: str) -> str:
        """A removed row comes back as it was, and a changed one as it is printed."""
        row = row_in(self.text, path := self.path(key))
        return with_row(self.text, path, row if row.pop(REMOVED, False) else {})
