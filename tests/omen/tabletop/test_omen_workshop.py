import pytest

from slagbord.errors import InputError, RuleError


@pytest.mark.parametrize(
    ("station", "workers", "hours"),
    [("light", 1, 16), ("medium", 4, 16), ("medium", 5, 8), ("heavy", 40, 8), ("heavy", 41, 4)],
)
def test_a_station_stands_in_for_the_kit_and_works_as_fast_as_its_crew_allows(table, station, workers, hours):
    game = table({"experience": 20, "materials": ["2 Trä"]})
    game.do("scene", station=station, workers=workers)
    made = game.do("craft", actor="Ada", item="shield", weight="medium", material="wood")
    assert made.data["effects"]["hours"] == hours
    game.do("wait", hours=hours)
    assert [item["kind"] for item in game["Ada"]["items"]] == ["shield"]


def test_a_repair_of_something_that_no_sheet_lists(table):
    game = table({"weapons": "Dolk"})
    with pytest.raises(InputError, match="give its Slitage"):
        game.do("repair", actor="Ada")
    roll = game.do("repair", 10, 10, actor="Ada", wear=2, untrained=False).data
    assert (roll["resistance"], roll["effects"]["wear_removed"]) == (6, 2)
    game.do("wait", hours=2)
    assert (game["Ada"]["work"], game["Ada"]["items"]) == ([], [])


def test_an_item_under_repair_is_not_repaired_again(table):
    game = table({"skills": ["Hantverk"], "weapons": [{"name": "Yxa", "wear": 1}]})
    game.do("repair", 9, 9, actor="Ada")
    with pytest.raises(RuleError, match="repair"):
        game.do("repair", 9, 9, actor="Ada", item="Yxa")
    assert len(game["Ada"]["work"]) == 1
