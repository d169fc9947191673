"""Plans and plays a casting or a release: its test, its dice, and what it does when it lands."""

from collections.abc import Sequence
from typing import NamedTuple

from slagbord.core.rules.pools import Pool
from slagbord.dice.source import Dice, Purpose
from slagbord.messages import Message, msg
from slagbord.vern.narration.magic import SpellLanded, SpellStruck
from slagbord.vern.narration.trials import ResultDecided, SpellTested, TestCalled
from slagbord.vern.rules.attack import Struck, blow_outcome
from slagbord.vern.rules.conditions import after_gaining
from slagbord.vern.rules.effects import Moment, forbidden_by, roll_effects
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Weapon
from slagbord.vern.rules.impact import AttackOutcome, Blow, damage_dealt, damage_taken
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Trial, casting_trial
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.procedures.blows import disturb, suffer
from slagbord.vern.tabletop.procedures.changes import Heal, QueueSpell, Steady
from slagbord.vern.tabletop.procedures.stage import Stage
from slagbord.vern.tabletop.procedures.victims import Victim

_DAMAGE = Purpose("spell-damage", msg("The spell's damage"), private=True)
_HEALING = Purpose("spell-healing", msg("The spell's healing"), private=True)


class SpellPlan(NamedTuple):
    """A casting or a release. `trial` is None where none is made, and with `waits` it lands next round."""

    spell: Spell | None
    tier: int
    trial: Trial | None
    targets: tuple[Victim, ...]
    caster: Fighter
    forbidden: Message | None
    waits: bool = False
    tested: bool = False
    """It passed its test when it was cast."""
    ruled: bool | None = None
    """The game master's word in the place of the test."""
    own_difficulty: bool = True
    """The VG follows from the caster's own sheet."""


def takes_a_round(spell: Spell | None) -> bool:
    """Tell whether a spell that is cast in a fight has to wait."""
    return spell is not None and spell.time == "round"


def plan_spell(
    rules: VernRules,
    caster: Fighter,
    resonance: int,
    spell: Spell | None,
    targets: tuple[Victim, ...],
    *,
    tier: int | None = None,
    causes: Sequence[Message] = (),
    tested: bool = False,
    ruled: bool | None = None,
) -> SpellPlan:
    """Plan the test and the targets. A monster makes no test, and a spell is tested only once."""
    trial, tier = None, ((spell and spell.tier) or 1) if tier is None else tier
    if ruled is not None or not (tested or caster.monster):
        only = targets[0].fighter if len(targets) == 1 else None
        trial = casting_trial(rules, caster, resonance, tier, causes, target=only)
    moments = [Moment(("cast",), each.fighter) for each in targets] or [Moment(("cast",))]
    reasons = (forbidden_by(roll_effects(rules, caster, each)) for each in moments)
    forbidden = next(filter(None, reasons), None)
    return SpellPlan(spell, tier, trial, targets, caster, forbidden, tested=tested, ruled=ruled)


def play_spell(stage: Stage, plan: SpellPlan, place: str = "") -> bool:
    """Play a casting or a release, and tell whether the spell landed. Without a spell it is a bare test."""
    if plan.waits:
        tests_now = plan.ruled is not None or stage.rules.ruling("slow-spell-roll") == "at-casting"
        if not tests_now or _works(stage, plan):
            stage.change(stage.actor, QueueSpell(tests_now))
        return False
    works = (plan.tested and plan.ruled is None) or _works(stage, plan)
    if works and plan.spell:
        _land(stage, plan, plan.spell, place)
    return works


def _works(stage: Stage, plan: SpellPlan) -> bool:
    if plan.trial and plan.ruled is None:
        works = stage.passes(TestCalled(stage.rules, plan.trial, plan.own_difficulty), SpellTested)
        stage.change(stage.actor, Steady())
        return works
    works = plan.ruled is not False
    stage.run.emit(*[ResultDecided()] * (plan.ruled is not None), SpellTested(works))
    stage.run.data.update(total=None, success=works, difficulty=plan.trial.difficulty if plan.trial else None)
    return works


def _land(stage: Stage, plan: SpellPlan, spell: Spell, place: str) -> None:
    """Roll the spell's dice, once for all the targets, and apply them."""
    rules, run, targets = stage.rules, stage.run, plan.targets
    run.emit(SpellLanded(stage.name_of(stage.actor), spell.name, place, spell.effect))
    blows = spell_blows(spell, plan.caster, targets)
    outcomes: tuple[AttackOutcome, ...] = ()
    if spell.damage:
        # Single faces matter only for the wear on what protects.
        by_face = stage.shows_faces or not spell.ignores_vern
        outcomes = stage.dice.stage(
            roll_damage, rules, Pool.of(spell.damage), blows, bool(spell.ignores_vern), by_face
        )
        run.data["damage"] = sum(each.damage for each in outcomes)
    for number, victim in enumerate(targets):
        struck = Struck(outcomes[number] if outcomes else AttackOutcome(), spell.given(rules))
        if outcomes:
            effects = damage_dealt(rules, blows[number]) + damage_taken(rules, blows[number])
            run.emit(SpellStruck(stage.name_of(victim.id), struck.outcome.damage, effects))
        suffer(stage, victim, struck)
        if outcomes:
            held = after_gaining(rules, victim.fighter.conditions, struck.gives, victim.fighter.monster)
            disturb(stage, victim, struck.outcome.damage, held, by_spell=True)
    if spell.healing:
        run.data["healing"] = healed = stage.dice.stage(roll_healing, Pool.of(spell.healing))
        for victim in targets:
            stage.change(victim.id, Heal(healed))


def spell_blows(spell: Spell, caster: Fighter, targets: Sequence[Victim]) -> tuple[Blow, ...]:
    """Give a spell's damage as one blow for each target. With none, it strikes someone unprotected."""
    if not spell.damage:
        return ()
    dice = Pool.of(spell.damage)
    weapon = Weapon(spell.name, dice.sides, damage_bonus=dice.bonus)
    struck = [victim.fighter for victim in targets] or [Fighter()]
    return tuple(Blow(weapon, each, dice.sides, 0, (), caster, by_weapon=False) for each in struck)


def roll_damage(
    dice: Dice, rules: VernRules, pool: Pool, blows: tuple[Blow, ...], ignores_vern: bool, by_face: bool
) -> tuple[AttackOutcome, ...]:
    """Roll once for all the blows. Without `by_face` the sum counts as one face."""
    count, sides, _ = pool
    faces = dice.faces(count, sides, _DAMAGE) if by_face else (dice.total(count, sides, _DAMAGE),)
    return tuple(blow_outcome(rules, each, faces, ignores_vern) for each in blows)


def roll_healing(dice: Dice, pool: Pool) -> int:
    return max(0, dice.total(pool.pool, pool.sides, _HEALING) + pool.bonus)
