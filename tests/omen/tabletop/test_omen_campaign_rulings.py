"""Each ruling that applies only in a campaign gives its number under each option."""

import pytest

from slagbord.errors import RuleError
from slagbord.omen import GAME

PLATE = {"name": "Plåt", "kind": "armour", "weight": "heavy", "armour": 3}
SLEEP = {"sleep": "on"}
CASES = {
    "worn-bonus": (
        {"weapons": [{"name": "Svärd", "bonus": 3, "wear": 1}]},
        {},
        [("melee", {"actor": "Ada"})],
        "value",
        [2, 3],
    ),
    "crafted-bonus": (
        {"items": "Grovhantverkspaket", "materials": "Trä"},
        {},
        [
            (
                "craft",
                {"actor": "Ada", "item": "melee-weapon", "material": "wood", "result": "L", "override": "x"},
            ),
            ("wait", {"hours": 16}),
            ("melee", {"actor": "Ada"}),
        ],
        "value",
        [2, 0],
    ),
    "guard-skill": (
        {"skills": "Närkamp", "combat": 4},
        {},
        [
            ("start-fight", {"order": ["Ada", "Bo"]}),
            ("defend", {"actor": "Ada"}),
            ("next-turn", {}),
            ("melee", {"actor": "Bo", "target": "Ada"}),
        ],
        "resistance",
        [6, 4],
    ),
    "last-bleed": (
        {"bleeding": 1},
        {},
        [("stop-bleeding", {"actor": "Ada"}, 10, 10, 3), ("wait", {})],
        "damage",
        [3, 2],
    ),
    "madness-drug": (
        {"extracts": {"extract": "Kampdrog", "effects": "madness"}},
        {},
        [("dose", {"actor": "Ada", "extract": "battle-drug"})],
        "fervour",
        [7, 4],
    ),
    "rest-fatigue": ({"fatigue": 3}, {}, [("rest", {})], "fatigue", [3, 0]),
    "sleep": ({}, {}, [("wait", {"hours": 17})], "temporary", [0, 5]),
    "sleep-pass": ({}, SLEEP, [("wait", {"hours": 18})], "temporary", [5, 10]),
    "sleep-start": ({}, SLEEP, [("wait", {"hours": 16})], "temporary", [5, 0]),
    "sleep-rounding": ({"health": 9}, SLEEP, [("wait", {"hours": 20})], "temporary", [9, 10]),
    "donning": ({"items": PLATE}, {}, [("equip", {"actor": "Ada", "item": "Plåt"})], "rounds", [None, 10]),
    "heavy-donning": (
        {"items": PLATE},
        {"donning": "on"},
        [("equip", {"actor": "Ada", "item": "Plåt"})],
        "rounds",
        [10, 9],
    ),
    "noise": ({}, {}, [("vigilance", {"actor": "Ada", "noise": "loud"})], "resistance", [RuleError, -8]),
    "size": ({"weapons": {"name": "Yxa", "size": 2}}, {}, [("melee", {"actor": "Ada"})], "value", [0, -4]),
    "size-growth": ({"size": 2, "items": {"name": "Sadel", "bulk": 4}}, {"size": "on"}, [], "bulk", [8, 9]),
    "point-prices": ({}, {}, [("gm-points", {"add": 5, "buy": "fumble"})], "gm_points", [RuleError, 1]),
    "breeches": ({"comfort": 1, "conditions": ["bara brokor"]}, {}, [], "present_comfort", [1, -1]),
    "sea-travel": ({}, {}, [("sail", {"ship": "knarr"})], "km", [RuleError, 80]),
    "move-length": (
        {},
        {},
        [
            ("start-fight", {"order": ["Ada", "Bo"]}),
            ("position", {"actor": "Ada", "at": 0}),
            ("position", {"actor": "Bo", "at": 100}),
            ("move", {"actor": "Ada", "to": "Bo", "speed": "normal"}),
        ],
        "at",
        [5, 10],
    ),
    "ship-speed": ({}, {"sea-travel": "on"}, [("sail", {"ship": "långskepp"})], "km", [160, 148.16]),
}


def outcome(game, steps, key):
    data = {}
    try:
        for command, fields, *dice in steps:
            data = game.do(command, *dice, **fields).data
    except RuleError:
        return RuleError
    shown = game.campaign.show("Ada").to_json()["characters"][0]
    return (shown | game["Ada"] | data).get(key)


@pytest.mark.parametrize("ruling", CASES)
def test_each_option_gives_its_number(table, ruling):
    sheet, others, steps, key, expected = CASES[ruling]
    options = GAME.rules().tables.rulings[ruling].options
    assert [
        outcome(table(sheet, rulings={**others, ruling: each}), steps, key) for each in options
    ] == expected
