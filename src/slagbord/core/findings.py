"""What the lab shows, apart from how: sentences, tables and charts. It feeds every kind of output."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Literal, NamedTuple, TypeAlias

from slagbord.core.rules.rulings import Rules, T
from slagbord.messages import Argument, Message

Cell: TypeAlias = Argument | Fraction | None
Kind: TypeAlias = Literal["text", "number", "chance", "shift", "change"]
"""A `shift` is a difference of chances, and a `change` one of numbers."""


class Column(NamedTuple):
    """A column of a table. `key` names it in JSON and CSV. `blank` is what people see in place of None."""

    key: str
    label: Message
    kind: Kind = "number"
    blank: Message | None = None


@dataclass(frozen=True)
class StudyTable:
    """A table. People see the first `shown` rows unless they ask for all."""

    id: str
    title: Message
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    shown: int | None = None

    def records(self) -> list[dict[str, Cell]]:
        return [dict(zip((column.key for column in self.columns), row, strict=True)) for row in self.rows]


class Series(NamedTuple):
    label: Argument
    values: Sequence[float | Fraction]


@dataclass(frozen=True)
class Plot:
    """Bars or curves: each series has a value for each of `steps`."""

    title: Message
    form: Literal["bars", "curves"]
    across: Message
    steps: Sequence[Argument]
    series: Sequence[Series]
    kind: Kind = "chance"


@dataclass(frozen=True)
class HeatMap:
    title: Message
    rows: Sequence[Argument]
    columns: Sequence[Argument]
    values: Sequence[Sequence[float | Fraction | None]]
    kind: Kind = "chance"


Chart: TypeAlias = Plot | HeatMap


class Finding(NamedTuple):
    """One sentence of an answer.

    `kind` and `subjects` (ids of rows in the rule tables) say for scripts what `text` says for people.
    """

    kind: str
    text: Message
    subjects: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answer:
    findings: Sequence[Finding] = ()
    grids: Sequence[StudyTable] = ()
    charts: Sequence[Chart] = ()
    assumptions: Sequence[Message] = ()

    def subjects(self, kind: str) -> list[str]:
        """List what the findings of one kind are about."""
        return [subject for each in self.findings if each.kind == kind for subject in each.subjects]

    def table(self, grid_id: str) -> list[dict[str, Cell]]:
        return {grid.id: grid for grid in self.grids}[grid_id].records()


@dataclass(frozen=True)
class Topic(Generic[T]):
    """A question about a rule set. A game lists its own as `TOPICS` in its module `lab.audit`."""

    id: str
    question: Message
    answer: Callable[[Rules[T]], Answer]


class Basis(NamedTuple):
    """A ruling or a tactic that a result rests on."""

    id: str
    option: str
    meaning: Message
    title: Message


@dataclass(frozen=True)
class Study:
    """The lab's answer, in headed `parts`. A study with one part needs no heading for it."""

    title: Message
    parts: Sequence[tuple[Message | None, Answer]]
    rulings: Sequence[Basis]
    tactics: Sequence[Basis] = ()
    data: Mapping[str, Any] = field(default_factory=dict)
    """The JSON keys. Messages and fractions in it are not yet text."""


def curves(grid: StudyTable, *keys: str, title: Message | None = None) -> Plot:
    """Plot the columns of a table against its first."""
    records, (first, *others) = grid.records(), grid.columns
    drawn = [column for column in others if not keys or column.key in keys]
    series = [Series(each.label, [_figure(row[each.key]) for row in records]) for each in drawn]
    steps: list[Any] = [row[first.key] for row in records]
    return Plot(title or grid.title, "curves", first.label, steps, series, drawn[0].kind)


def undercut(profiles: Mapping[str, Sequence[float | Fraction]]) -> dict[str, list[str]]:
    """Map each dominated key to the undominated ones that are as good in every figure and better in one."""
    better = {
        key: [other for other, theirs in profiles.items() if theirs != own and at_least(theirs, own)]
        for key, own in profiles.items()
    }
    return {key: [each for each in rivals if not better[each]] for key, rivals in better.items() if rivals}


def at_least(first: Sequence[float | Fraction], second: Sequence[float | Fraction]) -> bool:
    return all(one >= other for one, other in zip(first, second, strict=True))


def in_percent(chance: Fraction | float) -> float:
    """Round a chance to per cent, for a sentence that adds the sign.

    Near 0 and 100 it keeps more decimals.
    """
    rounded = [round(float(chance) * 100, decimals) for decimals in (1, 2, 3, 4)]
    return next((each for each in rounded if each not in (0, 100)), rounded[0])


def _figure(cell: Cell) -> float:
    return float(cell) if isinstance(cell, int | float | Fraction) else float("nan")
