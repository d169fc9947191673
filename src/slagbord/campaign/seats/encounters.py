"""Shows the game master the encounter that is being played: its notes, and the loot that is still secret."""

from typing import Any, NamedTuple

from slagbord.campaign.adventure.encounters import Encounter, InPlay
from slagbord.campaign.adventure.loot import Chest, is_open
from slagbord.core.state.world import World


class Played(NamedTuple):
    encounter: Encounter
    chest: Chest | None


def in_play(world: World[Any, Any]) -> list[Played]:
    """List each while one of its foes is present, or its chest has not been opened."""
    found = []
    for each in world.get(InPlay).started:
        encounter, chest = world.record(Encounter, each.encounter), world.record(Chest, each.chest)
        waiting = chest if chest and chest.contents and not is_open(world, chest) else None
        if encounter and (waiting or (encounter.notes and any(key in world.characters for key in each.foes))):
            found.append(Played(encounter, waiting))
    return found
