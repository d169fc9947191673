"""Moves the round on after every command, until it needs someone."""

from collections.abc import Container, Iterable

from slagbord.core.actions.run import Run
from slagbord.core.combat.positions import clear_positions
from slagbord.core.state.world import CHARACTER
from slagbord.messages import Message
from slagbord.vern.narration.belongings import WeaponLoaded
from slagbord.vern.narration.magic import SpellFaded, SpellLeftPending, SpellLost
from slagbord.vern.narration.rounds import (
    ActionLost,
    FightEnded,
    FightJoined,
    GameMasterCalled,
    HiddenFought,
    RoundMovedOn,
    StalemateReached,
)
from slagbord.vern.rules.attack_plan import plan_attack
from slagbord.vern.rules.fighters import Situation
from slagbord.vern.rules.subjects import SHAKEN
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import fighter_of
from slagbord.vern.tabletop.procedures import passing_time, turns
from slagbord.vern.tabletop.state.fight import SIDES, Combatant, Declaration, FightState, Side, VernWorld
from slagbord.vern.tabletop.state.library import spells_of


def settle(world: VernWorld, run: Run) -> None:
    fight = world.get(FightState)
    _fade_spells(world, run)
    if not fight.round:
        return
    for sheet in list(world.characters.values()):
        if not sheet.hidden and world.as_stored(CHARACTER + sheet.id).get("hidden"):
            _reveal(world, run, sheet)
    if not _is_decided(world):
        _move_on(world, run)
    if _is_decided(world):
        end_fight(world, run)
        return
    before, apart = FightState.model_validate(world.as_stored(fight.key)), turns.not_waited_for(world)
    if before.without(apart) != fight.without(apart):
        run.emit(RoundMovedOn(turns.state_of_play(world, turns.ANY_PLAYER)))
    if before != fight:
        due = turns.turns_now(world)
        if theirs := tuple(turn.label for turn in due if not turns.in_party(turn.who, turns.ANY_PLAYER)):
            run.emit(GameMasterCalled(theirs))


def _is_decided(world: VernWorld) -> bool:
    return {part.side for sheet, part in turns.combatants(world) if not (sheet.out or part.lurking)} != set(
        SIDES
    )


def _reveal(world: VernWorld, run: Run, sheet: VernCharacter) -> None:
    """Bring a character who has come out of hiding into the fight."""
    if part := world.get(FightState).fighters.get(sheet.id):
        part.lurking = False
    elif not (sheet.is_pc or sheet.out):
        enter(world, sheet, usual_side(sheet))
        run.emit(FightJoined(sheet.name))


def _move_on(world: VernWorld, run: Run) -> None:
    fight, apart = world.get(FightState), turns.not_waited_for(world)
    for sheet, part in turns.combatants(world):
        part.overdue &= sheet.id in apart
        stop_sustaining(world, sheet, part)
    fight.closed |= bool(fight.first) and turns.phase(world) != "declaration"
    for sheet, part in turns.combatants(world):
        if (fight.closed or part.overdue) and not part.done:
            if part.declared is None:
                part.done = sheet.id not in apart
            else:
                review_action(world, run, sheet, part)
        if part.overdue and part.done:
            _begin_anew(world, sheet, part)
    if fight.closed and turns.phase(world) == "initiative" and fight.first:
        next_round(world, run, apart)


def stop_sustaining(world: VernWorld, sheet: VernCharacter, part: Combatant) -> None:
    """Free a caster whose spell is no longer on its way."""
    fight = world.get(FightState)
    sustains = part.declared and part.declared.action == "sustain"
    if sustains and not any(each.caster == sheet.id for each in fight.queue):
        part.declared, part.done = None, fight.closed


def review_action(world: VernWorld, run: Run, sheet: VernCharacter, part: Combatant) -> None:
    """End the turn of one who waits, or whose action can no longer be done."""
    if part.declared and part.declared.action == "wait":
        part.done = True
    elif part.declared and (why := turns.obstacle(world, sheet, part.declared)):
        lose_action(run, sheet, part, why)


def usual_side(sheet: VernCharacter) -> Side:
    return "players" if sheet.is_pc or sheet.ally else "game-master"


def enter(world: VernWorld, sheet: VernCharacter, side: Side) -> None:
    """Put a character in the fight. Whoever comes after the declarations acts from the next round."""
    fight = world.get(FightState)
    fight.fighters[sheet.id] = Combatant(side=side, done=fight.closed, lurking=sheet.hidden)


