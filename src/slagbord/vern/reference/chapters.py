"""Vern's chapters of the rule reference."""

from slagbord.core.chapters import Chapter
from slagbord.messages import msg
from slagbord.vern.reference import fights, gear, house, rolls
from slagbord.vern.rules.tables import VernRules


def chapters(rules: VernRules) -> list[Chapter]:
    return [
        Chapter("tests", msg("Tests"), rolls.entries(rules)),
        Chapter("fights", msg("Fights and harm"), fights.entries(rules)),
        Chapter("gear", msg("Weapons and armour"), gear.entries(rules)),
        Chapter("house", msg("Conditions and the group's own rules"), house.entries(rules)),
    ]
