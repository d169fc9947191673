"""Plays the table's own steps for the lab, on a world of one fighter, and remembers what they did.

The fighter is frozen into a hashable value before and after. Its HP and its position are kept apart.
"""

import re
from functools import cache
from sys import intern
from typing import NamedTuple

from slagbord.core.combat.rehearsal import SilentRun, copied, made, small_world
from slagbord.core.state.documents import MAX_HEALTH
from slagbord.vern.lab.action_odds import Changes, Party
from slagbord.vern.lab.bearing import as_attacker, as_target
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Weapon
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.tabletop import TABLETOP
from slagbord.vern.tabletop.procedures import actions, passing_time, rounds, turns
from slagbord.vern.tabletop.procedures.victims import Victim
from slagbord.vern.tabletop.state.fight import Combatant, Declaration, FightState, PendingSpell, VernWorld
from slagbord.vern.tabletop.state.scene import Scene

MAX_STACKS = 5
_ID = "a"
_WEAR = re.compile(r',"wear":\d+')
_BESIDE_THE_FIGHT = {
    *("id", "notes", "secret_notes", "coins", "experience_points", "open_numbers", "ally"),
    *("base_hp", "damage_taken"),
}


class Body(NamedTuple):
    """A fighter's part of the stored fight, as JSON. The round is always the first."""

    sheet: str
    declared: str | None = None
    """What it has yet to do in this round."""
    done: bool = False
    queue: tuple[str, ...] = ()
    begun: bool = False
    """Its first round has begun."""


class Stance(NamedTuple):
    """What the table reads off a body."""

    sheet: VernCharacter
    attacker: Fighter
    target: Party
    caster: Party
    declared: Declaration | None
    phase: str | None
    weapon: Weapon | None
    """That of its action."""
    due: PendingSpell | None


