"""The rules in force, as a seat sees them. They rest on no character, so they hold no secret."""

from typing import NamedTuple

from slagbord.campaign.commands.house_rules import house_warnings
from slagbord.campaign.overview import Overview
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.service import Campaign
from slagbord.core.ruling_effects import RulingEffect, effect_of
from slagbord.messages import Message


class RulingsView(NamedTuple):
    """`new_defaults` and `warnings` are empty for a player."""

    chosen: dict[str, str]
    new_defaults: set[str]
    warnings: list[Message]


def rulings_view(campaign: Campaign, player: str | None) -> RulingsView:
    game, world = campaign.game, snapshot_of(campaign).world(None)
    chosen = {ruling_id: world.rules.option(ruling_id) for ruling_id in world.rules.tables.rulings}
    if player is not None:
        return RulingsView(chosen, set(), [])
    new_defaults = {ruling.id for ruling in Overview(game.id, world, []).changed_defaults}
    return RulingsView(chosen, new_defaults, house_warnings(world))


def ruling_view(campaign: Campaign, ruling_id: str) -> RulingEffect:
    return effect_of(campaign.game, snapshot_of(campaign).world(None).rules, ruling_id)
