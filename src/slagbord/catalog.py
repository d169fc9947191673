"""The list of games. Each is imported when it is first asked for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from slagbord.errors import unknown
from slagbord.messages import msg

if TYPE_CHECKING:
    from slagbord.core.game import Game

GAME_IDS = ("omen", "vern")


def game(game_id: str) -> "Game[Any]":
    if game_id.strip().casefold() not in GAME_IDS:
        raise unknown(msg("Game"), game_id, GAME_IDS, "game")
    found: Game[Any] = import_module(f"slagbord.{game_id.strip().casefold()}").GAME
    return found


def games() -> list["Game[Any]"]:
    return [game(game_id) for game_id in GAME_IDS]
