"""Works out what a spell does when it lands, for the roll, its odds and the lab."""

from collections.abc import Sequence

from slagbord.core.actions.odds import Measure
from slagbord.core.actions.run import Run
from slagbord.core.rules.pools import Pool
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.dice.source import Dice, Purpose
from slagbord.messages import msg
from slagbord.vern.narration.magic import SpellLanded, SpellStruck
from slagbord.vern.rolls.attack import condition_measure
from slagbord.vern.rules.attack import Struck, blow_outcome
from slagbord.vern.rules.conditions import after_gaining
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Weapon
from slagbord.vern.rules.impact import AttackOutcome, Blow, damage_dealt, damage_taken
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.procedures.harm import change_hp
from slagbord.vern.tabletop.procedures.victims import Victim, disturb, suffer
from slagbord.vern.tabletop.state.fight import VernWorld

_DAMAGE = Purpose("spell-damage", msg("The spell's damage"), private=True)
_HEALING = Purpose("spell-healing", msg("The spell's healing"), private=True)


def spell_blow(spell: Spell, caster: Fighter, target: Fighter) -> Blow:
    dice = Pool.of(str(spell.damage))
    weapon = Weapon(spell.name, dice.sides, damage_bonus=dice.bonus)
    return Blow(weapon, target, dice.sides, 0, (), caster, by_weapon=False)


def spell_impact(
    rules: VernRules, spell: Spell, faces: Sequence[int], caster: Fighter, target: Fighter
) -> AttackOutcome:
    """Work out what the dice do to one target, as one blow."""
    return blow_outcome(rules, spell_blow(spell, caster, target), faces, bool(spell.ignores_vern))


def land(
    world: VernWorld,
    run: Run,
    caster: VernCharacter,
    striker: Fighter,
    spell: Spell,
    targets: Sequence[Victim],
    place: str,
) -> None:
    """Roll the spell's dice, once for all the targets, and apply them."""
    rules = world.rules
    run.emit(SpellLanded(caster.name, spell.name, place, spell.effect))
    faces = _faces(run.dice, Pool.of(spell.damage)) if spell.damage else ()
    if faces:
        run.data["damage"] = _damage(rules, spell, faces, striker, targets)
    for victim in targets:
        struck = Struck(AttackOutcome(), spell.given(rules))
        if faces:
            struck = struck._replace(outcome=spell_impact(rules, spell, faces, striker, victim.fighter))
            blow = spell_blow(spell, striker, victim.fighter)
            effects = damage_dealt(rules, blow) + damage_taken(rules, blow)
            run.emit(SpellStruck(world.characters[victim.id].name, struck.outcome.damage, effects))
        suffer(world, run, victim, struck)
        held = after_gaining(rules, victim.fighter.conditions, struck.gives, victim.fighter.monster)
        if faces:
            disturb(world, run, victim, struck.outcome.damage, held, by_spell=True)
    if spell.healing:
        run.data["healing"] = healed = roll_healing(run.dice, Pool.of(spell.healing))
        for victim in targets:
            change_hp(run, world.characters[victim.id], healed)


def spell_odds(
    rules: VernRules, spell: Spell, caster: Fighter, targets: Sequence[Victim], success: Distribution[bool]
) -> list[Measure]:
    """Give the odds of the damage to all the targets together, and of the healing. A failure counts as 0."""
    amounts = []
    if spell.damage:
        dice = Pool.of(spell.damage)
        # Single faces change the damage only where the armour wears before it protects.
        by_face = not spell.ignores_vern and rules.option("wear-timing") == "before"
        pools = exact(_faces if by_face else _total_as_one_face, dice)
        label = msg("Damage") if len(targets) < 2 else msg("Damage to all the targets together")
        amounts.append(
            ("damage", label, pools.map(lambda faces: _damage(rules, spell, faces, caster, targets)))
        )
    if spell.healing:
        amounts.append(("healing", msg("Healing"), exact(roll_healing, Pool.of(spell.healing))))
    nothing = Distribution({0: 1})
    return [
        Measure(
            (key,),
            label,
            Distribution.mix(
                (amount if works else nothing, weight) for works, weight in success.weights.items()
            ),
        )
        for key, label, amount in amounts
    ] + [condition_measure(rules, each.id, success) for each in spell.given(rules)]


def _faces(dice: Dice, pool: Pool) -> tuple[int, ...]:
    return dice.faces(pool.pool, pool.sides, _DAMAGE)


def _total_as_one_face(dice: Dice, pool: Pool) -> tuple[int, ...]:
    return (dice.total(pool.pool, pool.sides, _DAMAGE),)


def _damage(
    rules: VernRules, spell: Spell, faces: Sequence[int], caster: Fighter, targets: Sequence[Victim]
) -> int:
    """Sum the damage to the targets. With none, it is what the dice come to."""
    struck = [victim.fighter for victim in targets] or [Fighter()]
    return sum(spell_impact(rules, spell, faces, caster, each).damage for each in struck)


def roll_healing(dice: Dice, pool: Pool) -> int:
    return max(0, dice.total(pool.pool, pool.sides, _HEALING) + pool.bonus)
