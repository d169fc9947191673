"""Sets the party, as it stands, against the foes of a prepared encounter."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple

from slagbord import balance
from slagbord.campaign.adventure.encounters import Encounter, defenders, find_encounter, muster, no_foes
from slagbord.campaign.world import game_of
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Run
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character, Settings
from slagbord.core.state.world import World
from slagbord.messages import msg, verbatim

DANGER = msg("The danger of the fight")
DANGER_FIGHTS = 20_000


class Trial(NamedTuple):
    game: str
    rules: Rules[Any]
    party: list[Character]
    foes: list[Character]
    tactics: dict[str, str]

    @property
    def work(self) -> Callable[..., Any]:
        """Give the fights to play. The seed is fixed, so that a card and its details agree."""
        setting: dict[str, Any] = {"game": self.game, "rules": self.rules, "tactics": self.tactics}
        return partial(balance.fight, self.party, self.foes, fights=DANGER_FIGHTS, seed=1, **setting)

    def mark(self, world: World[Any, Any]) -> str:
        """Sum up all that the answer rests on."""
        parts = (world.get(Settings), *self.party, *self.foes)
        text = str(self.tactics) + "".join(each.model_dump_json() for each in parts)
        return sha256(text.encode()).hexdigest()


def trial_of(world: World[Any, Any], name: str) -> Trial:
    """Muster the foes in a working copy, which must then be thrown away."""
    encounter, party, game = find_encounter(world, name), defenders(world), game_of(world)
    mustered = muster(world, Run(verbatim(name), Progress(), None), encounter)
    rules, ready = game.arena.from_campaign(world)
    fighters = [ready[each.id] for each in (*party, *(each for each, _ in mustered))]
    if all(each.is_friendly for each in fighters):
        raise no_foes(encounter)
    return Trial(
        game.id,
        rules,
        [each for each in fighters if each.is_friendly],
        [each for each in fighters if not each.is_friendly],
        _tactics(game, encounter),
    )


def _tactics(game: Game[Any], encounter: Encounter) -> dict[str, str]:
    """Take the scene's light, and the distance to the nearest foes."""
    tactics = {each.id: each for each in game.arena.tactics}
    scene = {key: value for key, value in encounter.scene.items() if key in tactics}
    found = {key: str(value) for key, value in scene.items() if value in tactics[key].options}
    away = [abs(each.at) for each in encounter.foes if each.at is not None] or [
        value for key, value in scene.items() if key == "distance" and isinstance(value, int | float)
    ]
    if away and "distance" in tactics and (lengths := tactics["distance"].lengths):
        found["distance"] = str(min(round(min(away)), lengths.most) or "melee")
    return found
