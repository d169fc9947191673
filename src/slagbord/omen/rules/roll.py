"""A check whose numbers are worked out: what is left is dice and choices."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import TypeAlias, cast

from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Modifier
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.dice.source import Dice, Purpose
from slagbord.messages import Message, msg
from slagbord.omen.rules.outcomes import Consequence, Verdict, measures
from slagbord.omen.rules.tables import CheckRow, Degree, OmenRules

Pick: TypeAlias = Callable[[tuple[int, ...]], int]
"""Given the faces of a roll with Fördel, the sum of those that are kept."""

_CHECK = Purpose("check", msg("Framgångsslag"))


@dataclass
class Terms:
    """The labelled numbers on each side of a check, and remarks on what did or did not apply."""

    value: list[Modifier] = field(default_factory=list)
    resistance: list[Modifier] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    target_notes: list[Message] = field(default_factory=list)
    """Remarks that give away the opponent's numbers."""
    secret: list[Modifier] = field(default_factory=list)
    """Those of the numbers that come from a secret condition."""
    secret_notes: list[Message] = field(default_factory=list)

    def known(self, modifiers: list[Modifier]) -> list[Modifier]:
        """Leave out the secret numbers. A condition can be held both openly and in secret."""
        secret = set(map(id, self.secret))
        return [each for each in modifiers if id(each) not in secret]

    def add(self, label: Message, amount: int) -> None:
        if amount:
            self.value.append(Modifier(label, amount))

    def resist(self, label: Message, amount: int) -> None:
        if amount:
            self.resistance.append(Modifier(label, amount))


@dataclass(frozen=True)
class CheckRoll:
    rules: OmenRules
    row: CheckRow
    terms: Terms
    consequences: tuple[Consequence, ...]
    costs: dict[str, Consequence]
    """What a Komplikation can cost, the default first. Empty where none may be taken."""
    advantage: int
    """Negative when the opponent has the surplus."""
    risky: bool
    avoid_mishap: bool
    complication: bool
    lower_to: int | None
    reroll: bool
    ask_after_roll: bool
    decreed: Degree | None

    @cached_property
    def value(self) -> int:
        return sum(modifier.value for modifier in self.terms.value)

    @cached_property
    def resistance(self) -> int:
        return sum(modifier.value for modifier in self.terms.resistance)

    @property
    def net(self) -> int:
        return self.value - self.resistance

    def roll(self, dice: Dice, pick: Pick | None = None) -> int:
        """Roll the Utfall, before any Komplikation or lowering. Without `pick`, Fördel follows the policy."""
        keep, sides = self.rules.tables.roll.dice, self.rules.tables.roll.sides
        count = keep + abs(self.advantage)
        if count > keep and (pick or self._dodges_mishaps):
            faces = dice.faces(count, sides, _CHECK)
            return self.net + (pick(faces) if pick else self._best(map(sum, combinations(faces, keep))))
        return self.net + dice.kept(
            count, keep, tuple(range(1, sides + 1)), _CHECK, lowest=self.advantage < 0
        )

    def keeps(self, faces: tuple[int, ...]) -> list[tuple[int, ...]]:
        """List one way to reach each possible sum, the policy's choice first."""
        ways = combinations(sorted(faces, reverse=True), self.rules.tables.roll.dice)
        by_sum = {sum(way): way for way in ways}
        best = self._best(by_sum)
        return [by_sum[total] for total in sorted(by_sum, key=lambda total: (total != best, -total))]

    def declared(self, outcome: int) -> int:
        """Give the Utfall after the Komplikation and the lowering that were named beforehand."""
        outcome += self.rules.tables.roll.complication_bonus if self.complication else 0
        return outcome if self.lower_to is None else min(outcome, self.lower_to)

    def verdict(self, outcome: int) -> Verdict:
        if self.decreed:
            return Verdict(self.decreed)
        for band in self.rules.tables.degrees.values():
            if band.highest is None or outcome <= band.highest:
                break
        return Verdict(cast(Degree, band.id), self._mishap(outcome))

    def verdicts(self) -> Distribution[Verdict]:
        return exact(self.roll).map(lambda outcome: self.verdict(self.declared(outcome)))

    def effect_odds(
        self, verdicts: Distribution[Verdict], consequences: Iterable[Consequence]
    ) -> list[Measure]:
        found: list[Measure] = []
        for consequence in consequences:
            found += measures(self.rules.tables, consequence.names, consequence.compute_odds(verdicts))
        return found

    def measures(self) -> list[Measure]:
        verdicts = self.verdicts()
        degrees = Measure(
            ("degrees",),
            msg("Degree of success"),
            verdicts.map(lambda verdict: verdict.degree),
            {band.id: band.title for band in self.rules.tables.degrees.values()},
            complete=True,
        )
        mishap = Measure(
            ("mishap",), msg("Olycka"), verdicts.map(lambda verdict: verdict.mishap), yes_or_no=True
        )
        cost = list(self.costs.values())[:1] if self.complication else []
        return [degrees, mishap, *self.effect_odds(verdicts, [*self.consequences, *cost])]

    @property
    def _dodges_mishaps(self) -> bool:
        return self.avoid_mishap and self.risky and self.advantage > 0

    def _best(self, sums: Iterable[int]) -> int:
        if self.advantage < 0:
            return min(sums)
        ranked = sorted(sums, reverse=True)
        if not self._dodges_mishaps:
            return ranked[0]
        return next((total for total in ranked if not self._mishap(total + self.net)), ranked[0])

    def _mishap(self, outcome: int) -> bool:
        if not self.risky or outcome % self.rules.tables.roll.mishap_divisor:
            return False
        return outcome > 0 or self.rules.ruling("mishap-below-one") == "counts"
