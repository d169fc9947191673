"""Plans and rolls a group's own check: the test, each target's defence, and what the result does."""

from collections.abc import Sequence
from typing import NamedTuple

from slagbord.core.effects.matching import Applied
from slagbord.core.rules.pools import Pool
from slagbord.dice.source import Dice, Purpose
from slagbord.messages import Message, msg
from slagbord.vern.rules.attack import blow_outcome
from slagbord.vern.rules.effects import NO_EFFECTS, Moment, forbidden_by, roll_effects, turned_over
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Weapon
from slagbord.vern.rules.house_rows import CheckRow, Consequence
from slagbord.vern.rules.impact import Blow
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Trial, roll_trial, score_modifiers, set_up_trial, subjects_of


class Party(NamedTuple):
    """Someone in a check, with the score that it adds to its own test."""

    id: str
    fighter: Fighter
    score: int


class CheckPlan(NamedTuple):
    """A check that is ready to roll. A test or a defence is None where nobody rolls."""

    row: CheckRow
    actor: Party
    targets: tuple[Party, ...]
    test: Trial | None
    defences: tuple[Trial | None, ...]
    forbidden: Message | None


def plan_check(
    rules: VernRules,
    row: CheckRow,
    actor: Party,
    targets: Sequence[Party] = (),
    difficulty: int | None = None,
    causes: Sequence[Message] = (),
) -> CheckPlan:
    """Settle a check's numbers. As in an attack, a monster makes no test, and is met by its VGs."""
    tests, roller = rules.tables.tests, actor.fighter
    kind, guard = tests.get(row.test or ""), tests.get(row.defence or "")
    on, struck = (row.id, *subjects_of(kind)), [each.fighter for each in targets]
    aims = [roll_effects(rules, roller, Moment(on, each)) for each in struck]
    aim = aims[0] if len(aims) == 1 else roll_effects(rules, roller, Moment(on))
    evasions = [
        roll_effects(rules, each, Moment(subjects_of(guard), roller)) if guard else NO_EFFECTS
        for each in struck
    ]
    standard, test = rules.tables.numbers.standard_difficulty, None
    if kind and not roller.monster:
        met = [each.hit_difficulty for each in struck if guard and each.monster]
        if met and len(struck) == 1:
            aim = Applied((*aim, *turned_over(evasions[0])))
        wanted = difficulty or row.difficulty or max(met, default=standard)
        modifiers = score_modifiers(rules, roller, kind, actor.score)
        test = set_up_trial(rules, aim, Purpose("test", row.title, private=True), modifiers, wanted, causes)
    defences: list[Trial | None] = []
    for target, aimed, evasion in zip(targets, aims, evasions, strict=True):
        if guard is None or target.fighter.monster or forbidden_by(evasion):
            defences.append(None)
            continue
        effects = Applied((*evasion, *turned_over(aimed))) if roller.monster else evasion
        wanted = row.defence_difficulty or (roller.dodge_difficulty if roller.monster else standard)
        modifiers = score_modifiers(rules, target.fighter, guard, target.score)
        defences.append(
            set_up_trial(rules, effects, Purpose("defence", guard.term, private=True), modifiers, wanted)
        )
    forbidden = next(filter(None, map(forbidden_by, (aim, *aims))), None)
    return CheckPlan(row, actor, tuple(targets), test, tuple(defences), forbidden)


def passes(dice: Dice, trial: Trial) -> bool:
    return roll_trial(dice, trial).success


def result_against(dice: Dice, test: Trial | None, defence: Trial | None, success: bool = True) -> str:
    """Roll a check as far as its result for one target. Without a test, `success` stands."""
    if not (dice.stage(passes, test) if test else success):
        return "failure"
    return "defended" if defence and dice.stage(passes, defence) else "success"


def amount(dice: Dice, fixed: int, text: str | None, purpose: Purpose) -> int:
    pool = Pool.of(text) if text else None
    return max(0, fixed + (dice.total(pool.pool, pool.sides, purpose) + pool.bonus if pool else 0))


def harm_blow(name: str, dealer: Fighter, sufferer: Fighter) -> Blow:
    """Make the blow of a result's damage. The 6/12 rule does not apply to it."""
    return Blow(Weapon(name, 0), sufferer, 0, 0, (), dealer, by_weapon=False, wears=False)


def harm(dice: Dice, rules: VernRules, what: Consequence, blow: Blow, key: str) -> int:
    """Roll the damage of a result, after Vern and effects."""
    if not (what.damage or what.damage_dice):
        return 0
    force = amount(dice, what.damage, what.damage_dice, Purpose(f"damage-{key}", msg("Damage"), private=True))
    return blow_outcome(rules, blow, [force], what.ignores_vern).damage


def healing(dice: Dice, what: Consequence, key: str) -> int:
    return amount(
        dice, what.healing, what.healing_dice, Purpose(f"healing-{key}", msg("Healing"), private=True)
    )
