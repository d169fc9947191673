"""Says what a fighter may do in its turn, and charges for it."""

from slagbord.core.actions.run import Run
from slagbord.core.effects.matching import Active
from slagbord.messages import Message, msg, with_hint
from slagbord.omen.narration import turns as events
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON
from slagbord.omen.tabletop.procedures.lasting import effects_on, give
from slagbord.omen.tabletop.state.fight import (
    COUNTER,
    Combatant,
    FightState,
    cost_of,
    melee_of,
    whose_turn,
)

_KEEPS_AIM = ("manoeuvre", "aim", "guard", "duck", COUNTER)
_KEEPS_TREATING = ("guard", "duck")


def cost_for(world: OmenWorld, character: OmenCharacter, action: str) -> int:
    """Give the Handlingspoäng that an action costs this fighter, with its effects."""
    return _cost_with(world, action, effects_on(world, character, action))


def _cost_with(world: OmenWorld, action: str, effects: list[Active]) -> int:
    return max(0, cost_of(world, action) + sum(each.effect.cost for each in effects))


def hindrance(world: OmenWorld, character: OmenCharacter, action: str) -> Message | None:
    """Say why a fighter cannot take this action now, if it cannot."""
    fight = world.get(FightState)
    if (fighter := fight.of(character.id)) is None:
        return msg("{name} is not in a fight. Start one, or join it.", name=character.name)
    if character.is_down(world.rules):
        return msg("{name} is down (Sänkt).", name=character.name)
    if not fight.has_turn(character.id):
        if (
            current := whose_turn(world, character.id if character.is_pc or not character.hidden else None)
        ) is None:
            return msg("It is not the turn of {name}.", name=character.name)
        return msg("It is the turn of {current}, not of {name}.", current=current.name, name=character.name)
    if reason := _rule_against(world, character, fighter, action):
        return reason
    if reason := _effect_against(character, effects := effects_on(world, character, action)):
        return reason
    if (cost := _cost_with(world, action, effects)) > fighter.points:
        title = world.rules.tables.fight_actions[action].title
        return msg(
            "{action} costs {cost} Handlingspoäng, and there is not enough left.", action=title, cost=cost
        )
    return None


def open_actions(world: OmenWorld, character: OmenCharacter, *, hidden_too: bool = True) -> dict[str, int]:
    """List the fight actions that it can take now, with their costs in Handlingspoäng."""
    actions = world.rules.tables.fight_actions
    found = {
        action: cost_for(world, character, action)
        for action in actions
        if not hindrance(world, character, action)
    }
    fighter = world.get(FightState).of(character.id)
    targets = filter(None, map(world.characters.get, fighter.free_attacks if fighter else ()))
    free = any(hidden_too or not each.hidden for each in targets) and not character.is_down(world.rules)
    return found | {"attack": 0} if free else found


def what_is_open(world: OmenWorld, character: OmenCharacter) -> Message:
    actions = open_actions(world, character, hidden_too=not character.is_pc)
    if titles := tuple(world.rules.tables.fight_actions[action].title for action in actions):
        return msg("Open now: {actions}.", actions=titles)
    if world.get(FightState).of(character.id):
        return with_hint(msg("Go on to the next turn."), "next-turn")
    return with_hint(msg("The game master decides who fights."), "start-fight, join-fight")


def spend(world: OmenWorld, run: Run, character: OmenCharacter, action: str) -> None:
    """Pay for a fight action, and gain the condition that it gives."""
    row = world.rules.tables.fight_actions[action]
    pay(world, run, character, row.title, cost_for(world, character, action), action)
    if row.gives and world.get(FightState).of(character.id):
        give(world, run, character, row.gives, row.lasts)


def pay(
    world: OmenWorld, run: Run, character: OmenCharacter, title: Message, cost: int, action: str | None = None
) -> None:
    """Take Handlingspoäng, and end what the action interrupts. Outside a fight it does nothing."""
    if (fighter := world.get(FightState).of(character.id)) is None:
        return
    fighter.points, fighter.running = max(0, fighter.points - cost), False
    if action not in _KEEPS_AIM:
        fighter.aim, fighter.aimed_by = 0, None
    if action not in _KEEPS_TREATING:
        leave_patients(world, character)
    if character.donning:
        character.donning.halted = True
    run.emit(events.PointsSpent(character.name, title, fighter.points))


def leave_patients(world: OmenWorld, helper: OmenCharacter) -> None:
    for patient in world.characters.values():
        if patient.treatment and patient.treatment.helper == helper.id:
            patient.treatment = None


def provoke(world: OmenWorld, run: Run, character: OmenCharacter) -> None:
    """Let each enemy in its Närstrid attack it once for nothing."""
    for other in melee_of(world, character, hidden_too=True):
        if other.team != character.team and (fighter := world.get(FightState).of(other.id)):
            fighter.free_attacks.append(character.id)
            run.emit(events.FreeAttackGained(other.name, character.name))


def _effect_against(character: OmenCharacter, effects: list[Active]) -> Message | None:
    causes = [each for each in effects if each.effect.forbid]
    if known := next((each for each in causes if not each.secret), None):
        return msg("{source} keeps {name} from doing that.", source=known.label, name=character.name)
    return msg("Something keeps {name} from doing that.", name=character.name) if causes else None


def _rule_against(
    world: OmenWorld, character: OmenCharacter, fighter: Combatant, action: str
) -> Message | None:
    tables = world.rules.tables
    bows = character.ready(tables, RANGED_WEAPON)
    moving = action in ("move", "withdraw")
    aimed_out = fighter.aimed_by == action and fighter.aim >= tables.attacks.most_aim
    own = tables.checks.get(action)
    reasons = (
        (
            own and not own.is_open_to(character.skills, tables),
            msg("That needs a skill that is not on the sheet."),
        ),
        (action in fighter.defences, msg("That defence already stands.")),
        (action == COUNTER and "guard" not in fighter.defences, msg("Motvärn needs Gard first.")),
        (aimed_out, msg("That can be done at most {most} times in a row.", most=tables.attacks.most_aim)),
        (
            (action == "shoot" and fighter.moved) or (moving and fighter.shot),
            msg("One cannot both move and shoot in a round."),
        ),
        (moving and fighter.climbed, msg("Rörlighet was this round's only Förflyttning.")),
        (action == "shoot" and not any(bow.loaded for bow in bows), msg("A shot needs a loaded weapon.")),
        (action == "load" and all(bow.loaded for bow in bows), msg("There is no weapon to load.")),
        (
            action == "throw" and not character.ready(tables, MELEE_WEAPON),
            msg("There is no weapon to throw."),
        ),
        (
            action == "withdraw" and not melee_of(world, character, hidden_too=not character.is_pc),
            msg("There is no Närstrid to leave."),
        ),
    )
    return next((reason for applies, reason in reasons if applies), None)
