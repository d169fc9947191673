"""How long each weapon lasts, from the attack rule at every step of its Holdbarhet."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from slagbord.core.findings import Answer, Column, Finding, Plot, Series, StudyTable
from slagbord.dice.distribution import Distribution
from slagbord.errors import LimitError
from slagbord.messages import Message, counted, msg, verbatim
from slagbord.vern.rules.attack import attack_odds
from slagbord.vern.rules.attack_plan import plan_attack
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Armour, Weapon
from slagbord.vern.rules.impact import AttackOutcome
from slagbord.vern.rules.tables import VernRules

MAX_BLOWS = 30_000
WIELDER = Fighter(might=2, agility=2, awareness=2)
WIELDER_ASSUMED = msg("The wielder has +2 in every attribute.")


class Life(NamedTuple):
    """Means over a weapon's whole life. `hits` and `damage` are None if it never breaks."""

    wear_per_hit: Fraction
    hits: Fraction | None
    damage: Fraction | None


def landed(
    rules: VernRules, weapon: Weapon, armour: Armour, two_handed: bool = True
) -> Distribution[AttackOutcome]:
    """Compute what a blow does, given that it lands."""
    situation = Situation(two_handed=two_handed, target_dodges=False)
    plan = plan_attack(rules.fresh(), WIELDER, weapon, Fighter(armour=armour), situation)
    return attack_odds(rules, plan._replace(test=None))


def mean_of(outcomes: Distribution[AttackOutcome], field: str) -> Fraction:
    return outcomes.map(lambda outcome: int(getattr(outcome, field))).mean()


def refuse_long_lives(rules: VernRules) -> None:
    """Refuse weapons that last too long to follow.

    A weapon's life is worked out for each face of its die at each step of its Holdbarhet.
    """
    weapons = [Weapon.of(rules, key) for key in rules.tables.weapons]
    if sum((each.durability or 0) * (each.die + (each.two_handed_die or 0)) for each in weapons) > MAX_BLOWS:
        refusal = msg(
            "Holdbarhet times the damage die, summed over the weapons, is past the limit of {limit}. "
            "Lower them, or audit another topic.",
            limit=MAX_BLOWS,
        )
        raise LimitError(refusal)


def life(rules: VernRules, weapon: Weapon, two_handed: bool = True) -> Life:
    fresh = mean_of(landed(rules, weapon, Armour(), two_handed), "weapon_wear")
    hits, damage = [Fraction(0)], [Fraction(0)]
    for left in range(1, (weapon.durability or 0) + 1):
        blow = landed(rules, weapon._replace(durability=left), Armour(), two_handed)
        worn = [(left - each.weapon_wear, chance) for each, chance in blow.items() if each.weapon_wear]
        if not (wears := sum(chance for _, chance in worn)):
            return Life(fresh, None, None)
        hits.append((1 + sum(hits[after] * chance for after, chance in worn)) / wears)
        damage.append(
            (mean_of(blow, "damage") + sum(damage[after] * chance for after, chance in worn)) / wears
        )
    return Life(fresh, hits[-1], damage[-1])


class _Grip(NamedTuple):
    id: str
    name: Message
    die: int
    durability: int
    life: Life
    armour_wear: Fraction


def _grips(rules: VernRules) -> Iterator[_Grip]:
    strongest = max((Armour.of(rules, key) for key in rules.tables.armours), key=lambda each: each.vern)
    for key in rules.tables.weapons:
        weapon = Weapon.of(rules, key)
        grips = [(verbatim(weapon.name), weapon.die, False)]
        if weapon.two_handed_die:
            grips.append((msg("{weapon}, two hands", weapon=weapon.name), weapon.two_handed_die, True))
        for name, die, two_handed in grips:
            on_armour = mean_of(landed(rules, weapon, strongest, two_handed), "armour_wear")
            yield _Grip(key, name, die, weapon.durability or 0, life(rules, weapon, two_handed), on_armour)


def wear(rules: VernRules) -> Answer:
    refuse_long_lives(rules)
    grips = sorted(_grips(rules), key=lambda grip: (grip.life.hits is None, grip.life.hits))
    grid = StudyTable(
        "weapons",
        msg("The life of each weapon, shortest first"),
        [
            Column("weapon", msg("Weapon"), "text"),
            Column("die", msg("Die")),
            Column("durability", verbatim("Holdbarhet")),
            Column("wear_per_hit", msg("Wear per hit")),
            Column("hits", msg("Hits to break"), blank=msg("never")),
            Column("damage", msg("Damage in its life"), blank=msg("no end")),
            Column("armour_wear", msg("Armour wear per hit")),
        ],
        [(grip.name, grip.die, grip.durability, *grip.life, grip.armour_wear) for grip in grips],
    )
    mortal = [grip for grip in grips if grip.life.hits]
    hits = Series(msg("Mean hits"), [grip.life.hits or 0 for grip in mortal])
    chart = Plot(
        msg("Hits to break"), "bars", msg("Weapon"), [each.name for each in mortal], [hits], "number"
    )
    assumptions = [
        WIELDER_ASSUMED,
        msg("Only blows that land are counted, on an unarmoured target, and nothing is repaired."),
        msg("Armour wear is that of the strongest armour, unworn."),
    ]
    return Answer(list(_findings(grips)), [grid], [chart] if mortal else [], assumptions)


def _findings(grips: list[_Grip]) -> Iterator[Finding]:
    if lasting := [grip for grip in grips if grip.life.hits is None]:
        text = counted(
            "{count} weapon never wears: {names}.",
            "{count} weapons never wear: {names}.",
            len(lasting),
            names=tuple(grip.name for grip in lasting),
        )
        yield Finding("never-wears", text, tuple(grip.id for grip in lasting))
    if not (mortal := [grip for grip in grips if grip.life.hits]):
        return
    for kind, hits, wording in (
        ("breaks-first", mortal[0].life.hits, msg("First to break")),
        ("breaks-last", mortal[-1].life.hits, msg("Last to break")),
    ):
        alike = [grip for grip in mortal if grip.life.hits == hits]
        text = msg(
            "{rank}, after {hits} hits on average: {names}.",
            rank=wording,
            hits=round(float(hits or 0), 2),
            names=tuple(grip.name for grip in alike),
        )
        yield Finding(kind, text, tuple(grip.id for grip in alike))
    rates = {grip.die: grip.life.wear_per_hit for grip in sorted(mortal, key=lambda grip: grip.life[0])}
    if gentler := sorted(die for die in rates if any(d < die and rates[d] > rates[die] for d in rates)):
        text = msg(
            "Wear does not follow the size of the die: {dice} wear less for each hit than a smaller die.",
            dice=tuple(f"d{die}" for die in gentler),
        )
        yield Finding("uneven-wear", text, tuple(f"d{die}" for die in gentler))
