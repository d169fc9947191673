"""Begins a fight, moves it on and ends it."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.combat.positions import clear_positions
from slagbord.core.state.commands import Actor
from slagbord.dice.source import Purpose
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg, with_hint
from slagbord.omen.narration import turns as events
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures import order
from slagbord.omen.tabletop.procedures.clock import counts_rounds
from slagbord.omen.tabletop.procedures.lasting import end_conditions_of_fight
from slagbord.omen.tabletop.state.fight import (
    Combatant,
    FightState,
    fighters,
    set_prone,
    whose_turn,
)
from slagbord.omen.tabletop.state.scene import Scene

# Hidden, since the die's size would count those who are.
_ORDER = Purpose("order", msg("Turn order"), hidden=True)
_NO_FIGHT = with_hint(msg("There is no fight. Start one, or let time pass."), "start-fight, wait")


def _running_fight(world: OmenWorld) -> FightState:
    if not (fight := world.get(FightState)).order:
        raise RuleError(_NO_FIGHT)
    return fight


def shuffled(run: Run, characters: list[OmenCharacter]) -> list[OmenCharacter]:
    """Draw an order. The hidden are put in last, so the same dice order the others alike without them."""
    waiting, drawn = [each for each in characters if not each.hidden], []
    while len(waiting) > 1:
        drawn.append(waiting.pop(run.dice.die(len(waiting), _ORDER) - 1))
    drawn += waiting
    for character in (each for each in characters if each.hidden):
        drawn.insert(run.dice.die(len(drawn) + 1, _ORDER) - 1 if drawn else 0, character)
    return drawn


def _place_after(fight: FightState, character_id: str) -> int:
    if (before := fight.of(character_id)) is None:
        raise InputError(msg("That character is not in the fight. Name one who is."), "after")
    return fight.order.index(before) + 1


def _fighter(world: OmenWorld, character: OmenCharacter) -> Combatant:
    if (fighter := _running_fight(world).of(character.id)) is None:
        raise RuleError(msg("{name} is not in the fight.", name=character.name), "actor")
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
                with_hint(msg("A fight is already on. End it, or let more join it."), "end-fight, join-fight")
            )
        waiting = [world.characters[key] for key in self.order] or [
            each for each in by_name(world) if not (each.hidden or each.is_down(world.rules))
        ]
        if len(waiting) < 2:
            raise RuleError(msg("A fight needs at least two fighters. Name them."), "order")
        lineup = shuffled(run, waiting) if self.shuffle or not self.order else waiting
        world.put(FightState(round=1, order=[order.enlist(world, run, each) for each in lineup]))
        run.data["order"] = [each.name for each in lineup]
        if in_sight := tuple(each.name for each in lineup if not each.hidden):
            run.emit(events.FightBegan(in_sight))
        run.emit(
            *(events.PlaceTaken(each.name, place) for place, each in enumerate(lineup, 1) if each.hidden)
        )
        order.advance(world, run)


class JoinFight(OmenCommand):
    id = "join-fight"
    title = msg("Join the fight")
    actor: Actor
    after: Annotated[str | None, Ask(msg("Acts after, if not last"), character=True)] = None

    def act(self, world: OmenWorld, run: Run) -> None:
        fight, actor = _running_fight(world), world.characters[self.actor]
        if fight.of(self.actor):
            raise RuleError(msg("{name} is already in the fight.", name=actor.name), "actor")
        place = _place_after(fight, self.after) if self.after else len(fight.order)
        # A place that the turn has gone past waits for the next round.
        if self.actor not in fight.acted and any(each.id == fight.turn for each in fight.order[place:]):
            fight.acted.append(self.actor)
        fight.order.insert(place, order.enlist(world, run, actor))
        run.emit(events.FightJoined(actor.name))


class Reorder(OmenCommand):
    """Moves a fighter in the turn order. Nobody gains or loses a turn by it."""

    id = "reorder"
    title = msg("Move in the turn order")
    actor: Annotated[str, Ask(msg("Who is moved"), character=True)]
    after: Annotated[str | None, Ask(msg("Acts after, if not first"), character=True)] = None

    def act(self, world: OmenWorld, run: Run) -> None:
        fight, actor = world.get(FightState), world.characters[self.actor]
        fighter = _fighter(world, actor)
        if self.after == self.actor:
            raise InputError(msg("Name another who is in the fight."), "after")
        seen_before = [each.id for _, each in fighters(world) if not each.hidden]
        fight.order.remove(fighter)
        fight.order.insert(_place_after(fight, self.after) if self.after else 0, fighter)
        if seen_before != [each.id for _, each in fighters(world) if not each.hidden]:
            run.emit(events.OrderChanged(actor.name))
        run.emit(events.PlaceTaken(actor.name, fight.order.index(fighter) + 1))


class LeaveFight(OmenCommand):
    id = "leave-fight"
    title = msg("Leave the fight")
    actor: Actor

    def act(self, world: OmenWorld, run: Run) -> None:
        actor = world.characters[self.actor]
        _fighter(world, actor)
        had_turn = world.get(FightState).turn == actor.id
        order.leave_fight(world, actor.id)
        run.emit(events.FightLeft(actor.name))
        if not (actor.hidden or order.standing(world, hidden=False)):
            run.emit(events.AllFell())
        elif not had_turn:
            order.tell_who_goes_on(world, run, actor)


class NextTurn(OmenCommand):
    id = "next-turn"
    title = msg("Next turn")
    aliases = ("end-turn",)
    player_fields = frozenset()
    actor: Annotated[str | None, Ask(msg("Whose turn ends"), character=True, rare=True)] = None

    def act(self, world: OmenWorld, run: Run) -> None:
        actor, fight = world.characters.get(self.actor or ""), world.get(FightState)
        # To a player, a fight among the hidden is none.
        if actor and actor.is_pc and not any(each is actor or not each.hidden for _, each in fighters(world)):
            raise RuleError(_NO_FIGHT)
        _running_fight(world)
        if actor and not fight.has_turn(actor.id):
            raise RuleError(msg("It is not the turn of {name}.", name=actor.name), "actor")
        done = actor or whose_turn(world)
        self.require(
            not (done and done.id in world.waiting),
            msg("A roll of this turn is open. Finish or cancel it first."),
        )
        if done and (side_turn := fight.side_turn_of(done.id)):
            order.end_turn(world, run, done.id)
            run.emit(events.TurnEnded(done.name))
            order.bleed_after(world, side_turn)
            if fight.side_turns or any(not each.hidden for _, each in fighters(world)):
                order.tell_who_goes_on(world, run, done)
                return
        hidden_count = actor is None or actor.hidden
        self.require(
            order.standing(world, hidden=False) or (hidden_count and order.standing(world, hidden=True)),
            with_hint(msg("Nobody is left standing. End the fight."), "end-fight"),
        )
        order.advance(world, run)


class EndFight(OmenCommand):
    id = "end-fight"
    title = msg("End the fight")

    def act(self, world: OmenWorld, run: Run) -> None:
        fight, cast = _running_fight(world), [each for _, each in fighters(world)]
        for character in cast:
            set_prone(world.rules, character, False)
        in_sight = any(not each.hidden for each in cast)
        run.emit(events.FightEnded(fight.round, in_sight))
        world.put(FightState())
        end_conditions_of_fight(world, run, cast)
        clear_positions(world, cast)
        if in_sight:
            world.get(Scene).distance = None
        for character in by_name(world) if in_sight else cast:
            if character.bleeding and counts_rounds(world.rules, character):
                run.emit(events.StillBleeding(character.name))
