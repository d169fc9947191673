"""A round of Vern as the lab plays it: what each fighter declares, and in which phase it happens."""

from collections.abc import Mapping
from functools import cache

from slagbord.core.combat.arena import ActionResult, Entrant, FightAction, FightModel
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.messages import msg
from slagbord.vern.lab.action_odds import (
    ActionOdds,
    Caster,
    Casting,
    Defender,
    Spent,
    Strike,
    Suffered,
    check_spell,
)
from slagbord.vern.lab.kit import MAGIC, RANGE, Kit, State, is_attack
from slagbord.vern.rules.gear import trait_effects
from slagbord.vern.rules.initiative import roll_initiative
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import disadvantage_outside_tests
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.items import OwnedArmour

_STEPS = ("now", "melee", "ranged", "release", "magic")
_BESIDE_THE_FIGHT = {"id", "name", "notes", "secret_notes", "base_hp", "damage_taken"}


class VernFightModel(FightModel[VernCharacter, State]):
    phases = (("now",), ("melee",), ("ranged",), ("release", "magic"))
    by_side = True

    def __init__(self, rules: VernRules) -> None:
        super().__init__()
        self._rules, self._odds = rules, ActionOdds(rules)
        self._kits: dict[tuple[str, str, str], Kit] = {}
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
        def kit(**changes: object) -> Kit:
            sheet = character.model_copy(update=changes)
            key = sheet.model_dump_json(exclude=_BESIDE_THE_FIGHT), tactics[RANGE.id], tactics[MAGIC.id]
            return self._kits.get(key) or self._kits.setdefault(key, Kit(self._rules, sheet, tactics))

        whole = kit()
        if whole.spell:
            check_spell(whole.spell)
            if whole.spell.time == "round":
                self._rules.ruling("fallen-caster")
        if unused := tuple(spell.name for spell in character.spells if not is_attack(spell)):
            text = msg("Only spells that just do damage are cast, so not: {spells}.", spells=unused)
            self.notes[text] = None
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
            return 1 - self._players_first(other.courage)
        return self._players_first(None if one.kind == "monster" else one.courage)

    def independent(self, one: State, other: State) -> bool:
        return not (_entangled(one, other.kit) or _entangled(other, one.kit))

    def action(self, state: State, step: str, crowded: bool) -> FightAction | None:
        if step == "release" and state.pending:
            tested = self._rules.ruling("slow-spell-roll") == "at-landing"
            return FightAction(
                Casting(_caster(state), state.shaken, tested, lands=True, releases=True), "far"
            )
        if state.done or step != _declared_step(state):
            return None
        if state.casts and state.kit.spell:
            if state.kit.spell.time != "round":
                return FightAction(Casting(_caster(state), state.shaken, tested=True, lands=True), "far")
            tested = self._rules.ruling("slow-spell-roll") == "at-casting"
            return FightAction(Casting(_caster(state), state.shaken, tested, lands=False), "self")
        hands = state.hands
        if hands.held is None or hands.weapon in state.empty:
            return FightAction(Spent(loaded=True), "self")
        attacker = hands.as_attacker._replace(shaken=state.shaken)
        return FightAction(
            Strike(attacker, hands.held, hands.situation), "near" if step == "melee" else "far"
        )

    def front(self, state: State) -> Defender:
        fighter = state.hands.as_target
        fighter = fighter._replace(armour=fighter.armour._replace(vern=state.vern), shaken=state.shaken)
        declared = not state.done and _declared_step(state) == "magic"
        if fighter.monster or not (declared or state.pending):
            return Defender(fighter)
        return Defender(fighter, _caster(state), state.pending, declared)

    def results(self, what: Strike | Casting | Spent, front: Defender | None) -> Distribution[ActionResult]:
        return self._odds.of(what, front)

    def after_action(self, state: State, own: Spent) -> State:
        place, step = state.hands.weapon, _declared_step(state)
        after = state.worn(place, own.wear)
        if own.loaded is not None and place is not None:
            after = after._replace(empty=state.empty - {place} if own.loaded else state.empty | {place})
        pending = state.pending if own.pending is None else own.pending
        later = _declared_step(after)
        done = state.done or bool(step and later and _STEPS.index(later) > _STEPS.index(step))
        return after._replace(shaken=state.shaken and not own.steadied, pending=pending, done=done)

    def after_blow(self, state: State, other: Suffered) -> State:
        after = state.worn(state.hands.shield, other.shield_wear)
        disarmed = after.hands.weapon != state.hands.weapon and not state.casts
        return after._replace(
            vern=state.vern - other.armour_wear,
            shaken=state.shaken if other.shaken is None else other.shaken,
            pending=state.pending and not other.loses_pending,
            done=state.done or other.loses_action or (disarmed and _declared_step(after) is not None),
        )

    def new_round(self, state: State) -> State:
        occupied = state.pending and self._rules.ruling("slow-spell-caster") == "occupied"
        return state if state.done == occupied else state._replace(done=occupied)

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

    def _initiative(self, courage: int | None) -> float:
        rules = self._rules
        odds = exact(
            roll_initiative, rules.tables.numbers.initiative_die, disadvantage_outside_tests(rules, courage)
        )
        return float(odds.chance(lambda outcome: outcome.winner == "players"))


def _declared_step(state: State) -> str | None:
    """Return the step in which a fighter acts.

    Reloading is done in Nærkamp, as is all that has no phase of its own.
    """
    hands = state.hands
    if state.casts and state.kit.spell:
        return "now" if state.kit.spell.time == "now" else "magic"
    if hands.held is None:
        return None
    return "ranged" if state.kit.shoots(hands.held) and hands.weapon not in state.empty else "melee"


def _caster(state: State) -> Caster:
    spell, fighter = state.kit.spell, state.hands.as_attacker
    return Caster(
        spell.model_dump_json() if spell else "", state.kit.sheet.resonance, fighter.courage, fighter.monster
    )


def _entangled(state: State, enemy: Kit) -> bool:
    """Tell whether a fighter's striking and its being struck can bear on each other."""
    kit = state.kit
    return (
        kit.guards
        or kit.spell is not None
        or state.shaken
        or (enemy.shakes and kit.sheet.kind != "monster")
        or (enemy.breaks_shields and any(kit.shields))
    )
