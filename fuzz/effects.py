"""Made-up effects in house rules, and play under those that pass: `python -m fuzz.effects SECONDS`."""

import shutil
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

import tomli_w

from fuzz.findings import Findings, cap_memory, spoil
from slagbord import campaigns, catalog
from slagbord.campaign.commands.common import commands_of
from slagbord.errors import SlagbordError
from tests.conformance.random_play import play_something

EXAMPLES = Path(__file__).parents[1] / "examples"
NUMBERS = ("bonus", "advantage", "damage", "healing", "points", "cost")
EVENTS = ("any-roll", "damage", "hit", "turn-start", "hour", "move", "guard", "physical")
CIRCUMSTANCES = {
    "state": ["wounded", "unhurt", "down", "armoured", "A", "B"],
    "target_state": ["wounded", "down", "shielded", "A"],
    "light": ["dim", "dark"],
    "range": ["melee", "ranged"],
}


def made_up_effect(rolls, random):
    effect = {"on": random.choice([*EVENTS, *EVENTS, *rolls])}
    changes = [{key: random.choice([-20, -2, 1, 3, 20])} for key in NUMBERS]
    effect |= random.choice([*changes, {"forbid": True}, {"disadvantage": True}, {"gives": "B"}])
    key = random.choice(list(CIRCUMSTANCES))
    limit = {random.choice(["when", "unless"]): {key: random.choice(CIRCUMSTANCES[key])}}
    return effect | random.choice([{}, {}, {"against": True}, limit])


def try_one(game, path, random, findings):
    """Add effects one by one to the example's rules, keep those that pass, and play with them."""
    rules = tomllib.loads((EXAMPLES / f"{game.id}-house-rules.toml").read_text(encoding="utf-8"))
    lasts = [{}, {"lasts": {"rounds": 2}}, {"lasts": {"minutes": 90}}, {"stacks": True}, {"secret": True}]
    rows = {name: {"name": name, "effects": [], **random.choice(lasts)} for name in "AB"}
    rules[game.id].setdefault("conditions", {}).update({name.lower(): row for name, row in rows.items()})
    with campaigns.open_campaign(path) as campaign:
        campaign.set_house_rules(tomli_w.dumps(rules))
        for _ in range(20):
            effects = random.choice(list(rows.values()))["effects"]
            effects.append(made_up_effect(list(game.actions(game.rules())), random))
            if not random.randrange(4):
                spoil(effects[-1], random.choice)
            if not accepted(campaign, rules, findings):
                effects.pop()
        for character in campaign.show().characters:
            with suppress(SlagbordError):
                campaign.do(campaigns.Condition(actor=character.name, name=random.choice("AB")))
        commands = commands_of(game, campaign.world().rules)
        for name in random.choices([*commands.keys() - {"set-house-rules"}, *["start-fight"] * 5], k=60):
            with findings.trying((name, rows)):
                play_something(campaign, commands[name], random, tries=3)


def accepted(campaign, rules, findings):
    try:
        text = tomli_w.dumps(rules)
    except (TypeError, ValueError, RecursionError):  # TOML cannot say it.
        return False
    with findings.trying(text[-300:]):
        campaign.set_house_rules(text)
        return True
    return False


if __name__ == "__main__":
    cap_memory()
    findings, end = Findings(), monotonic() + int(sys.argv[1])
    with TemporaryDirectory() as folder:
        for game in catalog.games():
            campaigns.create_campaign(Path(folder, game.id), game.id, demo=True).close()
        while monotonic() < end:
            for game in catalog.games():
                copy = shutil.copyfile(Path(folder, game.id), Path(folder, "played"))
                try_one(game, copy, Random(), findings)
    sys.exit(findings.status())
