"""Rolls a test against a VG, with Ulempe and Utmattet. Every action but initiative is built on it."""

from collections.abc import Sequence
from typing import NamedTuple

from slagbord.core.actions.report import Modifier
from slagbord.dice.source import Dice, Purpose
from slagbord.messages import Message, msg
from slagbord.vern.rules.fighters import STANDARD_DIFFICULTY as STANDARD_DIFFICULTY
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import armour_penalty, summed
from slagbord.vern.rules.tables import KindOfTest, VernRules, by_ruling

CIRCUMSTANCES = msg("the circumstances")
CASTING = Purpose("casting", msg("Casting"), private=True)

_TEST_DICE = {"d20": (1, 20), "2d10": (2, 10), "3d6": (3, 6)}
_FLAT_DISADVANTAGE = {"minus-2": -2, "minus-4": -4}


class TrialDice(NamedTuple):
    """`pool` dice are added up `tries` times, and the lowest sum stands."""

    purpose: Purpose
    pool: int
    sides: int
    tries: int = 1


class Disadvantage(NamedTuple):
    """Ulempe: why, and what it comes to under the rulings."""

    causes: tuple[Message, ...] = ()
    tries: int = 1
    modifiers: tuple[Modifier, ...] = ()


class Trial(NamedTuple):
    """A test that is ready to roll. `needed` is the lowest total that succeeds."""

    roll: TrialDice
    modifiers: tuple[Modifier, ...]
    bonus: int
    disadvantage: Disadvantage
    difficulty: int
    needed: int


class TrialOutcome(NamedTuple):
    total: int
    success: bool


def exhaustion(rules: VernRules, courage: int | None) -> list[Message]:
    """Give Utmattet as a cause of Ulempe, if this Pågangsmot is low enough."""
    if courage is None or courage > rules.tables.numbers.exhausted_at:
        return []
    return [msg("Utmattet (Pågangsmot {courage})", courage=courage)]


def condition(rules: VernRules, fighter: Fighter) -> list[Message]:
    """List the causes of Ulempe that lie in the fighter's own state."""
    return exhaustion(rules, fighter.courage) + ([msg("shaken by a blow")] if fighter.shaken else [])


def disadvantage(rules: VernRules, causes: list[Message]) -> Disadvantage:
    if not causes:
        return Disadvantage()
    times = by_ruling(rules, "disadvantage-stacks", {"off": 1, "on": len(causes)})
    form = rules.ruling("disadvantage-form")
    if form in _FLAT_DISADVANTAGE:
        return Disadvantage(tuple(causes), 1, (Modifier(msg("Ulempe"), times * _FLAT_DISADVANTAGE[form]),))
    return Disadvantage(tuple(causes), 1 + times)


def disadvantage_outside_tests(rules: VernRules, courage: int | None) -> Disadvantage:
    """Work out what Utmattet does to damage and initiative."""
    causes = by_ruling(rules, "exhaustion-scope", {"tests": [], "all-rolls": exhaustion(rules, courage)})
    return disadvantage(rules, causes)


def set_up_trial(
    rules: VernRules,
    fighter: Fighter,
    purpose: Purpose,
    modifiers: Sequence[Modifier],
    difficulty: int,
    causes: Sequence[Message] = (),
) -> Trial:
    """Set up a test. Every test comes through here, and gets what the fighter's own state adds.

    `modifiers` and `causes` (of Ulempe) are those of this one action.
    """
    pool, sides = _TEST_DICE[rules.ruling("test-die")]
    needed = by_ruling(rules, "difficulty-tie", {"meet": difficulty, "beat": difficulty + 1})
    handicap = disadvantage(rules, [*condition(rules, fighter), *causes])
    every = [*modifiers, *handicap.modifiers]
    roll = TrialDice(purpose, pool, sides, handicap.tries)
    return Trial(roll, tuple(every), summed(every), handicap, difficulty, needed)


def spell_difficulty(rules: VernRules, tier: int) -> int:
    """Give the VG of a Manekunst of this Trinn."""
    tables = rules.tables
    rising = tables.numbers.spell_base + tables.numbers.spell_step * tier
    top = max(step.value for step in tables.difficulties.values())
    return by_ruling(rules, "spell-difficulty", {"uncapped": rising, "capped": min(rising, top)})


def attribute_trial(
    rules: VernRules,
    fighter: Fighter,
    kind: KindOfTest | None,
    score: int,
    difficulty: int = STANDARD_DIFFICULTY,
    causes: Sequence[Message] = (),
    others: Sequence[Modifier] = (),
) -> Trial:
    """Set up a test of an attribute or a save, or of a bare modifier."""
    modifiers = [Modifier(kind.term if kind else msg("Modifier"), score), *others]
    if kind and kind.attribute == "agility":
        modifiers += armour_penalty(rules, fighter.armour, dodging=kind.dodge)
    purpose = Purpose("test", msg("Test"), private=True)
    return set_up_trial(rules, fighter, purpose, modifiers, difficulty, causes)


def casting_trial(
    rules: VernRules,
    fighter: Fighter,
    resonance: int,
    tier: int,
    causes: Sequence[Message] = (),
    purpose: Purpose = CASTING,
) -> Trial:
    modifiers = [Modifier(rules.tables.tests["resonance"].term, resonance)]
    return set_up_trial(rules, fighter, purpose, modifiers, spell_difficulty(rules, tier), causes)


def courage_trial(
    rules: VernRules, fighter: Fighter, difficulty: int, causes: Sequence[Message] = ()
) -> Trial:
    """Set up a test of Pågangsmot. Rolling under the score is told as the VG that has the same chance."""
    if rules.ruling("courage-test") == "score":
        pool, sides = _TEST_DICE[rules.ruling("test-die")]
        difficulty = pool * (sides + 1) - (fighter.courage or 0)
    purpose = Purpose("courage", msg("Pågangsmot"), private=True)
    return set_up_trial(rules, fighter, purpose, [], difficulty, causes)


def throw(dice: Dice, roll: TrialDice) -> int:
    if roll.tries == 1:
        return dice.total(roll.pool, roll.sides, roll.purpose)
    if roll.pool == 1:
        return dice.kept(roll.tries, 1, tuple(range(1, roll.sides + 1)), roll.purpose, lowest=True)
    earlier = dice.stage(throw, roll._replace(tries=roll.tries - 1))
    return min(earlier, dice.total(roll.pool, roll.sides, roll.purpose))


def roll_trial(dice: Dice, trial: Trial) -> TrialOutcome:
    total = dice.stage(throw, trial.roll) + trial.bonus
    return TrialOutcome(total, total >= trial.needed)
