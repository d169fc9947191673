"""OMEN 3.0: 2T10 and five degrees of success."""

from typing import Any

from slagbord.core.action import Action
from slagbord.core.game import Game
from slagbord.omen.checks.base import BaseCheck
from slagbord.omen.checks.brew import Brew
from slagbord.omen.checks.craft import Craft
from slagbord.omen.checks.house import with_house_checks
from slagbord.omen.checks.melee import Melee
from slagbord.omen.checks.mobility import Mobility
from slagbord.omen.checks.plain import (
    Check,
    Influence,
    Information,
    Lockpick,
    Sense,
    StopBleeding,
    Track,
    Vigilance,
)
from slagbord.omen.checks.play import CheckOutcome
from slagbord.omen.checks.ranged import Ranged
from slagbord.omen.checks.repair import Repair
from slagbord.omen.listings import LISTINGS
from slagbord.omen.side_rolls import Fall, Wear
from slagbord.omen.tables import OmenTables, default_rules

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

GAME = Game(
    id="omen",
    name="OMEN 3.0",
    rules=default_rules,
    actions=lambda rules: with_house_checks(rules, _ACTIONS, BaseCheck),
    listings=LISTINGS,
)
