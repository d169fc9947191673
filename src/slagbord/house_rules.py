"""The library's way to a group's own rules."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from slagbord import catalog
from slagbord.campaign.exchange.text_files import read_text
from slagbord.core.actions.action import Action
from slagbord.core.house_schema import overlay_schema
from slagbord.core.rules.house.overlay import rules_under, sections_of
from slagbord.core.rules.rulings import Rules
from slagbord.errors import SlagbordError, unknown
from slagbord.messages import msg

__all__ = ["HouseRules", "schema"]

_MAX_MEGABYTES = 1


@dataclass(frozen=True)
class HouseRules:
    """A TOML text that is checked whole, for every game, when it is made. `source` names it in errors."""

    text: str
    source: str = ""

    def __post_init__(self) -> None:
        try:
            for key in self.games:
                if key not in catalog.GAME_IDS:
                    placed = [
                        f"{game.id}.{key}"
                        for game in catalog.games()
                        if key in type(game.rules().tables).model_fields
                    ]
                    raise unknown(msg("Section"), key, placed or catalog.GAME_IDS)
            for key in self.games:
                self.rules(key)
        except SlagbordError as error:
            told = msg("{source}: {message}", source=self.source, message=error.message)
            raise type(error)(told if self.source else error.message) from None

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Self:
        return cls(read_text(Path(path), _MAX_MEGABYTES), str(path))

    @property
    def games(self) -> tuple[str, ...]:
        """List the ids of the games that it has a section for."""
        return tuple(sections_of(self.text))

    def rules(self, game: str) -> Rules[Any]:
        """Return a game's rules, to hand to a roll, to odds or to the lab as `rules=`."""
        return rules_under(catalog.game(game), self.text)

    def action(self, game: str, name: str) -> Callable[..., Action[Any, Any]]:
        """Return the class of a roll, also of one that these rules define."""
        actions = catalog.game(game).actions(self.rules(game))
        if name not in actions:
            raise unknown(msg("Kind of roll"), name, actions)
        return actions[name]


def schema() -> dict[str, Any]:
    return overlay_schema(catalog.games())
