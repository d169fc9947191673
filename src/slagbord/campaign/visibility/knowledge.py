"""Makes the world that a player knows, so that the odds she is shown can rest on no secret."""

from typing import Any

from slagbord.campaign.visibility.sight import Sight
from slagbord.campaign.world import game_of
from slagbord.core.combat.positions import Positions
from slagbord.core.state.world import World


def forget_secrets(world: World[Any, Any], sight: Sight) -> None:
    """Take the hidden out of a working copy, and put ordinary numbers in place of those that are secret."""
    tabletop, concealed = game_of(world).tabletop, sight.concealed()
    for character in list(world.characters.values()):
        if character.id in concealed:
            tabletop.forget(world, character)
            world.get(Positions).at.pop(character.id, None)
            del world.characters[character.id]
        elif not character.shows_numbers:
            world.replace(character.as_seen(world.rules))
        else:
            world.replace(character.without_secret_conditions())
    for document in tabletop.documents:
        world.put(world.get(document).as_seen())
