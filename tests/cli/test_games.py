import io

import pytest


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("craft --item shield --material irn", "Did you mean “iron”?"),
        ("craft --item shield", "needs a material"),
        ("craft --item rope --material iron", "Choose from: soft"),
        ("craft --item shield --material soft --weight light", "Choose from: medium"),
        ("craft --item melee-weapon --material värnglas", "no rules yet"),
        ("craft --item ranged-weapon --material iron --form bow", "crossbow"),
        ("craft --item ranged-weapon --material wood --form sling --weight heavy", "Choose light"),
        ("brew --extract medicine --effect sleeping", "Poison"),
        ("brew --extract poison --effect changed-duration", "modifies checks"),
        ("brew --extract poison --effect delayed --knowledge basic", "Fördjupad kunskap"),
        ("melee --take-time", "Manöver"),
        ("ranged --take-time", "Sikta"),
        *(
            (f"{check} --take-time", "Ta sin tid")
            for check in ("lockpick", "track", "mobility", "stop-bleeding")
        ),
        ("melee --aim 3", "0 to 2"),
        ("melee --gear 6", "The limit is 5"),
        ("ranged --distance 201", "within 200 m"),
        ("ranged --distance 41 --weapon-range 40", "within 40 m"),
        ("ranged --into-melee --complication", "Riskabelt"),
        ("check --risky --lower-to 3", "Riskabelt"),
        ("check --npc --complication", "NPC"),
        ("check --lower-to 15 --dice 2,3", "never raised"),
        ("check --dice 11,1", "from 1 to 10"),
        ("check --dice 1,1,1", "left over"),
        ("check --advantage 100000 --odds", "The limit is 50"),
        ("check --advantage 9 --risky --keep safe --odds", "fewer dice"),
        ("check --base five", "whole number"),
        ("check --ruling damage-die=d7", "“d7” is unknown"),
        ("check --physical", "--dice"),
        ("fall", "--height"),
        ("mele", "Did you mean “melee”?"),
    ],
)
def test_bad_input_gets_its_cause_and_mend(cli, line, said):
    assert said in cli.refusal(f"omen {line}")


def test_original_terms_in_any_case(cli):
    swedish = cli.json("omen TILLVERKA --item sköld --material JÄRN --weight Medeltung --seed 1")
    assert swedish == cli.json("omen craft --item shield --material iron --weight medium --seed 1")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("ranged --thrown --skill", "Pricksäkerhet"),
        ("information --gear 3", "Ta sin tid"),
        ("lockpick --gear 3", "No gear"),
    ],
)
def test_a_bonus_that_does_not_apply_is_explained(cli, line, why):
    assert cli.json(f"omen {line}")["value"] == 0
    assert why in cli.text(f"omen {line}")


def test_a_report_says_each_thing_once(cli):
    attack = cli.text("omen melee --base 8 --counter --lower-to 9 --dice 5,5,6 --seed 1")
    assert (attack.count("Damage dice"), attack.count("Motvärn dice")) == (1, 1)
    for said in (
        "= 8  Värde",
        "Motstånd = 0",
        "lowered from 18 to 9",
        "Utfall = 9",
        "2d6 [6] typed [2] rolled",
    ):
        assert said in attack


def test_a_narrow_terminal_breaks_no_name(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    listed = cli.text("vern weapons")
    assert all(weapon["name"] in listed for weapon in cli.json("vern weapons")["weapons"])


def test_a_terminal_asks_for_dice_and_choices(cli, monkeypatch):
    monkeypatch.setattr("slagbord.cli.rolls.someone_to_ask", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("11 1\n6 6\n2\n=14\n3\n"))
    said = cli.text("omen melee --physical")
    for expected in ("cannot show 11", "Utfall = 13", "Påfrestning: 14", "Cost of the Komplikation: A Komp"):
        assert expected in said


@pytest.mark.parametrize(
    "line", ["--rules a.toml omen check", "lab --rules a.toml duel", "omen --json check"]
)
def test_a_flag_before_its_command_is_told_where_to_go(cli, line):
    assert "flags after its name" in cli.refusal(line)


def test_an_unknown_flag_in_the_right_place_is_not_told_to_move(cli):
    assert "after its name" not in cli.refusal("omen check --nonsense")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("vern VÅPEN", "vern weapons"),
        ("vern rustninger", "vern armours"),
        ("omen extrakt", "omen extracts"),
        ("lab TACTICS omen", "lab tactics omen"),
        ("omen stop-bleeding --patient oskadad --odds", "omen stop-bleeding --patient unhurt --odds"),
    ],
)
def test_other_spellings_give_the_same_answer(cli, typed, meant):
    assert cli.json(typed) == cli.json(meant)