def _begin_anew(world: VernWorld, sheet: VernCharacter, part: Combatant) -> None:
    """Free a fighter to declare, unless a spell on its way takes up the round."""
    part.declared, part.done, part.overdue, part.moved = None, False, False, 0
    for pending in world.get(FightState).queue:
        if (
            pending.caster == sheet.id
            and not sheet.out
            and world.rules.option("slow-spell-caster") == "occupied"
        ):
            part.declared, part.done = Declaration(action="sustain", spell=pending.spell), True


def next_round(world: VernWorld, run: Run, apart: Container[str] = ()) -> None:
    """End the round and begin the next. Those `apart` are not waited for, and keep what they declared."""
    fight = world.get(FightState)
    passing_time.end_round(run, (sheet for sheet, _ in turns.combatants(world)))
    fight.round += 1
    fight.closed = fight.begun = False
    if world.rules.ruling("initiative-frequency") == "every-round":
        fight.first = None
    for sheet, part in turns.combatants(world):
        if sheet.id in apart and part.declared and not part.done:
            part.overdue = True
        else:
            _begin_anew(world, sheet, part)
    start_round(world, run)


def start_round(world: VernWorld, run: Run) -> None:
    passing_time.start_round(world, run, (sheet for sheet, _ in turns.combatants(world)))
    _fade_spells(world, run)
    if not _is_decided(world) and is_stalemate(world):
        run.emit(StalemateReached())


def _fade_spells(world: VernWorld, run: Run) -> None:
    if world.rules.option("fallen-caster") == "fades":
        drop_spells(world, run, (caster for caster, _ in turns.spell_queue(world) if caster.out), SpellFaded)


def end_fight(world: VernWorld, run: Run) -> None:
    fighters = [sheet for sheet, _ in turns.combatants(world)]
    run.emit(FightEnded())
    passing_time.end_rounds(run, fighters)
    clear_positions(world, fighters)
    for sheet in fighters:
        for item in (each for each in sheet.weapons if not each.loaded):
            item.loaded = True
            run.emit(WeaponLoaded(sheet.name, item.new(world.rules).name))
    if unseen := tuple(each.name for each in fighters if each.hidden and not each.out):
        run.emit(HiddenFought(unseen))
    for caster, pending in turns.spell_queue(world):
        pending.due = 0
        run.emit(SpellLeftPending(caster.name, pending.spell.name))
    world.put(FightState(queue=world.get(FightState).queue))


def drop_spells(
    world: VernWorld,
    run: Run,
    casters: Iterable[VernCharacter],
    event: type[SpellLost | SpellFaded] = SpellLost,
) -> None:
    """Take the pending spells of some casters out of the queue."""
    ids = {each.id for each in casters}
    for caster, pending in turns.spell_queue(world):
        if caster.id in ids:
            world.get(FightState).queue.remove(pending)
            run.emit(event(caster.name, pending.spell.name))


def forget(world: VernWorld, sheet: VernCharacter) -> None:
    fight = world.get(FightState)
    fight.fighters.pop(sheet.id, None)
    fight.queue = [pending for pending in fight.queue if pending.caster != sheet.id]


def lose_action(run: Run, sheet: VernCharacter, part: Combatant, why: Message) -> None:
    part.done = True
    # That one is out has been told already.
    run.emit(ActionLost(sheet.name, None if sheet.out else why))


def can_harm(rules: VernRules, attacker: VernCharacter, target: VernCharacter) -> bool:
    """Tell whether any whole weapon can do damage, or wear down what stops it."""
    rules, situation = rules.fresh(), Situation(two_handed=True)
    striker, struck = fighter_of(rules, attacker), fighter_of(rules, target)
    return any(
        each.outcome.damage
        or each.outcome.armour_wear
        or each.outcome.shield_wear
        or any(given.id != SHAKEN for given in each.gives)
        for item in attacker.weapons
        if not item.now(rules).broken
        for each in plan_attack(rules, striker, item.now(rules), struck, situation).impacts
    )


def is_stalemate(world: VernWorld) -> bool:
    sides = turns.standing(world, "players"), turns.standing(world, "game-master")
    for sheet in (*sides[0], *sides[1]):
        changing = any(term.rounds for term in sheet.condition_terms if not term.secret)
        if changing or any(spell.damage or spell.gives for spell in spells_of(world, sheet)):
            return False
    return not any(
        can_harm(world.rules, one, other) or can_harm(world.rules, other, one)
        for one in sides[0]
        for other in sides[1]
    )
