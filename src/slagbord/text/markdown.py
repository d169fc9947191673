"""A campaign's log as Markdown. Whatever a name or a note holds, it stays text."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Protocol

from slagbord.core.actions.report import ShownLine
from slagbord.messages import Message, msg, verbatim
from slagbord.text.language import say
from slagbord.text.pages import paragraphs
from slagbord.text.reports import plain_line

# Also what would start a list or a heading, and what viewers turn into a link unasked.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>#|~&$@]|(?<=\S):(?=\S)|(?<=www)\.|^[-+=](?!\d)|(?<=\d)[.)](?= |$)", re.IGNORECASE
)


class Logged(Protocol):
    @property
    def number(self) -> int | None: ...
    @property
    def undone(self) -> bool: ...
    @property
    def time(self) -> str: ...
    @property
    def title(self) -> Message: ...
    @property
    def lines(self) -> tuple[ShownLine, ...]: ...
    @property
    def rulings(self) -> dict[str, str]: ...


def log_markdown(
    campaign: str, entries: Iterable[Logged], pages: Iterable[tuple[str, str]] = ()
) -> Iterator[str]:
    """Write a log as Markdown, piece by piece. `entries` has the oldest first. Times are this computer's.

    The words of the `pages`, each a title and a text, follow the log.
    """
    yield f"# {_escaped(say(verbatim(campaign)))}\n"
    day = None
    for entry in entries:
        time = _local(entry.time)
        if time and time.date() != day:
            yield f"\n## {(day := time.date())}\n"
        title = msg("{action} (undone)", action=entry.title) if entry.undone else entry.title
        marks = [f"{entry.number}." if entry.number else "", _escaped(" ".join(say(title).split()))]
        yield "\n### " + " ".join(filter(None, [*marks, f"({time:%H:%M})" if time else ""])) + "\n"
        if items := "\n".join(_items(entry)):
            yield f"\n{items}\n"
    for name, text in pages:
        yield f"\n## {_escaped(say(msg('Page: {title}', title=name)))}\n"
        yield from (f"\n{_broken(say(verbatim(paragraph)), indent='')}\n" for paragraph in paragraphs(text))


def _local(time: str) -> datetime | None:
    try:
        return datetime.fromisoformat(time).astimezone()
    except (ValueError, OverflowError):
        return None


def _items(entry: Logged) -> Iterator[str]:
    for line in entry.lines:
        text = _broken(plain_line(line), indent="  ")
        yield f"- **{text}**" if line.kind == "verdict" else f"- {text}"
    if used := tuple(f"{ruling}={option}" for ruling, option in entry.rulings.items()):
        yield f"- {_escaped(say(msg('Rulings: {rulings}', rulings=used)))}"


def _broken(text: str, indent: str) -> str:
    """Escape a text, and keep its line breaks."""
    return f"\\\n{indent}".join(_escaped(part.strip()) for part in text.splitlines() if part.strip())


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: "\\" + found[0], text)
