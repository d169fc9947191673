"""Things are given as they are written, and followed by their ids."""

import pytest

from slagbord.campaign.seats.actions import answer_seen, play_at_table
from slagbord.campaign.seats.views import table_view
from slagbord.campaigns import Edit
from slagbord.core.state.unknowns import Missing
from slagbord.errors import InputError, RuleError
from slagbord.omen.tabletop import Give, TakeDose
from slagbord.omen.upgrades import document_2

PLATE = {"name": "Plåt", "kind": "armour", "armour": 3, "weight": "heavy"}


def ada(game):
    return game.campaign.world().find("Ada")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"item": "Spjut", "bonus": 2}, [("Spjut", "melee-weapon", 2, 0)]),
        ({"item": "Yxa +3"}, [("Yxa", "melee-weapon", 3, 0)]),
        ({"item": "Klubba+1"}, [("Klubba", "melee-weapon", 1, 0)]),
        (
            {"item": "Dolk +2, Jaktbåge +3"},
            [("Dolk", "melee-weapon", 2, 0), ("Jaktbåge", "ranged-weapon", 3, 0)],
        ),
        ({"item": "Brynja", "kind": "armour", "bonus": 3}, [("Brynja", "armour", 0, 3)]),
        ({"item": "Läderrustning +2"}, [("Läderrustning", "armour", 0, 2)]),
        ({"item": "Rep +1, Lykta"}, [("Rep", "rope", 1, 0), ("Lykta", "other", 0, 0)]),
        ({"item": "Lykta +1", "kind": "other"}, [("Lykta", "other", 1, 0)]),
    ],
)
def test_something_new_is_read_as_on_a_sheet(table, fields, expected):
    game = table()
    game.do("give", actor="Ada", **fields)
    assert [(each.name, each.kind, each.bonus, each.armour) for each in ada(game).gear] == expected


def test_new_stock_joins_the_row_of_its_sort(table):
    game = table({"materials": "1 Järn"})
    row = ada(game).materials[0].id
    game.do("give", actor="Ada", item="3 Järn, 2 Medicin")
    assert [(each.id, each.units) for each in ada(game).materials] == [(row, 4)]
    assert (ada(game).extracts[0].doses, ada(game).gear) == (2, [])


@pytest.mark.parametrize("by_player", [False, True])
def test_a_hand_over_to_nobody_asks_to_whom(table, by_player):
    game = table({"weapons": "Dolk"}, more=[{"name": "Varg", "hidden": True}])
    dagger = ada(game).weapons[0].id
    with pytest.raises(Missing) as asked:
        play_at_table(game.campaign, Give(actor="Ada", item=dagger), ada(game).id if by_player else None)
    assert [str(each.label) for each in asked.value.unknown.options] == ["Bo"]
    with pytest.raises(InputError, match="Choose who"):
        game.do("give", actor="Ada", item=dagger)
    game.do("give", actor="Ada", item=dagger, target="Bo")
    assert (ada(game).gear, game["Bo"]["weapons"][0]["id"]) == ([], dagger)
    with pytest.raises(RuleError, match="no longer has"):
        game.do("drop", actor="Ada", item=dagger)


def test_the_row_that_was_tapped_is_handed_over_or_taken(table):
    rows = ["Medicin", {"extract": "Medicin", "effects": "Motgift"}, {"extract": "Medicin", "delay_hours": 2}]
    game = table({"extracts": rows, "damage": 5})
    plain, antidote, slow = (each.id for each in ada(game).extracts)
    game.do("give", actor="Ada", item=antidote, target="Bo")
    game.do("dose", actor="Ada", extract="medicine", stock=slow)
    assert game["Bo"]["extracts"][0]["effects"] == ["antidote"]
    assert ([each.id for each in ada(game).extracts], ada(game).doses[0].starts_in) == ([plain], 120)


def test_a_player_who_doses_a_foe_needs_the_game_masters_yes(table):
    game = table({"extracts": "Gift"})
    play_at_table(game.campaign, TakeDose(actor="Ada", extract="poison", target="Bo"), ada(game).id)
    assert game["Bo"]["doses"] == []
    answer_seen(game.campaign, table_view(game.campaign, None).questions[0].key)
    assert (len(game["Bo"]["doses"]), ada(game).extracts) == (1, [])


def test_a_spare_armour_of_the_same_name_is_the_one_put_on(table):
    game = table({"armour": PLATE | {"wear": 2}, "items": [PLATE]})
    worn, spare = (each.id for each in ada(game).gear)
    game.do("equip", actor="Ada", item=spare)
    assert [(each.id, each.wear) for each in ada(game).gear] == [(spare, 0), (worn, 2)]


def test_a_repair_follows_its_item_when_the_names_are_swapped(table):
    game = table({"experience": 20, "weapons": [{"name": name, "wear": 1} for name in ("Dolk", "Kniv")]})
    game.do("repair", 10, 10, actor="Ada", item="Dolk")
    game.campaign.do(Edit(actor="Ada", changes={"weapons.1.name": "Kniv", "weapons.2.name": "Dolk"}))
    assert game["Ada"]["work"][0]["repairs"] == "Kniv"
    game.do("wait", hours=100)
    assert [each.wear for each in ada(game).weapons] == [0, 1]


def test_armour_goes_on_being_put_on_when_renamed_but_not_when_replaced(table):
    game = table({"items": [PLATE]}, rulings={"donning": "on"})
    game.do("equip", actor="Ada", item="Plåt")
    game.campaign.do(Edit(actor="Ada", changes={"armour.name": "Harnesk"}))
    assert game["Ada"]["donning"] == {"item": "Harnesk", "rounds": 0, "helped": False, "halted": False}
    game.campaign.do(Edit(actor="Ada", changes={"armour": None}))
    assert game["Ada"]["donning"] is None


def test_a_queued_job_shows_the_whole_wait(table):
    game = table({"work": [{"check": "craft", "minutes": 32 * 60}, {"check": "repair", "minutes": 4 * 60}]})
    assert [each["text"].split(", ", 1)[1] for each in game.state["clocks"]] == [
        "32 h left",
        "queued, done in 36 h",
    ]


def test_format_1_links_a_repair_to_an_item_on_another_sheet():
    owner = document_2("character/c1", {"weapons": [{"name": "Dolk"}, {"name": "Yxa"}]})
    smith = document_2("character/c2", {"work": [{"repairs": "Yxa", "owner": "c1"}]})
    assert owner["weapons"][0]["id"] != owner["weapons"][1]["id"] == smith["work"][0]["repairs_id"]
