"""Weighs all that an attack's dice can do, from the plan that the table rolls."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.omen.rules.damage import split
from slagbord.omen.rules.melee import AttackPlan
from slagbord.omen.rules.outcomes import Consequence, Effects, Verdict
from slagbord.omen.rules.own_checks import OwnPlan
from slagbord.omen.rules.roll import CheckRoll
from slagbord.omen.rules.tables import Degree


class Harm(NamedTuple):
    """The rolled effects that change a fight."""

    strain: int = 0
    counter_strain: int = 0
    ally_hit: int = 0
    ally_strain: int = 0
    complication_wear: int = 0
    complication_damage: int = 0
    damage: int = 0
    """The part of `strain` that is Skada."""
    own_damage: int = 0
    own_fatigue: int = 0
    wear: int = 0
    own_wear: int = 0
    degree: Degree = "L"
    """It matters only to a group's own check."""

    @property
    def backlash(self) -> tuple[int, int]:
        """The Skada and Utmattning of the one who rolls."""
        damage, fatigue = split(self.counter_strain)
        return damage + self.complication_damage + self.own_damage, fatigue + self.own_fatigue

    @property
    def kind(self) -> "Harm":
        """The least harm that has the same consequences, apart from the wounds."""
        return Harm(
            min(self.strain, 1),
            min(self.counter_strain, 1),
            complication_wear=self.complication_wear,
            wear=self.wear,
            own_wear=self.own_wear,
            degree=self.degree,
        )

    @property
    def effects(self) -> Effects:
        return {**self._asdict(), **dict(zip(("damage", "fatigue"), split(self.strain), strict=True))}


_ROLLED = frozenset(Harm._fields) - {"degree"}


class AttackOdds:
    def __init__(self) -> None:
        self._whole: dict[Hashable, Mapping[Harm, int]] = {}
        self._given: dict[Hashable, Distribution[Harm]] = {}

    def of(
        self, check: AttackPlan | OwnPlan, roll: CheckRoll, complication: str | None
    ) -> Mapping[Harm, int]:
        """Weigh each harm. With `complication`, one is taken at that cost whenever it lifts the result."""
        dice = _damage_terms(check)
        cost = (
            (roll.costs.get(complication) or next(iter(roll.costs.values()), None)) if complication else None
        )
        if (key := (dice, roll.net, roll.advantage, cost and cost.names)) not in self._whole:
            bonus = roll.rules.tables.roll.complication_bonus

            def judged(outcome: int) -> tuple[Verdict, bool]:
                lifts = cost is not None and roll.verdict(outcome + bonus) != roll.verdict(outcome)
                return roll.verdict(outcome + bonus * lifts), lifts

            self._whole[key] = Distribution.mix(
                (self._harm(dice, verdict, roll, cost if lifts else None), weight)
                for (verdict, lifts), weight in exact(roll.roll).map(judged).weights.items()
            ).weights
        return self._whole[key]

    def on_ally(self, check: AttackPlan, roll: CheckRoll) -> Counter[int]:
        harms = self._harm(_damage_terms(check), Verdict("VML", mishap=True), roll, None)
        return Counter({harm.ally_strain: weight for harm, weight in harms.weights.items() if harm.ally_hit})

    def _harm(
        self, dice: str, verdict: Verdict, roll: CheckRoll, cost: Consequence | None
    ) -> Distribution[Harm]:
        if (key := (dice, verdict, cost and cost.names)) not in self._given:
            start = Harm(degree=verdict.degree) if roll.row.reaches_sheets else Harm()
            self._given[key] = _joint(start, [*roll.consequences, *([cost] if cost else ())], verdict)
        return self._given[key]


def _damage_terms(check: AttackPlan | OwnPlan) -> str:
    """Sum up a plan without the numbers that bear only on its Utfall, or on whether it has `costs`."""
    bare = replace(check, base=0, gear=0, defence=0, npc=False)
    return repr(replace(bare, aim=min(bare.aim, 1)) if isinstance(bare, AttackPlan) else bare)


def _joint(start: Harm, consequences: Iterable[Consequence], verdict: Verdict) -> Distribution[Harm]:
    """Weigh consequences together. Given the verdict, they are independent."""
    joint = Counter({start: 1})
    for consequence in consequences:
        so_far, joint = joint, Counter()
        for values, weight in consequence.compute_odds(Distribution({verdict: 1})).weights.items():
            named = zip(consequence.names, values, strict=True)
            changes: dict[str, Any] = {name: int(value or 0) for name, value in named if name in _ROLLED}
            for harm, before in so_far.items():
                joint[harm._replace(**changes)] += before * weight
    return Distribution(joint)
