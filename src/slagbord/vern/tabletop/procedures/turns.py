"""Answers questions about a fight, for commands and for the board. Nothing here changes anything.

The round never waits for a hidden fighter, as the players would notice. It may act once the round has come to
its phase, and at any time after that.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from slagbord.core.combat.positions import tidy
from slagbord.core.effects.matching import Applied
from slagbord.core.effects.model import ANY_ROLL, Effect
from slagbord.core.state.world import folded_name
from slagbord.messages import Argument, Message, msg, verbatim
from slagbord.vern.rules.effects import Moment, effects_on, forbidden_by
from slagbord.vern.rules.gear import trait_effects
from slagbord.vern.rules.tables import VernRules, by_ruling
from slagbord.vern.rules.trials import subjects_of
from slagbord.vern.sheet.character import UNNAMED_ATTACK, VernCharacter
from slagbord.vern.sheet.grip import grip_of
from slagbord.vern.sheet.items import OwnedWeapon
from slagbord.vern.tabletop.state.fight import (
    Combatant,
    Declaration,
    FightState,
    PendingSpell,
    Side,
    VernWorld,
)
from slagbord.vern.tabletop.state.library import spells_of
from slagbord.vern.tabletop.state.scene import fighter_in

Phase = Literal["initiative", "declaration", "now", "melee", "ranged", "magic"]
PHASES: dict[Phase, Message] = {
    "initiative": verbatim("Initiativ"),
    "declaration": verbatim("Erklæring"),
    "now": verbatim("Erklæring (NÅ)"),
    "melee": verbatim("Nærkamp"),
    "ranged": verbatim("Avstandskamp"),
    "magic": verbatim("Magi"),
}
ANY_PLAYER = ""
_CARRIED_OUT_BY = {"throw": "attack", "other": "pass"}


class Turn(NamedTuple):
    """Something that is still to be done in this round. `command` is the id of the command that does it."""

    who: VernCharacter
    side: Side
    phase: Phase
    command: str
    what: Message
    overdue: bool = False

    @property
    def label(self) -> Argument:
        if self.phase == "declaration":
            return self.who.name
        return msg("{name} ({action})", name=self.who.name, action=self.what)


def by_name(sheets: Iterable[VernCharacter]) -> list[VernCharacter]:
    return sorted(sheets, key=lambda sheet: folded_name(sheet.name))


def combatants(world: VernWorld) -> list[tuple[VernCharacter, Combatant]]:
    fighters = world.get(FightState).fighters
    present = by_name(world.characters[key] for key in fighters if key in world.characters)
    return [(sheet, fighters[sheet.id]) for sheet in present]


def standing(world: VernWorld, side: Side) -> list[VernCharacter]:
    return [sheet for sheet, part in combatants(world) if part.side == side and not sheet.out]


def others(world: VernWorld, sheet: VernCharacter) -> list[VernCharacter]:
    """List everyone else whom a character knows of. A player's character knows of no hidden one."""
    rest = (each for each in world.characters.values() if each is not sheet)
    return by_name(each for each in rest if not (each.hidden and sheet.is_pc))


def targets(world: VernWorld, sheet: VernCharacter) -> list[VernCharacter]:
    """List the enemies in the fight who still stand, as far as the character knows of them."""
    own = world.get(FightState).fighters.get(sheet.id)
    enemies = [each for each, part in combatants(world) if own and part.side != own.side]
    return [each for each in enemies if not each.out and not (each.hidden and sheet.is_pc)]


def not_waited_for(world: VernWorld) -> set[str]:
    """Give the ids of the hidden fighters, but for those who are all that the players know a side to have."""
    parts = world.get(FightState).fighters.items()
    fighters = [(world.characters[key], part) for key, part in parts if key in world.characters]
    in_sight = {part.side for sheet, part in fighters if not (sheet.hidden or sheet.out)}
    return {sheet.id for sheet, part in fighters if sheet.hidden and (part.lurking or part.side in in_sight)}


def steps_left(world: VernWorld, sheet: VernCharacter) -> float:
    """Give the Skritt that a fighter can still move in this round."""
    return tidy(max(0, sheet.steps(world.rules) - world.get(FightState).fighters[sheet.id].moved))


def spell_queue(world: VernWorld) -> list[tuple[VernCharacter, PendingSpell]]:
    queue = world.get(FightState).queue
    return [(world.characters[each.caster], each) for each in queue if each.caster in world.characters]


