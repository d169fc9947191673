"""Lays out the players' rule book as one HTML page."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined, Template

from slagbord.core.actions.report import Line
from slagbord.core.book import CHANGES, GLOSSARY, Term
from slagbord.core.chapters import Article, RuleTable
from slagbord.core.rules.rulings import Prose
from slagbord.messages import Argument, Message, msg, signed, with_minus
from slagbord.text.changes import Change, by_section
from slagbord.text.language import language, say
from slagbord.text.reference import cell_text
from slagbord.text.sorting import name_order

MARK = b'<meta name="generator" content="slagbord rule book">'
"""What tells a book that slagbord wrote from any other file."""
_LONGEST_NARROW_ROW = 44
_SHORT_TABLE = 12


class Worked(NamedTuple):
    text: Message
    lines: Sequence[Line]


@dataclass(frozen=True)
class Section:
    """An article with the author's text and its examples, or a chapter with its `sections`."""

    article: Article
    prose: Message | None = None
    examples: Sequence[Worked] = ()
    sections: Sequence["Section"] = ()

    @property
    def has_content(self) -> bool:
        return bool(self.prose or self.article.points or self.article.grids)


@dataclass(frozen=True)
class Book:
    title: Message
    foreword: Message | None
    chapters: Sequence[Section]
    glossary: Sequence[Term]
    changes: Sequence[Change]
    prose: Mapping[str, Prose]
    """The author's text for the glossary and the changes."""


def book_html(book: Book, served_at: str | None = None) -> str:
    """Write a book that needs no other file or, with `served_at`, the page that has that address."""
    numbers = {
        section.article.id: f"{outer}.{inner}"
        for outer, chapter in enumerate(book.chapters, 1)
        for inner, section in enumerate(chapter.sections, 1)
    }

    def closing(key: str, title: Message) -> tuple[Message, Message | None]:
        prose = book.prose.get(key)
        return (prose.title or title, prose.text) if prose else (title, None)

    return _template().render(
        book=book,
        served_at=served_at,
        style=stylesheet(),
        language=language.get(),
        numbers=numbers,
        terms=sorted(book.glossary, key=lambda term: name_order(term.word)),
        changes=by_section(book.changes),
        glossary_part=closing(GLOSSARY, msg("Glossary")),
        changes_part=closing(CHANGES, msg("Changes against the printed rules")),
    )


@cache
def stylesheet() -> str:
    return files(__name__).joinpath("book.css").read_text(encoding="utf-8")


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: say(value) if isinstance(value, Message) else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        _=_translated, cell=cell_text, sentence=_sentence, paragraphs=_paragraphs, shape=_shape, steps=_steps
    )
    return environment.from_string(files(__name__).joinpath("book.html").read_text(encoding="utf-8"))


def _translated(text: str, /, **args: Argument) -> str:
    return say(Message(text, tuple(args.items())))


def _sentence(text: Message) -> str:
    said = say(text).strip()
    return said if said.endswith((".", "!", "?")) else f"{said}."


def _paragraphs(text: Message | None) -> list[str]:
    return [each.strip() for each in re.split(r"\n\s*\n", say(text)) if each.strip()] if text else []


def _shape(grid: RuleTable) -> str:
    """Choose a table's classes: narrow ones stand side by side, and short ones stay on one page."""
    rows = [grid.columns, *(row.cells for row in grid.rows)]
    width = sum(max(len(cell_text(cell)) for cell in column) for column in zip(*rows, strict=True))
    narrow, short = width <= _LONGEST_NARROW_ROW, len(grid.rows) <= _SHORT_TABLE
    return f"{'narrow' if narrow else 'wide'} {'short' if short else 'long'}"


def _steps(lines: Sequence[Line]) -> Iterator[tuple[str, str]]:
    """Word a roll step by step, each with its kind. A sum and its terms are one step."""
    terms: list[str] = []
    for line in lines:
        text = say(line.text)
        if line.kind == "modifier":
            terms.append(f"{text} {signed(line.value or 0)}")
            continue
        if terms and line.kind != "total":
            yield "modifier", ", ".join(terms)
        if line.dice:
            text = f"{text}: {', '.join(str(die.value) for die in line.dice)}"
        elif line.value is not None:
            text = f"{text}: {with_minus(line.value)}"
        yield line.kind, f"{text} ({', '.join(terms)})" if terms and line.kind == "total" else text
        terms = []
