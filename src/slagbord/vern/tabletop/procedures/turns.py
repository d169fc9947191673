"""Questions about a fight, for commands and for a phase board. Nothing here changes anything."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Fact
from slagbord.messages import Argument, Message, msg, verbatim
from slagbord.vern.rules.gear import trait_effects
from slagbord.vern.rules.tables import VernRules, by_ruling
from slagbord.vern.sheet.character import UNNAMED_ATTACK, VernCharacter
from slagbord.vern.sheet.grip import grip_of
from slagbord.vern.sheet.items import OwnedWeapon
from slagbord.vern.tabletop.state.fight import (
    SIDES,
    Combatant,
    Declaration,
    FightState,
    PendingSpell,
    Side,
    VernWorld,
)
from slagbord.vern.tabletop.state.library import spells_of

Phase = Literal["initiative", "declaration", "now", "melee", "ranged", "magic"]
PHASES: dict[Phase, Message] = {
    "initiative": verbatim("Initiativ"),
    "declaration": verbatim("Erklæring"),
    "now": verbatim("Erklæring (NÅ)"),
    "melee": verbatim("Nærkamp"),
    "ranged": verbatim("Avstandskamp"),
    "magic": verbatim("Magi"),
}
_CARRIED_OUT_BY = {"throw": "attack", "other": "pass"}


class Turn(NamedTuple):
    """Something that is still to be done in this round. `command` is the id of the command that does it."""

    who: VernCharacter
    side: Side
    phase: Phase
    command: str
    what: Message

    @property
    def label(self) -> Argument:
        if self.phase == "declaration":
            return self.who.name
        return msg("{name} ({action})", name=self.who.name, action=self.what)


def by_name(sheets: Iterable[VernCharacter]) -> list[VernCharacter]:
    return sorted(sheets, key=lambda sheet: folded(sheet.name))


def combatants(world: VernWorld) -> list[tuple[VernCharacter, Combatant]]:
    fighters = world.get(FightState).fighters
    present = by_name(world.characters[key] for key in fighters if key in world.characters)
    return [(sheet, fighters[sheet.id]) for sheet in present]


def standing(world: VernWorld, side: Side) -> list[VernCharacter]:
    return [sheet for sheet, part in combatants(world) if part.side == side and not sheet.out]


def targets(world: VernWorld, sheet: VernCharacter) -> list[VernCharacter]:
    """The enemies who still stand. A player's character knows of no hidden one."""
    own = world.get(FightState).fighters.get(sheet.id)
    enemies = [each for each, part in combatants(world) if own and part.side != own.side]
    return [each for each in enemies if not each.out and not (each.hidden and sheet.is_pc)]


def spell_queue(world: VernWorld) -> list[tuple[VernCharacter, PendingSpell]]:
    queue = world.get(FightState).queue
    return [(world.characters[each.caster], each) for each in queue if each.caster in world.characters]


def declarations(world: VernWorld) -> list[tuple[VernCharacter, Declaration]]:
    return [(sheet, part.declared) for sheet, part in combatants(world) if part.declared]


def implement(sheet: VernCharacter, declared: Declaration) -> OwnedWeapon | None:
    return next((item for item in sheet.weapons if item.id == declared.weapon), None)


def worded(rules: VernRules, sheet: VernCharacter, declared: Declaration) -> Message:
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


def obstacle(rules: VernRules, sheet: VernCharacter, declared: Declaration) -> Message | None:
    """Why an action cannot be done, if it cannot."""
    if sheet.out:
        return msg("{name} is out.", name=sheet.name)
    if declared.action not in ("attack", "throw", "reload", "pick-up"):
        return None
    if (item := implement(sheet, declared)) is None:
        return msg("{name} has no weapon for that.", name=sheet.name)
    weapon, action = item.now(rules), declared.action
    if action == "pick-up":
        return None if item.place == "ground" else msg("{weapon} is not on the ground.", weapon=weapon.name)
    unthrowable = action == "throw" and not trait_effects(rules, weapon, "throwable")
    faults = (
        (weapon.broken, msg("{weapon} is broken.", weapon=weapon.name)),
        (item.place == "ground", msg("{weapon} is on the ground.", weapon=weapon.name)),
        (action == "reload" and item.loaded, msg("{weapon} needs no reloading.", weapon=weapon.name)),
        (action != "reload" and not item.loaded, msg("{weapon} is not loaded.", weapon=weapon.name)),
        (unthrowable, msg("{weapon} is not Kastbar.", weapon=weapon.name)),
    )
    return next((fault for holds, fault in faults if holds), None)


def may_declare(world: VernWorld, sheet: VernCharacter) -> list[Declaration]:
    """Every declaration that is possible, with the default grip."""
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
    every += [Declaration(action="other"), Declaration(action="wait")]
    return [each for each in every if obstacle(rules, sheet, each) is None]