def declarations(world: VernWorld) -> list[tuple[VernCharacter, Declaration]]:
    return [(sheet, part.declared) for sheet, part in combatants(world) if part.declared]


def implement(sheet: VernCharacter, declared: Declaration) -> OwnedWeapon | None:
    for item in sheet.weapons:
        if item.id == declared.weapon:
            return item
    return None


def worded(rules: VernRules, sheet: VernCharacter, declared: Declaration) -> Message:
    if row := rules.tables.checks.get(declared.check or ""):
        return row.title
    item = implement(sheet, declared)
    weapon: Argument = item.new(rules).name if item else msg("a weapon that is gone")
    if item and item.natural and weapon == UNNAMED_ATTACK:
        weapon = msg("a natural weapon")
    if declared.two_handed:
        weapon = msg("{weapon} in two hands", weapon=weapon)
    spell = declared.spell.name if declared.spell else ""
    return {
        "attack": msg("attack with {weapon}", weapon=weapon),
        "throw": msg("throw {weapon}", weapon=weapon),
        "cast": msg("cast {spell}", spell=spell),
        "reload": msg("reload {weapon}", weapon=weapon),
        "pick-up": msg("pick up {weapon}", weapon=weapon),
        "other": verbatim(declared.text) if declared.text else msg("do something else"),
        "wait": msg("wait"),
        "sustain": msg("hold {spell} until it lands", spell=spell),
    }[declared.action]


def _forbidden(world: VernWorld, sheet: VernCharacter, declared: Declaration) -> Message | None:
    """Say what forbids an action whatever its target and range. A secret cause shows when it is tried."""
    rules, item = world.rules, implement(sheet, declared)
    fighter = fighter_in(world, sheet.without_secret_conditions())
    moment = Moment((ANY_ROLL, "cast") if declared.action == "cast" else (declared.action,))
    if row := rules.tables.checks.get(declared.check or ""):
        moment = Moment((ANY_ROLL, row.id, *subjects_of(rules.tables.tests.get(row.test or ""))))
    if item and declared.action in ("attack", "throw"):
        on = (ANY_ROLL, "attack", phase_of(rules, sheet, declared))
        moment = Moment(on, weapon=item.now(rules), striking=True)
    if not (effects := effects_on(rules.fresh(), fighter, moment)):
        return None
    return forbidden_by(Applied(each for each in effects if not _may_be_avoided(each.effect)))


def _may_be_avoided(effect: Effect) -> bool:
    return bool(effect.unless.range or effect.unless.target_state)


def obstacle(world: VernWorld, sheet: VernCharacter, declared: Declaration) -> Message | None:
    """Say why an action cannot be done, if it cannot."""
    if sheet.out:
        return msg("{name} is out.", name=sheet.name)
    if why := _forbidden(world, sheet, declared):
        return why
    if declared.action not in ("attack", "throw", "reload", "pick-up"):
        return None
    if (item := implement(sheet, declared)) is None:
        return msg("{name} has no weapon for that.", name=sheet.name)
    rules = world.rules
    weapon, action = item.now(rules), declared.action
    if action == "pick-up":
        return None if item.place == "ground" else msg("{weapon} is not on the ground.", weapon=weapon.name)
    if weapon.broken:
        return msg("{weapon} is broken.", weapon=weapon.name)
    if item.place == "ground":
        return msg("{weapon} is on the ground.", weapon=weapon.name)
    if action == "reload":
        return msg("{weapon} needs no reloading.", weapon=weapon.name) if item.loaded else None
    if not item.loaded:
        return msg("{weapon} is not loaded.", weapon=weapon.name)
    unthrowable = action == "throw" and not trait_effects(rules, weapon, "throwable")
    return msg("{weapon} is not Kastbar.", weapon=weapon.name) if unthrowable else None


def may_declare(world: VernWorld, sheet: VernCharacter) -> list[Declaration]:
    """List every declaration that is possible, with the default grip."""
    rules = world.rules
    every = [
        Declaration(
            action=action,
            weapon=item.id,
            two_handed=action == "attack" and grip_of(rules, sheet, item).two_handed,
        )
        for item in sheet.weapons
        for action in ("attack", "throw", "reload", "pick-up")
    ]
    every += [Declaration(action="cast", spell=spell) for spell in spells_of(world, sheet)]
    every += [Declaration(action="other", check=key) for key, row in rules.tables.checks.items() if row.phase]
    every += [Declaration(action="other"), Declaration(action="wait")]
    return [each for each in every if obstacle(world, sheet, each) is None]


