"""Reads working copies of a campaign's state."""

from collections.abc import Iterable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from slagbord.campaign.commands.house_rules import stored_rules
from slagbord.campaign.storage.failures import as_damage
from slagbord.campaign.storage.records import OpenRoll
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.sight import waiting_in_sight
from slagbord.campaign.world import GameWorld
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Settings
from slagbord.core.state.identity import Ids
from slagbord.core.state.world import Body, World

_last_rules: WeakKeyDictionary[Store, tuple[Body | None, Rules[Any]]] = WeakKeyDictionary()


def load_world(
    game: Game[Any],
    store: Store,
    rulings: Mapping[str, str] | None = None,
    *,
    player: str | None = None,
    roll: OpenRoll | None = None,
    sharing: World[Any, Any] | None = None,
    open_rolls: Iterable[OpenRoll] | None = None,
) -> World[Any, Any]:
    """Read the present state. For an open `roll` it has that roll's rulings, and the state at its pause.

    A caller that has read the `open_rolls` gives them, so that they are not read again.
    """
    documents = store.shared_documents()
    rolls = store.open_rolls() if open_rolls is None else open_rolls
    others = [each for each in rolls if roll is None or each.number != roll.number]
    waiting = waiting_in_sight(others) if player else frozenset(each.actor for each in others if each.actor)
    if roll and roll.has_begun:
        rulings = roll.rulings
    rules = _rules(game, store, documents).with_rulings(rulings or {})
    world = GameWorld(game, rules, documents, waiting, Ids(store.was_used))
    world.claim_picture = store.claim_picture
    world.player = roll.player if roll else player
    with as_damage():
        if sharing is not None:
            world.share(sharing)
        world.load()
    if roll and roll.frozen:
        world.at_start = GameWorld(game, rules, documents.with_changes(roll.frozen))
    return world


def _rules(game: Game[Any], store: Store, documents: Mapping[str, Body]) -> Rules[Any]:
    """Give the stored rules, which are worked out again only when the settings have been written."""
    settings, last = documents.get(Settings.key), _last_rules.get(store)
    if last is None or last[0] is not settings:
        last = _last_rules[store] = settings, stored_rules(game, documents)
    return last[1]
