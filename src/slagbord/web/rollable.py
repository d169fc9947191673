"""What the roller offers: a shelf of actions for each game, and one for free dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import Annotated, Any, NamedTuple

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
        self.in_force = rules.option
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


class GroupRules(NamedTuple):
    """The text of a game's house rules, and the options of its rulings."""

    text: str = ""
    rulings: tuple[tuple[str, str], ...] = ()


def group_rules(request: Request) -> tuple[GroupRules, ...]:
    """Find each game's rules: the house rules that the server was given, or a seat's campaign's."""
    given, visitor = server_state_of(request).house_rules, visitor_of(request)
    found = dict.fromkeys(catalog.GAME_IDS, GroupRules(given.text if given else ""))
    if visitor:
        game, world = visitor.campaign.game.id, snapshot_of(visitor.campaign).world(None)
        text = given.text if given and game in given.games else world.get(Settings).house_rules
        found[game] = GroupRules(text, tuple(world.rules.chosen.items()))
    return tuple(found.values())


House = Annotated[tuple[GroupRules, ...], Depends(group_rules)]


def rule_sets(house: tuple[GroupRules, ...] = ()) -> list[tuple[Game[Any], Rules[Any]]]:
    found = []
    for game, group in zip(catalog.games(), house or repeat(GroupRules()), strict=False):
        rules = usable_rules(game, group.text)[0]
        found.append((game, Rules(rules.tables, {**rules.chosen, **dict(group.rulings)})))
    return found


@lru_cache(maxsize=8)
def shelves(house: tuple[GroupRules, ...] = ()) -> list[Shelf]:
    found = []
    for game, rules in rule_sets(house):
        rolls = [Rollable(game.id, action, rules) for action in game.actions(rules).values()]
        found.append(Shelf(game.id, verbatim(game.name), rolls))
    return [
        *found,
        Shelf("dice", msg("Dice"), [Rollable("dice", FreeDice, FreeDice.default_rules(), EXAMPLES)]),
    ]


def find_shelf(shelf_id: str, house: tuple[GroupRules, ...] = ()) -> Shelf:
    by_id = {shelf.id: shelf for shelf in shelves(house)}
    if shelf_id not in by_id:
        raise unknown(msg("Game"), shelf_id, by_id)
    return by_id[shelf_id]
