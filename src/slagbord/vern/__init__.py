"""Vern: tests, casting, initiative, and attacks with gear that wears out."""

from collections.abc import Mapping
from typing import Any

from slagbord.core.actions.action import Action
from slagbord.core.game import Game
from slagbord.vern.rolls.attack import Attack
from slagbord.vern.rolls.checks import HouseTest, check_classes
from slagbord.vern.rolls.trials import AttributeTest, Cast, Initiative
from slagbord.vern.rules.impact import AttackOutcome
from slagbord.vern.rules.initiative import InitiativeOutcome
from slagbord.vern.rules.listings import LISTINGS
from slagbord.vern.rules.tables import VernRules, VernTables, default_rules
from slagbord.vern.rules.trials import TrialOutcome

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


def _actions(rules: VernRules) -> Mapping[str, type[Action[VernTables, Any]]]:
    return {**_ACTIONS, **check_classes(rules, HouseTest)}


GAME = Game(id="vern", name="Vern", rules=default_rules, actions=_actions, listings=LISTINGS)
