"""What a spell does when it lands, and what can stop it on the way."""

from collections.abc import Sequence

from slagbord.core.run import Run
from slagbord.dice.source import Purpose
from slagbord.messages import msg, verbatim
from slagbord.vern.attack import rest_on
from slagbord.vern.attack_plan import condition
from slagbord.vern.fighters import Fighter
from slagbord.vern.gear import Weapon
from slagbord.vern.impact import AttackOutcome, Blow, impact
from slagbord.vern.tables import VernRules
from slagbord.vern.tabletop.base import make_test
from slagbord.vern.tabletop.consequences import change_hp, suffer
from slagbord.vern.tabletop.fight import Fight, VernWorld
from slagbord.vern.tabletop.grip import fighter_of, grip_of
from slagbord.vern.tabletop.rounds import lose_action
from slagbord.vern.tabletop.sheet import Sheet
from slagbord.vern.tabletop.spells import Spell, SpellDice
from slagbord.vern.trials import casting_trial


def spell_impact(rules: VernRules, spell: Spell, faces: Sequence[int], target: Fighter) -> AttackOutcome:
    """One blow of all the dice. Vern counts once, and each die can wear the armour."""
    dice = SpellDice.of(str(spell.damage))
    force = sum(faces) + dice.bonus
    if spell.ignores_vern:
        return AttackOutcome(hit=True, damage=max(0, force))
    outcomes = []
    for face in faces:
        weapon = Weapon(spell.name, dice.sides, damage_bonus=force - face)
        rest_on(rules, found := impact(rules, Blow(weapon, target, dice.sides, 0, ()), face))
        outcomes.append(found.outcome)
    worn = min(target.armour.vern, sum(each.armour_wear for each in outcomes))
    damage = max(each.damage for each in outcomes)
    if rules.option("wear-timing") == "before" and damage:
        damage += worn - max(each.armour_wear for each in outcomes)
    return AttackOutcome(
        hit=True, damage=damage, armour_wear=worn, shield_wear=sum(each.shield_wear for each in outcomes)
    )


def land(
    world: VernWorld, run: Run, caster: Sheet, spell: Spell, targets: Sequence[Sheet], place: str
) -> None:
    """The dice are rolled once for all the targets."""
    rules, hidden = world.rules, run.veiled and not caster.is_pc
    text = msg("{spell} lands: {place}", spell=spell.name, place=place)
    run.say("outcome", text if place else msg("{spell} lands.", spell=spell.name))
    if spell.effect:
        run.say("outcome", verbatim(spell.effect), audience=caster.audience)
    if spell.damage:
        dice = SpellDice.of(spell.damage)
        faces = run.dice.faces(dice.pool, dice.sides, Purpose(msg("The spell's damage"), hidden))
        for target in targets:
            outcome = spell_impact(rules, spell, faces, fighter_of(rules, target))
            text = msg("Damage to {name}", name=target.name)
            run.say("outcome", text, outcome.damage, audience="public" if target.is_pc else "masked")
            suffer(rules, run, target, grip_of(rules, target).shield, outcome)
    if spell.healing:
        dice = SpellDice.of(spell.healing)
        healed = (
            run.dice.total(dice.pool, dice.sides, Purpose(msg("The spell's healing"), hidden)) + dice.bonus
        )
        for target in targets:
            change_hp(run, target, max(0, healed))


def disturb(world: VernWorld, run: Run, caster: Sheet, damage: int) -> None:
    """Konsentrasjonstest, for each spell that a caster has pending when a blow is not dodged."""
    fight, rules = world.get(Fight), world.rules
    part = fight.fighters.get(caster.id)
    if caster.out or caster.kind == "monster":
        return
    for pending in [each for each in fight.queue if each.caster == caster.id]:
        if not _concentrates(rules, run, caster, pending.spell, damage):
            fight.queue.remove(pending)
            text = msg("{spell} is lost.", spell=pending.spell.name)
            run.say("change", text, tone="bad", audience=caster.audience)
    spell = part.declared.spell if part and part.declared and not part.done else None
    if part and spell and spell.time != "now" and not _concentrates(rules, run, caster, spell, damage):
        lose_action(run, caster, part, msg("{spell} is lost.", spell=spell.name))


def _concentrates(rules: VernRules, run: Run, caster: Sheet, spell: Spell, damage: int) -> bool:
    if spell.time != "round" and rules.ruling("concentration") == "slow-only":
        return True
    if not damage and rules.ruling("concentration-trigger") == "damage":
        return True
    causes = condition(rules, fighter_of(rules, caster))
    trial = casting_trial(
        rules, Purpose(msg("Konsentrasjonstest")), caster.resonance, spell.tier or 1, causes
    )
    of_the_attack = dict(run.data)
    # An NPC's test is secret whole, as it would give the declaration away.
    with run.for_audience(caster.audience):
        verdicts = msg("The concentration holds"), msg("The concentration breaks")
        held = make_test(rules, run, caster, trial, verdicts)
    run.data = of_the_attack | {"concentration": held}
    return held
