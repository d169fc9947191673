"""Plays the table's own commands for the lab, on a world of two fighters, and remembers what they did.

The fighters are frozen into hashable values before and after. Harm is read off and taken out again.
"""

from collections import Counter
from functools import cache, lru_cache
from sys import intern
from typing import Any, NamedTuple, cast

from slagbord.core.combat.positions import Positions
from slagbord.core.combat.rehearsal import SilentRun, copied, made, small_world
from slagbord.core.effects import conditions
from slagbord.core.state.documents import MAX_HEALTH
from slagbord.errors import RuleError
from slagbord.omen.lab.attack_odds import AttackOdds, Harm
from slagbord.omen.lab.spells import spell_of
from slagbord.omen.lab.tactics import SPELL
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import DYING, OmenCharacter, OmenWorld
from slagbord.omen.tabletop import (
    TABLETOP,
    Aim,
    Defend,
    Load,
    Manoeuvre,
    MeleeAttack,
    Move,
    OwnAction,
    RangedAttack,
)
from slagbord.omen.tabletop.checks.base import CheckCommand, Planned
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures import order
from slagbord.omen.tabletop.procedures.harm import hurt
from slagbord.omen.tabletop.procedures.turns import hindrance
from slagbord.omen.tabletop.state.fight import COUNTER, Combatant, FightState, Procedure
from slagbord.omen.tabletop.state.scene import Scene

ATTACKS = ("attack", "shoot", "throw", SPELL)
_ACTOR, _OTHER = "a", "b"
_PLANS_KEPT = 8
_BESIDE_THE_FIGHT = {
    *(
        "id",
        "notes",
        "secret_notes",
        "coins",
        "experience_points",
        "hidden",
        "open_numbers",
        "side",
        "work",
        "materials",
        "extracts",
    ),
    *("health", "damage", "poison_damage", "fatigue", "sleep", "complication_points"),
}
_KEPT_APART = {"id", "defences", "running", "melee", "free_attacks", "bled"}
_OF_THE_TURN = {key: value for key, value in vars(made(Combatant)).items() if key not in _KEPT_APART}


class Front(NamedTuple):
    """All of a fighter that an opponent meets."""

    sheet: str
    """As JSON, without its wounds."""
    defences: tuple[str, ...] = ()
    running: bool = False
    engaged: bool = False
    wounded: bool = False


class Body(NamedTuple):
    front: Front
    turn: tuple[tuple[str, Any], ...] = ()
    """The rest of its `Combatant`, such as its Handlingspoäng."""
    free_attacks: int = 0


class Wounds(NamedTuple):
    health: int
    damage: int
    fatigue: int


class Played(NamedTuple):
    """Both fighters after a command."""

    actor: Body
    other: Body
    moved: float = 0


