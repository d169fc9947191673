"""The commands of a fight, other than attacks."""

from typing import Annotated

from pydantic import Field

from slagbord.core.commands import Actor
from slagbord.core.documents import Name
from slagbord.core.inputs import Ask
from slagbord.core.run import Run
from slagbord.dice.source import Purpose
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg
from slagbord.omen.tabletop.belongings import RANGED_WEAPON
from slagbord.omen.tabletop.clocks import counts_rounds
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.fight import (
    COUNTER,
    Fight,
    Fighter,
    engage,
    fighters,
    melee_of,
    set_prone,
)
from slagbord.omen.tabletop.sheet import OmenCharacter, OmenWorld, by_name
from slagbord.omen.tabletop.sleep import wake
from slagbord.omen.tabletop.turns import advance, provoke, spend, tell_turn

# Hidden, since the die's size would count those who are.
_ORDER = Purpose(msg("Turn order"), hidden=True)


def _running_fight(world: OmenWorld) -> Fight:
    if not (fight := world.get(Fight)).order:
        raise RuleError(msg("There is no fight. Begin one with start-fight, or let rounds pass with wait."))
    return fight


def _enlist(world: OmenWorld, run: Run, character: OmenCharacter) -> Fighter:
    fighter = Fighter(id=character.id)
    if character.donning:
        character.donning.halted = True
    if character.sleep.left:
        wake(world.rules, run, character)
        if world.rules.ruling("sleep") == "on":
            fighter.groggy = True
            set_prone(character, True)
    return fighter


class StartFight(OmenCommand):
    id = "start-fight"
    title = msg("Start a fight")
    order: Annotated[
        tuple[str, ...],
        Ask(msg("The fighters in turn order, if not everyone"), character=True),
        Field(max_length=500),
    ] = ()
    shuffle: Annotated[bool, Ask(msg("Draw the order at random"))] = False

    def act(self, world: OmenWorld, run: Run) -> None:
        if world.get(Fight).order:
            raise RuleError(
                msg("A fight is already on. End it with end-fight, or add to it with join-fight.")
            )
        waiting = [world.characters[key] for key in self.order] or [
            each for each in by_name(world) if not (each.hidden or each.is_down(world.rules))
        ]
        if len(waiting) < 2:
            raise RuleError(msg("A fight needs at least two fighters. Name them."), "order")
        order = []
        while len(waiting) > 1 and (self.shuffle or not self.order):
            order.append(waiting.pop(run.dice.die(len(waiting), _ORDER) - 1))
        order += waiting
        world.put(Fight(round=1, order=[_enlist(world, run, each) for each in order]))
        run.data["order"] = [each.name for each in order]
        run.say(
            "change", msg("Turn order: {names}.", names=tuple(each.name for each in order if not each.hidden))
        )
        for place, character in enumerate(order, 1):
            if character.hidden:
                run.say("change", msg("{name} has place {place}.", name=character.name, place=place))
        advance(world)
        tell_turn(world, run)


class JoinFight(OmenCommand):
    id = "join-fight"
    title = msg("Join the fight")
    actor: Actor
    after: Annotated[str | None, Ask(msg("Acts after, if not last"), character=True)] = None

    def act(self, world: OmenWorld, run: Run) -> None:
        fight, actor = _running_fight(world), world.characters[self.actor]
        if fight.of(self.actor):
            raise RuleError(msg("{name} is already in the fight.", name=actor.name), "actor")
        if (before := fight.of(self.after) if self.after else fight.order[-1]) is None:
            raise InputError(msg("That character is not in the fight. Name one who is."), "after")
        fight.order.insert(fight.order.index(before) + 1, _enlist(world, run, actor))
        run.say("change", msg("{name} joins the fight.", name=actor.name))


def leave_fight(world: OmenWorld, character: OmenCharacter) -> None:
    fight = world.get(Fight)
    if fight.turn == character.id:
        advance(world)
    fight.order = [fighter for fighter in fight.order if fighter.id != character.id]
    for fighter in fight.order:
        fighter.free_attacks = [key for key in fighter.free_attacks if key != character.id]
    if not fight.order:
        world.put(Fight())
    elif fight.turn == character.id:
        fight.turn = fight.order[-1].id


class LeaveFight(OmenCommand):
    id = "leave-fight"
    title = msg("Leave the fight")
    actor: Actor

    def act(self, world: OmenWorld, run: Run) -> None:
        actor = world.characters[self.actor]
        if _running_fight(world).of(self.actor) is None:
            raise RuleError(msg("{name} is not in the fight.", name=actor.name), "actor")
        leave_fight(world, actor)
        run.say("change", msg("{name} leaves the fight.", name=actor.name))
        tell_turn(world, run)


class NextTurn(OmenCommand):
    id = "next-turn"
    title = msg("Next turn")
    aliases = ("end-turn",)
    player_fields = frozenset()
    actor: Annotated[str | None, Ask(msg("Whose turn ends"), character=True, rare=True)] = None

    def act(self, world: OmenWorld, run: Run) -> None:
        fight = _running_fight(world)
        if self.actor not in (None, fight.turn):
            raise RuleError(
                msg("It is not the turn of {name}.", name=world.characters[str(self.actor)].name), "actor"
            )
        attackers = {fight.turn, *(fighter.id for fighter in fight.order if fighter.free_attacks)}
        self.require(
            not attackers & world.waiting, msg("A roll of this turn is open. Finish or cancel it first.")
        )
        standing = any(not each.is_down(world.rules) for _, each in fighters(world))
        self.require(standing, msg("Nobody is left standing. End the fight with end-fight."))
        advance(world)
        tell_turn(world, run)


class EndFight(OmenCommand):
    id = "end-fight"
    title = msg("End the fight")

    def act(self, world: OmenWorld, run: Run) -> None:
        for _, character in fighters(world):
            set_prone(character, False)
        run.say("change", msg("The fight ends in round {round}.", round=_running_fight(world).round))
        world.put(Fight())
        for character in by_name(world):
            if character.bleeding and counts_rounds(world.rules, character):
                run.say(
                    "outcome", msg("{name} still bleeds, so rounds go on.", name=character.name), tone="bad"
                )


class _FightAction(OmenCommand):
    actor: Actor

    def take(self, world: OmenWorld, run: Run, action: str) -> Fighter:
        actor = world.characters[self.actor]
        self.require_open(world, actor, action)
        if (fighter := world.get(Fight).of(self.actor)) is None:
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
        fighter = world.get(Fight).of(self.actor)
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
        run.say("change", msg("The next attack gets +{aim}.", aim=fighter.aim))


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
        if world.get(Fight).of(self.actor):
            self.take(world, run, "load")
            provoke(world, run, actor)
        weapon.loaded = True
        run.say("change", msg("{name} has loaded {item}.", name=actor.name, item=weapon.name))


class Move(_FightAction):
    """It leaves any Närstrid, and gets the mover up from Liggande."""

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
        if melee_of(world, actor):
            if not self.withdraw:
                provoke(world, run, actor)
            run.say("change", msg("{name} leaves the Närstrid.", name=actor.name))
        fighter.melee = None
        if self.to:
            other = world.characters[self.to]
            if self.to == self.actor or not engage(world, actor, other):
                raise RuleError(msg("Name another who is in the fight."), "to")
            run.say("change", msg("{name} is in Närstrid with {other}.", name=actor.name, other=other.name))
