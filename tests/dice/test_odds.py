from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from slagbord.dice import odds, parse
from slagbord.dice.live import DiceNeeded, GivenDice

COMPARE = {"": int.__eq__, "<": int.__lt__, ">": int.__gt__, "<=": int.__le__, ">=": int.__ge__}


def fates(value, sides, name, comparison, number, depth):
    """Every list of dice that one die can turn into, with its chance."""
    faces = range(1, sides + 1)
    if name in ("min", "max"):
        return [([max(value, number) if name == "min" else min(value, number)], 1)]
    if name == "!" and COMPARE[comparison](value, number or sides) and depth:
        return [
            ([value, *rest], Fraction(chance, sides))
            for face in faces
            for rest, chance in fates(face, sides, name, comparison, number, depth - 1)
        ]
    if name in ("ro", "rr") and COMPARE[comparison](value, number):
        allowed = [face for face in faces if name == "ro" or not COMPARE[comparison](face, number)]
        return [([face], Fraction(1, len(allowed))) for face in allowed]
    return [([value], 1)]


def joined(choices):
    hands = {(): Fraction(1)}
    for options in choices:
        grown = Counter()
        for hand, chance in hands.items():
            for dice, other in options:
                grown[tuple(sorted([*hand, *dice]))] += chance * other
        hands = grown
    return hands


def oracle(count, sides, modifiers, depth, worth=int):
    """One modifier at a time on whole hands, in fractions, with none of the product's code."""
    hands = joined([[([face], Fraction(1, sides)) for face in range(1, sides + 1)]] * count)
    for name, comparison, number in modifiers:
        after = Counter()
        for hand, chance in hands.items():
            if name[0] in "kd":
                ranked = sorted(hand, reverse=name[1] == "h")
                after[tuple(sorted(ranked[:number] if name[0] == "k" else ranked[number:]))] += chance
            else:
                for new, other in joined(
                    fates(v, sides, name, comparison, number, depth) for v in hand
                ).items():
                    after[new] += chance * other
        hands = after
    totals = Counter()
    for hand, chance in hands.items():
        totals[sum(map(worth, hand))] += chance
    return dict(totals)


def by_rolling(text, given=(), chance=Fraction(1)):
    """Roll the expression with every possible row of faces."""
    try:
        return Counter({parse(text).roll(GivenDice(given)).total: chance})
    except DiceNeeded as needed:
        totals = Counter()
        for face in range(1, needed.sides + 1):
            totals.update(by_rolling(text, (*given, face), chance / needed.sides))
        return totals


def written(count, sides, modifiers):
    return f"{count}d{sides}" + "".join(
        n if (n, c, number) == EXPLODE else f"{n}{c}{number}" for n, c, number in modifiers
    )


finite = st.one_of(
    st.tuples(st.sampled_from(["kh", "kl", "dh", "dl"]), st.just(""), st.integers(0, 4)),
    st.tuples(st.sampled_from(["min", "max"]), st.just(""), st.integers(0, 5)),
    st.tuples(st.just("ro"), st.sampled_from(list(COMPARE)), st.integers(0, 4)),
)
repeated = st.sampled_from([("rr", "", 1), ("rr", "", 3), ("rr", "<", 2), ("rr", ">", 1)])
EXPLODE = ("!", "", 0)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.integers(0, 4),
    st.integers(2, 4),
    st.lists(finite | repeated, max_size=4),
    st.none() | st.integers(0, 4),
    st.integers(0, 2),
)
@example(5, 6, [("dl", "", 1), ("dh", "", 1)], None, 0)
@example(4, 6, [("ro", "", 1), ("kh", "", 3)], None, 0)
@example(4, 6, [("kh", "", 3), ("min", "", 2)], None, 0)
@example(3, 6, [("kh", "", 2)], 0, 9)
@example(3, 4, [("dl", "", 1), ("min", "", 2), ("dh", "", 2)], 0, 3)
@example(3, 4, [("kh", "", 2), ("ro", "", 4), ("dl", "", 1)], 1, 2)
def test_any_row_of_modifiers_equals_the_oracle(count, sides, modifiers, explode_at, depth):
    if explode_at is not None:
        modifiers = [*modifiers[:explode_at], EXPLODE, *modifiers[explode_at:]]
    found = odds(written(count, sides, modifiers), depth=depth)
    assert dict(found.items()) == oracle(count, sides, modifiers, depth)
    assert list(found.weights) == sorted(found.weights)


