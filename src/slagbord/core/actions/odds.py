"""The exact odds of an action: one distribution for each thing that it decides."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from slagbord.core.actions.report import Line, Render
from slagbord.dice.distribution import Distribution
from slagbord.errors import unknown
from slagbord.messages import Message, msg, verbatim


@dataclass(frozen=True)
class Measure:
    """`path` is its place in JSON. `names` words its values, and gives their order."""

    path: tuple[str, ...]
    label: Message
    distribution: Distribution[Any]
    names: Mapping[Hashable, Message] = field(default_factory=dict)
    yes_or_no: bool = False
    """Given in JSON as the one chance of true, not as a distribution."""
    complete: bool = False
    """Every named value is listed, also those that cannot come up."""

    def rows(self) -> list[tuple[Hashable, Fraction]]:
        possible = self.distribution.weights
        named = [value for value in self.names if self.complete or value in possible]
        others = sorted((value for value in possible if value not in self.names), key=_none_first)
        return [(value, self.distribution.probability(value)) for value in named + others]

    def name_of(self, value: Hashable) -> Message:
        if isinstance(value, bool):
            return msg("Yes") if value else msg("No")
        return self.names.get(value) or (msg("None") if value is None else verbatim(json_key(value)))

    @property
    def mean(self) -> Fraction | None:
        """None unless every value is a number."""
        if any(
            isinstance(value, bool) or not isinstance(value, int | float)
            for value in self.distribution.weights
        ):
            return None
        return sum((Fraction(value) * chance for value, chance in self.distribution.items()), Fraction())

    def to_json(self) -> str | dict[str, str]:
        if self.yes_or_no:
            return str(self.distribution.probability(True))
        return {json_key(value): str(chance) for value, chance in self.rows()}


@dataclass(frozen=True)
class Odds:
    """The first measure is the headline. `odds["damage"]` is the distribution with that name."""

    title: Message
    lines: tuple[Line, ...]
    measures: tuple[Measure, ...]
    rulings: Mapping[str, str]

    def __getitem__(self, name: str) -> Distribution[Any]:
        by_name = {measure.path[-1]: measure for measure in self.measures}
        if name not in by_name:
            raise unknown(msg("Measure"), name, by_name)
        return by_name[name].distribution

    def to_json(self, render: Render = str) -> dict[str, Any]:
        tree: dict[str, Any] = {}
        for measure in self.measures:
            branch = tree
            for step in measure.path[:-1]:
                branch = branch.setdefault(step, {})
            branch[measure.path[-1]] = measure.to_json()
        lines = [line.to_json(render) for line in self.lines]
        return {**tree, "rulings": dict(self.rulings), "title": render(self.title), "lines": lines}


def json_key(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _none_first(value: Any) -> tuple[bool, Any]:
    return (value is not None, value)
