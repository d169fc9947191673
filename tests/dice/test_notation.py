import subprocess
import sys
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slagbord.dice import Die, Distribution, odds, parse, roll
from slagbord.errors import InputError, LimitError


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1d20−2", [10], 8),
        ("2T10+3", [4, 9], 16),
        ("D20+1+D6", [12, 3], 16),
        ("1t6 – 1 — 1", [6], 4),
        ("\t2 d 6\u00a0+ 1\n", [1, 2], 4),
        ("d%", [100], 100),
        ("(2+3)d6", [1, 2, 3, 4, 5], 15),
        ("(1d4)d6", [2, 6, 5], 11),
        ("0d6+0", [], 0),
        ("2+3*4-10/3", [], 11),
        ("-7/2", [], -4),
        ("10-2-3", [], 5),
        ("2*--d4", [3], 6),
        ("2d6[fire (hot)] + 3 [kh]", [1, 2], 6),
        ("4d6KH3", [1, 5, 3, 6], 14),
        ("2d20kl", [7, 15], 7),
        ("2d6kh5", [2, 3], 5),
        ("2d6dl5", [2, 3], 0),
        ("5d6dl1dh1", [6, 1, 2, 3, 4], 9),
        ("2d6!", [6, 6, 6, 1, 2], 21),
        ("3d6!kh2", [6, 2, 3, 5], 11),
        ("3d6kh2!", [6, 2, 3, 5], 14),
        ("2d6ro1", [1, 4, 1], 5),
        ("2d6rr<3", [2, 3, 1, 2, 5], 8),
        ("2d6ro>5", [5, 6, 2], 7),
        ("2d6kl1ro1", [1, 1, 4], 4),
        ("3d6min2max5", [1, 3, 6], 10),
        ("d6max5!", [6], 5),
        ("d6!max5", [6, 6, 1], 11),
        ("d6ro1!", [1, 6, 1], 7),
        ("2d6ro<=2", [2, 3, 1], 4),
        ("2d6rr>=5", [5, 4, 6, 1], 5),
        ("3d6!>=5", [5, 6, 4, 5, 1, 2], 23),
        ("3d6!>5", [5, 6, 4, 5], 20),
        ("2d6!1", [1, 6, 3], 10),
        ("4d10cs>=6", [6, 5, 10, 1], 2),
        ("3d10!cs≥8 + 1", [10, 8, 7, 9], 4),
        ("4d6kl2CS6", [6, 6, 6, 1], 1),
        ("2d6ro1cs<3", [1, 2, 5], 1),
        ("(d20+5 >= 15) * 2d6", [10, 3, 4], 7),
        ("(3d6>=5) + (2d8>=5)", [5, 6, 1, 8, 4], 3),
        pytest.param("+".join(["1"] * 500), [], 500, id="long sum"),
        pytest.param("(" * 50 + "1" + ")d1" * 50, [1] * 50, 1, id="deep counts"),
    ],
)
def test_given_faces(text, faces, total):
    assert roll(text, dice=faces).total == total


@pytest.mark.parametrize(
    ("text", "faces", "total", "compared"),
    [
        ("2T10+4 >= 13", [4, 5], 1, (13, 13)),
        ("2T10+4>13", [4, 5], 0, (13, 13)),
        ("4+2T10≥9", [2, 3], 1, (9, 9)),
        ("d20 <= d12", [9, 3], 0, (9, 3)),
        ("3d6>=2d6", [1, 2, 3, 3, 3], 1, (6, 6)),
        ("2d6>=7", [3, 4], 1, (7, 7)),
        ("2d6==7", [3, 4], 1, (7, 7)),
        ("2d10 >= 9", [4, 5], 1, (9, 9)),
        ("(2d10)>=9", [4, 5], 1, (9, 9)),
        ("2d20kh1>=15", [15, 20], 1, (20, 15)),
        ("d6! >= 4", [6, 5], 1, (11, 4)),
        ("3d6cs>=5 >= 2", [5, 1, 1], 0, (1, 2)),
        ("2d10>=9", [4, 5], 0, None),
        ("3d6=6", [6, 6, 1], 2, None),
        ("4d10 >= 3", [3, 2, 9, 9], 3, None),
    ],
)
def test_a_sign_compares_the_total_or_counts_the_dice(text, faces, total, compared):
    rolled = roll(text, dice=faces)
    assert (rolled.total, rolled.compared) == (total, compared)


