"""What a roll leads to, and its odds."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from slagbord.core.actions.odds import Measure
from slagbord.core.rules.tables import Row
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import EnumeratingDice
from slagbord.dice.source import Dice, T
from slagbord.messages import Message, msg
from slagbord.omen.rules.tables import Degree, EffectRow, EffectValue, OmenTables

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
    rule: Callable[[Dice, Any], Values]
    """Takes the verdict, or what `lead` made of it."""
    hidden: frozenset[str] = frozenset()
    lead: Callable[[Dice, Verdict], Hashable] | None = None
    """A first step on which many verdicts end alike, so that odds weigh the rest once for each ending."""

    def roll(self, dice: Dice, verdict: Verdict) -> Values:
        return self.rule(dice, self.lead(dice, verdict) if self.lead else verdict)

    def compute_odds(self, verdicts: Distribution[Verdict]) -> Distribution[Values]:
        return _then(_then(verdicts, self.lead) if self.lead else verdicts, self.rule)


def _then(starts: Distribution[Any], rule: Callable[[Dice, Any], T]) -> Distribution[T]:
    dice = EnumeratingDice({})
    return Distribution.mix((dice.explore(rule, start), weight) for start, weight in starts.weights.items())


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


def whole_if_possible(number: Fraction) -> int | float:
    return number.numerator if number.denominator == 1 else float(number)
