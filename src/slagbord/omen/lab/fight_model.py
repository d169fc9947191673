"""Chooses each fighter's actions in the lab. The table's commands say what they cost and do."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from typing import cast

from slagbord.core.combat.arena import ActionResult, Entrant, FightAction, FightModel
from slagbord.core.combat.positions import tidy
from slagbord.core.combat.rehearsal import SilentRun, copied, small_world
from slagbord.dice.distribution import Distribution
from slagbord.errors import InputError, RuleError
from slagbord.messages import Message, msg
from slagbord.omen.lab import best_play
from slagbord.omen.lab.attack_odds import AttackOdds
from slagbord.omen.lab.effects_met import EffectsMet
from slagbord.omen.lab.rehearsal import Rehearsal, Wounds
from slagbord.omen.lab.spells import spell_of
from slagbord.omen.lab.states import Deed, Opening, Script, State, Stray, Struck, Target, stage_of
from slagbord.omen.lab.tactics import BEST, COMPLICATION, DISTANCE, END, IN_MELEE, LIGHT, SPELL, TURN
from slagbord.omen.lab.turns import BEGIN, MOST_STEPS, Turns, target_of
from slagbord.omen.lab.unused import unused
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import DOWN, DYING, OmenCharacter, stage_at
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON
from slagbord.omen.tabletop import TABLETOP
from slagbord.omen.tabletop.checks.matchups import has_shield, sizes_off, weapon_in_hand
from slagbord.omen.tabletop.procedures.order import enlist
from slagbord.omen.tabletop.state.fight import COUNTER, Combatant

_STEPS = tuple(map(str, range(MOST_STEPS)))


class OmenFightModel(FightModel[OmenCharacter, State]):
    phases = (_STEPS,)
    by_side = False
    ordered_once = True

    def __init__(self, rules: OmenRules) -> None:
        super().__init__()
        self._rules, self._odds, self._turns = rules, AttackOdds(), Turns(rules)
        self._effects = EffectsMet(rules, ())
        self._table, self._script = cache(self._rehearsal), cache(Script)
        self.notes[msg("There is no wind, and nobody has a defence before their first turn.")] = None

    def meet(self, characters: Sequence[OmenCharacter], asked: Mapping[str, str]) -> dict[str, str]:
        self._effects = EffectsMet(self._rules, characters, SPELL in asked.get(TURN.id, ""))
        at_range = any(map(self._has_bow_first, characters)) or "throw" in asked.get(TURN.id, "")
        return {} if at_range else {DISTANCE.id: "melee"}

    def enter(self, character: OmenCharacter, tactics: Mapping[str, str]) -> Entrant[State]:
        rules, sheet = self._rules, copied(character)
        fighter = enlist(small_world(rules, TABLETOP, [sheet]), SilentRun(), sheet)
        at = None if tactics[DISTANCE.id] == "melee" else tidy(int(tactics[DISTANCE.id]) / 2)
        fighter.melee, sheet.treatment = 1 if at is None else None, None
        effects = self._effects.on(sheet)
        self._admit(character, tactics, at, effects.needs_wounds)
        for number, item in enumerate(sheet.gear):
            item.id = str(number)
        strains = range(DYING * sheet.health + 1)
        down_at = bisect_left(strains, DOWN, key=lambda strain: stage_at(strain, sheet.health))
        health, fresh = down_at - sheet.strain(rules), Wounds(sheet.health, 0, sheet.temporary(rules))
        tracked, turn = effects.needs_wounds, tactics[TURN.id]
        changing = tracked or sheet.bleeding or sheet.donning or fighter.groggy
        script = self._script(
            self._table(tactics[LIGHT.id], tactics[COMPLICATION.id]),
            turn,
            at is not None and self._has_bow_first(sheet),
            self._usable(sheet),
            at is None
            and turn in IN_MELEE
            and COUNTER not in IN_MELEE[turn]
            and tactics[COMPLICATION.id] == "never"
            and not changing
            and effects.steady,
            fresh if tracked else None,
            effects.heals,
        )
        wounds = Wounds(sheet.health, sheet.damage, sheet.fatigue + fresh.fatigue) if tracked else None
        if sheet.is_pc and tactics[COMPLICATION.id] == "never":
            # A Komplikation is all that a player character has over an NPC in a fight.
            sheet.kind = "npc"
        whole = self._start(script, sheet, fighter, at)._replace(wounds=wounds)
        if tracked:
            return Entrant(whole, min(health, 1), whole, whole, sheet.count, 1, chooses=turn == BEST)
        entrant = Entrant(
            whole, health, whole, whole, sheet.count, max(1, down_at - fresh.fatigue), chooses=turn == BEST
        )
        if not script.steady:
            return entrant
        # Without Motvärn, its own Skadebonus has no part in a blow against it.
        blunt = [each.model_copy(update={"damage_bonus": 0}) for each in sheet.weapons]
        defence = self._start(script, sheet.model_copy(update={"weapons": blunt}), fighter, at)
        braced = self._turns.after_a_turn(defence)
        # Armour matters to its own blows only through an effect.
        bare = sheet if effects.asks_for_armour else sheet.model_copy(update={"armour": None})
        return entrant._replace(
            offence=self._start(script, bare, fighter, at), defence=defence, braced=braced
        )

    def independent(self, one: State, other: State) -> bool:
        return one.script.steady and other.script.steady

    def action(self, state: State, step: str, crowded: bool) -> FightAction | None:
        if step != _STEPS[state.taken]:
            return None
        if state.taken:
            return _next_action(state, crowded)
        begun = self._turns.begin(state)
        if begun.backlash or not (isinstance(begun.own, State) and begun.own.wishes):
            return FightAction(Deed(state, BEGIN), "self")
        deed, reach = _next_action(begun.own, crowded)
        return FightAction(Opening(state, cast(Deed, deed)), reach)

    def choices(self, state: State, other: State) -> Sequence[FightAction]:
        if state.script.turn != BEST or not state.taken:
            return ()
        deeds = (Deed(state, wish) for wish in self._turns.open_to(state))
        return [FightAction(each, "near") for each in deeds if self._turns.can(each, target_of(other))]

    def in_duel(self, one: State, other: State) -> tuple[State, State]:
        """Only the distance between two fighters matters, and not where they stand."""
        if one.at is None or other.at is None:
            return one, other
        return one._replace(at=tidy(abs(one.at + other.at))), other._replace(at=0)

    def stripped(self, state: State) -> tuple[State, int]:
        """Let it throw all that it can."""
        table, body, count = state.script.table, state.body, 1
        while endings := table.attack(
            table.begin_turn(body, None)[0], "throw", body.front, None, False, False
        ):
            if (sheet := endings[0][0].actor.front.sheet) == body.front.sheet or count > MOST_STEPS:
                break
            body, count = body._replace(front=body.front._replace(sheet=sheet)), count + 1
        return state._replace(body=body), count

    def action_title(self, what: Deed | Opening) -> Message | None:
        return best_play.title_of(self._rules, (what.deed if isinstance(what, Opening) else what).wish)

    def action_titles(self, state: State) -> Sequence[Message]:
        return best_play.titles(self._rules, state)

    def circumstances(self, state: State, other: State) -> Sequence[Message]:
        return list(best_play.circumstances(self._rules, state, other))

    def front(self, state: State) -> Target:
        return target_of(state)

    def results(self, what: Deed | Opening | Stray, front: Target | None) -> Distribution[ActionResult]:
        return Distribution(self._turns.results(what, front))

    def after_action(self, state: State, own: State) -> State:
        return own

    def after_blow(self, state: State, other: Struck) -> State:
        free = min(state.body.free_attacks + other.free_attacks, MOST_STEPS)
        return state._replace(
            body=state.body._replace(front=other.front, free_attacks=free), wounds=other.wounds
        )

    def in_front_line(self, state: State) -> bool:
        return state.body.front.engaged or not state.script.shoots

    def next_member(self, state: State) -> State | None:
        if (front := state.script.table.next_member(state.body.front)) is None:
            return None
        fresh = state.script.fresh
        front = front._replace(wounded=fresh is not None and stage_of(fresh) > 0)
        return state._replace(body=state.body._replace(front=front), wounds=fresh)

    def broken(self, state: State) -> tuple[bool, ...]:
        return (
            self._usable(state.script.table.sheet(state.body.front.sheet)) < state.script.weapons,
            False,
            False,
        )

    def _rehearsal(self, light: str, complication: str) -> Rehearsal:
        cost = None if complication == "never" else complication
        return Rehearsal(self._rules, self._odds, light, cost, self._effects.labels)

    def _start(self, script: Script, sheet: OmenCharacter, fighter: Combatant, at: float | None) -> State:
        body = script.table.frozen(sheet, fighter)
        front = body.front._replace(wounded=body.front.wounded and script.fresh is not None)
        return State(script, body._replace(front=front), at)

    def _usable(self, sheet: OmenCharacter) -> int:
        return sum(item.level(self._rules.tables) > 0 for item in sheet.weapons)

    def _has_bow_first(self, sheet: OmenCharacter) -> bool:
        return any(
            each.kind == RANGED_WEAPON
            for each in sheet.ready(self._rules.tables, MELEE_WEAPON, RANGED_WEAPON)[:1]
        )

    def _admit(
        self, sheet: OmenCharacter, tactics: Mapping[str, str], at: float | None, tracked: bool
    ) -> None:
        """Refuse a fighter that the lab cannot follow, and note what it assumes about the others."""
        rules, name = self._rules, sheet.name
        bow = weapon_in_hand(sheet, rules, ranged=True) if at and self._has_bow_first(sheet) else None
        for weapon in filter(None, (bow, weapon_in_hand(sheet, rules))):
            if sizes_off(sheet, rules, weapon) >= len(rules.tables.drafts.size_penalties):
                raise RuleError(
                    msg("{item} is made for too different a size. Use another.", item=weapon.name)
                )
        if tactics[LIGHT.id] not in rules.tables.modifiers["light-for-shooting"].rows:
            raise InputError(msg("The rules in use have no such light. Choose another."), "tactic")
        spell = spell_of(rules, sheet) if tactics[TURN.id] == SPELL else None
        notes = (
            (spell, msg("{name} casts {spell}.", name=name, spell=spell.title if spell else "")),
            (
                tactics[TURN.id] == SPELL and not spell,
                msg(
                    "{name} has no spell that the lab can follow, and fights with Anfall and Gard.", name=name
                ),
            ),
            (
                sheet.treatment,
                msg("The treatment of {name} is broken off, so the bleeding goes on.", name=name),
            ),
            (
                at,
                msg("Once in Närstrid, one fights on in melee. Nobody retreats, or moves with a drawn bow."),
            ),
            (
                not at and has_shield(sheet, rules),
                msg("The shield of {name} counts only against shots and throws.", name=name),
            ),
            (
                tracked,
                msg("Effects follow the wounds of {name}, who counts as weakest and stays down.", name=name),
            ),
            (
                tactics[TURN.id] == BEST,
                msg(
                    "Best play counts a draw or a stalemate as half a win. It knows the enemy's numbers, "
                    "does not retreat, handle items or make the group's own checks, and takes free attacks "
                    "in its own turn."
                ),
            ),
        )
        self.notes.update((text, None) for applies, text in notes if applies)
        self.notes.update(dict.fromkeys(unused(rules, sheet, tactics, at is not None)))


def _next_action(state: State, crowded: bool) -> FightAction:
    if not state.wishes:
        return FightAction(Deed(state, END), "self")
    if (wish := state.wishes[0]) in ("shoot", "throw"):
        return FightAction(Deed(state, wish, crowded), "far")
    return FightAction(Deed(state, wish), "near")