class Rehearsal:
    def __init__(self, rules: VernRules, light: str | None) -> None:
        self.rules, self._scene, self._run = rules, made(Scene, light=light), SilentRun()
        self._declaration = cache(Declaration.model_validate_json)
        self._pending = cache(PendingSpell.model_validate_json)
        self._sheets: dict[str, VernCharacter] = {}
        self._alike: dict[tuple[object, ...], Body] = {}
        self._unworn = cache(self._without_wear)
        self._is_over, self._shared_fight = cache(self._review), cache(self._fight)
        self.seen = cache(lambda body: self._world(body, read_only=True))
        """A fighter's world, to be read and not changed."""
        self.stance = cache(self._stance)
        self.next_round = cache(self._next_round)
        self.declare = cache(self._declare)
        self.act = cache(self._act)
        self.suffer = cache(self._suffer)

    def enter(self, character: VernCharacter, **changes: object) -> Body:
        """Freeze a sheet, with some changes. Its things get their places as ids, so equal sheets are one."""
        kind = "monster" if character.kind == "monster" else "npc"
        sheet = copied(
            character, id=_ID, name="Fighter", kind=kind, hidden=False, spare_armours=[], items=[], **changes
        )
        things = (sheet.armour, *sheet.weapons, *sheet.spells)
        for number, thing in enumerate(filter(None, things), sheet.armour is None):
            thing.id = str(number)
        return Body(self._frozen(sheet))

    def _frozen(self, sheet: VernCharacter) -> str:
        """Freeze a sheet and keep it, with HP that nothing can use up or fill.

        Of a condition that stacks, the longest few are followed.
        """
        if sheet.condition_terms:
            terms = sorted(sheet.condition_terms, key=lambda each: (each.name, each.rounds or MAX_HEALTH))
            names = [each.name for each in terms]
            sheet.condition_terms = [
                each for place, each in enumerate(terms) if names[place:].count(each.name) <= MAX_STACKS
            ]
        sheet.conditions.sort()
        frozen = intern(sheet.model_dump_json(exclude=_BESIDE_THE_FIGHT, exclude_defaults=True))
        if frozen not in self._sheets:
            sheet.base_hp, sheet.damage_taken = MAX_HEALTH, MAX_HEALTH // 2
            self._sheets[frozen] = sheet
        return frozen

    def _world(self, body: Body, *, read_only: bool = False) -> tuple[VernWorld, VernCharacter]:
        """Thaw a fighter. Worlds that are `read_only` share their documents."""
        sheet = self._sheets[body.sheet] if read_only else copied(self._sheets[body.sheet])
        fight = (self._shared_fight if read_only else self._fight)(body.declared, body.done, body.queue)
        return small_world(self.rules, TABLETOP, [sheet], fight, self._scene), sheet

    def _fight(self, declared: str | None, done: bool, queue: tuple[str, ...]) -> FightState:
        part = made(Combatant, side="players", declared=declared and self._declaration(declared), done=done)
        pending = [copied(self._pending(each)) for each in queue]
        return made(FightState, round=1, fighters={_ID: part}, queue=pending)

    def _read(self, world: VernWorld) -> Body:
        fight = world.get(FightState)
        part = fight.fighters[_ID]
        declared = part.declared.model_dump_json() if part.declared and not part.done else None
        queue = tuple(each.model_dump_json() for each in fight.queue)
        body = Body(self._frozen(world.characters[_ID]), declared, part.done, queue, True)
        return (
            body._replace(declared=None, done=True) if declared and self._is_over(self.like(body)) else body
        )

    def like(self, body: Body) -> Body:
        """Give the first body that differed from this one only in Slitasje that has broken no weapon."""
        return self._alike.setdefault((self._unworn(body.sheet), *body[1:]), body)

    def _without_wear(self, sheet: str) -> tuple[str | bool, ...]:
        return _WEAR.sub("", sheet), *[item.now(self.rules).broken for item in self._sheets[sheet].weapons]

    def _review(self, body: Body) -> bool:
        """Tell whether a turn ends because its action can no longer be done."""
        world, sheet = self.seen(body)
        part = copied(world.get(FightState).fighters[_ID])
        rounds.review_action(world, self._run, sheet, part)
        return part.done

    def _stance(self, body: Body) -> Stance:
        (world, sheet), rules = self.seen(body), self.rules
        fight, victim = world.get(FightState), Victim.of(world, sheet)
        declared = fight.fighters[_ID].declared
        item = turns.implement(sheet, declared) if declared else None
        caster = Party(victim.fighter, victim.gear, victim.resonance)
        spells = tuple((key, spell.model_dump_json()) for key, spell in victim.spells.items())
        return Stance(
            sheet,
            as_attacker(rules, victim.fighter),
            caster._replace(spells=spells)
            if spells
            else Party(as_target(rules, victim.fighter), victim.gear),
            caster,
            declared,
            turns.phase_of(rules, sheet, declared) if declared else None,
            item.now(rules) if item else None,
            next((each for each in fight.queue if each.due <= fight.round), None),
        )

    def _next_round(self, body: Body) -> tuple[Body, int]:
        """Give the fighter as a round has begun, and the change in its HP."""
        world, sheet = self._world(body)
        fight, before = world.get(FightState), sheet.hp
        if body.begun:
            fight.queue = [each for each in fight.queue if each.due > fight.round]
            rounds.next_round(world, self._run)
            for pending in fight.queue:
                pending.due -= 1
        else:
            passing_time.start_round(world, self._run, [sheet])
        change = sheet.hp - before
        return self._read(world), change

    def _declare(self, body: Body, action: str, two_handed: bool | None) -> Body:
        world, sheet = self._world(body)
        grip = sheet.two_handed if two_handed is None else two_handed
        actions.declare(world, sheet, self._declaration(action), grip)
        return self._read(world)

    def _act(self, body: Body, changes: Changes, releases: bool = False) -> Body:
        """Apply an action to the one who took it.

        One with a weapon is not marked as done: its phase comes only once, and a miss then changes nothing.
        """
        world, sheet = self._world(body)
        fight = world.get(FightState)
        part = fight.fighters[_ID]
        if releases:
            del fight.queue[0]
        elif part.declared and part.declared.spell:
            part.done = True
        for change in changes:
            change.apply(world, self._run, sheet, part.declared)
        return self._read(world)

    def _suffer(self, body: Body, changes: Changes) -> Body:
        world, sheet = self._world(body)
        for change in changes:
            change.apply(world, self._run, sheet, None)
        return self._read(world)
