"""Steps through a fighter's turn in the lab: what it wishes for next, and what the table makes of that."""

from collections import Counter
from functools import cache

from slagbord.core.combat.arena import ActionResult, FightAction
from slagbord.core.combat.positions import tidy
from slagbord.omen.lab import best_play
from slagbord.omen.lab.rehearsal import ATTACKS, Body, Played
from slagbord.omen.lab.states import Deed, Opening, State, Stray, Struck, Target, harmed, stage_of
from slagbord.omen.lab.tactics import BEST, CLOSE, END, IN_MELEE, RANGE, SHOOTING, SPELL, THROWING, UNDER_FIRE
from slagbord.omen.rules.damage import split
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import DOWN
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON
from slagbord.omen.tabletop.checks.matchups import weapon_in_hand
from slagbord.omen.tabletop.procedures.moving import metres_at, open_speeds, speed_for
from slagbord.omen.tabletop.state.fight import is_reach

BEGIN = "begin"
MOST_STEPS = 16
"""A turn ends after so many, also if actions cost nothing."""
WITH_A_TARGET = (*ATTACKS, CLOSE, RANGE)
Results = Counter[ActionResult]


def target_of(state: State) -> Target:
    return Target(state.body.front, state.at, state.wounds, state.script.heals, state.script.steady)


