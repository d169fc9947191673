from collections import Counter
from itertools import product
from math import prod

from hypothesis import given, settings
from hypothesis import strategies as st

from slagbord.dice.distribution import Distribution
from slagbord.dice.pools import kept_sum, pool_sum, ranked_sum

uneven = st.dictionaries(st.integers(-6, 9), st.integers(1, 4), min_size=1, max_size=4)
fair = st.integers(1, 5).map(lambda sides: dict.fromkeys(range(1, sides + 1), 1))


def brute_force(die, count, start, stop):
    weights = Counter()
    for faces in product(die, repeat=count):
        weights[sum(sorted(faces)[start:stop])] += prod(die[face] for face in faces)
    return Distribution(weights)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(uneven | fair, st.integers(0, 5), st.integers(0, 6), st.integers(0, 5))
def test_pools_equal_brute_force_and_ascend(weights, count, keep, start):
    die = Distribution(weights)
    for found, first, last in [
        (pool_sum(die, count), 0, count),
        (kept_sum(die, count, keep), max(0, count - keep), count),
        (kept_sum(die, count, keep, lowest=True), 0, keep),
        (ranked_sum(die, count, range(count)[start : start + keep]), start, start + keep),
    ]:
        assert found == brute_force(weights, count, first, last)
        assert list(found.weights) == sorted(found.weights)
