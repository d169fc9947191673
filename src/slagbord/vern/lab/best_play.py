"""Refuses a search for best play that gear, HP and distance make too large, before it begins."""

from math import ceil, prod

from slagbord.errors import LimitError
from slagbord.messages import msg, numeral
from slagbord.vern.lab.audit_wear import landed
from slagbord.vern.rules.gear import Armour, trait_effects
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter

MAX_GEAR_AND_HP = 150_000


def refuse_large_search(rules: VernRules, chooser: VernCharacter, enemy: VernCharacter, gap: float) -> None:
    """`gap` is the Skritt between them, or 0 without positions."""
    rules = rules.fresh()
    throws = sum(bool(trait_effects(rules, each.now(rules), "throwable")) for each in chooser.weapons)
    size = 2**throws * _ways_to_be(rules, chooser, enemy) * _ways_to_be(rules, enemy, chooser)
    if gap:
        # Positions about double the states of a melee, and each round of closing in adds as many again.
        size *= 2 + ceil(gap / max(1, chooser.steps(rules), enemy.steps(rules)))
    if size > MAX_GEAR_AND_HP:
        refusal = msg(
            "Best play would follow {size} combinations of gear, HP and position, and the limit is {limit}. "
            "Give the fighters less health or fewer weapons, or start them closer.",
            size=numeral(f"{size:,}"),
            limit=numeral(f"{MAX_GEAR_AND_HP:,}"),
        )
        raise LimitError(refusal, "tactic")


def _ways_to_be(rules: VernRules, sheet: VernCharacter, enemy: VernCharacter) -> int:
    """Multiply a fighter's HP by the degrees of wear that its weapons and its armour can come to."""
    own, theirs = (
        [item.now(rules) for item in each.weapons if not item.now(rules).broken] for each in (sheet, enemy)
    )
    wearing = (each for each in own if landed(rules, each, Armour()).chance(lambda blow: blow.weapon_wear))
    armour = sheet.worn(rules)
    wears = any(landed(rules, each, armour).chance(lambda blow: blow.armour_wear) for each in theirs)
    return sheet.hp * (armour.vern * wears + 1) * prod((each.durability or 0) + 1 for each in wearing)
