"""OMEN 3.0: 2T10 and five degrees of success."""

from typing import Any

from slagbord.core.actions.action import Action
from slagbord.core.game import Game
from slagbord.omen.rolls.attacks import Melee, Ranged
from slagbord.omen.rolls.base import BaseCheck
from slagbord.omen.rolls.house import OwnCheck, with_house_checks
from slagbord.omen.rolls.plain import (
    Check,
    Influence,
    Information,
    Lockpick,
    Mobility,
    Sense,
    StopBleeding,
    Track,
    Vigilance,
)
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rolls.side_rolls import Fall, Wear
from slagbord.omen.rolls.workshop import Brew, Craft, Repair
from slagbord.omen.rules.listings import LISTINGS
from slagbord.omen.rules.tables import OmenTables, default_rules

__all__ = [
    "Brew",
    "Check",
    "CheckOutcome",
    "Craft",
    "Fall",
    "Influence",
    "Information",
    "Lockpick",
    "Melee",
    "Mobility",
    "Ranged",
    "Repair",
    "Sense",
    "StopBleeding",
    "Track",
    "Vigilance",
    "Wear",
]

_ACTIONS: tuple[type[Action[OmenTables, Any]], ...] = (
    Check,
    Melee,
    Ranged,
    Craft,
    Brew,
    Repair,
    StopBleeding,
    Mobility,
    Vigilance,
    Sense,
    Information,
    Influence,
    Track,
    Lockpick,
    Fall,
    Wear,
)
_PRINTED = {kind.id: kind for kind in _ACTIONS}

GAME = Game(
    id="omen",
    name="OMEN 3.0",
    rules=default_rules,
    actions=lambda rules: with_house_checks(rules, _PRINTED, BaseCheck, OwnCheck),
    listings=LISTINGS,
)
