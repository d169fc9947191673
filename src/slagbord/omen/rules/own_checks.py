"""Plans a group's own check that harms, heals, wears or gives conditions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from slagbord.core.effects.matching import NOBODY, Bearer
from slagbord.core.rules.pools import Pool
from slagbord.dice.source import Dice, Purpose
from slagbord.messages import msg
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.damage import DamageDice, split
from slagbord.omen.rules.effect_terms import Meeting
from slagbord.omen.rules.impacts import Impact, Worn
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict
from slagbord.omen.rules.roll import Terms
from slagbord.omen.rules.tables import Degree, OmenRules

OWN = "own_"
"""Begins the name of each effect on the actor."""
IMPACT_EFFECTS = ("strain", "damage", "fatigue", "healed", "wear", "bleeds", "gives", "removes")
_NOTHING = Impact()


@dataclass(frozen=True)
class Receiver:
    """One whom the results befall. `gear` holds the ids of the items that each kind of wear can fall on."""

    id: str = ""
    armour: int = 0
    bearer: Bearer = NOBODY
    gear: Mapping[Worn, tuple[str, ...]] = field(default_factory=dict)


@dataclass(kw_only=True)
class OwnPlan(CheckPlan):
    defence: int = 0
    armour: int = 0
    """That of the first target, whose effects are the ones that the roll reports."""
    roller: Receiver = field(default_factory=Receiver)
    targets: tuple[Receiver, ...] = ()

    def meeting(self, rules: OmenRules) -> Meeting:
        meeting, row = super().meeting(rules), self.row(rules)
        reach = {"range": (row.range,)} if row.most_targets else {}
        return meeting._replace(circumstances={**meeting.circumstances, **reach})

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        terms.resist(msg("Motstå kraft") if self.row(rules).spell else msg("Defence"), self.defence)
        if len(self.targets) > 1:
            terms.notes.append(msg("One roll counts for all targets, against the best defence among them."))

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        first = self.targets[0] if self.targets else Receiver(bearer=self.other)
        on_actor = self.row(rules).impacts("actor")
        return [
            *super().consequences(rules, terms),
            *self.on_target(rules, terms, Receiver(first.id, self.armour, first.bearer)),
            *_consequences(rules, on_actor, OWN, OWN, self.roller.armour, (0, 0)),
        ]

    def on_target(self, rules: OmenRules, terms: Terms, target: Receiver, key: str = "") -> list[Consequence]:
        """List what befalls one target. `key` sets its dice apart from those of the others."""
        impacts, changes = self.row(rules).impacts("target"), (0, 0)
        if any(each.damage_dice for each in impacts.values()):
            meeting = Meeting(self.roller.bearer, target.bearer, self.meeting(rules).circumstances)
            changes = meeting.damage(terms)
            if target.armour:
                terms.target_notes.append(
                    msg("The target's Rustningsvärde is {armour}.", armour=target.armour)
                )
        return list(_consequences(rules, impacts, "", key, target.armour, changes))


def _consequences(
    rules: OmenRules,
    impacts: Mapping[Degree, Impact],
    prefix: str,
    key: str,
    armour: int,
    changes: tuple[int, int],
) -> Iterator[Consequence]:
    """Give one consequence for each kind of thing that any result does, so that odds weigh them apart."""
    bonus, advantage = changes
    pools = {
        degree: DamageDice.under(rules, each.damage_bonus + bonus, armour, advantage)
        for degree, each in impacts.items()
        if each.damage_dice
    }

    def purpose(name: str) -> Purpose:
        label = msg("Roll for {effect}", effect=rules.tables.effects[prefix + name].title)
        return Purpose(f"impact-{key}{name}", label)

    def harm(dice: Dice, verdict: Verdict) -> Values:
        impact, strain = impacts.get(verdict.degree, _NOTHING), 0
        if pool := pools.get(verdict.degree):
            strain = pool.strain(dice, impact.damage_dice, Purpose(f"impact-{key}dice", msg("Damage dice")))
        damage, fatigue = split(strain + _rolled(dice, impact.strain, purpose("strain")))
        damage += _rolled(dice, impact.damage, purpose("damage"))
        fatigue += _rolled(dice, impact.fatigue, purpose("fatigue"))
        return (damage + fatigue, damage, fatigue)

    def single(name: str, source: str, *, rolled: bool) -> Consequence:
        def rule(dice: Dice, verdict: Verdict) -> Values:
            written = getattr(impacts.get(verdict.degree, _NOTHING), source)
            return (_rolled(dice, written, purpose(name)) if rolled else written,)

        return Consequence((prefix + name,), rule)

    if any(each.harms for each in impacts.values()):
        yield Consequence(tuple(prefix + name for name in IMPACT_EFFECTS[:3]), harm)
    sources = ("healing", "wear", "bleeding", "gives", "removes")
    for name, source in zip(IMPACT_EFFECTS[3:], sources, strict=True):
        if any(getattr(each, source) for each in impacts.values()):
            yield single(name, source, rolled=name in ("healed", "wear"))


def _rolled(dice: Dice, amount: int | str, purpose: Purpose) -> int:
    if isinstance(amount, int):
        return amount
    count, sides, bonus = Pool.of(amount)
    return max(0, dice.total(count, sides, purpose) + bonus)
