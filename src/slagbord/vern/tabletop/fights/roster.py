"""Starts and ends a fight, lets fighters come and go, and rolls initiative."""

from typing import Annotated, ClassVar, NamedTuple, cast

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Actor
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg, sentences
from slagbord.vern.narration.rounds import FightJoined, FightLeft, HiddenFought, SideFormed, TurnFinished
from slagbord.vern.narration.trials import InitiativeGiven
from slagbord.vern.rolls.trials import Initiative, initiative_odds, tell_initiative
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Disadvantage, initiative_handicap
from slagbord.vern.tabletop.command import Names, VernCommand, VernRoll, declared_by
from slagbord.vern.tabletop.procedures import rounds, turns
from slagbord.vern.tabletop.state.fight import SIDES, FightState, Side, VernWorld
from slagbord.vern.tabletop.state.scene import fighter_in


def running(world: VernWorld) -> FightState:
    if not (fight := world.get(FightState)).round:
        raise RuleError(msg("There is no fight. Start one first."))
    return fight


class StartFight(VernCommand):
    """Starts a fight. A side that is not named is all who belong to it and are neither out nor hidden."""

    id = "start-fight"
    title = msg("Start a fight")
    aliases = ("kamp",)
    players: Annotated[Names, Ask(msg("On the players' side"), character=True)] = ()
    opponents: Annotated[Names, Ask(msg("Against them"), character=True)] = ()

    def play(self, world: VernWorld, run: Run) -> None:
        if world.get(FightState).round:
            raise RuleError(msg("A fight is already going on. End it first, or let others join it."))
        if set(self.players) & set(self.opponents):
            raise InputError(msg("Someone is on both sides. Name each character once."), "opponents")
        rounds.drop_spells(world, run, world.characters.values())
        world.put(fight := FightState(round=1))
        named: dict[Side, tuple[str, ...]] = {"players": self.players, "game-master": self.opponents}
        for side, ids in named.items():
            for sheet in turns.by_name(world.characters.values()):
                free = not (sheet.out or sheet.hidden or sheet.id in self.players + self.opponents)
                if sheet.id in ids if ids else free and rounds.usual_side(sheet) == side:
                    rounds.enter(world, sheet, side)
            if not (standing := turns.standing(world, side)):
                raise RuleError(
                    msg("A fight needs someone standing on each side. Add or name them."), "opponents"
                )
            # A side with nobody in sight is no secret: the players know that they are fighting someone.
            for sheet in standing if all(each.hidden for each in standing) else ():
                fight.fighters[sheet.id].lurking = False
            members = (each for each, part in turns.combatants(world) if part.side == side)
            if names := tuple(each.name for each in members if not each.hidden):
                run.emit(SideFormed(side, names))
        if unseen := tuple(each.name for each, _ in turns.combatants(world) if each.hidden):
            run.emit(HiddenFought(unseen))
        rounds.start_round(world, run)


class EndFight(VernCommand):
    id = "end-fight"
    title = msg("End the fight")

    def play(self, world: VernWorld, run: Run) -> None:
        running(world)
        rounds.end_fight(world, run)


class JoinFight(VernCommand):
    id = "join-fight"
    title = msg("Join the fight")
    actor: Actor
    side: Annotated[str | None, Ask(msg("Side"), options=SIDES)] = None

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        if sheet.id in running(world).fighters:
            raise RuleError(msg("{name} is already in the fight.", name=sheet.name), "actor")
        rounds.enter(world, sheet, cast(Side, self.side or rounds.usual_side(sheet)))
        run.emit(FightJoined(sheet.name))


class LeaveFight(VernCommand):
    id = "leave-fight"
    title = msg("Leave the fight")
    aliases = ("flykt",)
    actor: Actor

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        if running(world).fighters.pop(sheet.id, None) is None:
            raise RuleError(msg("{name} is not in the fight.", name=sheet.name), "actor")
        run.emit(FightLeft(sheet.name))


class InitiativePlan(NamedTuple):
    round: int
    handicap: Disadvantage


class RollInitiative(VernRoll[InitiativePlan], Initiative):
    """Settles which side starts. Outside a fight it is just a roll."""

    player_fields: ClassVar[frozenset[str] | None] = frozenset()
    actor: Annotated[str | None, Ask(msg("Who rolls for the players"), character=True)] = None
    winner: Annotated[str | None, Ask(msg("Decide who starts, without a roll"), options=SIDES, rare=True)] = (
        None
    )

    def plan_from(self, world: VernWorld, unknowns: Unknowns) -> InitiativePlan:
        roller = fighter_in(world, world.characters[self.actor]) if self.actor else Fighter()
        handicap = initiative_handicap(world.rules, self._roller(world.rules, roller))
        return InitiativePlan(world.get(FightState).round, handicap)

    def carry_out(self, world: VernWorld, run: Run, plan: InitiativePlan) -> None:
        fight, now = world.get(FightState), turns.state_of_play(world, turns.ANY_PLAYER)
        if fight.round != plan.round:
            raise RuleError(sentences([msg("That initiative was for another round."), now]))
        settled = fight.round and fight.first
        self.require(not settled, sentences([msg("Initiative is already settled."), now]))
        if winner := cast(Side | None, self.winner):
            run.emit(InitiativeGiven(SIDES[winner]))
            run.data.update(players=None, game_master=None, winner=winner)
        else:
            winner = tell_initiative(world.rules, run, plan.handicap).winner
        if fight.round:
            fight.first = winner

    def odds_of(self, rules: VernRules, plan: InitiativePlan) -> tuple[list[Line], list[Measure]]:
        return initiative_odds(rules, plan.handicap)


class Pass(VernCommand):
    """Carries out a deed that needs no roll, or gives up the action that was declared."""

    id = "pass"
    title = msg("Finish the turn without a roll")
    aliases = ("ferdig",)
    player_fields = frozenset({"text"})
    actor: Actor
    text: Annotated[str, Ask(msg("What happens")), Field(max_length=500)] = ""

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        running(world)
        if (declared := declared_by(world, sheet)) is None:
            cause = msg("{name} has declared nothing.", name=sheet.name)
            raise RuleError(sentences([cause, turns.state_for(world, sheet)]), "actor")
        self._take_turn(world, sheet, declared)
        run.emit(TurnFinished(sheet.name, self.text, declared.text))
