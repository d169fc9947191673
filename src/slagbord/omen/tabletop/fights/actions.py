"""Spends a fighter's Handlingspoäng on other things than attacks."""

from typing import Annotated

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import Name
from slagbord.errors import RuleError
from slagbord.messages import msg
from slagbord.omen.narration import turns as events
from slagbord.omen.narration.belongings import WeaponLoaded
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.sheet.items import RANGED_WEAPON
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures.turns import provoke, spend
from slagbord.omen.tabletop.state.fight import (
    COUNTER,
    Combatant,
    FightState,
    engage,
    melee_of,
    set_prone,
)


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
            set_prone(world.characters[self.actor], True)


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


class Move(_FightAction):
    """Moves out of any Närstrid, and gets the mover up from Liggande."""

    id = "move"
    title = msg("Move (Förflyttning)")
    aliases = ("Förflyttning",)
    player_fields = frozenset({"speed", "sideways", "withdraw", "to", "stand_up"})
    speed: Annotated[str, Ask(msg("Speed"), table="speeds")] = "calm"
    sideways: Annotated[bool, Ask(msg("Sideways to those who shoot"))] = False
    withdraw: Annotated[bool, Ask(msg("Withdraw (Dra sig ur)"))] = False
    to: Annotated[str | None, Ask(msg("Into Närstrid with"), character=True)] = None
    stand_up: Annotated[bool, Ask(msg("Only stand up"))] = False

    def act(self, world: OmenWorld, run: Run) -> None:
        actor, speed = world.characters[self.actor], list(world.rules.tables.speeds).index(self.speed)
        drawn = [
            bow
            for bow in actor.ready(world.rules.tables, RANGED_WEAPON)
            if bow.loaded and bow.form != "crossbow"
        ]
        refusal = msg(
            "A loaded weapon other than a Låsbåge allows only a Lugn move. Slow down, or put it away."
        )
        self.require(not (speed and drawn), refusal, "speed")
        fighter = self.take(world, run, "withdraw" if self.withdraw else "move")
        fighter.moved, fighter.running = True, self.sideways and self.speed in ("fast", "sprint")
        set_prone(actor, False)
        if self.stand_up:
            return
        if not self.withdraw:
            provoke(world, run, actor)
        if melee_of(world, actor):
            run.emit(events.MeleeLeft(actor.name))
        fighter.melee = None
        if self.to:
            other = world.characters[self.to]
            if self.to == self.actor or not engage(world, actor, other):
                raise RuleError(msg("Name another who is in the fight."), "to")
            run.emit(events.MeleeEntered(actor.name, other.name))
