"""Passes the turn along the order. Everyone gets one turn a round, wherever they are moved.

A hidden fighter's turn opens alongside that of the next one in sight, so the players never wait for it.
"""

from slagbord.core.actions.run import Run
from slagbord.core.effects import conditions
from slagbord.omen.narration import turns as events
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name
from slagbord.omen.tabletop.procedures.clock import tick_round
from slagbord.omen.tabletop.procedures.harm import hurt, tell_conditions
from slagbord.omen.tabletop.procedures.lasting import Passing
from slagbord.omen.tabletop.procedures.sleep import wake
from slagbord.omen.tabletop.state.fight import (
    Combatant,
    FightState,
    SideTurn,
    fighters,
    points_a_turn,
    set_prone,
    whose_turn,
)

MOST_POINTS = 100


def standing(world: OmenWorld, *, hidden: bool) -> list[OmenCharacter]:
    return [each for _, each in fighters(world) if each.hidden == hidden and not each.is_down(world.rules)]


def enlist(world: OmenWorld, run: Run, character: OmenCharacter) -> Combatant:
    """Make a fighter of a character, who wakes and stops putting on armour."""
    fighter = Combatant(id=character.id)
    if character.donning:
        character.donning.halted = True
    if character.sleep.left:
        wake(world.rules, run, character)
        if world.rules.ruling("sleep") == "on":
            fighter.groggy = True
            set_prone(world.rules, character, True)
    return fighter


def advance(world: OmenWorld, run: Run) -> None:
    """Begin the turn of the next in sight who stands, or of a hidden one if there is no other.

    The fallen are passed over, but go on bleeding.
    """
    fight, present = world.get(FightState), fighters(world)
    end_turn(world, run, fight.turn)
    fight.turn = None
    awaited = standing(world, hidden=False) or standing(world, hidden=True)
    for _ in range(len(present) * (2 if awaited else 1)):
        if all(fighter.id in fight.acted for fighter, _ in present):
            _begin_round(world, run)
        fighter, character = next(each for each in present if each[0].id not in fight.acted)
        began = begin_turn(world, run, fighter, character)
        if began and not (character.hidden and awaited and not awaited[0].hidden):
            break
        if awaited and all(each.is_down(world.rules) for each in awaited):
            break
    tell_if_all_fell(world, run)
    note_turn(world, run)


def end_turn(world: OmenWorld, run: Run, character_id: str | None) -> None:
    """End a turn, and the conditions for which it was the last."""
    _drop_turn(world.get(FightState), character_id)
    if character := world.characters.get(character_id or ""):
        tell_conditions(world.rules, run, conditions.end_counted(character))


def _drop_turn(fight: FightState, character_id: str | None) -> None:
    """Take away what the fighter has not used: Handlingspoäng and free attacks."""
    fight.side_turns = [each for each in fight.side_turns if each.id != character_id]
    if fighter := fight.of(character_id):
        fighter.points, fighter.free_attacks = 0, []


def set_aside(world: OmenWorld, character: OmenCharacter) -> None:
    """Let a hidden fighter's turn run beside the others, against the defences that stand now."""
    fight = world.get(FightState)
    faced = {each.id: [*each.defences] for each in fight.order if each.defences}
    others = [each for each in fight.side_turns if each.id != character.id]
    fight.side_turns = [*others, SideTurn(id=character.id, round=fight.round, defences=faced)]


def bleed_after(world: OmenWorld, side_turn: SideTurn) -> None:
    """Let the turns that began too early for a side turn's wounds bleed from them now.

    Blodförlust in anyone but its targets, and one who waited for it, has another cause. To deal that here
    would give a hidden fighter away.
    """
    fight = world.get(FightState)
    for fighter, character in fighters(world):
        waited = side_turn.revealed and fighter.id == fight.turn and fight.has_turn(fighter.id)
        if waited or (fighter.id in side_turn.targets and fighter.id in side_turn.overtaken_by):
            hurt(world.rules, character, max(0, character.bleeding - fighter.bled))
            fighter.bled = character.bleeding


def leave_fight(world: OmenWorld, leaver: str) -> None:
    """Take a fighter out. If it was its turn, it is now nobody's."""
    fight = world.get(FightState)
    _drop_turn(fight, leaver)
    fight.order = [fighter for fighter in fight.order if fighter.id != leaver]
    for fighter in fight.order:
        fighter.free_attacks = [key for key in fighter.free_attacks if key != leaver]
    for side_turn in fight.side_turns:
        side_turn.defences.pop(leaver, None)
        side_turn.overtaken_by = [key for key in side_turn.overtaken_by if key != leaver]
        side_turn.targets = [key for key in side_turn.targets if key != leaver]
    if not fight.order:
        world.put(FightState())
    elif fight.turn == leaver:
        fight.turn = None


def tell_who_goes_on(world: OmenWorld, run: Run, done: OmenCharacter) -> None:
    """Tell whose turn is the foremost, to those who know of the one who is done."""
    if (current := whose_turn(world)) and not current.is_down(world.rules):
        run.emit(events.TurnWentOn(current.name, world.get(FightState).foremost_round, done.name))
    note_turn(world, run)


def tell_if_all_fell(world: OmenWorld, run: Run) -> None:
    if not standing(world, hidden=False) and any(not each.hidden for _, each in fighters(world)):
        run.emit(events.AllFell())


def note_turn(world: OmenWorld, run: Run) -> None:
    if (current := whose_turn(world)) and not current.is_down(world.rules):
        run.data.update(round=world.get(FightState).foremost_round, turn=current.name)


def _begin_round(world: OmenWorld, run: Run) -> None:
    fight, passing = world.get(FightState), Passing(world, run)
    for bystander in by_name(world):
        if bystander.id not in fight.acted:
            tick_round(world, bystander)
            passing.round(bystander)
    passing.tell()
    fight.round, fight.acted = fight.round + 1, []


def begin_turn(world: OmenWorld, run: Run, fighter: Combatant, character: OmenCharacter) -> bool:
    """Let wounds and effects act, and hand out Handlingspoäng. False if it is down, and is passed over."""
    fight = world.get(FightState)
    fight.acted.append(fighter.id)
    fighter.defences, fighter.moved, fighter.shot, fighter.climbed = [], False, False, False
    tick_round(world, character)
    passing = Passing(world, run)
    points = points_a_turn(world) + passing.begin_turn(character) - fighter.groggy
    passing.tell()
    fighter.bled = character.bleeding
    for side_turn in fight.side_turns:
        side_turn.overtaken_by = sorted({*side_turn.overtaken_by, fighter.id})
    if not character.hidden:
        fight.turn = fighter.id
    if character.is_down(world.rules):
        end_turn(world, run, fighter.id)
        return False
    if character.hidden:
        set_aside(world, character)
    fighter.points, fighter.groggy = max(0, min(points, MOST_POINTS)), False
    run.emit(events.TurnBegan(character.name, fight.round))
    return True
