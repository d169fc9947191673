"""Hands the table's fight to the lab: who acts in which phase, and what each result does to the fighters."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from typing import Literal

from slagbord.core.combat.arena import ActionResult, Entrant, FightAction, FightModel
from slagbord.core.combat.positions import tidy
from slagbord.core.combat.rehearsal import made
from slagbord.core.effects.model import TURN_START
from slagbord.core.effects.vocabulary import effects_of_rows
from slagbord.core.rules.tables import folded
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact
from slagbord.messages import Message, msg
from slagbord.vern.lab import bearing, wording
from slagbord.vern.lab.action_odds import ActionOdds, Casting, check_spell
from slagbord.vern.lab.best_play import refuse_large_search
from slagbord.vern.lab.rehearsal import MAX_STACKS, Rehearsal, Stance
from slagbord.vern.lab.scripts import Script, Wish, is_attack, is_healing, is_opening
from slagbord.vern.lab.states import (
    MISS,
    Blow,
    Cast,
    Front,
    Health,
    Kit,
    Own,
    Start,
    State,
    Strike,
    results_of,
)
from slagbord.vern.lab.tactics import BEST, DISTANCE, LIGHT, TURN
from slagbord.vern.rules.initiative import roll_initiative
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Disadvantage, initiative_handicap
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import fighter_of, is_shield, next_weapon
from slagbord.vern.sheet.items import OwnedArmour
from slagbord.vern.sheet.rows import filled_in
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.procedures.changes import UseWeapon
from slagbord.vern.tabletop.procedures.spells import takes_a_round
from slagbord.vern.tabletop.procedures.turns import PHASES

_START, _DECLARE, _RELEASE = "start", "declaration", "release"


class VernFightModel(FightModel[VernCharacter, State]):
    by_side = True

    def __init__(self, rules: VernRules) -> None:
        super().__init__()
        self._rules, self._odds = rules, ActionOdds(rules)
        self._everyone: list[VernCharacter] = []
        self._gives_conditions = True
        """Someone in the fight may."""
        self._table = cache(lambda light: Rehearsal(rules, None if light == LIGHT.default else light))
        self._script = cache(lambda *tactics: Script(self._table(dict(tactics)[LIGHT.id]), dict(tactics)))
        effects = effects_of_rows(rules.tables)
        self._left_out = {"initiative", _DECLARE}
        self._harms = any(each.on == TURN_START for each in effects)
        self._set_phases()
        if any(when.terrain for each in effects for when in (each.when, each.unless)):
            self.notes[msg("The fight has no terrain for effects to depend on.")] = None
        if any(row.stacks for row in rules.tables.conditions.values()):
            self.notes[msg("A condition stacks at most {limit} times.", limit=MAX_STACKS)] = None
        self._rollers: dict[int, tuple[VernCharacter, Disadvantage]] = {}
        """By the sheet's `id`, which stays its own as long as the sheet is kept."""
        self._players_first = cache(self._initiative)
        self.ordered_once = rules.ruling("initiative-frequency") == "once"
        self.steps_of_the_fallen = (_RELEASE,) if rules.option("fallen-caster") == "lands" else ()
        if rules.option("declaration-order") != "together":
            rules.ruling("declaration-order")
            self.notes[msg("The lab does not follow declaration-order: no script answers a declaration.")] = (
                None
            )
        if rules.option("phase-order") != "every-phase":
            rules.ruling("phase-order")
            self.notes[msg("Where phase-order leaves the order free, the winner still goes first.")] = None

    def _set_phases(self) -> None:
        """Take the table's phases, without those in which nobody here acts."""
        steps = [
            (_RELEASE, each) if each == "magic" else (each,) for each in PHASES if each not in self._left_out
        ]
        self.phases = (*[(_START,)] * self._harms, *steps)

    def meet(self, characters: Sequence[VernCharacter], asked: Mapping[str, str]) -> dict[str, str]:
        self._everyone = [self._with_spells(each) for each in characters]
        self._gives_conditions = any(
            bearing.marks(self._rules, each) or any(spell.gives for spell in each.spells)
            for each in self._everyone
        )
        options = asked.get(TURN.id, "").split(",") * 2
        apart = [each.strip() for each in asked.get(DISTANCE.id, "").split(",")]
        placed = all(map(DISTANCE.length, apart))
        gap = sum(map(int, apart)) / len(apart) if placed else 0
        for side, option in enumerate(options[:2] if len(characters) == 2 else ()):
            if folded(option) == BEST:
                refuse_large_search(self._rules, characters[side], characters[1 - side], gap)
        return {}

    def enter(self, character: VernCharacter, tactics: Mapping[str, str]) -> Entrant[State]:
        rules, sheet, script = self._rules, self._with_spells(character), self._script(*tactics.items())
        at = None if tactics[DISTANCE.id] == "melee" else tidy(int(tactics[DISTANCE.id]) / 2)
        spells, chooses = script.spells(sheet), script.turn == BEST
        for spell in filter(is_attack, spells):
            check_spell(spell)
        if slow := any(map(takes_a_round, spells)):
            rules.ruling("slow-spell-caster")
        # Under `lands`, a blow that fells a caster must be told from one that tests its concentration.
        followed = (
            any(map(is_healing, spells))
            or (slow and rules.ruling("fallen-caster") == "lands" and len(self._everyone) > 2)
            or (self._harms and bearing.may_regain_hp(rules, sheet, self._everyone))
        )
        if chooses or at is not None:
            self._left_out.discard(_DECLARE)
            self._set_phases()
        health = Health(sheet.hp, sheet.max_hp) if followed else None
        kit = Kit.of(script, sheet)
        if followed or kit.entangled or at is not None:
            whole = State(kit, script.table.enter(sheet), at, health)
            left = min(1, sheet.hp) if followed else sheet.hp
            entrant = Entrant(whole, left, whole, whole, chooses=chooses)
        else:
            entrant = self._in_halves(kit, sheet)
        self.notes.update(dict.fromkeys(wording.assumptions(sheet, entrant.state)))
        return entrant

    def _in_halves(self, kit: Kit, sheet: VernCharacter) -> Entrant[State]:
        """Enter one who is not entangled. No effect acts as its rounds begin, so it declares at once."""
        table, burden = kit.script.table, made(OwnedArmour, agility=sheet.worn(self._rules).agility)
        armed = table.enter(sheet, armour=burden)._replace(begun=True)
        offence = self._scripted(State(kit._replace(vern=0), armed))
        idle = table.enter(sheet, weapons=[], spells=[])._replace(done=True, begun=True)
        if self._gives_conditions or kit.has_shield:
            whole = self._scripted(State(kit, table.enter(sheet)._replace(begun=True)))
        else:
            whole = offence._replace(kit=kit, armoured=idle)
        return Entrant(whole, sheet.hp, offence, State(Kit(kit.script, kit.vern), idle))

    def _with_spells(self, sheet: VernCharacter) -> VernCharacter:
        return sheet.model_copy(update={"spells": [filled_in(self._rules, each) for each in sheet.spells]})

    def first_chance(self, one: VernCharacter, other: VernCharacter) -> float:
        """Return the chance that the side led by `one` goes first.

        The players' side is the first that a player character leads, and its leader rolls.
        """
        if other.is_pc and not one.is_pc:
            return 1 - self._players_first(self._roller(other))
        return self._players_first(self._roller(one))

    def _roller(self, sheet: VernCharacter) -> Disadvantage:
        if id(sheet) not in self._rollers:
            self._rollers[id(sheet)] = sheet, initiative_handicap(self._rules, fighter_of(self._rules, sheet))
        return self._rollers[id(sheet)][1]

    def _initiative(self, handicap: Disadvantage) -> float:
        odds = exact(roll_initiative, self._rules.tables.numbers.initiative_die, handicap)
        return float(odds.chance(lambda outcome: outcome.winner == "players"))

    def independent(self, one: State, other: State) -> bool:
        unplaced = one.at is None and other.at is None
        return unplaced and one.kit.is_apart_against(other.kit) and other.kit.is_apart_against(one.kit)

    def action(self, state: State, step: str, crowded: bool) -> FightAction | None:
        if step == _START:
            return FightAction(Start(state.harm), "far") if state.harm else None
        if step == _DECLARE:
            return FightAction(state, "far") if _undeclared(state) else None
        script, stance = state.kit.script, _stance(state)
        if step == _RELEASE and stance.due:
            return self._cast(state, stance.due.spell, tested=stance.due.tested, releases=True)
        if (declared := stance.declared) is None or step != stance.phase:
            return None
        if spell := declared.spell:
            return self._cast(state, spell, waits=takes_a_round(spell))
        if stance.weapon is None or declared.action in ("reload", "pick-up"):
            return FightAction(Own((UseWeapon(),)), "self")
        strike = Strike(
            script,
            stance.attacker,
            stance.weapon,
            declared.action == "throw",
            declared.two_handed,
            script.table.act(like := script.table.like(state.body), MISS) != like,
            state.at,
            0 if state.at is None else stance.sheet.steps(self._rules),
        )
        return FightAction(strike, "near" if step == "melee" else "far")

    def _cast(
        self, state: State, spell: Spell, *, waits: bool = False, releases: bool = False, tested: bool = False
    ) -> FightAction:
        casting = Casting(spell.model_dump_json(), _stance(state).caster, waits, releases, tested)
        on_itself = waits or (not spell.damage and (spell.helpful or spell.healing))
        reach: Literal["self", "far"] = "self" if on_itself else "far"
        return FightAction(
            Cast(casting, state.kit.script.turn != BEST and is_opening(self._rules, spell)), reach
        )

    def choices(self, state: State, other: State) -> Sequence[FightAction]:
        script = state.kit.script
        if script.turn != BEST or state.harm or not _undeclared(state):
            return ()
        return [FightAction(each, "self") for each in script.options(state.body)]

    def action_title(self, what: Hashable) -> Message | None:
        return what.title if isinstance(what, Wish) else None

    def action_titles(self, state: State) -> Sequence[Message]:
        return state.kit.script.titles(state.body)

    def circumstances(self, state: State, other: State) -> Sequence[Message]:
        return list(wording.circumstances(state, other))

    def front(self, state: State) -> Front:
        return Front(state.as_target.target, state.at, state.health.hp if state.health else None, state.harm)

    def results(self, what: Hashable, front: Front | None) -> Distribution[ActionResult]:
        return results_of(self._odds, what, front)

    def after_action(self, state: State, own: Own | Wish | Start) -> State:
        table = state.kit.script.table
        if isinstance(own, Start):
            return state._replace(harm=0)
        if isinstance(own, Wish):
            return state._replace(body=table.declare(state.body, own.action, own.two_handed))
        return state._replace(
            body=state.body if own.changes is None else table.act(state.body, own.changes, own.releases),
            at=state.at if own.at is None else own.at,
            health=state.health.changed(own.healing) if state.health else None,
            opened=state.opened or own.opened,
        )

    def after_blow(self, state: State, other: Blow | Start) -> State:
        if isinstance(other, Start):
            return state._replace(harm=0)
        table = state.kit.script.table
        if state.armoured:
            return state._replace(armoured=table.suffer(state.armoured, other.changes))
        return state._replace(
            body=table.suffer(state.body, other.changes),
            health=state.health.changed(-other.damage) if state.health else None,
        )

    def new_round(self, state: State) -> State:
        """Begin a round. A script that needs no look at the enemy declares at once."""
        if _goes_on(state):
            return state
        script, health = state.kit.script, state.health
        body, change = script.table.next_round(state.body)
        state = state._replace(body=body, harm=max(0, -change))
        if health:
            falls = health.hp + change <= 0
            state = state._replace(health=health if falls else health.changed(change), harm=int(falls))
        if script.turn == BEST or state.at is not None or not _undeclared(state):
            return state
        return self.after_action(state, script.wish(body, None, state.opened, state.hurt))

    def in_front_line(self, state: State) -> bool:
        stance = _stance(state if state.body.declared else self._scripted(state))
        if stance.weapon:
            return not self._rules.tables.categories[stance.weapon.category].shoots
        return stance.declared is None

    def _scripted(self, state: State) -> State:
        wish = state.kit.script.wish(state.body, None, state.opened, state.hurt)
        return self.after_action(state, wish)

    def broken(self, state: State) -> tuple[bool, ...]:
        rules, kit, stance = self._rules, state.kit, _stance(state)
        gone = {
            is_shield(rules, item)
            for item, whole in zip(stance.sheet.weapons, kit.whole, strict=True)
            if whole and item.now(rules).broken
        }
        return False in gone, kit.vern > 0 == state.as_target.target.fighter.armour.vern, True in gone


def _stance(state: State) -> Stance:
    return state.kit.script.table.stance(state.body)


def _undeclared(state: State) -> bool:
    return state.body.begun and state.body.declared is None and not state.body.done


def _goes_on(state: State) -> bool:
    """Tell whether a new round would leave a fighter as it is, declaring the same again."""
    if state.kit.entangled or state.at is not None or not state.body.begun:
        return False
    stance = _stance(state)
    return not stance.target.fighter.conditions and (
        bool(stance.declared) or not next_weapon(state.kit.script.table.rules, stance.sheet)
    )
