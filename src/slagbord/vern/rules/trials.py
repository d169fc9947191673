"""Rolls a test against a VG, with Ulempe and Utmattet. Every action but initiative is built on it."""

from collections.abc import Sequence
from typing import NamedTuple

from slagbord.core.actions.report import Modifier
from slagbord.core.effects.matching import Applied
from slagbord.core.effects.model import ANY_ROLL
from slagbord.dice.source import Dice, Purpose
from slagbord.messages import Message, msg
from slagbord.vern.rules.effects import (
    NO_EFFECTS,
    Moment,
    SecretModifier,
    effects_on,
    forbidden_by,
    modifiers_of,
    roll_effects,
)
from slagbord.vern.rules.fighters import STANDARD_DIFFICULTY as STANDARD_DIFFICULTY
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import armour_penalty, summed
from slagbord.vern.rules.subjects import EXHAUSTED, INITIATIVE
from slagbord.vern.rules.tables import KindOfTest, VernRules, by_ruling

CIRCUMSTANCES = msg("the circumstances")
CASTING = Purpose("casting", msg("Casting"), private=True)
CONCENTRATION = Purpose("concentration", msg("Konsentrasjonstest"), private=True)

_TEST_DICE = {"d20": (1, 20), "2d10": (2, 10), "3d6": (3, 6)}
_FLAT_DISADVANTAGE = {"minus-2": -2, "minus-4": -4}


class TrialDice(NamedTuple):
    """`pool` dice are added up `tries` times, and the lowest sum stands, or the `highest`."""

    purpose: Purpose
    pool: int
    sides: int
    tries: int = 1
    highest: bool = False


class Disadvantage(NamedTuple):
    """Ulempe and its opposite: why, and what they come to under the rulings."""

    causes: tuple[Message, ...] = ()
    tries: int = 1
    modifiers: tuple[Modifier, ...] = ()
    favours: tuple[Message, ...] = ()
    """The causes of Fordel."""
    highest: bool = False
    secret: tuple[Message, ...] = ()
    """The causes of either that only the game master knows of."""


class Trial(NamedTuple):
    """A test that is ready to roll. `needed` is the lowest total that succeeds."""

    roll: TrialDice
    modifiers: tuple[Modifier, ...]
    bonus: int
    disadvantage: Disadvantage
    difficulty: int
    needed: int
    forbidden: Message | None = None
    """Why it may not be made, if an effect forbids it."""


class TrialOutcome(NamedTuple):
    total: int
    success: bool


def disadvantage(rules: VernRules, causes: Sequence[Message], effects: Applied = NO_EFFECTS) -> Disadvantage:
    """Set the causes of Ulempe against those of Fordel."""
    steps = [(each, each.effect.advantage - each.effect.disadvantage) for each in effects]
    against = [*(each.label for each, step in steps for _ in range(-step)), *causes]
    favours = [each.label for each, step in steps for _ in range(step)]
    if not (against or favours):
        return Disadvantage()
    readings = {"off": bool(against) - bool(favours), "on": len(against) - len(favours)}
    times, form = by_ruling(rules, "disadvantage-stacks", readings), rules.ruling("disadvantage-form")
    secret = tuple(each.label for each, step in steps if step and each.secret)
    found = Disadvantage(tuple(dict.fromkeys(against)), favours=tuple(dict.fromkeys(favours)), secret=secret)
    if form not in _FLAT_DISADVANTAGE or not times:
        return found._replace(tries=1 + abs(times), highest=times < 0)
    label, deciding = (msg("Ulempe"), against) if times > 0 else (msg("Fordel"), favours)
    kind = SecretModifier if set(deciding) <= set(secret) else Modifier
    return found._replace(modifiers=(kind(label, times * _FLAT_DISADVANTAGE[form]),))


def disadvantage_outside_tests(rules: VernRules, roller: Fighter, own: Applied = NO_EFFECTS) -> Disadvantage:
    """Work out what Utmattet does to damage and initiative, beside that roll's `own` effects."""
    held = tuple(each for each in roller.conditions if each.id == EXHAUSTED)
    tired = effects_on(rules, Fighter(courage=roller.courage, conditions=held), Moment((ANY_ROLL,)))
    counted = by_ruling(rules, "exhaustion-scope", {"tests": NO_EFFECTS, "all-rolls": tired})
    found = disadvantage(rules, [], Applied((*counted, *own)))
    return found._replace(modifiers=(*modifiers_of(own), *found.modifiers))


