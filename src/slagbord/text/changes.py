"""Words the changes against the printed rules, for a terminal, as JSON and in the rule book."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from slagbord.core.chapters import Cell
from slagbord.messages import Message, msg
from slagbord.text.language import say
from slagbord.text.reference import cell_text


class Difference(NamedTuple):
    """A value under its heading or, without a `label`, a whole statement."""

    label: Message | None
    before: Cell
    after: Cell


@dataclass(frozen=True)
class Change:
    """`subject` is the row or the ruling, and None for the section as a whole."""

    kind: Literal["ruling", "changed", "added", "removed"]
    section: Message
    subject: Cell
    differences: tuple[Difference, ...] = ()
    terms: tuple[str, ...] = ()


def change_text(change: Change) -> str:
    subject = cell_text(change.subject)
    details = "; ".join(map(_difference, change.differences))
    if change.kind == "removed":
        return say(msg("{name} is removed.", name=subject))
    if change.kind == "added":
        return f"{say(msg('{name} is new.', name=subject))} {details}".strip()
    return f"{subject} – {details}" if subject else details


def _difference(difference: Difference) -> str:
    before, after = cell_text(difference.before), cell_text(difference.after)
    if difference.label:
        value = f"{before} → {after or '–'}" if before else after or "–"
        return say(msg("{label}: {value}", label=difference.label, value=value))
    if not after:
        return say(msg("No longer: {text}", text=before))
    return say(msg("{now} (Before: {before})", now=after, before=before)) if before else after


def by_section(changes: Sequence[Change]) -> list[tuple[str, list[str]]]:
    groups = groupby(changes, key=lambda change: change.section)
    return [(say(section), list(map(change_text, group))) for section, group in groups]


def changes_view(changes: Sequence[Change]) -> Iterator[RenderableType]:
    for section, lines in by_section(changes):
        yield Text(section, "bold")
        yield from (Padding(Text(line), (0, 0, 0, 2), expand=False) for line in lines)


def change_json(change: Change) -> dict[str, object]:
    return {
        "kind": change.kind,
        "section": say(change.section),
        "title": cell_text(change.subject or change.section),
        "text": change_text(change),
    }
