"""What rolls and odds give in any game, for annotations and `isinstance`."""

from slagbord.core.actions.action import Action, PendingRoll
from slagbord.core.actions.odds import Odds
from slagbord.core.actions.questions import Decision, DiceRequest, Option
from slagbord.core.actions.report import Line, Report
from slagbord.core.actions.run import Result
from slagbord.core.rules.rulings import Rules
from slagbord.messages import Message

__all__ = [
    "Action",
    "Decision",
    "DiceRequest",
    "Line",
    "Message",
    "Odds",
    "Option",
    "PendingRoll",
    "Report",
    "Result",
    "Rules",
]
