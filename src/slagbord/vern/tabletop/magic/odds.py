"""Gives the odds of what a spell does when it lands."""

from collections.abc import Sequence

from slagbord.core.actions.odds import Measure
from slagbord.core.rules.pools import Pool
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.messages import msg
from slagbord.vern.rolls.attack import condition_measure
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.procedures.spells import roll_damage, roll_healing, spell_blows
from slagbord.vern.tabletop.procedures.victims import Victim


def spell_odds(
    rules: VernRules, spell: Spell, caster: Fighter, targets: Sequence[Victim], success: Distribution[bool]
) -> list[Measure]:
    """Give the odds of the damage to all the targets together, and of the healing. A failure counts as 0."""
    amounts = []
    if spell.damage:
        dice = Pool.of(spell.damage)
        # Single faces change the damage only where the armour wears before it protects.
        by_face = not spell.ignores_vern and rules.option("wear-timing") == "before"
        blows = spell_blows(spell, caster, targets)
        outcomes = exact(roll_damage, rules, dice, blows, bool(spell.ignores_vern), by_face)
        label = msg("Damage") if len(targets) < 2 else msg("Damage to all the targets together")
        amounts.append(("damage", label, outcomes.map(lambda found: sum(each.damage for each in found))))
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
