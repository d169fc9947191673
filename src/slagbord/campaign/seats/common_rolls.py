"""Works out what a character's choices do to a few common rolls, in a world with nobody else in it."""

from fractions import Fraction
from typing import Any, NamedTuple

from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.world import GameWorld, game_of
from slagbord.core.builder import CommonRoll
from slagbord.core.state.documents import Character
from slagbord.core.state.world import World
from slagbord.errors import SlagbordError
from slagbord.messages import Message


class Chance(NamedTuple):
    """`harm` is the mean of one try, misses included."""

    title: Message
    chance: Fraction
    harm: Fraction | None


def chances_of(world: World[Any, Any], character: Character) -> list[Chance]:
    """Give the exact odds. A roll that the rules in use or the character's state do not allow is left out."""
    game = game_of(world)
    alone = GameWorld(game, world.rules, {})
    actor = alone.add(character.without_secret_conditions().model_copy(deep=True, update={"absent": False}))
    found = (_chance(alone, actor.id, roll) for roll in game.builder(world).rolls(actor))
    return list(filter(None, found))


def _chance(world: GameWorld, actor: str, roll: CommonRoll) -> Chance | None:
    if (kind := commands_of(world.game, world.rules).get(roll.command)) is None:
        return None
    try:
        _, measures = kind(**{"actor": actor, **roll.values}).checked_in(world).preview(world)
    except SlagbordError:
        return None
    chance = sum((share for value, share in measures[0].rows() if value in roll.successes), Fraction())
    return Chance(
        roll.title, chance, next((each.mean for each in measures if each.path[-1] == roll.harm), None)
    )
