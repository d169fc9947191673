"""The library's way to a group's own rules."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from slagbord import catalog
from slagbord.campaign.exchange.text_files import read_text
from slagbord.core.actions.action import Action
from slagbord.core.faults import faults_in, noting, together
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
        faults: list[SlagbordError] = []
        with noting(faults):
            for key in self.games:
                with noting(faults):
                    self._check_section(key)
        if faults:
            raise together([self._with_source(fault) for fault in faults])

    def _with_source(self, fault: SlagbordError) -> SlagbordError:
        told = msg("{source}: {message}", source=self.source, message=fault.message)
        return type(fault)(told if self.source else fault.message, fault.field)

    def _check_section(self, key: str) -> None:
        if key not in catalog.GAME_IDS:
            placed = [
                f"{game.id}.{key}"
                for game in catalog.games()
                if key in type(game.rules().tables).model_fields
            ]
            raise unknown(msg("Section"), key, placed or catalog.GAME_IDS)
        try:
            self.rules(key)
        except SlagbordError as error:
            # Faults outside the game's section are told as those of their own.
            if own := [fault for fault in faults_in(error) if fault.field]:
                raise together(own) from None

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