def phase_of(rules: VernRules, sheet: VernCharacter, declared: Declaration) -> Phase:
    if declared.spell:
        return "now" if declared.spell.time == "now" else "magic"
    item = implement(sheet, declared)
    shoots = item and rules.tables.categories[item.new(rules).category].shoots
    return "ranged" if declared.action == "throw" or (declared.action == "attack" and shoots) else "melee"


def turns_left(world: VernWorld) -> list[Turn]:
    """All that remains of this round, by name."""
    fight, found = world.get(FightState), []
    for sheet, part in combatants(world) if fight.first else ():
        for pending in fight.queue:
            if pending.caster == sheet.id and pending.due <= fight.round:
                what = msg("release {spell}", spell=pending.spell.name)
                found.append(Turn(sheet, part.side, "magic", "release", what))
        if part.done or sheet.out:
            continue
        if (declared := part.declared) is None:
            found.append(Turn(sheet, part.side, "declaration", "declare", msg("declare")))
        else:
            command = _CARRIED_OUT_BY.get(declared.action, declared.action)
            when, what = phase_of(world.rules, sheet, declared), worded(world.rules, sheet, declared)
            found.append(Turn(sheet, part.side, when, command, what))
    return found


def phase(world: VernWorld) -> Phase | None:
    """None outside a fight."""
    if not world.get(FightState).round:
        return None
    left = {turn.phase for turn in turns_left(world)}
    return next((each for each in PHASES if each in left), "initiative")


def turns_now(world: VernWorld) -> list[Turn]:
    """Whose turn it is. They may go in any order."""
    now, first = phase(world), world.get(FightState).first
    due = [turn for turn in turns_left(world) if turn.phase == now]
    winners = [turn for turn in due if turn.side == first] or due
    if now == "declaration":
        losers = [turn for turn in due if turn.side != first] or due
        readings = {"together": due, "winner-first": winners, "loser-first": losers}
        return by_ruling(world.rules, "declaration-order", readings)
    if now == "melee":
        return winners
    return by_ruling(world.rules, "phase-order", {"every-phase": winners, "melee-only": due})


def state_of_play(world: VernWorld, *, for_players: bool) -> Message:
    """The round, the phase, and who may do what. To players, all the others are just the game master."""
    fight, now = world.get(FightState), phase(world)
    if now is None:
        return msg("There is no fight.")
    if now == "initiative":
        return msg("Round {round}: roll initiative.", round=fight.round)
    turns = turns_now(world)
    told = [turn for turn in turns if not for_players or turn.who.audience == "public"]
    who: list[Argument] = [turn.label for turn in told]
    if len(told) < len(turns):
        who.append(msg("the game master"))
    return msg(
        "Round {round}, {phase}: waiting for {who}.", round=fight.round, phase=PHASES[now], who=tuple(who)
    )


def _implements(rules: VernRules, sheet: VernCharacter, declared: Declaration) -> dict[str, Any]:
    item = implement(sheet, declared)
    return {
        "weapon": item and item.new(rules).name,
        "two_handed": declared.two_handed,
        "spell": declared.spell and declared.spell.name,
        "text": declared.text,
    }


def shown(world: VernWorld) -> dict[str, Any]:
    fight = world.get(FightState)
    queue = [
        {"caster": caster.name, **pending.spell.model_dump(mode="json"), "due": pending.due}
        for caster, pending in spell_queue(world)
    ]
    if not fight.round:
        return {"fight": None, "pending_spells": queue}
    fighters = [
        {
            "name": sheet.name,
            "side": part.side,
            "action": part.declared and part.declared.action,
            "declared": part.declared and _implements(world.rules, sheet, part.declared),
            "done": part.done,
        }
        for sheet, part in combatants(world)
    ]
    turns = [{"name": turn.who.name, "command": turn.command} for turn in turns_now(world)]
    state = {"round": fight.round, "phase": phase(world), "first": fight.first}
    return {"fight": state | {"turn": turns, "fighters": fighters}, "pending_spells": queue}


def facts(world: VernWorld) -> list[Fact]:
    fight, found = world.get(FightState), []
    if fight.round:
        found.append(Fact(msg("Fight"), state_of_play(world, for_players=False)))
    if fight.first:
        found.append(Fact(msg("Initiative"), SIDES[fight.first]))
    for sheet, part in combatants(world):
        if part.declared:
            what = worded(world.rules, sheet, part.declared)
            over = part.done and part.declared.action != "sustain"
            found.append(Fact(verbatim(sheet.name), msg("{action} (over)", action=what) if over else what))
    for caster, pending in spell_queue(world):
        text = msg("{spell}, by {name}", spell=pending.spell.name, name=caster.name)
        if fight.round:
            text = msg("{spell}, lands in round {round}", spell=text, round=pending.due)
        found.append(Fact(msg("Pending spell"), text))
    return found
