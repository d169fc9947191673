import runpy
from pathlib import Path

import pytest

# For each ruling: a roll, the key that it changes, and that key's value under each option in turn.
CASES = {
    "damage-bonus": ("ranged --damage-bonus 2 --dice 5,5,1,1", "strain", [6, 4]),
    "friendly-fire": ("ranged --into-melee --dice 3,3,3", "ally_hit", [True, False]),
    "shield-order": ("ranged --shield --targets 2 --dice 7,7,5,5,5", "strain", [6, 4]),
    "group-size": ("ranged --shooters 3", "value", [3, 6]),
    "unaimed-sharpshooter": ("ranged --sharpshooter --dice 4,4,3", "strain", [3, 4]),
    "throw-skill": ("ranged --thrown --skill", "value", [0, 2]),
    "advantage-cancel": (
        "check --advantage 2 --opposing-advantage 1 --dice 1,1 --seed 5",
        "outcome",
        [11, 2],
    ),
    "mishap-below-one": ("check --risky --resistance 2 --dice 1,1", "mishap", [True, False]),
    "negative-resistance": ("influence --leverage total", "resistance", [-6, 0]),
    "complication-wear": ("craft --complication --dice 5,5 --seed 5", "complication_wear", [0, 1]),
    "repair-skill": ("repair --untrained", "resistance", [6, 0, 6]),
    "repair-three-wear": ("repair --wear 3 --unusable", "resistance", [9, 12]),
    "repair-material": ("repair --dice 4,4", "material_spent", [0, 1]),
    "craft-doubling": ("craft --small-kit --take-time", "hours", [64, 48]),
    "brew-lowers": ("brew --dice 5,5", "quality", ["poor", "normal"]),
    "unhurt-patient": ("stop-bleeding --patient unhurt", "resistance", [0, 6]),
    "fall-boundary": ("fall --height 5", "damage_dice", [2, 4]),
    "helpless-fall": ("fall --height 11 --helpless", "damage_dice", [8, 16]),
    "rope-holds": ("fall --height 11 --rope normal --dice 3", "damage_dice", [2, 8]),
    "rope-short-fall": ("fall --height 2 --rope normal --dice 5", "damage_dice", [2, 0]),
    "fall-strain": ("fall --height 3 --dice 3,4", "damage", [4, 7]),
}


@pytest.fixture
def options(cli):
    return {ruling["id"]: ruling["options"] for ruling in cli.json("rulings omen")["rulings"]}


def test_every_ruling_has_a_case(options):
    in_campaigns = runpy.run_path(str(Path(__file__).parent / "tabletop/test_omen_campaign_rulings.py"))
    assert options.keys() == {*CASES, *in_campaigns["CASES"], "damage-die"}


@pytest.mark.parametrize("ruling", CASES)
def test_each_option_gives_its_number_and_is_named(cli, options, ruling):
    line, key, expected = CASES[ruling]
    assert cli.json(f"omen {line}")["rulings"][ruling] == options[ruling][0]
    for option, value in zip(options[ruling], expected, strict=True):
        roll = cli.json(f"omen {line} --ruling {ruling}={option}")
        assert (roll | roll["effects"])[key] == value
        assert roll["rulings"][ruling] == option


def test_the_damage_die(cli, options):
    assert options["damage-die"] == ["d6", "d4", "d8", "d10"]
    for die in options["damage-die"]:
        odds = cli.json(f"omen melee --odds --ruling damage-die={die}")
        assert max(map(int, odds["effects"]["strain"])) == 4 * int(die[1:])
        assert odds["rulings"] == {"damage-die": die}


def test_a_trained_repairer(cli, options):
    assert options["repair-skill"] == ["penalty-only", "bonus-only", "both"]
    rolls = [cli.json(f"omen repair --ruling repair-skill={each}") for each in options["repair-skill"]]
    assert [roll["value"] for roll in rolls] == [0, 6, 6]


def test_a_plain_check_rests_on_no_ruling(cli):
    assert cli.json("omen check --difficulty hard")["rulings"] == {}
