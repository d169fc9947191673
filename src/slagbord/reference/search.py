"""Finding words in the reference, however they are typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

from slagbord.core.actions.report import Render
from slagbord.core.chapters import Article, Cell, Chapter
from slagbord.errors import LimitError
from slagbord.messages import msg

MAX_QUERY = 200

_UNDECOMPOSED = str.maketrans("æø", "ao")
_SPELT_OUT = re.compile("(?<=a)[ae]+|(?<=o)e+")


def plain_words(text: str) -> list[str]:
    """Split a text into words without case or accents.

    Nærkamp, NÄRKAMP, naerkamp and narkamp are one word.
    """
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_UNDECOMPOSED)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", _SPELT_OUT.sub("", bare))


def search(chapters: Sequence[Chapter], query: str, render: Render = str) -> list[Article]:
    """Find the entries that match a query.

    Entries named by the words come first, and whole. Of the others, only the parts that have the words.
    """
    if len(query) > MAX_QUERY:
        raise LimitError(msg("A search takes at most {most} characters. Shorten it.", most=MAX_QUERY), "q")
    words = plain_words(query)
    if query.strip() and not words:
        return []

    def text_of(parts: Iterable[Cell]) -> str:
        whole = msg("{text}", text=tuple(part for part in parts if part is not None))
        return " ".join(plain_words(f"{render(whole)} {whole}"))

    def has_all(*texts: str) -> bool:
        return all(any(word in text for text in texts) for word in words)

    named, mentioned = [], []
    for entry in (entry for chapter in chapters for entry in chapter.entries):
        head = text_of([entry.title, *entry.terms, *entry.commands])
        if has_all(head):
            named.append(entry)
            continue
        points = [point for point in entry.points if has_all(head, text_of([point.text]))]
        grids = []
        for grid in entry.grids:
            columns = text_of(grid.columns)
            rows = [row for row in grid.rows if has_all(head, columns, text_of([*row.cells, *row.terms]))]
            grids += [replace(grid, rows=tuple(rows))] if rows else []
        if any(point.chosen is not None for point in entry.points) and points:
            mentioned.append(entry)
        elif points or grids:
            mentioned.append(replace(entry, points=points, grids=grids))
    return [*named, *mentioned]
