"""Pairs a world with its game, for the commands that work in any game."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.identity import Ids
from slagbord.core.state.world import Body, World
from slagbord.errors import InputError
from slagbord.messages import msg


class GameWorld(World[Any, Any]):
    def __init__(
        self,
        game: Game[Any],
        rules: Rules[Any],
        stored: Mapping[str, Body],
        waiting: frozenset[str] = frozenset(),
        ids: Ids | None = None,
    ) -> None:
        super().__init__(rules, game.tabletop, stored, waiting, ids)
        self.game = game
        self.claim_picture: Callable[[str], bool] = lambda _: False


def game_of(world: World[Any, Any]) -> Game[Any]:
    """Give the game of a world that a campaign has made."""
    return cast(GameWorld, world).game


def use_picture(world: World[Any, Any], identity: str) -> None:
    """Have the campaign keep a picture for good if the action succeeds, and refuse one that it lacks."""
    if not cast(GameWorld, world).claim_picture(identity):
        raise InputError(msg("That picture is not in the campaign. Add it again."), "image")
