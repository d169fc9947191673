"""A round of Vern as the lab plays it: what each fighter declares, and in which phase it happens."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from slagbord.core.combat.arena import ActionResult, Entrant, FightAction, FightModel
from slagbord.core.effects.model import TURN_START
from slagbord.core.effects.vocabulary import effects_in
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.messages import msg
from slagbord.vern.lab.action_odds import (
    MAX_STACKS,
    ActionOdds,
    Caster,
    Casting,
    Defender,
    RoundStart,
    Spent,
    Strike,
    Suffered,
    check_spell,
)
from slagbord.vern.lab.kit import MAGIC, RANGE, Kit, State, is_attack
from slagbord.vern.rules.conditions import after_round
from slagbord.vern.rules.effects import Moment, effects_on, forbidden_by
from slagbord.vern.rules.gear import trait_effects
from slagbord.vern.rules.initiative import roll_initiative
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Disadvantage, initiative_handicap
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import fighter_of
from slagbord.vern.sheet.items import OwnedArmour
from slagbord.vern.sheet.rows import filled_in

_STEPS = ("now", "melee", "ranged", "release", "magic")
_BESIDE_THE_FIGHT = {"id", "name", "notes", "secret_notes", "base_hp", "damage_taken"}


class VernFightModel(FightModel[VernCharacter, State]):
    by_side = True

    def __init__(self, rules: VernRules) -> None:
        super().__init__()
        self._rules, self._odds = rules, ActionOdds(rules)
        self._kits: dict[tuple[str, str, str], Kit] = {}
        self.phases = (("now",), ("melee",), ("ranged",), ("release", "magic"))
        effects = [each for _, each in effects_in(rules.tables)]
        if any(each.on == TURN_START for each in effects):
            self.phases = (("start",), *self.phases)
        if any(each.on == TURN_START and each.healing for each in effects):
            self.notes[
                msg("Healing at the start of a round only offsets that round's harm from effects.")
            ] = None
        if any(when.light or when.terrain for each in effects for when in (each.when, each.unless)):
            self.notes[msg("The fight has no light or terrain for effects to depend on.")] = None
        if any(row.stacks for row in rules.tables.conditions.values()):
            self.notes[msg("A condition stacks at most {limit} times.", limit=MAX_STACKS)] = None
        self._players_first = cache(self._initiative)
        self.ordered_once = rules.ruling("initiative-frequency") == "once"
        self.steps_of_the_fallen = ("release",) if rules.option("fallen-caster") == "lands" else ()
        if rules.option("declaration-order") != "together":
            rules.ruling("declaration-order")
            self.notes[msg("No tactic answers a declaration, so declaration-order changes nothing.")] = None
        if rules.option("phase-order") != "every-phase":
            rules.ruling("phase-order")
            self.notes[msg("Where phase-order leaves the order free, the winner still goes first.")] = None

    def enter(self, character: VernCharacter, tactics: Mapping[str, str]) -> Entrant[State]:
        spells = [filled_in(self._rules, each) for each in character.spells]

        def kit(**changes: object) -> Kit:
            sheet = character.model_copy(update={"spells": spells} | changes)
            key = sheet.model_dump_json(exclude=_BESIDE_THE_FIGHT), tactics[RANGE.id], tactics[MAGIC.id]
            return self._kits.get(key) or self._kits.setdefault(key, Kit(self._rules, sheet, tactics))

        whole = kit()
        if whole.spell:
            check_spell(whole.spell)
            if whole.spell.time == "round":
                self._rules.ruling("fallen-caster")
        if whole.opening:
            text = msg("{spell} is cast first, until it has landed once.", spell=whole.opening.name)
            self.notes[text] = None
        if unused := tuple(each.name for each in spells if not is_attack(each) and each is not whole.opening):
            text = msg("Only spells that just do damage are cast, so not: {spells}.", spells=unused)
            self.notes[text] = None
        if counted := whole.own_rules():
            self.notes[msg("Counted for {name}: {rules}.", name=character.name, rules=counted)] = None
        for weapon in whole.weapons:
            if not whole.reaches(weapon):
                self.notes[msg("{weapon} cannot attack at this range.", weapon=weapon.name)] = None
            if trait_effects(self._rules, weapon, "throwable"):
                self.notes[msg("Nobody throws a weapon.")] = None
            if trait_effects(self._rules, weapon, "reaches"):
                self.notes[msg("Langt adds nothing, as every fighter can reach an enemy.")] = None
        burden = OwnedArmour(agility=character.worn(self._rules).agility)
        offence, defence = kit(armour=burden), kit(weapons=[], spells=[])
        return Entrant(whole.start(), character.hp, offence.start(), defence.start())

    def first_chance(self, one: VernCharacter, other: VernCharacter) -> float:
        """Return the chance that the side led by `one` goes first.

        The players' side is the first that a player character leads, and its leader rolls.
        """
        if other.is_pc and not one.is_pc:
            return 1 - self._players_first(self._roller(other))
        return self._players_first(self._roller(one))

    def _roller(self, sheet: VernCharacter) -> Disadvantage:
        return initiative_handicap(self._rules, fighter_of(self._rules, sheet))

    def independent(self, one: State, other: State) -> bool:
        return not (_entangled(one, other.kit) or _entangled(other, one.kit))

    def action(self, state: State, step: str, crowded: bool) -> FightAction | None:
        if step == "start":
            felt = effects_on(self._rules, state.fighter, Moment((TURN_START,)))
            return FightAction(RoundStart(state.fighter), "self") if felt else None
        reach: Literal["self", "far"] = (
            "self" if state.spell and state.spell.helpful and not state.spell.damage else "far"
        )
        if step == "release" and state.pending:
            tested = self._rules.ruling("slow-spell-roll") == "at-landing"
            return FightAction(Casting(_caster(state), tested, lands=True, releases=True), reach)
        if state.done or step != _declared_step(state):
            return None
        if state.casts and state.spell:
            if state.spell.time != "round":
                return FightAction(Casting(_caster(state), tested=True, lands=True), reach)
            tested = self._rules.ruling("slow-spell-roll") == "at-casting"
            return FightAction(Casting(_caster(state), tested, lands=False), "self")
        hands = state.hands
        if hands.held is None or hands.weapon in state.empty:
            hindered = forbidden_by(effects_on(self._rules, state.fighter, Moment(("reload",))))
            return None if hindered else FightAction(Spent(loaded=True), "self")
        attacker = hands.as_attacker._replace(conditions=state.conditions)
        return FightAction(
            Strike(attacker, hands.held, hands.situation), "near" if step == "melee" else "far"
        )

    def front(self, state: State) -> Defender:
        fighter = state.hands.as_target
        fighter = fighter._replace(
            armour=fighter.armour._replace(vern=state.vern), conditions=state.conditions
        )
        declared = not state.done and _declared_step(state) == "magic"
        if fighter.monster or not (declared or state.pending):
            return Defender(fighter)
        return Defender(fighter, _caster(state), state.pending, declared)

    def results(
        self, what: Strike | Casting | Spent | RoundStart, front: Defender | None
    ) -> Distribution[ActionResult]:
        return self._odds.of(what, front)

    def after_action(self, state: State, own: Spent) -> State:
        place, step = state.hands.weapon, _declared_step(state)
        after = state.worn(place, own.wear)._replace(opened=state.opened or own.opened)
        if own.loaded is not None and place is not None:
            after = after._replace(empty=state.empty - {place} if own.loaded else state.empty | {place})
        pending = state.pending if own.pending is None else own.pending
        later = _declared_step(after)
        done = state.done or bool(step and later and _STEPS.index(later) > _STEPS.index(step))
        held = state.conditions if own.conditions is None else own.conditions
        return after._replace(conditions=held, pending=pending, done=done)

    def after_blow(self, state: State, other: Suffered) -> State:
        after = state.worn(state.hands.shield, other.shield_wear)
        disarmed = after.hands.weapon != state.hands.weapon and not state.casts
        return after._replace(
            vern=state.vern - other.armour_wear,
            conditions=state.conditions if other.conditions is None else other.conditions,
            pending=state.pending and not other.loses_pending,
            done=state.done or other.loses_action or (disarmed and _declared_step(after) is not None),
        )

    def new_round(self, state: State) -> State:
        occupied = state.pending and self._rules.ruling("slow-spell-caster") == "occupied"
        return state._replace(done=occupied, conditions=after_round(state.conditions))

    def in_front_line(self, state: State) -> bool:
        held = state.hands.held
        return not (state.casts or (held and state.kit.shoots(held)))

    def broken(self, state: State) -> tuple[bool, ...]:
        kit = state.kit
        gone = {
            shield
            for weapon, shield, wear in zip(kit.weapons, kit.shields, state.wear, strict=True)
            if wear and wear == weapon.durability
        }
        return False in gone, kit.vern > 0 == state.vern, True in gone

    def _initiative(self, handicap: Disadvantage) -> float:
        rules = self._rules
        odds = exact(roll_initiative, rules.tables.numbers.initiative_die, handicap)
        return float(odds.chance(lambda outcome: outcome.winner == "players"))


def _declared_step(state: State) -> str | None:
    """Return the step in which a fighter acts.

    Reloading is done in Nærkamp, as is all that has no phase of its own.
    """
    hands = state.hands
    if state.casts and state.spell:
        return "now" if state.spell.time == "now" else "magic"
    if hands.held is None:
        return None
    return "ranged" if state.kit.shoots(hands.held) and hands.weapon not in state.empty else "melee"


def _caster(state: State) -> Caster:
    spell = state.spell
    return Caster(spell.model_dump_json() if spell else "", state.kit.sheet.resonance, state.fighter)


def _entangled(state: State, enemy: Kit) -> bool:
    """Tell whether a fighter's striking and its being struck can bear on each other."""
    kit = state.kit
    return (
        kit.guards
        or kit.spell is not None
        or kit.opening is not None
        or kit.has_effects
        or bool(state.conditions)
        or enemy.gives
        or (enemy.breaks_shields and any(kit.shields))
    )
