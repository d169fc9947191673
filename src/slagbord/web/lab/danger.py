"""Sets the party, as it stands, against the foes of a prepared encounter."""

from typing import Any, NamedTuple

from slagbord.campaign.adventure.encounters import Encounter, defenders, find_encounter, muster
from slagbord.campaign.service import Campaign
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Run
from slagbord.core.game import Game
from slagbord.core.state.documents import Character
from slagbord.messages import verbatim


class Trial(NamedTuple):
    party: list[Character]
    foes: list[Character]
    tactics: dict[str, str]


def trial_of(campaign: Campaign, name: str) -> Trial:
    """Muster the foes in a working copy that is thrown away."""
    world = campaign.world()
    encounter, party = find_encounter(world, name), defenders(world)
    mustered = muster(world, Run(verbatim(name), Progress(), None), encounter)
    _, ready = campaign.game.arena.from_campaign(world)
    fighters = [ready[each.id] for each in (*party, *(each for each, _ in mustered))]
    return Trial(
        [each for each in fighters if each.is_friendly],
        [each for each in fighters if not each.is_friendly],
        _tactics(campaign.game, encounter),
    )


def _tactics(game: Game[Any], encounter: Encounter) -> dict[str, str]:
    """Take the scene's light, and the lab's distance that is closest to that of the nearest foes."""
    options = {each.id: each.options for each in game.arena.tactics}
    found = {key: str(value) for key, value in encounter.scene.items() if value in options.get(key, ())}
    away = [abs(each.at) for each in encounter.foes if each.at is not None] or [
        value for key, value in encounter.scene.items() if key == "distance" and isinstance(value, float)
    ]
    if away and "distance" in options:
        lengths = {each: int(each) if each.isdecimal() else 0 for each in options["distance"]}
        found["distance"] = min(lengths, key=lambda each: abs(lengths[each] - min(away)))
    return found