thresholds = st.sampled_from([("!", ">=", 2), ("!", ">", 2), ("!", "<", 3), ("!", "", 1), ("!", "", 2)])
counting = st.tuples(st.just("cs"), st.sampled_from(list(COMPARE)), st.integers(0, 5))


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.integers(0, 3),
    st.integers(3, 4),
    st.lists(finite | repeated, max_size=2),
    st.lists(thresholds | st.just(EXPLODE), max_size=1),
    st.lists(finite | repeated, max_size=2),
    st.none() | counting,
    st.integers(0, 2),
)
@example(5, 6, [("dl", "", 1), ("dh", "", 1)], [], [], ("cs", "", 3), 0)
@example(3, 6, [], [EXPLODE], [("kh", "", 2)], ("cs", "", 4), 3)
@example(3, 6, [], [("!", ">=", 5)], [("dl", "", 1)], ("cs", "<=", 5), 2)
@example(3, 5, [], [("!", ">=", 3)], [("max", "", 4), ("dl", "", 1), ("dh", "", 2)], None, 2)
@example(3, 5, [], [("!", ">=", 3)], [("kl", "", 4)], ("cs", "", 4), 2)
@example(2, 4, [("min", "", 5)], [("!", ">", 3)], [], None, 2)
def test_thresholds_and_counts_equal_the_oracle(count, sides, before, explode, after, counted, depth):
    modifiers = [*before, *explode, *after]
    worth = (lambda value: COMPARE[counted[1]](value, counted[2])) if counted else int
    found = odds(written(count, sides, [*modifiers, counted] if counted else modifiers), depth=depth)
    assert dict(found.items()) == oracle(count, sides, modifiers, depth, worth)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, 3), st.integers(1, 3), st.lists(finite, max_size=3), st.lists(counting, max_size=1))
def test_rolling_every_face_gives_the_odds(count, sides, modifiers, counted):
    text = written(count, sides, modifiers + counted)
    assert dict(odds(text).items()) == dict(by_rolling(text))


@pytest.mark.parametrize(
    "text",
    [
        "(1d4)d3",
        "(1d3-1)d4kh1",
        "-2d4*d3/2",
        "(d6-3)/(d2*2-3)",
        "d4-d4*-d2",
        "((1d2)d2)d2",
        "7/2",
        "d%",
        "2d4+1 >= d8",
        "(d4<3)*d6",
        "(2d3>=2)d2",
        "(d3)d4>2",
        "2d3 = 4",
    ],
)
def test_arithmetic_equals_rolling_every_face(text):
    assert dict(odds(text).items()) == dict(by_rolling(text))


@pytest.mark.parametrize(("text", "mean"), [("2d20kh1", "553/40"), ("4d6kh3", "15869/1296")])
def test_means_heed_the_modifier(text, mean):
    assert odds(text).mean() == Fraction(mean)


d = icepool.d


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("100d6", lambda: 100 @ d(6)),
        ("20d10kh10", lambda: d(10).highest(20, 10)),
        ("30d12kl11", lambda: d(12).lowest(30, 11)),
        ("20d8dl4dh6", lambda: d(8).pool(20)[4:14].sum()),
        ("15d8ro<3kh6", lambda: d(8).reroll([1, 2], depth=1).highest(15, 6)),
        ("12d6!", lambda: 12 @ d(6).explode(depth=9)),
        ("6d6!kh3", lambda: d(6).explode_to_pool(6, depth=9).highest(3).sum()),
        ("2T10+4 >= 13", lambda: (2 @ d(10) + 4 >= 13).map({False: 0, True: 1})),
        ("20d6 > 10d12+5", lambda: (20 @ d(6) > 10 @ d(12) + 5).map({False: 0, True: 1})),
        ("200d10>=6", lambda: 200 @ (d(10) >= 6)),
        ("8d6!>=5", lambda: 8 @ d(6).explode([5, 6], depth=9)),
        ("4d6!>=5dl1", lambda: d(6).explode_to_pool(4, [5, 6], depth=9).lowest(drop=1).sum()),
        ("4d6!>4kh3", lambda: d(6).explode_to_pool(4, [5, 6], depth=9).highest(3).sum()),
        (
            "5d10!>=9cs>=8",
            lambda: d(10).explode_to_pool(5, [9, 10], depth=9).keep_outcomes([8, 9, 10]).size(),
        ),
        ("30d10kh12cs>=8", lambda: d(10).pool(30).highest(12).keep_outcomes([8, 9, 10]).size()),
        ("20d6kl9cs3", lambda: d(6).pool(20).lowest(9).keep_outcomes([3]).size()),
        ("(3d6)d8rr1-2d10", lambda: (3 @ d(6)) @ d(8).reroll([1], depth="inf") - 2 @ d(10)),
    ],
)
def test_large_pools_equal_icepool(text, reference):
    die = reference()
    assert dict(odds(text).items()) == {
        total: die.probability(total) for total, weight in die.items() if weight
    }


def test_the_last_face_stands_at_the_depth():
    assert odds("d6!", depth=1).probability(12) == Fraction(1, 36)
    assert max(odds("d6!").weights) == 60
    assert parse("1+(d6!)d4").explodes
    assert not parse("4d6rr1").explodes
