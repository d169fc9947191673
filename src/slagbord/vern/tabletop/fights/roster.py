"""Starting and ending a fight, coming and going, initiative, and a turn without a roll."""

from typing import Annotated, ClassVar, cast

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Actor
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg, sentences, verbatim
from slagbord.vern.rolls.trials import Initiative
from slagbord.vern.tabletop.command import Names, VernCommand, declared_by
from slagbord.vern.tabletop.procedures import rounds, turns
from slagbord.vern.tabletop.state.fight import SIDES, FightState, Side, VernWorld


def running(world: VernWorld) -> FightState:
    if not (fight := world.get(FightState)).round:
        raise RuleError(msg("There is no fight. Start one first."))
    return fight


class StartFight(VernCommand):
    """A side that is not named is everyone who belongs to it, and is neither out nor hidden."""

    id = "start-fight"
    title = msg("Start a fight")
    aliases = ("kamp",)
    players: Annotated[Names, Ask(msg("On the players' side"), character=True)] = ()
    opponents: Annotated[Names, Ask(msg("Against them"), character=True)] = ()

    def play(self, world: VernWorld, run: Run) -> None:
        if (fight := world.get(FightState)).round:
            raise RuleError(msg("A fight is already going on. End it first, or let others join it."))
        if set(self.players) & set(self.opponents):
            raise InputError(msg("Someone is on both sides. Name each character once."), "opponents")
        named: dict[Side, tuple[str, ...]] = {"players": self.players, "game-master": self.opponents}
        for side, ids in named.items():
            for sheet in turns.by_name(world.characters.values()):
                free = not (sheet.out or sheet.hidden or sheet.id in self.players + self.opponents)
                if sheet.id in ids if ids else free and rounds.usual_side(sheet) == side:
                    rounds.enter(world, sheet, side)
            if not turns.standing(world, side):
                raise RuleError(
                    msg("A fight needs someone standing on each side. Add or name them."), "opponents"
                )
        fight.round = 1
        _tell_sides(world, run)
        rounds.open_round(world, run)


def _tell_sides(world: VernWorld, run: Run) -> None:
    """The hidden have a line of their own, as a line that names one is kept from the players."""
    fighters = turns.combatants(world)
    for side in SIDES:
        if names := tuple(each.name for each, part in fighters if part.side == side and not each.hidden):
            text = msg("With the players: {names}.", names=names)
            run.say("change", text if side == "players" else msg("Against them: {names}.", names=names))
    if unseen := tuple(each.name for each, _ in fighters if each.hidden):
        run.say("change", msg("Hidden in the fight: {names}.", names=unseen), audience="secret")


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
        run.say("change", msg("{name} is in the fight.", name=sheet.name))


class LeaveFight(VernCommand):
    id = "leave-fight"
    title = msg("Leave the fight")
    aliases = ("flykt",)
    actor: Actor

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        if running(world).fighters.pop(sheet.id, None) is None:
            raise RuleError(msg("{name} is not in the fight.", name=sheet.name), "actor")
        run.say("change", msg("{name} has left the fight.", name=sheet.name))


class RollInitiative(VernCommand, Initiative):
    """Outside a fight it is just a roll."""

    player_fields: ClassVar[frozenset[str] | None] = frozenset()
    actor: Annotated[str | None, Ask(msg("Who rolls for the players"), character=True)] = None
    winner: Annotated[str | None, Ask(msg("Decide who starts, without a roll"), options=SIDES, rare=True)] = (
        None
    )

    def play(self, world: VernWorld, run: Run) -> None:
        fight = world.get(FightState)
        if fight.first:
            now = turns.state_of_play(world, for_players=True)
            self.require(False, sentences([msg("Initiative is already settled."), now]))
        if self.winner:
            run.say("verdict", msg("Without a roll, this side starts: {side}", side=SIDES[self.winner]))
            run.data.update(players=None, game_master=None, winner=self.winner)
        winner = (
            cast(Side, self.winner) if self.winner else self._filled(world).resolve(world.rules, run).winner
        )
        if fight.round:
            fight.first = winner

    def preview(self, world: VernWorld) -> tuple[list[Line], list[Measure]]:
        return self._filled(world).compute_odds(world.rules)

    def _filled(self, world: VernWorld) -> Initiative:
        return Initiative(
            courage=self._own("courage", world.characters[self.actor].courage if self.actor else None)
        )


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
            raise RuleError(sentences([cause, turns.state_of_play(world, for_players=sheet.is_pc)]), "actor")
        self._take_turn(world, sheet, declared)
        if self.text or declared.text:
            run.say(
                "outcome",
                verbatim(self.text or declared.text),
                audience="public" if self.text else sheet.audience,
            )
        run.say("change", msg("{name} is done for this round.", name=sheet.name))
