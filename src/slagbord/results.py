"""What rolls and odds give in any game, for annotations and `isinstance`."""

from slagbord.core.action import Action, PendingRoll
from slagbord.core.odds import Odds
from slagbord.core.questions import Decision, DiceRequest, Option
from slagbord.core.report import Line, Report
from slagbord.core.rules import Rules
from slagbord.core.run import Result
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
