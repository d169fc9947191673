"""Shows a seat the line of positions. A player gets nobody hidden, and only her own reach."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from slagbord.campaign.world import game_of
from slagbord.core.combat.positions import Positions, tidy, tokens_in_sight
from slagbord.core.state.reach import Reach
from slagbord.core.state.world import World
from slagbord.messages import Message


class Spot(NamedTuple):
    """Where a character stands. `near` holds the ids in its reach, which players know only of PCs."""

    at: float
    unit: Message
    place: str | None
    near: tuple[str, ...]


class SeenLine(NamedTuple):
    """What the line holds besides the characters' spots. `reaches` is by character id."""

    unit: Message
    places: tuple[tuple[str, float], ...]
    reaches: Mapping[str, Reach]


def spots(world: World[Any, Any], player: str | None) -> dict[str, Spot]:
    if (distances := game_of(world).views.distances) is None:
        return {}
    positions, tokens = world.get(Positions), tokens_in_sight(world, player)
    names = {each.at: each.name for each in positions.places}
    return {
        token.id: Spot(
            token.at,
            distances.unit,
            names.get(token.at),
            tuple(
                other.id
                for other in tokens
                if other is not token
                and (player is None or who.is_pc)
                and distances.strikes(world, who, tidy(abs(other.at - token.at)))
            ),
        )
        for token in tokens
        for who in [world.characters[token.id]]
    }


def seen_line(world: World[Any, Any], player: str | None) -> SeenLine | None:
    """Give None for a game without distances."""
    if (distances := game_of(world).views.distances) is None:
        return None
    positions = world.get(Positions)
    own = [each for key in positions.at if player in (None, key) and (each := world.characters.get(key))]
    return SeenLine(
        distances.unit,
        tuple((each.name, tidy(each.at)) for each in positions.places),
        {
            each.id: distances.reach(world, each.without_secret_conditions() if player else each, player)
            for each in own
        },
    )