class Turns:
    def __init__(self, rules: OmenRules) -> None:
        self._rules = rules
        self.open_to = cache(self._open_to)
        self.begin = cache(self._begin)
        self._go_on = cache(self._next_step)
        self._tried = cache(self._try)
        self._strike = cache(_strike)
        self._after_backlash = cache(self._hurt_back)

    def results(self, what: Deed | Opening | Stray, target: Target | None) -> Results:
        if isinstance(what, Opening):
            return Counter(
                {
                    result._replace(own=None) if result.own == what.before else result: weight
                    for result, weight in self.results(what.deed, target).items()
                }
            )
        if isinstance(what, Stray):
            assert target is not None
            found: Results = Counter()
            for strain, weight in what.table.stray_shot(what.shooter, what.action, target.front).items():
                damage, struck = _strike(target, Body(target.front), *split(strain))
                found[ActionResult(damage, other=struck)] += weight
            return found
        state, wish, _ = what
        if wish == BEGIN:
            return Counter([self.begin(state)])
        if wish == END:
            return Counter([ActionResult(own=self._ended(state))])
        assert target is not None
        if (tried := self._tried(what, target)) is not None:
            return tried
        # An attack on someone out of reach waits for a move, if one can be paid for.
        if wish == "attack" and (closer := self._tried(Deed(state, CLOSE), target)):
            return closer
        arrived = wish in (CLOSE, RANGE)
        return Counter(
            [ActionResult(own=self._go_on(state._replace(wishes=state.wishes[1:])), useful=arrived)]
        )

    def can(self, deed: Deed, target: Target) -> bool:
        return deed.wish == END or self._tried(deed, target) is not None

    def after_a_turn(self, state: State) -> State:
        """Play the turn of a fighter whose dice change nothing about it, against its like."""
        after = self.begin(state).own
        while isinstance(after, State) and after.taken:
            after = next(iter(self.results(Deed(after, after.wishes[0]), target_of(state)))).own
        assert isinstance(after, State)
        return after

    def _begin(self, state: State) -> ActionResult:
        body, wounds = state.script.table.begin_turn(state.body, state.wounds)
        if state.wounds is None:
            after, backlash = state._replace(body=body), wounds.damage + wounds.fatigue
        elif stage_of(wounds) >= DOWN:
            return ActionResult(backlash=1)
        else:
            after, backlash = state._replace(body=body, wounds=wounds), 0
        return ActionResult(backlash=backlash, own=self._go_on(after._replace(wishes=self._wishes(after))))

    def _wishes(self, state: State) -> tuple[str, ...]:
        script, front = state.script, state.body.front
        if script.turn == BEST:
            return ()
        if script.turn == SPELL:
            free = ("attack",) * state.body.free_attacks
            return (*free, SPELL, *(CLOSE,) * (state.at is not None), *IN_MELEE["guard"])
        if not front.engaged:
            ready, tables = script.table.sheet(front.sheet).ready, self._rules.tables
            if script.shoots and ready(tables, RANGED_WEAPON):
                return SHOOTING
            if script.turn == "throw" and len(ready(tables, MELEE_WEAPON)) > 1:
                return THROWING
        return (
            ("attack",) * state.body.free_attacks + (CLOSE,) * (state.at is not None) + IN_MELEE[script.turn]
        )

    def _next_step(self, state: State) -> State:
        """Go on to the next choice or wish with a target, or end the turn. Other wishes are met at once."""
        wishes = state.wishes
        while wishes and not self._is_open(state, wishes[0]):
            wishes = wishes[1:]
        more = len(self.open_to(state)) > 1 if state.script.turn == BEST else bool(wishes)
        if not more or state.taken + 1 == MOST_STEPS:
            return self._ended(state)
        state = state._replace(taken=state.taken + 1, wishes=wishes)
        if not wishes or wishes[0] in WITH_A_TARGET:
            return state
        played = state.script.table.take(state.body, wishes[0])
        return self._after(state, played.actor if played else state.body)

    def _ended(self, state: State) -> State:
        return state._replace(body=state.script.table.end_turn(state.body), taken=0, wishes=())

    def _is_open(self, state: State, wish: str) -> bool:
        return state.script.table.is_open(state.body, "move" if wish in (CLOSE, RANGE) else wish)

    def _open_to(self, state: State) -> tuple[str, ...]:
        """List what best play can choose among. Of equally good choices, it takes the first."""
        return (
            END,
            *(each for each in best_play.worth_trying(self._rules, state) if self._is_open(state, each)),
        )

    def _try(self, deed: Deed, target: Target) -> Results | None:
        """Give the results of a wish, or None if it is refused or has nothing to do."""
        state, wish, _ = deed
        gap = None if state.at is None or target.at is None else tidy(abs(state.at + target.at))
        if wish in ATTACKS:
            return self._attack(deed, target, gap)
        if wish in (CLOSE, RANGE):
            played = self._move(state, wish, target, gap)
        else:
            played = state.script.table.take(state.body, wish, target.front.engaged, gap)
        if played is None:
            return None
        if wish == CLOSE and self._arrives_spent(state, played.actor):
            shot_at = state.script.table.sheet(target.front.sheet).ready(self._rules.tables, RANGED_WEAPON)
            waiting = state._replace(wishes=(*UNDER_FIRE * bool(shot_at), *state.wishes[1:]))
            return Counter([ActionResult(own=self._go_on(waiting), useful=False)])
        own = self._after(state, played.actor)
        if played.moved and state.at is not None and target.at is not None:
            at = tidy(state.at - played.moved * (1 if state.at + target.at > 0 else -1))
            own = self._go_on(state._replace(body=played.actor, at=at))
        other = played.other._replace(front=target.front._replace(engaged=played.other.front.engaged))
        return Counter([ActionResult(own=own, other=_strike(target, other, 0, 0)[1], useful=False)])

    def _arrives_spent(self, state: State, after: Body) -> bool:
        """Tell whether a script's further move would hand the enemy the first blow, against no defence."""
        arrives = after.front.engaged and not state.body.front.engaged
        further = state.script.turn != BEST and dict(state.body.turn).get("moved", False)
        return further and arrives and not state.script.table.is_open(after, "attack")

    def _move(self, state: State, wish: str, target: Target, gap: float | None) -> Played | None:
        rules, table = self._rules, state.script.table
        sheet = table.sheet(state.body.front.sheet)
        # Creeping with a drawn bow would fill the line with positions.
        if gap is None or is_reach(rules, gap) or len(open_speeds(rules, sheet)) == 1:
            return None
        if wish == CLOSE:
            return table.take(state.body, "move", target.front.engaged, gap)
        weapon = weapon_in_hand(sheet, rules, ranged=state.script.shoots)
        if weapon is None or (metres := gap - (weapon.range or gap)) <= 0:
            return None
        at = min(metres, metres_at(rules, speed_for(rules, sheet, metres)))
        return table.take(state.body, "move", target.front.engaged, gap, at)

    def _attack(self, deed: Deed, target: Target, gap: float | None) -> Results | None:
        (state, wish, crowded), table = deed, deed.state.script.table
        if wish == "attack" and not (is_reach(self._rules, gap) or state.body.free_attacks):
            return None
        crowded = crowded and target.front.engaged and wish != SPELL
        steady = state.script.steady and target.steady
        if (endings := table.attack(state.body, wish, target.front, gap, crowded, steady)) is None:
            return None
        stray = FightAction(Stray(table, state.body, wish), "far") if crowded else None
        owns: dict[tuple[Body, int, int], tuple[State, int]] = {}
        found: Results = Counter()
        for played, harm, weight in endings:
            if (key := (played.actor, *harm.backlash)) not in owns:
                owns[key] = self._after_backlash(state, *key)
            own, backlash = owns[key]
            damage, struck = self._strike(target, played.other, harm.damage, harm.strain - harm.damage)
            found[ActionResult(damage, backlash, own, struck, stray if harm.ally_hit else None)] += weight
        return found

    def _hurt_back(self, state: State, body: Body, damage: int, fatigue: int) -> tuple[State, int]:
        front, wounds, backlash = harmed(target_of(state)._replace(front=body.front), damage, fatigue)
        return self._after(state._replace(wounds=wounds), body._replace(front=front)), backlash

    def _after(self, state: State, body: Body) -> State:
        return self._go_on(state._replace(body=body, wishes=state.wishes[1:]))


def _strike(target: Target, after: Body, damage: int, fatigue: int) -> tuple[int, Struck | None]:
    """Give what the lab takes off a target's health, and any change to its state."""
    front, wounds, damage = harmed(target._replace(front=after.front), damage, fatigue)
    struck = Struck(front, wounds, after.free_attacks)
    return damage, None if struck == (target.front, target.wounds, 0) else struck
