"""The odds of a check with 20 effects on each side, and with none: `python -m benchmarks.effects`."""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Table, race
from slagbord.campaigns import AddCharacters, create_campaign
from slagbord.omen.tabletop import MeleeAttack, Persuade, RangedAttack

REPEATS = 60
AT_MOST = 1.5
# They cancel in pairs, so both sides of the race weigh the same dice.
EFFECTS = [
    f"{{ {effect}, bonus = {bonus} }}"
    for effect in (
        'on = "any-roll"',
        'on = "any-roll", against = true',
        'on = "any-roll", when = { state = "unhurt" }',
        'on = "any-roll", unless = { light = "dark" }',
        'on = "melee", when = { weapon = "melee-weapon" }',
        'on = "melee", against = true, when = { target_state = "unhurt" }',
        'on = "ranged", when = { range = "near" }',
        'on = "influence", when = { terrain = "town" }',
        'on = "damage"',
        'on = "damage", against = true',
    )
    for bonus in (1, -1)
]
TALENTS = {f"talent-{number}": effect for number, effect in enumerate(EFFECTS)}
RULES = "".join(f'[omen.skills.{key}]\nname = "{key}"\neffects = [{each}]\n' for key, each in TALENTS.items())


def chances(odds):
    return [dict(measure.distribution.items()) for measure in odds.measures]


def main():
    table = Table("With no effects")
    with TemporaryDirectory() as folder, create_campaign(Path(folder) / "race.db", "omen") as campaign:
        campaign.set_house_rules(RULES)
        casts = {"A": list(TALENTS), "B": list(TALENTS), "C": [], "D": []}
        sheets = [{"name": name, "skills": skills, "weapons": ["Spjut +2"]} for name, skills in casts.items()]
        campaign.do(AddCharacters(sheets=sheets))
        for check in (MeleeAttack, RangedAttack, Persuade):
            laden, bare = (partial(campaign.odds, check(actor=a, target=b)) for a, b in ("AB", "CD"))
            if chances(laden()) != chances(bare()):
                sys.exit(f"The effects on {check.id} do not cancel.")
            table.slower(
                f"odds of {check.id}, 20 effects a side", *race(laden, bare, REPEATS), at_most=AT_MOST
            )
    return table.status


if __name__ == "__main__":
    sys.exit(int(main()))
