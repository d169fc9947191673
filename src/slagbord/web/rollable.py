"""What the roller offers: a shelf of actions for each game, and one for free dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from slagbord import catalog
from slagbord.core.action import Action
from slagbord.core.odds import Odds
from slagbord.core.questions import Progress
from slagbord.core.rules import Rules, Ruling
from slagbord.core.run import Pending, Result
from slagbord.core.tables import find
from slagbord.errors import unknown
from slagbord.messages import Message, msg, verbatim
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
        heading = find({each.heading.id: each.heading for each in self.rolls}, name, msg("Roll"))
        return next(each for each in self.rolls if each.heading is heading)


@cache
def shelves() -> list[Shelf]:
    found = []
    for game in catalog.games():
        rules = game.rules()
        rolls = [Rollable(game.id, action, rules) for action in game.actions(rules).values()]
        found.append(Shelf(game.id, verbatim(game.name), rolls))
    return [
        *found,
        Shelf("dice", msg("Dice"), [Rollable("dice", FreeDice, FreeDice.default_rules(), EXAMPLES)]),
    ]


def find_shelf(shelf_id: str) -> Shelf:
    by_id = {shelf.id: shelf for shelf in shelves()}
    if shelf_id not in by_id:
        raise unknown(msg("Game"), shelf_id, by_id)
    return by_id[shelf_id]
