"""The odds of a command, as far as a seat may know them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from slagbord.campaign.play.attempts import AnyCommand, own_side
from slagbord.campaign.seats.answers import roll_at
from slagbord.campaign.seats.invitations import invited_command
from slagbord.campaign.service import Campaign
from slagbord.campaign.visibility.redaction import (
    hidden_from,
    lines_in_sight,
    redacted_lines,
    refusals_redacted,
)
from slagbord.core.actions.odds import Measure, Odds
from slagbord.core.state.world import World
from slagbord.errors import SlagbordError


@dataclass(frozen=True)
class RedactedOdds(Odds):
    """No measures, as they rest on a secret. `unopposed` are those of the same roll without its target."""

    unopposed: tuple[Measure, ...]


def odds_view(campaign: Campaign, command: AnyCommand, player: str | None) -> Odds:
    """Exact odds where nothing is hidden from this seat. Otherwise its own side, and no measures."""
    if player is None:
        return campaign.odds(command)
    world = campaign.world(player)
    return _odds_in_sight(campaign.admitted(command, world, player), world, command.given())


def invitation_odds(campaign: Campaign, key: str, settings: Mapping[str, Any], player: str | None) -> Odds:
    """The odds of a roll that the game master has asked for, with what the player has set."""
    roll, world = roll_at(campaign, key, player), campaign.world(player)
    command = invited_command(campaign, roll, settings, world, player)
    return campaign.odds(command) if player is None else _odds_in_sight(command, world, settings)


def _odds_in_sight(command: AnyCommand, world: World[Any, Any], typed: Mapping[str, Any]) -> Odds:
    title, hidden, secrecy = command.headline(world), hidden_from(world, typed), command.secrecy(world)
    with refusals_redacted(hidden):
        if secrecy == "open":
            lines, measures = command.preview(world)
            return Odds(
                title, lines_in_sight(redacted_lines(lines, hidden)), tuple(measures), world.rules.used
            )
        unopposed = _unopposed(command, world)
        own = lines_in_sight(redacted_lines(own_side(command, world), hidden), secrecy)
        return RedactedOdds(title, own, (), {}, unopposed)


def _unopposed(command: AnyCommand, world: World[Any, Any]) -> tuple[Measure, ...]:
    """Only odds that the player could have asked for outright, so they can tell no secret."""
    target = type(command).model_fields.get("target")
    by_game_master = command.model_fields_set - {"actor", "target", *(command.player_fields or ())}
    if target is None or target.is_required() or by_game_master or command.player_fields is None:
        return ()
    aimless = command.model_copy(update={"target": target.default})
    try:
        return tuple(aimless.preview(world)[1]) if aimless.secrecy(world) == "open" else ()
    except SlagbordError:
        return ()