@pytest.mark.parametrize("text", ["3d6>=5[fire]", "3d6[fire]>=5", "3d6cs>=5 [fire]"])
def test_counted_dice_keep_their_label_and_count_as_one_or_nothing(text):
    (pool,) = roll(text, dice=[5, 4, 6]).pools
    assert (pool.label, pool.total, pool.dice) == ("fire", 2, (Die(5, 1), Die(4, 0), Die(6, 1)))


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("3d6kh2dl1", ["from left to right"]),
        ("2d6ro<2 + d8ro<2", ["below 2. To include 2, write ro<=2."]),
        ("3d6!>5", ["above 5. To include 5, write !>=5."]),
        ("10d10>=6", ["count of successes. To compare the total, write (10d10)>=6."]),
        ("10d10>6", ["count of successes", "above 6"]),
        ("2d10 >= 9", ["The total is compared. To count successes, write 2d10cs>=9."]),
        ("5d10>=8+1", ["write 5d10cs>=8."]),
        ("2d6+3d6>=5", ["write 3d6cs>=5."]),
        *((text, []) for text in ["4d6kh3", "2d6ro<=2", "10d10cs>=6", "2T10+4 > 13", "2d6>=7", "d20>=15"]),
    ],
)
def test_what_rollers_read_differently_gets_a_note(text, notes):
    for found, expected in zip(parse(text).notes, notes, strict=True):
        assert expected in str(found)


@pytest.mark.parametrize(
    ("text", "seems"),
    [
        ("4dF+1", "“4dF\\+1” at character 1 .*Fudge"),
        ("1+round(1d6/2)", "character 3 .*rounding"),
        ("max(d6,d8)", "choice among"),
        ("{d6,d8}kh1", "choice among"),
        ("abs(d6-d6)", "a function"),
        ("d6!!", "compounding"),
        ("d6!p", "penetrating"),
        ("3d6!=5", "not equal"),
        ("10d10>6f1", "failures"),
        ("4d6sd", "sorting"),
        ("4d6u", "reroll of equal"),
        ("4d6mt", "search for equal"),
        ("2d6**2", "power"),
        ("d6%2", "remainder"),
        ("6#4d6", "series"),
        ("d20+@str", "from a sheet"),
        ("d20 adv", "advantage"),
        ("d{1,1,2}", "own faces"),
        ("d(2+4)", "number of sides"),
    ],
)
def test_notation_that_is_not_built_is_named(text, seems):
    with pytest.raises(InputError, match=f"{seems}.*which is not built"):
        parse(text)


def test_the_stand_in_for_fudge_dice_has_their_odds():
    sums = Counter(map(sum, product([-1, 0, 1], repeat=4)))
    assert odds("4d3-8") == Distribution(sums)


def test_each_die_tells_what_became_of_it():
    first, second = roll("3d6ro1!kh3min3[axe] + (d4[a])[b]", dice=[1, 6, 2, 4, 1, 3]).pools
    assert (first.notation, first.label, first.total) == ("3d6ro1!kh3min3", "axe", 13)
    assert first.dice == (
        Die(1, 1, "rerolled"),
        Die(6, 6, exploded=True),
        Die(2, 3),
        Die(4, 4),
        Die(1, 1, "dropped"),
    )
    assert (second.label, second.dice) == ("a", (Die(3, 3),))


def test_a_seed_repeats_and_given_dice_come_first():
    first = roll("20d20", dice=[7], seed=1).pools
    assert first == roll("20d20", dice=[7], seed=1).pools != roll("20d20", dice=[7], seed=2).pools
    assert first[0].dice[0].face == 7


@pytest.mark.parametrize("sides", [1, 2, 6, 8, 10])
def test_unseeded_dice_are_fair(sides):
    seen = Counter(die.face for die in roll(f"10000d{sides}").pools[0].dice)
    assert sorted(seen) == list(range(1, sides + 1))
    assert all(abs(times - 10_000 / sides) < 350 for times in seen.values())  # Seven standard deviations.


