"""Vern: tests, casting, initiative, and attacks with gear that wears out."""

from collections.abc import Mapping
from typing import Any

from slagbord.core.action import Action
from slagbord.core.game import Game
from slagbord.vern.actions import AttributeTest, Cast, Initiative
from slagbord.vern.attack_action import Attack
from slagbord.vern.impact import AttackOutcome
from slagbord.vern.initiative import InitiativeOutcome
from slagbord.vern.listings import LISTINGS
from slagbord.vern.tables import VernTables, default_rules
from slagbord.vern.trials import TrialOutcome

__all__ = [
    "Attack",
    "AttackOutcome",
    "AttributeTest",
    "Cast",
    "Initiative",
    "InitiativeOutcome",
    "TrialOutcome",
]

_ACTIONS: Mapping[str, type[Action[VernTables, Any]]] = {
    AttributeTest.id: AttributeTest,
    Attack.id: Attack,
    Cast.id: Cast,
    Initiative.id: Initiative,
}

GAME = Game(id="vern", name="Vern", rules=default_rules, actions=lambda rules: _ACTIONS, listings=LISTINGS)