class Rehearsal:
    def __init__(
        self, rules: OmenRules, odds: AttackOdds, light: str, complication: str | None, labels: set[str]
    ) -> None:
        self._rules, self._odds, self._complication = rules, odds, complication
        self._setting = made(Scene, light=light), made(Procedure)
        self.labels = labels
        """Conditions that no effect has or asks about. They are dropped, so that they make no more states."""
        self.sheet = cache(OmenCharacter.model_validate_json)
        """A frozen sheet, to be read and not changed."""
        self.is_open = cache(self._is_open)
        self.begin_turn = cache(self._begin_turn)
        self.end_turn = cache(self._end_turn)
        self.take = cache(self._take)
        self.attack = cache(self._attack)
        self._planned = lru_cache(_PLANS_KEPT)(self._plan)
        self._finished = cache(self._finish)
        self._kind = cache(lambda harm: harm.kind)
        self._command = cache(self._new_command)
        self._thawed = cache(self._thaw)
        self.stray_shot = cache(self._stray_shot)

    def frozen(self, sheet: OmenCharacter, fighter: Combatant) -> Body:
        """Freeze a fighter. The sheet is changed."""
        for label in self.labels if sheet.conditions else ():
            conditions.lose(sheet, self._rules, label)
        sheet.name = "Fighter"
        front = Front(
            intern(sheet.model_dump_json(exclude=_BESIDE_THE_FIGHT)),
            tuple(sorted(fighter.defences)),
            fighter.running,
            fighter.melee is not None,
            sheet.stage(self._rules) > 0,
        )
        now = vars(fighter)
        turn = tuple((key, now[key]) for key, default in _OF_THE_TURN.items() if now[key] != default)
        return Body(front, turn, len(fighter.free_attacks))

    def next_member(self, front: Front) -> Front | None:
        horde = copied(self.sheet(front.sheet))
        if horde.count == 1:
            return None
        hurt(self._rules, horde, DYING * horde.health)
        return front._replace(sheet=self.frozen(horde, made(Combatant)).front.sheet, wounded=False)

    def _thaw(self, body: Body, key: str, foe: str) -> tuple[OmenCharacter, Combatant]:
        """Thaw a fighter, with a Hälsa that no blow can use up."""
        front, fatigue = body.front, (MAX_HEALTH + 1) * body.front.wounded
        sheet = copied(self.sheet(front.sheet), id=key, side=key, health=MAX_HEALTH, fatigue=fatigue)
        return sheet, made(
            Combatant,
            id=key,
            defences=[*front.defences],
            running=front.running,
            melee=1 if front.engaged else None,
            free_attacks=[foe] * body.free_attacks,
            **dict(body.turn),
        )

    def _world(
        self, actor: Body, other: Front | None = None, gap: float | None = None, *, read_only: bool = False
    ) -> OmenWorld:
        """Make a world in the actor's turn. Those that are `read_only` share their fighters."""
        thaw = self._thawed if read_only else self._thaw
        both = [thaw(actor, _ACTOR, _OTHER), *([thaw(Body(other), _OTHER, _ACTOR)] if other else ())]
        sheets, fighters = zip(*both, strict=True)
        fight = made(FightState, round=1, turn=_ACTOR, order=list(fighters))
        line = made(Positions, at={} if gap is None else {_ACTOR: 0, _OTHER: gap})
        setting = self._setting if read_only else map(copied, self._setting)
        return small_world(self._rules, TABLETOP, sheets, fight, line, *setting)

    def _read(self, world: OmenWorld) -> Played:
        bodies = [self.frozen(world.characters[each.id], each) for each in world.get(FightState).order]
        return Played(bodies[0], bodies[-1], world.get(Positions).of(_ACTOR) or 0)

    def _is_open(self, actor: Body, action: str) -> bool:
        world = self._world(actor, read_only=True)
        if action == SPELL:
            if (spell := spell_of(self._rules, world.characters[_ACTOR])) is None:
                return False
            action = spell.id
        free = action == "attack" and actor.free_attacks > 0
        return free or hindrance(world, world.characters[_ACTOR], action) is None

    def _begin_turn(self, actor: Body, wounds: Wounds | None) -> tuple[Body, Wounds]:
        """Give the fighter and its wounds afterwards. Without `wounds` it is taken to have had none."""
        world = self._world(actor)
        sheet = world.characters[_ACTOR]
        sheet.health, sheet.damage, sheet.fatigue = wounds or (MAX_HEALTH, 0, 0)
        order.begin_turn(world, SilentRun(), world.get(FightState).order[0], sheet)
        return self._read(world).actor, Wounds(sheet.health, sheet.damage, sheet.fatigue)

    def _end_turn(self, actor: Body) -> Body:
        order.end_turn(world := self._world(actor), SilentRun(), _ACTOR)
        return self._read(world).actor

    def _take(
        self,
        actor: Body,
        action: str,
        engaged: bool = False,
        gap: float | None = None,
        at: float | None = None,
    ) -> Played | None:
        """Play an action that rolls nothing, or give None if it is refused. Any opponent will do."""
        world = self._world(actor, Front(actor.front.sheet, engaged=engaged), gap)
        try:
            self._command(action, at).act(world, SilentRun())
        except RuleError:
            return None
        return self._read(world)

    def _attack(
        self, actor: Body, action: str, other: Front, gap: float | None, crowded: bool, steady: bool
    ) -> list[tuple[Played, Harm, int]] | None:
        """List an attack's endings with their weights, or give None if it is refused.

        Between `steady` fighters the target sets only the odds. The endings are then played once for each
        attacker, against its like, unless they turn out to change the target.
        """
        if (planned := self._planned(actor, action, other, gap, crowded)) is None:
            return None
        plan, like = planned[1], other._replace(sheet=actor.front.sheet, defences=())
        harms = self._odds.of(plan.check, plan.roll, self._complication)

        def ending(kind: Harm) -> Played:
            played = self._finished(actor, action, like, gap, crowded, kind) if steady else None
            if played and played.other == Body(like):
                return played._replace(other=Body(other))
            played = self._finished(actor, action, other, gap, crowded, kind)
            assert played is not None
            return played

        kinds = list(map(self._kind, harms))
        endings = {kind: ending(kind) for kind in dict.fromkeys(kinds)}
        return [(endings[kind], *each) for kind, each in zip(kinds, harms.items(), strict=True)]

    def _plan(
        self, actor: Body, action: str, other: Front, gap: float | None, crowded: bool
    ) -> tuple[CheckCommand, Planned[Any]] | None:
        world = self._world(actor, other, gap, read_only=True)
        command = self._spell_command(world) if action == SPELL else _attack_command(action, crowded)
        try:
            command.require_possible(world, plan := command.planned(world))
        except RuleError:
            return None
        return command, plan

    def _finish(
        self, actor: Body, action: str, other: Front, gap: float | None, crowded: bool, kind: Harm
    ) -> Played | None:
        if (planned := self._planned(actor, action, other, gap, crowded)) is None:
            return None
        (command, plan), world = planned, self._world(actor, other, gap)
        command.finish(world, SilentRun(), plan, CheckOutcome(0, 0, 0, kind.degree, False, kind.effects))
        return self._read(world)

    def _stray_shot(self, actor: Body, action: str, ally: Front) -> Counter[int]:
        """Weigh the Påfrestning of an ally who is hit."""
        command = RangedAttack.model_construct(actor=_ACTOR, ally=_OTHER, thrown=action == "throw")
        plan = command.planned(self._world(actor, ally))
        return self._odds.on_ally(plan.check, plan.roll)

    def _spell_command(self, world: OmenWorld) -> CheckCommand:
        spell = spell_of(self._rules, world.characters[_ACTOR])
        assert spell is not None
        kind: Any = TABLETOP.commands(self._rules)[spell.id]
        return cast(CheckCommand, kind(actor=_ACTOR, target=_OTHER))

    def _new_command(self, action: str, at: float | None) -> OmenCommand:
        plain: dict[str, type[Manoeuvre | Load]] = {"manoeuvre": Manoeuvre, "aim": Aim, "load": Load}
        if action in plain:
            return plain[action].model_construct(actor=_ACTOR)
        if action == "move":
            return Move.model_construct(actor=_ACTOR, to=_OTHER if at is None else None, at=at)
        if action == COUNTER:
            return Defend.model_construct(actor=_ACTOR, counter=True)
        if action in self._rules.tables.defences:
            return Defend.model_construct(actor=_ACTOR, defence=action)
        return OwnAction.model_construct(actor=_ACTOR, action=action)


@cache
def _attack_command(action: str, crowded: bool) -> CheckCommand:
    if action == "attack":
        return MeleeAttack.model_construct(actor=_ACTOR, target=_OTHER)
    keywords: dict[str, Any] = {"into_melee": True} if crowded else {}
    return RangedAttack.model_construct(actor=_ACTOR, target=_OTHER, thrown=action == "throw", **keywords)
