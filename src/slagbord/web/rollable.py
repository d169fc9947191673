"""What the roller offers: a shelf of actions for each game, and one for free dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import Annotated, Any

from fastapi import Depends, Request

from slagbord import catalog
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.core.actions.action import Action
from slagbord.core.actions.odds import Odds
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Pending, Result
from slagbord.core.game import Game
from slagbord.core.rules.house.overlay import usable_rules
from slagbord.core.rules.rulings import Rules, Ruling
from slagbord.core.rules.tables import find
from slagbord.core.state.documents import Settings
from slagbord.errors import unknown
from slagbord.messages import Message, msg, verbatim
from slagbord.web.access import server_state_of, visitor_of
from slagbord.web.free_dice import EXAMPLES, FreeDice


class Rollable:
    """An action under a rule set. `examples` are ready entries for its first field."""

    def __init__(
        self,
        shelf_id: str,
        action: type[Action[Any, Any]],
        rules: Rules[Any],
        examples: Mapping[str, Message] | None = None,
    ) -> None:
        self._action, self._rules = action, rules
        self.game = shelf_id if shelf_id in catalog.GAME_IDS else None
        self.heading = action.heading(rules)
        self.path = f"/roll/{shelf_id}/{self.heading.id}"
        self.prompts = [prompt for prompt in action.prompts(rules) if prompt.ask.offered]
        self.rulings: Mapping[str, Ruling] = rules.tables.rulings
        self.examples = examples or {}

    def odds(self, values: Mapping[str, object], rulings: Mapping[str, str]) -> Odds:
        return self._action(**values).odds(rulings=rulings, rules=self._rules)

    def attempt(
        self, values: Mapping[str, object], rulings: Mapping[str, str], progress: Progress
    ) -> Result[Any] | Pending:
        return self._action(**values).attempt(progress, rules=self._rules.with_rulings(rulings))


@dataclass(frozen=True)
class Shelf:
    id: str
    name: Message
    rolls: list[Rollable]

    def find(self, name: str) -> Rollable:
        heading = find({each.heading.id: each.heading for each in self.rolls}, name, msg("Kind of roll"))
        return next(each for each in self.rolls if each.heading is heading)


def house_texts(request: Request) -> tuple[str, ...]:
    """For each game, the house rules that the server was given, or for a seat those of its campaign."""
    given, visitor = server_state_of(request).house_rules, visitor_of(request)
    texts = dict.fromkeys(catalog.GAME_IDS, given.text if given else "")
    if visitor and not (given and visitor.campaign.game.id in given.games):
        texts[visitor.campaign.game.id] = snapshot_of(visitor.campaign).world(None).get(Settings).house_rules
    return tuple(texts.values())


HouseTexts = Annotated[tuple[str, ...], Depends(house_texts)]


def rule_sets(texts: tuple[str, ...] = ()) -> list[tuple[Game[Any], Rules[Any]]]:
    return [
        (game, usable_rules(game, text)[0])
        for game, text in zip(catalog.games(), texts or repeat(""), strict=False)
    ]


@lru_cache(maxsize=8)
def shelves(texts: tuple[str, ...] = ()) -> list[Shelf]:
    found = []
    for game, rules in rule_sets(texts):
        rolls = [Rollable(game.id, action, rules) for action in game.actions(rules).values()]
        found.append(Shelf(game.id, verbatim(game.name), rolls))
    return [
        *found,
        Shelf("dice", msg("Dice"), [Rollable("dice", FreeDice, FreeDice.default_rules(), EXAMPLES)]),
    ]


def find_shelf(shelf_id: str, texts: tuple[str, ...] = ()) -> Shelf:
    by_id = {shelf.id: shelf for shelf in shelves(texts)}
    if shelf_id not in by_id:
        raise unknown(msg("Game"), shelf_id, by_id)
    return by_id[shelf_id]
