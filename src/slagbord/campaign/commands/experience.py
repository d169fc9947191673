"""Counts experience. Neither game says what it is given for or what it buys."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import MAX_EXPERIENCE
from slagbord.core.state.world import World
from slagbord.errors import RuleError
from slagbord.messages import msg, signed


class ExperienceChanged(Event):
    privacy, text = "own", msg("{name}: experience {change}, now {points}.")
    name: str
    change: str
    points: int


class GiveExperience(Command[Any, Any]):
    """Without an actor, every player character who is present gets it."""

    id = "give-experience"
    title = msg("Give experience")
    actor: Annotated[str | None, Ask(msg("Who gets it, if not the whole party"), character=True)] = None
    amount: Annotated[
        int, Ask(msg("Points gained, or spent if negative")), Field(ge=-MAX_EXPERIENCE, le=MAX_EXPERIENCE)
    ]

    def play(self, world: World[Any, Any], run: Run) -> None:
        party = sorted((each for each in world.characters.values() if each.is_pc), key=lambda each: each.name)
        if not (given := [world.characters[self.actor]] if self.actor else party):
            raise RuleError(msg("No player character is present. Name who gets it."), "actor")
        for each in given:
            if not 0 <= (points := each.experience_points + self.amount) <= MAX_EXPERIENCE:
                refusal = msg(
                    "{name} has {points} in experience, which must stay between 0 and {limit}.",
                    name=each.name,
                    points=each.experience_points,
                    limit=MAX_EXPERIENCE,
                )
                raise RuleError(refusal, "amount")
            each.experience_points = points
            run.emit(ExperienceChanged(each.name, signed(self.amount), points))
