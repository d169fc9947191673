import json
import re
from fractions import Fraction

import pytest

from slagbord.cli import main


@pytest.fixture
def run(capsys):
    def run(*arguments):
        assert main(arguments) == 0
        printed = capsys.readouterr()
        assert printed.err == ""
        return json.loads(printed.out) if "--json" in arguments else printed.out

    return run


def test_a_roll_lists_its_dice(run):
    result = run("roll", "2d6![axe]", "+", "1", "--dice", "6,2,3", "--json")
    assert result["total"] == 12
    assert result["dice"] == [
        {"purpose": "2d6! [axe]", "sides": 6, "faces": [6, 2], "typed": [True, True]},
        {"purpose": "2d6! [axe], extra dice", "sides": 6, "faces": [3], "typed": [True]},
    ]


def test_a_comparison_succeeds_or_fails(run):
    assert "2T10+4 >= 13: Failure (12 against 13)" in run("roll", "2T10+4", ">=", "13", "--dice", "4,4")
    result = run("roll", "2T10+4 >= 13", "--dice", "4,5", "--json")
    assert (result["success"], result["total"], result["compared"]) == (True, 1, [13, 13])
    assert run("odds", "2T10+4 >= 13", "--json")["success"] == "18/25"
    assert run("odds", "2T10+4 >= 13") == "2T10+4 >= 13: 72.0% chance of success\n"


def test_counted_successes_are_marked_and_the_reading_is_told(run):
    text = run("roll", "3d10>=6", "--dice", "6,5,10")
    assert "3d10>=6: 2 successes" in text
    assert "typed 6 (success), 5, 10 (success) → 2" in text
    assert "read as a count" in text
    assert "read as a count" in run("odds", "3d10>=6", "d6 > 3")
    assert "below 2" in run("odds", "d6ro<2", "--json")["notes"][0]


def test_the_text_says_which_dice_were_typed(run):
    text = run("roll", "2d6kh1+2d1+d1", "--dice", "2,5,1")
    assert text.splitlines() == [
        "2d6kh1+2d1+d1 = 8",
        "  2d6kh1: typed 2 (dropped), 5 → 5",
        "  2d1: typed 1; rolled 1 → 2",
        "  d1: rolled 1 → 1",
    ]


def test_a_seed_repeats(run):
    assert (
        run("roll", "9d20", "--seed", "-3")
        == run("roll", "9d20", "--seed", "-3")
        != run("roll", "9d20", "--seed", "4")
    )


def test_an_expression_can_start_with_a_minus(run):
    assert run("roll", "-2d20kh1", "--dice", "3,9", "--json")["total"] == -9
    assert run("odds", "--json", "-d2")["distribution"] == {"-2": "1/2", "-1": "1/2"}


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_labels_stay_text(run, command):
    text = run(command, "d4[red][/x][\x1b:smile:]")
    assert "d4[red][/x][\ufffd:smile:]" in text
    assert "\x1b" not in text


def test_odds_in_json(run):
    single = run("odds", "2d2", "--json")
    assert single == {"expression": "2d2", "distribution": {"2": "1/4", "3": "1/2", "4": "1/4"}, "mean": "3"}
    assert run("roll", "2d2", "--odds", "--json") == single
    assert run("odds", "2d2", "d4", "--json")["expressions"][0] == single
    assert run("odds", "2d2", "--at-least", "--json")["at_least"] == {"2": "1", "3": "3/4", "4": "1/4"}
    assert run("odds", "2d2", "--at-most", "--json")["at_most"] == {"2": "1/4", "3": "3/4", "4": "1"}


def test_odds_say_where_explosions_stop(run):
    assert run("odds", "d2!", "--depth", "1", "--json")["depth"] == 1
    assert "depth of 9" in run("odds", "d6!")
    assert "depth" not in run("odds", "d6")


@pytest.mark.parametrize(("text", "totals"), [("1000d6", 5001), ("100d20kh50", 951)])
def test_large_odds_are_within_the_limits(run, text, totals):
    chances = run("odds", text, "--json")["distribution"]
    assert len(chances) == totals
    assert sum(map(Fraction, chances.values())) == 1


@pytest.mark.parametrize(
    ("flags", "row"),
    [
        ((), r"\n +3 +25\.0%.* 50\.0%"),
        (("--at-least",), r"≥ 3 +50\.0%.* 75\.0%"),
        (("--at-most",), r"≤ 2 +50\.0%.* 25\.0%"),
    ],
)
def test_views_side_by_side(run, flags, row):
    assert re.search(row, run("odds", "d4", "2d2", *flags))


def test_a_wide_range_is_binned_without_losing_any_chance(run):
    rows = re.findall(r"(\d+)…(\d+) +<?([\d.]+)%", run("odds", "300d6"))
    assert 20 < len(rows) <= 40
    assert [int(low) for low, _, _ in rows] + [1801] == [300] + [int(high) + 1 for _, high, _ in rows]
    assert sum(float(chance) for _, _, chance in rows) == pytest.approx(100, abs=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("roll", "d6", "--dice", "7"), "cannot show 7"),
        (("roll", "d6", "--dice", "1,2", "--json"), "left over"),
        (("roll", "d6", "--dice", "1", "--odds"), "--dice"),
        (("roll", "5000000d10"), "10000"),
        (("odds", "d6", "1d1!"), "limit"),
        (("odds", *["1000d20"] * 8), "limit"),
        (("odds", *["d6"] * 9), "At most 8"),
        (("odds", "d6", "--at-least", "--at-most"), "Choose one"),
        (("odds", "d6", "--jsno"), "--json"),
    ],
)
def test_bad_input_gets_one_message(capsys, arguments, cause):
    assert main(arguments) != 0
    printed = capsys.readouterr()
    assert printed.out == ""
    assert cause in printed.err
    assert printed.err.count("\n") == 1