@pytest.mark.parametrize("work", [roll, odds])
@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("4d6k3", "kh"),
        ("2d6r1", "ro to reroll"),
        ("2d6x", "! to explode"),
        ("4d6d1", "dl"),
        ("2d6ro", "2d6ro1"),
        ("2d6min", "min2"),
        ("5kh1", "after the dice"),
        ("2d", "sides"),
        ("d0", "no sides"),
        ("d6!kh1!", "more than one"),
        ("d6!>=8", "space after"),
        ("2d6>=", "ends too early"),
        ("2d6=>7", "comparisons are"),
        ("1<d6<5", "brackets round"),
        ("10d10>=8!", "modifiers first"),
        ("4d6cs", "name the faces"),
        ("4d6e6", "write !"),
        ("6/(d6>6)", "zero"),
        ("1 < 6/(d2/3)", "zero"),
        ("1.5d6", "whole numbers"),
        ("2d6+", "ends too early"),
        ("(2d6", "never closed"),
        ("2d6)", "brackets"),
        ("2d6[fire", "label"),
        (" ", "empty"),
        ("d6/0", "zero"),
        ("d6/(d2/3)", "zero"),
        ("(1-2)d6", "0 or more"),
    ],
)
def test_bad_notation_gets_a_fix(work, text, hint):
    with pytest.raises(InputError, match=hint):
        work(text)


def test_a_divisor_that_can_be_zero_stops_odds_and_that_roll_only():
    assert roll("6/(d3-1)", dice=[3]).total == 3
    with pytest.raises(InputError, match="zero"):
        roll("6/(d3-1)", dice=[1])
    with pytest.raises(InputError, match="zero"):
        odds("6/(d3-1)")


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("5000000d10", "10000 dice"),
        ("6000d6+6000d6", "10000 dice"),
        ("(d1000*d1000)d6", "10000 dice"),
        ("1d1!", "limit of 50000"),
        ("d6rr<7", "limit of 50000"),
        ("3d6!>=1", "limit of 50000"),
        ("6000d6 > 6000d6", "10000 dice"),
        ("d1rr1", "limit of 50000"),
        ("d1000001", "1000000 sides"),
        ("999999999*999999999", "limit"),
        pytest.param("(" * 400 + "1" + ")" * 400, "50 deep", id="400 brackets"),
        pytest.param("1+" * 50_000, "1000 characters", id="100000 characters"),
    ],
)
def test_runaway_input_is_refused_when_parsed(text, limit):
    with pytest.raises(LimitError, match=limit):
        parse(text)


def test_endless_rerolls_stop_at_the_limit():
    with pytest.raises(LimitError, match="50000"):
        roll("1000d1000000rr>1", seed=1)


@pytest.mark.parametrize(
    "text",
    [
        "10000d6",
        "1000d100",
        "d1000000",
        "1000d20kh500",
        "d9999*d9999",
        "30d20kh15!kh9",
        "(90d100)d100",
        "10000d10>=6",
        "100d100!>=50",
        "900d20kh400cs7",
        "999d6 > 999d6",
    ],
)
def test_odds_past_a_limit_are_refused(text):
    with pytest.raises(LimitError, match="limit"):
        odds(text)


@pytest.mark.parametrize("depth", [-1, 101])
def test_the_depth_is_limited(depth):
    with pytest.raises(LimitError, match="100"):
        odds("d6!", depth=depth)


PIECES = [*"0123dt%+-*/() ![]<>=kx٣ı", "d4", "2d3", "kh", "dl", "ro", "rr", "min", "max", "cs"]  # noqa: RUF001


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), st.sampled_from(["", "2d4"]))
def test_any_text_is_refused_or_rolls_a_possible_total(rest, start):
    try:
        total, possible = roll(start + rest, seed=1).total, odds(start + rest).weights
    except InputError:
        return
    assert total in possible


def test_dice_sources_do_not_load_the_parser():
    script = "import sys, slagbord.dice.live; print('lark' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
