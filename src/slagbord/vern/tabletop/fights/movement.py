"""Moves a character along the line of positions."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.combat.positions import MAX_POSITION, Positions, tidy, towards
from slagbord.core.state.commands import Actor
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg
from slagbord.vern.narration.rounds import Moved
from slagbord.vern.rules.distances import REACH, reach_of
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import next_weapon
from slagbord.vern.tabletop.command import VernCommand, as_options
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import FightState, VernWorld


class Move(VernCommand):
    """Goes to `at`, or towards `to` until it is in reach.

    In a fight one moves up to one's Skritt each round, in one's own phase and before the action.
    """

    id = "move"
    title = msg("Move along the line")
    aliases = ("flytt",)
    player_fields = frozenset({"to", "at"})
    actor: Actor
    to: Annotated[str | None, Ask(msg("Towards whom"), character=True)] = None
    at: Annotated[
        float | None, Ask(msg("To this position, in Skritt")), Field(ge=-MAX_POSITION, le=MAX_POSITION)
    ] = None

    def unknowns(self, world: VernWorld) -> Unknowns:
        unknowns, sheet, positions = Unknowns(), world.characters[self.actor], world.get(Positions)
        placed = [each for each in turns.others(world, sheet) if positions.between(sheet.id, each.id)]
        if placed and self.to is None and self.at is None:
            unknowns.pick("to", msg("Towards whom"), as_options(placed))
        return unknowns

    def play(self, world: VernWorld, run: Run) -> None:
        sheet, fight = world.characters[self.actor], world.get(FightState)
        if (self.to is None) == (self.at is None):
            raise InputError(msg("Give either a position or someone to move towards."), "at")
        self._require_standing(sheet)
        here = _position(world, sheet, "actor")
        end = self._goal(world, sheet, here)
        if part := fight.fighters.get(sheet.id):
            due = any(turn.who is sheet and turn.command != "declare" for turn in turns.turns_now(world))
            self._require_now(due, world, sheet, msg("{name} cannot do that now.", name=sheet.name))
            left = turns.steps_left(world, sheet)
            if self.to and left and not self.override:
                end = towards(here, end, left)
            fault = msg("{name} has {steps} Skritt left in this round.", name=sheet.name, steps=left)
            self.require(tidy(abs(end - here)) <= left, fault, "at")
            part.moved = tidy(part.moved + abs(end - here))
            fight.begun |= not sheet.hidden
        world.get(Positions).at[sheet.id] = end
        run.emit(Moved(sheet.name, tidy(abs(end - here)), end))

    def _goal(self, world: VernWorld, sheet: VernCharacter, here: float) -> float:
        if self.at is not None:
            return tidy(self.at)
        item = next_weapon(world.rules, sheet)
        there = _position(world, world.characters[str(self.to)], "to")
        return towards(there, here, reach_of(world.rules, item.now(world.rules)) if item else REACH)


def _position(world: VernWorld, sheet: VernCharacter, field: str) -> float:
    if (at := world.get(Positions).of(sheet.id)) is None:
        raise RuleError(msg("{name} has no position. The game master can set one.", name=sheet.name), field)
    return at
