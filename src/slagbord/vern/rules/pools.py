"""Limits the dice of a weapon."""

from math import comb

from slagbord.errors import LimitError
from slagbord.messages import msg

MAX_WEAPON_FALLS = 500


def check_falls(pool: int, sides: int, field: str) -> None:
    """Refuse a weapon's dice if they fall in too many ways, as each way is worked out before the roll."""
    if comb(pool + sides - 1, pool) > MAX_WEAPON_FALLS:
        refusal = msg(
            "{dice} can fall in more than {limit} ways. Give the weapon fewer or smaller dice.",
            dice=f"{pool}d{sides}",
            limit=MAX_WEAPON_FALLS,
        )
        raise LimitError(refusal, field)
