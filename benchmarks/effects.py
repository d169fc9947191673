"""The odds of a check with 20 effects on each side, and with none: `python -m benchmarks.effects`."""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Table, race
from slagbord.campaigns import AddCharacters, create_campaign

REPEATS = 60
AT_MOST = 1.5
EITHER_GAME = (
    'on = "any-roll"',
    'on = "any-roll", against = true',
    'on = "any-roll", unless = { light = "dark" }',
    'on = "damage"',
    'on = "damage", against = true',
)
# For each game: the table of talents, a weapon, the commands, and five more effects.
GAMES = {
    "omen": (
        "skills",
        "Spjut +2",
        ("melee", "ranged", "influence"),
        (
            'on = "any-roll", when = { state = "unhurt" }',
            'on = "melee", when = { weapon = "melee-weapon" }',
            'on = "melee", against = true, when = { target_state = "unhurt" }',
            'on = "ranged", when = { range = "near" }',
            'on = "influence", when = { terrain = "town" }',
        ),
    ),
    "vern": (
        "talents",
        "Kniv",
        ("attack",),
        (
            'on = "attack", when = { weapon = "Lett" }',
            'on = "attack", against = true',
            'on = "melee"',
            'on = "dodge"',
            'on = "vern"',
        ),
    ),
}


def chances(odds):
    return [dict(measure.distribution.items()) for measure in odds.measures]


def run_game(table, campaign, game):
    kind, weapon, commands, more = GAMES[game]
    # They cancel in pairs, so both sides of the race weigh the same dice.
    effects = [f"{{ {effect}, bonus = {bonus} }}" for effect in (*EITHER_GAME, *more) for bonus in (1, -1)]
    talents = {f"talent-{number}": effect for number, effect in enumerate(effects)}
    campaign.set_house_rules(
        "".join(f"[{game}.{kind}.{key}]\neffects = [{each}]\n" for key, each in talents.items())
    )
    casts = {"A": list(talents), "B": list(talents), "C": [], "D": []}
    sheets = [{"name": name, kind: held, "weapons": [weapon]} for name, held in casts.items()]
    campaign.do(AddCharacters(sheets=sheets))
    for name in commands:
        check = campaign.command(name)
        laden, bare = (partial(campaign.odds, check(actor=a, target=b)) for a, b in ("AB", "CD"))
        if chances(laden()) != chances(bare()):
            sys.exit(f"The effects on {name} do not cancel.")
        table.slower(
            f"odds of {game} {name}, 20 effects a side", *race(laden, bare, REPEATS), at_most=AT_MOST
        )


def main():
    table = Table("With no effects")
    for game in GAMES:
        with TemporaryDirectory() as folder, create_campaign(Path(folder) / "race.db", game) as campaign:
            run_game(table, campaign, game)
    return table.status


if __name__ == "__main__":
    sys.exit(int(main()))
