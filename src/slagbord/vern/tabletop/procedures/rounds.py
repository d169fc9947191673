"""The round moves on by itself after every command, until it needs someone."""

from slagbord.core.actions.run import Run
from slagbord.messages import Message, msg, sentences
from slagbord.vern.rules.attack_plan import plan_attack
from slagbord.vern.rules.fighters import Situation
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import fighter_of
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import Combatant, Declaration, FightState, Side, VernWorld
from slagbord.vern.tabletop.state.library import spells_of


def settle(world: VernWorld, run: Run) -> None:
    fight = world.get(FightState)
    _fade_orphans(world, run)
    if not fight.round:
        return
    if not turns.standing(world, "players") or not turns.standing(world, "game-master"):
        end_fight(world, run)
        return
    if fight.first and turns.phase(world) != "declaration":
        fight.closed = True
        _lose_impossible(world, run)
        if not turns.turns_left(world):
            _next_round(world, run)
    if FightState.key in world.changes():
        run.say("outcome", turns.state_of_play(world, for_players=True))
        if theirs := tuple(turn.label for turn in turns.turns_now(world) if turn.who.audience != "public"):
            run.say("note", msg("For the game master: {who}.", who=theirs), audience="secret")


def usual_side(sheet: VernCharacter) -> Side:
    return "players" if sheet.is_pc or sheet.ally else "game-master"


def enter(world: VernWorld, sheet: VernCharacter, side: Side) -> None:
    """Whoever comes after the declarations acts from the next round."""
    fight = world.get(FightState)
    fight.fighters[sheet.id] = Combatant(side=side, done=fight.closed)


def open_round(world: VernWorld, run: Run) -> None:
    fight = world.get(FightState)
    for caster, pending in turns.spell_queue(world):
        part = fight.fighters.get(caster.id)
        if part and not caster.out and world.rules.ruling("slow-spell-caster") == "occupied":
            part.declared, part.done = Declaration(action="sustain", spell=pending.spell), True
    if is_stalemate(world):
        text = msg(
            "Nobody can hurt the other side with what they have. Try something else, or end the fight."
        )
        run.say("note", text, audience="secret")


def end_fight(world: VernWorld, run: Run) -> None:
    for sheet, _ in turns.combatants(world):
        for item in sheet.weapons:
            item.loaded = True
    run.say("change", msg("The fight is over."))
    for caster, pending in turns.spell_queue(world):
        pending.due = 0
        text = msg(
            "{spell} is still pending: {name} may release it.", spell=pending.spell.name, name=caster.name
        )
        run.say("note", text, audience=caster.audience)
    world.put(FightState(queue=world.get(FightState).queue))


def forget(world: VernWorld, sheet: VernCharacter) -> None:
    fight = world.get(FightState)
    fight.fighters.pop(sheet.id, None)
    fight.queue = [pending for pending in fight.queue if pending.caster != sheet.id]


def lose_action(run: Run, sheet: VernCharacter, part: Combatant, why: Message) -> None:
    part.done = True
    text = msg("{name} loses this round's action.", name=sheet.name)
    # That one is out has been told already.
    run.say("change", text if sheet.out else sentences([why, text]), audience=sheet.audience)


def can_harm(rules: VernRules, attacker: VernCharacter, target: VernCharacter) -> bool:
    """Whether any whole weapon can do damage, or wear down what stops it."""
    rules, situation = rules.fresh(), Situation(two_handed=True)
    striker, struck = fighter_of(rules, attacker), fighter_of(rules, target)
    return any(
        each.outcome.damage or each.outcome.armour_wear or each.outcome.shield_wear
        for item in attacker.weapons
        if not item.now(rules).broken
        for each in plan_attack(rules, striker, item.now(rules), struck, situation).impacts
    )


def is_stalemate(world: VernWorld) -> bool:
    sides = turns.standing(world, "players"), turns.standing(world, "game-master")
    if any(spell.damage for side in sides for sheet in side for spell in spells_of(world, sheet)):
        return False
    return not any(
        can_harm(world.rules, one, other) or can_harm(world.rules, other, one)
        for one in sides[0]
        for other in sides[1]
    )


def _fade_orphans(world: VernWorld, run: Run) -> None:
    for caster, pending in turns.spell_queue(world):
        if caster.out and world.rules.ruling("fallen-caster") == "fades":
            world.get(FightState).queue.remove(pending)
            text = msg("{spell} fades, because {name} is out.", spell=pending.spell.name, name=caster.name)
            run.say("change", text, audience=caster.audience)


def _lose_impossible(world: VernWorld, run: Run) -> None:
    for sheet, part in turns.combatants(world):
        if part.done:
            continue
        if part.declared is None or part.declared.action == "wait":
            part.done = True
        elif why := turns.obstacle(world.rules, sheet, part.declared):
            lose_action(run, sheet, part, why)


def _next_round(world: VernWorld, run: Run) -> None:
    fight = world.get(FightState)
    fight.round += 1
    fight.closed = fight.begun = False
    if world.rules.ruling("initiative-frequency") == "every-round":
        fight.first = None
    for part in fight.fighters.values():
        part.declared, part.done = None, False
    open_round(world, run)
