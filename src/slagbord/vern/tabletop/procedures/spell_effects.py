"""What a spell does when it lands."""

from collections.abc import Sequence

from slagbord.core.actions.odds import Measure
from slagbord.core.actions.run import Run
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.dice.source import Dice, Purpose
from slagbord.messages import msg, verbatim
from slagbord.vern.rules.attack import rest_on
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Weapon
from slagbord.vern.rules.impact import AttackOutcome, Blow, impact
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import fighter_of, grip_of
from slagbord.vern.sheet.spells import Spell, SpellDice
from slagbord.vern.tabletop.procedures.harm import change_hp, suffer
from slagbord.vern.tabletop.state.fight import VernWorld


def spell_impact(rules: VernRules, spell: Spell, faces: Sequence[int], target: Fighter) -> AttackOutcome:
    """One blow of all the dice."""
    dice = SpellDice.of(str(spell.damage))
    if spell.ignores_vern:
        return AttackOutcome(hit=True, damage=max(0, sum(faces) + dice.bonus))
    blow = Blow(Weapon(spell.name, dice.sides, damage_bonus=dice.bonus), target, dice.sides, 0, ())
    rest_on(rules, found := impact(rules, blow, faces[0], faces[1:]))
    return found.outcome


def land(
    world: VernWorld,
    run: Run,
    caster: VernCharacter,
    spell: Spell,
    targets: Sequence[VernCharacter],
    place: str,
) -> None:
    """The dice are rolled once for all the targets."""
    rules, hidden = world.rules, run.hides_opposition and not caster.is_pc
    if place:
        run.say("outcome", msg("{spell} lands: {place}", spell=spell.name, place=place))
    if spell.effect:
        run.say("outcome", verbatim(spell.effect), audience=caster.audience)
    if spell.damage:
        dice = SpellDice.of(spell.damage)
        faces = run.dice.faces(
            dice.pool, dice.sides, Purpose("spell-damage", msg("The spell's damage"), hidden)
        )
        run.data["damage"] = _damage(rules, spell, faces, targets)
        for target in targets:
            outcome = spell_impact(rules, spell, faces, fighter_of(rules, target))
            text = msg("Damage to {name}", name=target.name)
            run.say("outcome", text, outcome.damage, audience="public" if target.shows_numbers else "masked")
            suffer(rules, run, target, grip_of(rules, target).shield, outcome)
    if spell.healing:
        run.data["healing"] = healed = _healing(run.dice, SpellDice.of(spell.healing), hidden)
        for target in targets:
            change_hp(run, target, healed)


def spell_odds(
    rules: VernRules, spell: Spell, targets: Sequence[VernCharacter], success: Distribution[bool]
) -> list[Measure]:
    """The damage to all the targets together, and the healing of each. A failure counts as 0."""
    amounts = []
    if spell.damage:
        dice = SpellDice.of(spell.damage)
        # Single faces change the damage only where the armour wears before it protects.
        by_face = not spell.ignores_vern and rules.option("wear-timing") == "before"
        pools = exact(_faces if by_face else _total_as_one_face, dice)
        label = msg("Damage") if len(targets) < 2 else msg("Damage to all the targets together")
        amounts.append(("damage", label, pools.map(lambda faces: _damage(rules, spell, faces, targets))))
    if spell.healing:
        amounts.append(("healing", msg("Healing"), exact(_healing, SpellDice.of(spell.healing), False)))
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
    ]


def _faces(dice: Dice, pool: SpellDice) -> tuple[int, ...]:
    return dice.faces(pool.pool, pool.sides, Purpose("spell-damage", msg("The spell's damage")))


def _total_as_one_face(dice: Dice, pool: SpellDice) -> tuple[int, ...]:
    return (dice.total(pool.pool, pool.sides, Purpose("spell-damage", msg("The spell's damage"))),)


def _damage(rules: VernRules, spell: Spell, faces: Sequence[int], targets: Sequence[VernCharacter]) -> int:
    """With no target, what the dice come to."""
    struck = [fighter_of(rules, target) for target in targets] or [Fighter()]
    return sum(spell_impact(rules, spell, faces, each).damage for each in struck)


def _healing(dice: Dice, pool: SpellDice, hidden: bool) -> int:
    return max(
        0,
        dice.total(pool.pool, pool.sides, Purpose("spell-healing", msg("The spell's healing"), hidden))
        + pool.bonus,
    )
