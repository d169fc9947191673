"""Initiative: one die for each side, rolled again on a tie."""

from typing import Literal, NamedTuple

from slagbord.dice.source import Dice, Purpose
from slagbord.messages import msg
from slagbord.vern.rules.gear import summed
from slagbord.vern.rules.trials import Disadvantage, TrialDice, throw

_PLAYERS = Purpose("initiative", msg("The players' initiative"))
_GAME_MASTER = Purpose("opposed-initiative", msg("The game master's initiative"), role="game-master")


class InitiativeOutcome(NamedTuple):
    players: int
    game_master: int

    @property
    def winner(self) -> Literal["players", "game-master"]:
        return "players" if self.players > self.game_master else "game-master"


def roll_initiative(dice: Dice, sides: int, players: Disadvantage) -> InitiativeOutcome:
    return dice.until(_decided, _both_sides, sides, players)


def _decided(outcome: InitiativeOutcome) -> bool:
    return outcome.players != outcome.game_master


def _both_sides(dice: Dice, sides: int, players: Disadvantage) -> InitiativeOutcome:
    face = throw(dice, TrialDice(_PLAYERS, 1, sides, players.tries, players.highest))
    return InitiativeOutcome(face + summed(list(players.modifiers)), dice.die(sides, _GAME_MASTER))
