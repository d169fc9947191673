from fractions import Fraction

import pytest

from slagbord import dice
from slagbord.core.actions.odds import Measure
from slagbord.messages import msg
from slagbord.web.charts import chart


def charted(distribution):
    return chart(Measure(("it",), msg("It"), distribution))


def test_a_histogram_shows_gaps_and_the_mean():
    drawn = charted(dice.Distribution({0: 2, 2: 1, 3: 1}))
    assert [(each.first, each.height) for each in drawn.columns] == [
        ("0", 1),
        ("1", 0),
        ("2", 0.5),
        ("3", 0.5),
    ]
    assert str(drawn.mean) == "1.25"
    assert [(row.exact, row.at_least) for row in drawn.rows] == [("1/2", 1), ("1/4", 0.5), ("1/4", 0.25)]


@pytest.mark.parametrize("expression", ["1d1000", "100d6", "1d6*1000"])
def test_many_values_fit_in_few_columns(expression):
    columns = charted(dice.odds(expression)).columns
    assert len(columns) <= 48
    assert sum(column.chance for column in columns) == pytest.approx(1, abs=1e-3)


def test_names_for_values_that_cannot_come_up_leave_a_histogram():
    assert chart(Measure(("it",), msg("It"), dice.odds("1d6"), {None: msg("None")})).shape == "histogram"


def test_yes_or_no_is_one_chance():
    drawn = charted(dice.Distribution({True: 1, False: 2}))
    assert (drawn.shape, drawn.chance) == ("chance", Fraction(1, 3))
