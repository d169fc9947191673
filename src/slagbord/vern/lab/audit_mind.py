"""Spells under attack, and the fall of Pågangsmot."""

from fractions import Fraction

from slagbord.core.findings import Answer, Column, Finding, StudyTable, curves, in_percent
from slagbord.dice.enumerating import exact
from slagbord.messages import Message, msg, verbatim
from slagbord.vern.rules.attack import attack_odds
from slagbord.vern.rules.attack_plan import plan_attack
from slagbord.vern.rules.effects import exhaustion
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Weapon
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import (
    STANDARD_DIFFICULTY,
    Trial,
    casting_trial,
    courage_trial,
    roll_trial,
)
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.checks import CourageTest
from slagbord.vern.tabletop.procedures.blows import tests_concentration

_RESONANCE, _AGILITY, _CLAWS = 3, 1, Weapon("", die=6)
_TIERS = range(1, 6)


def _success(trial: Trial) -> Fraction:
    return exact(roll_trial, trial).chance(lambda outcome: outcome.success)


def _lands(rules: VernRules, tier: int, attacks: int, courage: int | None = None) -> Fraction:
    caster = Fighter(agility=_AGILITY, courage=courage)
    cast = _success(casting_trial(rules, caster, _RESONANCE, tier))
    if not attacks:
        return cast
    blow = attack_odds(rules, plan_attack(rules, Fighter(monster=True), _CLAWS, caster, Situation()))
    spell = Spell(name="Spell", tier=tier, time="immediate")
    disturbed = blow.chance(lambda outcome: outcome.hit and tests_concentration(rules, spell, outcome.damage))
    return cast * (1 - disturbed * (1 - cast)) ** attacks


def spells(rules: VernRules) -> Answer:
    tired = rules.tables.numbers.exhausted_at
    rows = [
        (
            tier,
            _lands(rules, tier, 0),
            _lands(rules, tier, 1),
            _lands(rules, tier, 2),
            _lands(rules, tier, 1, tired),
        )
        for tier in _TIERS
    ]
    grid = StudyTable(
        "spells",
        msg("The chance that a spell lands"),
        [
            Column("tier", verbatim("Trinn")),
            Column("undisturbed", msg("Left alone"), "chance"),
            Column("one_attack", msg("One attack"), "chance"),
            Column("two_attacks", msg("Two attacks"), "chance"),
            Column("exhausted", msg("Utmattet, one attack"), "chance"),
        ],
        rows,
    )
    text = msg(
        "A spell of Trinn 1 lands {alone}% of the time if its caster is left alone, {one}% under one attack, "
        "and {tired}% if the caster is Utmattet too.",
        alone=in_percent(rows[0][1]),
        one=in_percent(rows[0][2]),
        tired=in_percent(rows[0][4]),
    )
    assumptions = [
        msg(
            "The caster has Resonans +{resonance}, Smidighet +{agility} and no armour, and casts Straks.",
            resonance=_RESONANCE,
            agility=_AGILITY,
        ),
        msg(
            "Each attack is a monster's d{die}, dodged against VG {difficulty}, and the caster survives it.",
            die=_CLAWS.die,
            difficulty=STANDARD_DIFFICULTY,
        ),
    ]
    return Answer([Finding("spell-chance", text)], [grid], [curves(grid)], assumptions)


def _tests_to_fall(rules: VernRules, difficulty: int, scores: range) -> Fraction | None:
    """Compute the mean number of tests to fail once at each of `scores`. None if one cannot be failed."""
    fails = [1 - _success(courage_trial(rules, Fighter(courage=at), difficulty)) for at in scores]
    return sum((1 / chance for chance in fails), Fraction()) if all(fails) else None


def exhaustion_spiral(rules: VernRules) -> Answer:
    start, cost = VernCharacter.model_fields["courage"].default, CourageTest.model_fields["cost"].default
    falling = range(start, 0, -cost)
    fresh = falling[: sum(not exhaustion(rules, score) for score in falling)]
    tired = falling[len(fresh) :]
    steps = sorted({STANDARD_DIFFICULTY, *(step.value for step in rules.tables.difficulties.values())})
    counts = {vg: (_tests_to_fall(rules, vg, fresh), _tests_to_fall(rules, vg, tired)) for vg in steps}
    grid = StudyTable(
        "spiral",
        msg("Mean number of Pågangsmot tests"),
        [
            Column("difficulty", verbatim("VG")),
            Column("to_exhausted", msg("Until Utmattet"), blank=msg("never")),
            Column("to_zero", msg("From there to 0"), blank=msg("never")),
        ],
        [(difficulty, *pair) for difficulty, pair in counts.items()],
    )

    def worded(tests: Fraction | None) -> Message | float:
        return msg("endless") if tests is None else round(float(tests), 1)

    text = msg(
        "Against VG {difficulty} it takes {first} tests on average to become Utmattet, "
        "and {second} more to reach 0.",
        difficulty=STANDARD_DIFFICULTY,
        first=worded(counts[STANDARD_DIFFICULTY][0]),
        second=worded(counts[STANDARD_DIFFICULTY][1]),
    )
    assumptions = [
        msg(
            "The rules give no starting Pågangsmot and no cost: it starts at {start}, a failed test costs "
            "{cost}, and none comes back.",
            start=start,
            cost=cost,
        )
    ]
    return Answer([Finding("spiral", text)], [grid], [curves(grid)], assumptions)
