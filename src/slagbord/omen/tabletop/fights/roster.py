"""The commands that begin a fight, move it on and end it."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Actor
from slagbord.dice.source import Purpose
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures.clock import counts_rounds
from slagbord.omen.tabletop.procedures.sleep import wake
from slagbord.omen.tabletop.procedures.turns import advance, leave_fight, tell_turn
from slagbord.omen.tabletop.state.fight import (
    Combatant,
    FightState,
    fighters,
    set_prone,
)

# Hidden, since the die's size would count those who are.
_ORDER = Purpose("order", msg("Turn order"), hidden=True)


def _running_fight(world: OmenWorld) -> FightState:
    if not (fight := world.get(FightState)).order:
        raise RuleError(msg("There is no fight. Begin one with start-fight, or let rounds pass with wait."))
    return fight


def _enlist(world: OmenWorld, run: Run, character: OmenCharacter) -> Combatant:
    fighter = Combatant(id=character.id)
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
        if world.get(FightState).order:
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
        world.put(FightState(round=1, order=[_enlist(world, run, each) for each in order]))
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


class LeaveFight(OmenCommand):
    id = "leave-fight"
    title = msg("Leave the fight")
    actor: Actor

    def act(self, world: OmenWorld, run: Run) -> None:
        actor = world.characters[self.actor]
        if _running_fight(world).of(self.actor) is None:
            raise RuleError(msg("{name} is not in the fight.", name=actor.name), "actor")
        leave_fight(world, actor.id)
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
        world.put(FightState())
        for character in by_name(world):
            if character.bleeding and counts_rounds(world.rules, character):
                run.say(
                    "outcome", msg("{name} still bleeds, so rounds go on.", name=character.name), tone="bad"
                )
