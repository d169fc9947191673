"""Tells a page what to ask for before a command is sent."""

from collections.abc import Mapping
from typing import Any

from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.play.guidance import still_unknown, with_standing_difficulty
from slagbord.campaign.service import Campaign
from slagbord.core.state.unknowns import Unknown
from slagbord.errors import SlagbordError


class OpenPoints:
    """Lists, for some values of a command, the open fields that one seat can fill in."""

    def __init__(self, campaign: Campaign, kind: type[AnyCommand], player: str | None) -> None:
        self._referee, self._kind, self._player = campaign.referee, kind, player
        self._world = campaign.world(player)

    def __call__(self, values: Mapping[str, Any]) -> list[Unknown]:
        try:
            command = self._referee.admitted(self._kind(**values), self._world, self._player)
            found = still_unknown(with_standing_difficulty(command, self._world), self._world, ())
        except SlagbordError:
            # The refusal comes when the form is sent, if it still holds then.
            return []
        return [each for each in found if each.field and (self._player is None or each.teller == "actor")]
