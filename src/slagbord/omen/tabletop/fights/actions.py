"""Spends a fighter's Handlingspoäng on other things than attacks."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.combat.positions import MAX_POSITION, Positions, tidy, towards
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import Name
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg, with_hint
from slagbord.omen.narration import turns as events
from slagbord.omen.narration.belongings import WeaponLoaded
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.sheet.items import RANGED_WEAPON
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures.moving import metres_at, open_speeds, speed_for
from slagbord.omen.tabletop.procedures.turns import provoke, spend
from slagbord.omen.tabletop.state.fight import (
    COUNTER,
    Combatant,
    FightState,
    engage,
    in_reach,
    melee_of,
    own_actions,
    set_prone,
)
from slagbord.omen.tabletop.state.scene import distance_between


class _FightAction(OmenCommand):
    actor: Actor

    def take(self, world: OmenWorld, run: Run, action: str) -> Combatant:
        actor = world.characters[self.actor]
        self.require_open(world, actor, action)
        if (fighter := world.get(FightState).of(self.actor)) is None:
            raise RuleError(msg("{name} is not in the fight.", name=actor.name), "actor")
        spend(world, run, actor, action)
        return fighter


class Defend(_FightAction):
    id = "defend"
    title = msg("Take a defence")
    aliases = ("Försvar",)
    player_fields = frozenset({"defence", "counter"})
    defence: Annotated[str, Ask(msg("Defence"), table="defences")] = "guard"
    counter: Annotated[bool, Ask(msg("With Motvärn"))] = False

    def act(self, world: OmenWorld, run: Run) -> None:
        fighter = world.get(FightState).of(self.actor)
        only_counter = self.counter and fighter is not None and self.defence in fighter.defences
        for action in [self.defence] * (not only_counter) + [COUNTER] * self.counter:
            fighter = self.take(world, run, action)
            fighter.defences = list(dict.fromkeys([*fighter.defences, action]))
        if world.rules.tables.defences[self.defence].prone:
            set_prone(world.rules, world.characters[self.actor], True)


class Manoeuvre(_FightAction):
    id = "manoeuvre"
    title = msg("Manoeuvre (Manöver)")
    aliases = ("Manöver",)
    player_fields = frozenset()

    def act(self, world: OmenWorld, run: Run) -> None:
        fighter = self.take(world, run, self.id)
        so_far = fighter.aim if fighter.aimed_by == self.id else 0
        fighter.aim, fighter.aimed_by = min(so_far + 1, world.rules.tables.attacks.most_aim), self.id
        run.emit(events.Aimed(world.characters[self.actor].name, fighter.aim))


class Aim(Manoeuvre):
    id = "aim"
    title = msg("Aim (Sikta)")
    aliases = ("Sikta",)

    def act(self, world: OmenWorld, run: Run) -> None:
        super().act(world, run)
        provoke(world, run, world.characters[self.actor])


class Load(_FightAction):
    id = "load"
    title = msg("Load (Ladda)")
    aliases = ("Ladda",)
    player_fields = frozenset({"weapon"})
    weapon: Annotated[Name | None, Ask(msg("Weapon"), rare=True)] = None

    def act(self, world: OmenWorld, run: Run) -> None:
        actor = world.characters[self.actor]
        self.require_standing(world, actor)
        empty = [bow for bow in actor.ready(world.rules.tables, RANGED_WEAPON) if not bow.loaded]
        weapon = actor.item(self.weapon, "weapon") if self.weapon else next(iter(empty), None)
        if weapon is None or weapon not in empty:
            raise RuleError(
                msg("{name} has no such weapon at hand that needs loading.", name=actor.name), "weapon"
            )
        if world.get(FightState).of(self.actor):
            self.take(world, run, "load")
            provoke(world, run, actor)
        weapon.loaded = True
        run.emit(WeaponLoaded(actor.name, weapon.name))


class OwnAction(_FightAction):
    """Takes a fight action that the group's rules file has added."""

    id = "fight-action"
    title = msg("Take one of the group's own actions")
    player_fields = frozenset({"action"})
    action: Annotated[str, Ask(msg("Action"), table="fight_actions")]

    def act(self, world: OmenWorld, run: Run) -> None:
        if self.action not in own_actions(world.rules):
            raise InputError(msg("That action has a command of its own. Use that."), "action")
        self.take(world, run, self.action)


