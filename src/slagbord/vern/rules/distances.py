"""Turns a distance in Skritt into reach and range bands. Their lengths are a ruling."""

from slagbord.errors import RuleError
from slagbord.messages import msg
from slagbord.vern.rules.gear import Weapon, trait_effects
from slagbord.vern.rules.tables import VernRules, by_ruling

REACH, LONG_REACH = 1, 2
_BAND_ENDS = {"tight": (REACH, 6, 18, 36), "wide": (REACH, 12, 36, 72)}


def band_ends(rules: VernRules) -> tuple[int, ...]:
    """Give the Skritt at which each range band ends."""
    return by_ruling(rules, "range-bands", _BAND_ENDS)


def band_at(rules: VernRules, distance: float) -> str:
    """Give the range band of a distance, or refuse one past the last."""
    readings = {
        option: next(
            (key for key, end in zip(rules.tables.ranges, ends, strict=False) if distance <= end), None
        )
        for option, ends in _BAND_ENDS.items()
    }
    if (band := by_ruling(rules, "range-bands", readings)) is None:
        raise RuleError(msg("No weapon carries {steps} Skritt. Move nearer.", steps=distance), "target")
    return band


def reach_of(rules: VernRules, weapon: Weapon, flies: bool = False) -> int:
    """Give the most Skritt at which a weapon strikes or, if it `flies`, is within its Rekkevidde."""
    if not flies:
        return LONG_REACH if trait_effects(rules, weapon, "reaches") else REACH
    band = rules.tables.band(weapon.range[1]) if weapon.range else -1
    return by_ruling(rules, "range-bands", {option: ends[band] for option, ends in _BAND_ENDS.items()})
