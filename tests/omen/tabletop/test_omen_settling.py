import pytest

from slagbord.campaigns import Edit, RemoveCharacter
from slagbord.errors import InputError, LimitError, RuleError


@pytest.fixture
def fight(table):
    game = table({"health": 3}, {"bleeding": 1}, more=[{"name": "Cy"}])
    game.do("start-fight", order=["Ada", "Bo", "Cy"])
    return game


def edit(game, document, changes):
    game.campaign.do(Edit(document=document, changes=changes))


@pytest.mark.parametrize(
    "command",
    [Edit(actor="Ada", changes={"damage": 7}), RemoveCharacter(actor="Ada")],
    ids=["edit", "remove"],
)
def test_the_turn_passes_from_one_who_cannot_take_it(fight, command):
    before = fight.state
    told = [str(line.text) for line in fight.campaign.do(command).report.lines]
    assert {"Round 1: Bo acts.", "Bo: Skada +1, now 1."} <= set(told)
    fight.campaign.undo()
    assert (fight.state, fight["Bo"]["damage"]) == (before, 0)


def test_motvarn_that_fells_the_attacker_passes_the_turn(fight):
    report = fight.do("melee", 1, 1, 6, 6, 6, 6, actor="Ada", target="Bo", counter=True)
    assert (report.data["degree"], fight["Ada"]["condition"]) == ("VML", "down")
    assert fight.state["fight"]["turn"] == "Bo"


def test_one_who_bleeds_out_as_the_turn_begins_is_passed_over(fight):
    fight.do("damage", actor="Bo", damage=20)
    assert fight.do("next-turn").data["turn"] == "Cy"


def test_the_first_to_be_healed_acts_when_all_had_fallen(fight):
    for name in ("Cy", "Bo", "Ada"):
        fight.do("damage", actor=name, damage=21)
    fight.do("heal", actor="Cy", fully=True)
    assert fight.state["fight"]["turn"] == "Cy"


def test_removing_everyone_ends_the_fight(fight):
    for name in ("Cy", "Ada", "Bo"):
        fight.campaign.do(RemoveCharacter(actor=name))
    assert fight.state["fight"] is None


@pytest.mark.parametrize(
    ("document", "changes", "words"),
    [
        ("procedure", {"costs.lod": 1}, "Did you mean “load”"),
        ("scene", {"light": "drak"}, "Did you mean “dark”"),
        ("scene", {"station": "x"}, "station.*unknown"),
        ("scene", {"ground": "x"}, "ground.*unknown"),
        ("stretch", {"exposure": "x"}, "exposure.*unknown"),
        ("locks", {"locks": [{"name": "Port", "difficulty": "x"}]}, "difficulty.*unknown"),
        ("fight", {"turn": "Zed"}, "Zed.*unknown"),
        ("fight", {"order.2.id": "Zed"}, "Zed.*unknown"),
        ("fight", {"order.2.id": "Cy"}, "each once"),
    ],
)
def test_an_edit_that_names_nothing_is_refused(fight, document, changes, words):
    before = fight.state
    with pytest.raises(InputError, match=words):
        edit(fight, document, changes)
    assert fight.state == before


def test_an_edit_may_use_the_terms_of_the_game(fight):
    edit(fight, "scene", {"light": "Mörkt"})
    edit(fight, "procedure", {"costs.guard": 0})
    edit(fight, "procedure", {"costs.Gard": 2})
    assert fight.state["scene"]["light"] == "dark"
    assert fight.state["fight"]["order"][0]["open_actions"]["guard"] == 2


def test_an_error_counts_places_as_the_edit_does(table):
    game = table({"weapons": "Dolk"})
    with pytest.raises(LimitError, match=r"weapons\.1\.bonus"):
        game.campaign.do(Edit(actor="Ada", changes={"weapons.1.bonus": 9}))
    with pytest.raises(InputError, match=r"mean “weapons\.1\.bonus”"):
        game.campaign.do(Edit(actor="Ada", changes={"weapons.1.bonsu": 1}))


@pytest.mark.parametrize("check", ["vigilance", "sense"])
def test_pa_sin_vakt_costs_a_point_in_a_fight(fight, check):
    fight.do(check, actor="Ada")
    fight.do(check, actor="Cy")
    fight.do(check, actor="Ada", alertness="alert")
    assert fight.state["fight"]["order"][0]["points"] == 1
    with pytest.raises(RuleError, match="På sin vakt costs 1"):
        fight.do(check, actor="Cy", alertness="alert")
    fight.do("end-fight")
    assert fight.do(check, actor="Cy", alertness="alert").data["resistance"] == -3
