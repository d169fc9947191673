"""Says how far a Förflyttning goes."""

from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter
from slagbord.omen.sheet.items import RANGED_WEAPON


def metres_at(rules: OmenRules, speed: str) -> float:
    times = 2 if rules.ruling("move-length") == "double" else 1
    return rules.tables.speeds[speed].units * rules.tables.fight.metres_per_unit * times


def open_speeds(rules: OmenRules, mover: OmenCharacter) -> list[str]:
    """List the speeds at which it may move, the slowest first. A drawn bow allows only the slowest."""
    bows = mover.ready(rules.tables, RANGED_WEAPON)
    speeds = list(rules.tables.speeds)
    return speeds[:1] if any(bow.loaded and bow.form != "crossbow" for bow in bows) else speeds


def speed_for(rules: OmenRules, mover: OmenCharacter, metres: float) -> str:
    """Choose the slowest speed that goes so far, or else the fastest that is open."""
    speeds = open_speeds(rules, mover)
    return next((each for each in speeds if metres_at(rules, each) >= metres), speeds[-1])
