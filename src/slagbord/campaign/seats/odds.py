"""Works out the odds of a command, as far as a seat may know them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.play.guidance import with_standing_difficulty
from slagbord.campaign.seats.actions import roll_at
from slagbord.campaign.service import Campaign
from slagbord.campaign.visibility.knowledge import forget_secrets
from slagbord.campaign.visibility.marking import marked_lines
from slagbord.campaign.visibility.sight import Sight, lines_in_sight
from slagbord.core.actions.odds import Measure, Odds
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Run
from slagbord.core.state.unknowns import Unknown
from slagbord.core.state.world import World
from slagbord.messages import Message


@dataclass(frozen=True)
class SeenOdds(Odds):
    """Odds for a seat. Where they rest on a secret there are no measures, but perhaps an `estimate`."""

    estimate: tuple[Measure, ...] = ()
    """The odds against ordinary numbers, with what the player can see."""
    open_points: tuple[Message, ...] = ()
    """What is still to be asked, and is counted as nothing meanwhile."""


def odds_view(campaign: Campaign, command: AnyCommand, player: str | None) -> SeenOdds:
    world = campaign.world(player)
    return _odds(campaign.referee.admitted(command, world, player), world, player)


def invitation_odds(
    campaign: Campaign, key: str, settings: Mapping[str, Any], player: str | None
) -> SeenOdds:
    """Give the odds of a roll that the game master has asked for, with what the player has set."""
    roll, world = roll_at(campaign, key, player), campaign.world(player)
    if (sight := Sight.of(world, player)).is_covered(roll):
        return SeenOdds(sight.title(roll), (), (), {})
    return _odds(campaign.referee.invited_command(roll, settings, world, player), world, player)


def _odds(command: AnyCommand, world: World[Any, Any], player: str | None) -> SeenOdds:
    sight, title, secrecy = Sight.of(world, player), command.headline(world), command.secrecy(world)
    by_master = command.model_fields_set - {"actor", *(command.player_fields or ())}
    if player is not None:
        concealed = sight.concealed()
        unseen = {field for field, ids in command.named(world.rules).items() if concealed.intersection(ids)}
        command = type(command).model_construct(
            **{field: getattr(command, field) for field in command.model_fields_set - unseen}
        )
        by_master |= unseen
        forget_secrets(world, sight)
    command = with_standing_difficulty(command, world)
    lines, measures = command.preview(world)
    unknowns: list[Unknown] = command.unknowns(world) if secrecy == "open" or not by_master else []
    open_points = tuple(each.prompt for each in unknowns if each.field)
    if player is None:
        return SeenOdds(title, tuple(lines), tuple(measures), world.rules.used, (), open_points)
    run = Run(title, Progress(), None, secrecy, command.roles)
    told = run.attempt(lambda run: run.tell(lines), world.rules).report.lines
    involved = [each.id for each in command.involved(world.characters, world.rules)]
    shown = (
        () if secrecy == "blind" else lines_in_sight(marked_lines(told, secrecy, world.characters, involved))
    )
    if secrecy == "open":
        return SeenOdds(title, shown, tuple(measures), world.rules.used, (), open_points)
    return SeenOdds(title, shown, (), {}, () if by_master else tuple(measures), open_points)