def phase_of(rules: VernRules, sheet: VernCharacter, declared: Declaration) -> Phase:
    if row := rules.tables.checks.get(declared.check or ""):
        return row.phase or "melee"
    if declared.spell:
        return "now" if declared.spell.time == "now" else "magic"
    item = implement(sheet, declared)
    shoots = item and rules.tables.categories[item.new(rules).category].shoots
    return "ranged" if declared.action == "throw" or (declared.action == "attack" and shoots) else "melee"


def _turns_left(world: VernWorld) -> tuple[list[Turn], list[Turn]]:
    """List all that remains of this round, by name: what the round waits for, and what it does not."""
    fight, apart, found = world.get(FightState), not_waited_for(world), []
    for sheet, part in combatants(world):
        for pending in fight.queue:
            if pending.caster == sheet.id and pending.due <= fight.round:
                what, late = msg("release {spell}", spell=pending.spell.name), pending.due < fight.round
                found.append(Turn(sheet, part.side, "magic", "release", what, late))
        if part.done or sheet.out:
            continue
        if (declared := part.declared) is None:
            found.append(Turn(sheet, part.side, "declaration", "declare", msg("declare")))
        else:
            command = _CARRIED_OUT_BY.get(declared.action, declared.action)
            if declared.check and declared.check in world.rules.tables.checks:
                command = declared.check
            when, what = phase_of(world.rules, sheet, declared), worded(world.rules, sheet, declared)
            found.append(Turn(sheet, part.side, when, command, what, part.overdue))
    awaited = [turn for turn in found if fight.first and turn.who.id not in apart]
    return awaited, [turn for turn in found if turn.who.id in apart]


def _first_phase(turns: list[Turn]) -> Phase:
    left = {turn.phase for turn in turns}
    return next((each for each in PHASES if each in left), "initiative")


def phase(world: VernWorld) -> Phase | None:
    """Give the present phase, or None outside a fight. With nothing left to do it is initiative."""
    return _first_phase(_turns_left(world)[0]) if world.get(FightState).round else None


def _turns_due(world: VernWorld) -> tuple[Phase, list[Turn], list[Turn]]:
    awaited, apart = _turns_left(world)
    now, first = _first_phase(awaited), world.get(FightState).first
    due = [turn for turn in awaited if turn.phase == now]
    winners = [turn for turn in due if turn.side == first] or due
    if now == "declaration":
        losers = [turn for turn in due if turn.side != first] or due
        readings = {"together": due, "winner-first": winners, "loser-first": losers}
        due = by_ruling(world.rules, "declaration-order", readings)
    elif now == "melee":
        due = winners
    else:
        due = by_ruling(world.rules, "phase-order", {"every-phase": winners, "melee-only": due})
    reached = list(PHASES)[: list(PHASES).index(now) + 1]
    return now, due, [turn for turn in apart if turn.overdue or turn.phase in reached]


def turns_now(world: VernWorld) -> list[Turn]:
    """List whose turn it is. They may go in any order."""
    _, awaited, apart = _turns_due(world)
    return awaited + apart


def state_of_play(world: VernWorld, player: str | None) -> Message:
    """Word the round, the phase and whom it waits for. To a player, all but the party are the game master."""
    if not (round_number := world.get(FightState).round):
        return msg("There is no fight.")
    now, awaited, apart = _turns_due(world)
    if now == "initiative":
        return msg("Round {round}: roll initiative.", round=round_number)
    told = [turn for turn in awaited if in_party(turn.who, player)]
    who: list[Argument] = [turn.label for turn in told]
    who += [turn.label for turn in apart if player in (None, turn.who.id)]
    if len(told) < len(awaited):
        who.append(msg("the game master"))
    return msg(
        "Round {round}, {phase}: waiting for {who}.", round=round_number, phase=PHASES[now], who=tuple(who)
    )


def state_for(world: VernWorld, sheet: VernCharacter) -> Message:
    """Word the state of play for whoever plays this character."""
    return state_of_play(world, sheet.id if sheet.is_pc else None)


def in_party(sheet: VernCharacter, player: str | None) -> bool:
    """Tell whether a seat follows this character's declarations. The game master, None, follows all."""
    return player in (None, sheet.id) or (sheet.is_pc and not sheet.hidden)
