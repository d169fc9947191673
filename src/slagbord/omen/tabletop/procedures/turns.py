"""The fight procedure: whose turn comes next, and what a fighter may do in it."""

from slagbord.core.actions.run import Run
from slagbord.messages import Message, counted, msg
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON
from slagbord.omen.tabletop.procedures.clock import tick_round
from slagbord.omen.tabletop.state.fight import (
    COUNTER,
    Combatant,
    FightState,
    Procedure,
    cost_of,
    melee_of,
    whose_turn,
)

_KEEPS_AIM = ("manoeuvre", "aim", "guard", "duck", COUNTER)
_KEEPS_TREATING = ("guard", "duck")


def advance(world: OmenWorld) -> None:
    """Begin the turn of the next who stands. The fallen are passed over, but go on bleeding."""
    fight = world.get(FightState)
    order = fight.order
    place = next((place for place, each in enumerate(order) if each.id == fight.turn), -1)
    for fighter in order:
        fighter.free_attacks, fighter.points = [], 0
    for _ in order:
        place += 1
        if place == len(order):
            place, fight.round = 0, fight.round + 1
            for bystander in by_name(world):
                if fight.of(bystander.id) is None:
                    tick_round(world, bystander)
        fighter = order[place]
        if (character := world.characters.get(fighter.id)) is None:
            continue
        fight.turn = fighter.id
        fighter.defences, fighter.moved, fighter.shot = [], False, False
        tick_round(world, character)
        if not character.is_down(world.rules):
            points = world.get(Procedure).action_points or world.rules.tables.fight.action_points
            fighter.points, fighter.groggy = points - fighter.groggy, False
            return


def leave_fight(world: OmenWorld, leaver: str) -> None:
    fight = world.get(FightState)
    if fight.turn == leaver:
        advance(world)
    fight.order = [fighter for fighter in fight.order if fighter.id != leaver]
    for fighter in fight.order:
        fighter.free_attacks = [key for key in fighter.free_attacks if key != leaver]
    if not fight.order:
        world.put(FightState())
    elif fight.turn == leaver:
        fight.turn = fight.order[-1].id


def tell_turn(world: OmenWorld, run: Run) -> None:
    fight, character = world.get(FightState), whose_turn(world)
    if character is None or character.is_down(world.rules):
        run.say("verdict", msg("Nobody is left standing."))
        return
    run.data.update(round=fight.round, turn=character.name)
    run.say("verdict", msg("Round {round}: {name} acts.", round=fight.round, name=character.name))


def hindrance(world: OmenWorld, character: OmenCharacter, action: str) -> Message | None:
    """Why a fighter cannot take this action now, if it cannot."""
    fight = world.get(FightState)
    if (fighter := fight.of(character.id)) is None:
        return msg("{name} is not in a fight. Start one, or join it.", name=character.name)
    if character.is_down(world.rules):
        return msg("{name} is down (Sänkt).", name=character.name)
    if fight.turn != character.id:
        current = whose_turn(world)
        if current is None or current.hidden:
            return msg("It is not the turn of {name}.", name=character.name)
        return msg("It is the turn of {current}, not of {name}.", current=current.name, name=character.name)
    if reason := _rule_against(world, character, fighter, action):
        return reason
    if (cost := cost_of(world, action)) > fighter.points:
        title = world.rules.tables.fight_actions[action].title
        return msg(
            "{action} costs {cost} Handlingspoäng, and there is not enough left.", action=title, cost=cost
        )
    return None


def open_actions(world: OmenWorld, character: OmenCharacter) -> dict[str, int]:
    """The fight actions that it can take now, with their costs in Handlingspoäng."""
    actions = world.rules.tables.fight_actions
    found = {action: cost_of(world, action) for action in actions if not hindrance(world, character, action)}
    fighter = world.get(FightState).of(character.id)
    free = fighter is not None and fighter.free_attacks and not character.is_down(world.rules)
    return found | {"attack": 0} if free else found


def what_is_open(world: OmenWorld, character: OmenCharacter) -> Message:
    titles = tuple(
        world.rules.tables.fight_actions[action].title for action in open_actions(world, character)
    )
    if titles:
        return msg("Open now: {actions}.", actions=titles)
    return msg("Go on with next-turn.") if world.get(FightState).of(character.id) else msg("See start-fight.")


def spend(world: OmenWorld, run: Run, character: OmenCharacter, action: str) -> None:
    title = world.rules.tables.fight_actions[action].title
    pay(world, run, character, title, cost_of(world, action), action)


def pay(
    world: OmenWorld, run: Run, character: OmenCharacter, title: Message, cost: int, action: str | None = None
) -> None:
    """Outside a fight nothing costs Handlingspoäng."""
    if (fighter := world.get(FightState).of(character.id)) is None:
        return
    fighter.points, fighter.running = max(0, fighter.points - cost), False
    if action not in _KEEPS_AIM:
        fighter.aim, fighter.aimed_by = 0, None
    if action not in _KEEPS_TREATING:
        leave_patients(world, character)
    if character.donning:
        character.donning.halted = True
    told = counted(
        "{name}: {action}, {count} Handlingspoäng left.",
        "{name}: {action}, {count} Handlingspoäng left.",
        fighter.points,
        name=character.name,
        action=title,
    )
    run.say("change", told)


def leave_patients(world: OmenWorld, helper: OmenCharacter) -> None:
    for patient in world.characters.values():
        if patient.treatment and patient.treatment.helper == helper.id:
            patient.treatment = None


def provoke(world: OmenWorld, run: Run, character: OmenCharacter) -> None:
    """Each enemy in its Närstrid may attack it once for nothing, until the turn ends."""
    for other in melee_of(world, character):
        if other.team != character.team and (fighter := world.get(FightState).of(other.id)):
            fighter.free_attacks.append(character.id)
            run.say(
                "change", msg("{name} may attack {target} for free.", name=other.name, target=character.name)
            )


def _rule_against(
    world: OmenWorld, character: OmenCharacter, fighter: Combatant, action: str
) -> Message | None:
    tables = world.rules.tables
    bows = character.ready(tables, RANGED_WEAPON)
    moving = action in ("move", "withdraw")
    aimed_out = fighter.aimed_by == action and fighter.aim >= tables.attacks.most_aim
    reasons = (
        (action in fighter.defences, msg("That defence already stands.")),
        (action == COUNTER and "guard" not in fighter.defences, msg("Motvärn needs Gard first.")),
        (aimed_out, msg("That can be done at most {most} times in a row.", most=tables.attacks.most_aim)),
        (
            (action == "shoot" and fighter.moved) or (moving and fighter.shot),
            msg("One cannot both move and shoot in a round."),
        ),
        (action == "shoot" and not any(bow.loaded for bow in bows), msg("A shot needs a loaded weapon.")),
        (action == "load" and all(bow.loaded for bow in bows), msg("There is no weapon to load.")),
        (
            action == "throw" and not character.ready(tables, MELEE_WEAPON),
            msg("There is no weapon to throw."),
        ),
        (action == "withdraw" and not melee_of(world, character), msg("There is no Närstrid to leave.")),
    )
    return next((reason for applies, reason in reasons if applies), None)
