"""The test against a VG, with Ulempe and Utmattet. Every action but initiative is built on it."""

from typing import NamedTuple

from slagbord.core.actions.report import Modifier
from slagbord.dice.source import Dice, Purpose
from slagbord.messages import Message, msg
from slagbord.vern.rules.gear import summed
from slagbord.vern.rules.tables import VernRules, by_ruling

STANDARD_DIFFICULTY = 12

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
    """Utmattet as a cause of Ulempe, if this Pågangsmot is low enough."""
    if courage is None or courage > rules.tables.numbers.exhausted_at:
        return []
    return [msg("Utmattet (Pågangsmot {courage})", courage=courage)]


def disadvantage(rules: VernRules, causes: list[Message]) -> Disadvantage:
    if not causes:
        return Disadvantage()
    times = by_ruling(rules, "disadvantage-stacks", {"off": 1, "on": len(causes)})
    form = rules.ruling("disadvantage-form")
    if form in _FLAT_DISADVANTAGE:
        return Disadvantage(tuple(causes), 1, (Modifier(msg("Ulempe"), times * _FLAT_DISADVANTAGE[form]),))
    return Disadvantage(tuple(causes), 1 + times)


def disadvantage_outside_tests(rules: VernRules, courage: int | None) -> Disadvantage:
    """What Utmattet does to damage and initiative."""
    causes = by_ruling(rules, "exhaustion-scope", {"tests": [], "all-rolls": exhaustion(rules, courage)})
    return disadvantage(rules, causes)


def set_up_trial(
    rules: VernRules, purpose: Purpose, modifiers: list[Modifier], difficulty: int, causes: list[Message]
) -> Trial:
    """`causes` are the reasons for Ulempe."""
    pool, sides = _TEST_DICE[rules.ruling("test-die")]
    needed = by_ruling(rules, "difficulty-tie", {"meet": difficulty, "beat": difficulty + 1})
    handicap = disadvantage(rules, causes)
    every = [*modifiers, *handicap.modifiers]
    roll = TrialDice(purpose, pool, sides, handicap.tries)
    return Trial(roll, tuple(every), summed(every), handicap, difficulty, needed)


def spell_difficulty(rules: VernRules, tier: int) -> int:
    """The VG of a Manekunst of this Trinn."""
    tables = rules.tables
    rising = tables.numbers.spell_base + tables.numbers.spell_step * tier
    top = max(step.value for step in tables.difficulties.values())
    return by_ruling(rules, "spell-difficulty", {"uncapped": rising, "capped": min(rising, top)})


def casting_trial(
    rules: VernRules, purpose: Purpose, resonance: int, tier: int, causes: list[Message]
) -> Trial:
    modifiers = [Modifier(rules.tables.tests["resonance"].term, resonance)]
    return set_up_trial(rules, purpose, modifiers, spell_difficulty(rules, tier), causes)


def courage_trial(rules: VernRules, courage: int, difficulty: int, causes: list[Message]) -> Trial:
    """Bestå Pågangsmot. Rolling under the score is told as the VG that has the same chance."""
    purpose = Purpose("courage", msg("Pågangsmot"))
    if rules.ruling("courage-test") == "difficulty":
        return set_up_trial(rules, purpose, [], difficulty, causes)
    pool, sides = _TEST_DICE[rules.ruling("test-die")]
    return set_up_trial(rules, purpose, [], pool * (sides + 1) - courage, causes)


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
