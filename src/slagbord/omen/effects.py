"""What a roll leads to, and how that is put into words and odds."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from slagbord.core.odds import Measure
from slagbord.core.report import Line
from slagbord.core.tables import Row
from slagbord.dice.distribution import Distribution
from slagbord.dice.source import Dice
from slagbord.messages import Message, msg
from slagbord.omen.tables import Degree, EffectRow, EffectValue, OmenTables

Values: TypeAlias = tuple[EffectValue, ...]
Effects: TypeAlias = Mapping[str, EffectValue]


class Verdict(NamedTuple):
    """All that the consequences of a check depend on."""

    degree: Degree
    mishap: bool = False


class Consequence(NamedTuple):
    """A rule that gives the values of the effects in `names`.

    Given the verdict, a check's consequences are independent, so odds weigh each one alone.
    """

    names: tuple[str, ...]
    rule: Callable[[Dice, Verdict], Values]
    hidden: frozenset[str] = frozenset()


def measures(tables: OmenTables, names: tuple[str, ...], joint: Distribution[Values]) -> list[Measure]:
    return [measure(tables, name, joint.map(itemgetter(index))) for index, name in enumerate(names)]


def effect_row(tables: OmenTables, name: str) -> EffectRow:
    return tables.effects.get(name) or EffectRow(id=name)


def measure(tables: OmenTables, name: str, distribution: Distribution[Any]) -> Measure:
    row = effect_row(tables, name)
    names: dict[Hashable, Message] = {None: msg("None")}
    names.update(row.values.items())
    if row.values_from:
        rows: Mapping[str, Row] = getattr(tables, row.values_from)
        names |= {key: each.title for key, each in rows.items()}
    return Measure(("effects", name), row.title, distribution, names)


def effect_lines(
    tables: OmenTables, effects: Effects, hidden: frozenset[str] = frozenset()
) -> Iterator[Line]:
    """One line for each effect that amounts to something."""
    for name, value in effects.items():
        if not value:
            continue
        worded = measure(tables, name, Distribution({value: 1}))
        text = worded.label
        if value is not True:
            text = msg("{label}: {value}", label=text, value=worded.name_of(value))
        secret = name in hidden or effect_row(tables, name).hidden
        yield Line(kind="outcome", text=text, audience="secret" if secret else "public")