def initiative_handicap(rules: VernRules, roller: Fighter) -> Disadvantage:
    return disadvantage_outside_tests(rules, roller, effects_on(rules, roller, Moment((INITIATIVE,))))


def set_up_trial(
    rules: VernRules,
    effects: Applied,
    purpose: Purpose,
    modifiers: Sequence[Modifier],
    difficulty: int,
    causes: Sequence[Message] = (),
) -> Trial:
    """Set up a test. Every test comes through here, with the `roll_effects` that bear on it.

    `modifiers` and `causes` (of Ulempe) are those of this one action.
    """
    pool, sides = _TEST_DICE[rules.ruling("test-die")]
    needed = by_ruling(rules, "difficulty-tie", {"meet": difficulty, "beat": difficulty + 1})
    handicap = disadvantage(rules, causes, effects)
    every = [*modifiers, *modifiers_of(effects), *handicap.modifiers]
    roll = TrialDice(purpose, pool, sides, handicap.tries, handicap.highest)
    return Trial(roll, tuple(every), summed(every), handicap, difficulty, needed, forbidden_by(effects))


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
    modifiers = [*score_modifiers(rules, fighter, kind, score), *others]
    purpose = Purpose("test", msg("Test"), private=True)
    effects = roll_effects(rules, fighter, Moment(("test", *subjects_of(kind))))
    return set_up_trial(rules, effects, purpose, modifiers, difficulty, causes)


def score_modifiers(
    rules: VernRules, fighter: Fighter, kind: KindOfTest | None, score: int
) -> list[Modifier]:
    modifiers = [Modifier(kind.term if kind else msg("Modifier"), score)]
    if kind and kind.attribute == "agility":
        modifiers += armour_penalty(rules, fighter.armour, dodging=kind.dodge)
    return modifiers


def subjects_of(kind: KindOfTest | None) -> tuple[str, ...]:
    """Name what a kind of test counts as: itself, and the attribute that it adds."""
    return (kind.id, kind.attribute) if kind else ()


def casting_trial(
    rules: VernRules,
    fighter: Fighter,
    resonance: int,
    tier: int,
    causes: Sequence[Message] = (),
    purpose: Purpose = CASTING,
    target: Fighter | None = None,
) -> Trial:
    """Set up a casting or, with another `purpose`, a Konsentrasjonstest."""
    effects = roll_effects(
        rules, fighter, Moment(("cast" if purpose is CASTING else "concentration",), target)
    )
    modifiers = [Modifier(rules.tables.tests["resonance"].term, resonance)]
    return set_up_trial(rules, effects, purpose, modifiers, spell_difficulty(rules, tier), causes)


def courage_trial(
    rules: VernRules, fighter: Fighter, difficulty: int, causes: Sequence[Message] = ()
) -> Trial:
    """Set up a test of Pågangsmot. Rolling under the score is told as the VG that has the same chance."""
    if rules.ruling("courage-test") == "score":
        pool, sides = _TEST_DICE[rules.ruling("test-die")]
        difficulty = pool * (sides + 1) - (fighter.courage or 0)
    purpose = Purpose("courage", msg("Pågangsmot"), private=True)
    effects = roll_effects(rules, fighter, Moment(("courage",)))
    return set_up_trial(rules, effects, purpose, [], difficulty, causes)


def throw(dice: Dice, roll: TrialDice) -> int:
    if roll.tries == 1:
        return dice.total(roll.pool, roll.sides, roll.purpose)
    if roll.pool == 1:
        return dice.kept(
            roll.tries, 1, tuple(range(1, roll.sides + 1)), roll.purpose, lowest=not roll.highest
        )
    earlier = dice.stage(throw, roll._replace(tries=roll.tries - 1))
    return (max if roll.highest else min)(earlier, dice.total(roll.pool, roll.sides, roll.purpose))


def roll_trial(dice: Dice, trial: Trial) -> TrialOutcome:
    total = dice.stage(throw, trial.roll) + trial.bonus
    return TrialOutcome(total, total >= trial.needed)
