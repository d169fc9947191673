"""OMEN's chapters of the rule reference."""

from slagbord.core.chapters import Chapter
from slagbord.messages import msg
from slagbord.omen.reference import basics, checks, drafts, effects, fights, workshop
from slagbord.omen.rules.tables import OmenRules


def chapters(rules: OmenRules) -> list[Chapter]:
    return [
        Chapter("basics", msg("The roll"), basics.entries(rules)),
        Chapter("fights", msg("Fights and harm"), fights.entries(rules)),
        Chapter("checks", msg("Checks"), checks.entries(rules)),
        Chapter("workshop", msg("Gear and extracts"), workshop.entries(rules)),
        Chapter("talents-and-conditions", msg("Talents and conditions"), effects.entries(rules)),
        Chapter("drafts", msg("Draft rules"), drafts.entries(rules)),
    ]
