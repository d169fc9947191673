"""What can stop a spell on its way."""

from slagbord.core.actions.run import Run
from slagbord.dice.source import Purpose
from slagbord.messages import msg
from slagbord.vern.rules.attack_plan import condition
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import casting_trial
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import fighter_of
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.command import difficulty_known, make_test, own_trial
from slagbord.vern.tabletop.procedures.rounds import lose_action
from slagbord.vern.tabletop.state.fight import FightState, VernWorld


def disturb(world: VernWorld, run: Run, caster: VernCharacter, damage: int) -> None:
    """Konsentrasjonstest, for each spell that a caster has pending when a blow is not dodged."""
    fight, rules = world.get(FightState), world.rules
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


def tests_concentration(rules: VernRules, spell: Spell, damage: int) -> bool:
    """Whether a blow that is not dodged puts a pending spell to the test."""
    if spell.time != "round" and rules.ruling("concentration") == "slow-only":
        return False
    return bool(damage) or rules.ruling("concentration-trigger") != "damage"


def _concentrates(rules: VernRules, run: Run, caster: VernCharacter, spell: Spell, damage: int) -> bool:
    if not tests_concentration(rules, spell, damage):
        return True
    causes = condition(rules, fighter_of(rules, caster))
    trial = casting_trial(
        rules, Purpose("concentration", msg("Konsentrasjonstest")), caster.resonance, spell.tier or 1, causes
    )
    if run.hides_opposition and caster.is_pc:
        trial = own_trial(caster, trial)
    of_the_attack = dict(run.data)
    # An NPC's test is secret whole, as it would give the declaration away.
    with run.for_audience(caster.audience), difficulty_known(run, caster.is_pc):
        verdicts = msg("The concentration holds"), msg("The concentration breaks")
        held = make_test(rules, run, caster, trial, verdicts)
    run.data = of_the_attack | {"concentration": held}
    return held
