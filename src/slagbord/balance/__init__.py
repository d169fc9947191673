"""The library's way into the lab, for any game. Every function takes the keywords in `Options`."""

from slagbord.balance.comparisons import (
    Comparison,
    Even,
    compare_check,
    compare_duel,
    compare_fight,
    compare_tournament,
    even,
)
from slagbord.balance.questions import (
    DEFAULT_FIGHTS,
    Audit,
    Duel,
    Fight,
    Matrix,
    Tournament,
    audit,
    duel,
    fight,
    matrix,
    tournament,
)
from slagbord.balance.setting import Options, Who
from slagbord.core.findings import Answer, Finding
from slagbord.lab.compare import Difference
from slagbord.lab.results import Build, Interval

__all__ = [
    "DEFAULT_FIGHTS",
    "Answer",
    "Audit",
    "Build",
    "Comparison",
    "Difference",
    "Duel",
    "Even",
    "Fight",
    "Finding",
    "Interval",
    "Matrix",
    "Options",
    "Tournament",
    "Who",
    "audit",
    "compare_check",
    "compare_duel",
    "compare_fight",
    "compare_tournament",
    "duel",
    "even",
    "fight",
    "matrix",
    "tournament",
]