class Move(_FightAction):
    """Moves out of any Närstrid, and gets the mover up from Liggande.

    One with a position goes to `at`, or towards `to` as far as one move allows. A speed that is left out
    is then the slowest that gets there.
    """

    id = "move"
    title = msg("Move (Förflyttning)")
    aliases = ("Förflyttning",)
    player_fields = frozenset({"speed", "sideways", "withdraw", "to", "at", "stand_up"})
    speed: Annotated[str, Ask(msg("Speed"), table="speeds")] = "calm"
    sideways: Annotated[bool, Ask(msg("Sideways to those who shoot"))] = False
    withdraw: Annotated[bool, Ask(msg("Withdraw (Dra sig ur)"))] = False
    to: Annotated[str | None, Ask(msg("Into Närstrid with"), character=True)] = None
    at: Annotated[
        float | None,
        Ask(msg("To this position, in metres"), rare=True),
        Field(ge=-MAX_POSITION, le=MAX_POSITION),
    ] = None
    stand_up: Annotated[bool, Ask(msg("Only stand up"))] = False

    def act(self, world: OmenWorld, run: Run) -> None:
        actor, positions = world.characters[self.actor], world.get(Positions)
        here = positions.of(self.actor)
        speed, end = self._course(world, here)
        refusal = msg(
            "A loaded weapon other than a Låsbåge allows only a Lugn move. Slow down, or put it away."
        )
        self.require(speed in open_speeds(world.rules, actor), refusal, "speed")
        fighter = self.take(world, run, "withdraw" if self.withdraw else "move")
        fighter.moved, fighter.running = True, self.sideways and end == here and speed in ("fast", "sprint")
        set_prone(world.rules, actor, False)
        if self.stand_up:
            return
        if not self.withdraw:
            provoke(world, run, actor)
        if melee_of(world, actor):
            run.emit(events.MeleeLeft(actor.name))
        fighter.melee = None
        if end is not None and end != here:
            positions.at[self.actor] = end
            run.emit(events.Moved(actor.name, world.rules.tables.speeds[speed].title, end))
        if self.to:
            self._close_with(world, run, self.to)

    def _course(self, world: OmenWorld, here: float | None) -> tuple[str, float | None]:
        """Give the speed, and the position in which the move ends."""
        rules, actor = world.rules, world.characters[self.actor]
        if here is None and self.at is not None:
            refusal = msg("{name} has no position to move from. Set one first.", name=actor.name)
            raise RuleError(with_hint(refusal, "position"), "at")
        goal = world.get(Positions).of(self.to) if self.at is None else tidy(self.at)
        if here is None or goal is None or self.stand_up:
            return self.speed, here
        metres = tidy(abs(goal - here))
        speed = self.speed if "speed" in self.model_fields_set else speed_for(rules, actor, metres)
        most = tidy(metres_at(rules, speed))
        if self.at is None:
            return speed, towards(here, goal, most)
        refusal = msg(
            "That is {metres} m, and one move at {speed} goes {most} m. Go faster, or less far.",
            metres=metres,
            speed=rules.tables.speeds[speed].title,
            most=most,
        )
        self.require(metres <= most, refusal, "at")
        return speed, goal

    def _close_with(self, world: OmenWorld, run: Run, other_id: str) -> None:
        actor, other = world.characters[self.actor], world.characters[other_id]
        if other_id == self.actor or not world.get(FightState).of(other_id):
            raise RuleError(msg("Name another who is in the fight."), "to")
        if in_reach(world, self.actor, other_id):
            engage(world, actor, other)
            run.emit(events.MeleeEntered(actor.name, other.name))
        else:
            run.emit(events.FellShort(actor.name, other.name, distance_between(world, actor, other) or 0))
