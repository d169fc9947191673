"""A paused roll keeps its numbers and its dice, and is dropped when it has become pointless."""

import pytest

from slagbord.campaign.seats.actions import ask_for_roll
from slagbord.campaign.seats.views import log_view
from slagbord.campaigns import AddCharacters, Edit, RemoveCharacter, restore_campaign
from tests.campaign.toy import Duel, duck

DUEL = Duel(actor="Åsa", target="Bo")


def dice_of(entry):
    return [(each["purpose"], each["faces"]) for each in entry.to_json()["dice"]]


@pytest.mark.parametrize("exported", [False, True])
def test_an_edit_does_not_turn_a_hit_into_a_miss(campaign, tmp_path, exported):
    roll = campaign.do(DUEL, dice=[9], physical=True)
    for beak in (0, 1):
        campaign.do(Edit(actor="Åsa", changes={"beak": beak}))
    if exported:
        campaign.export(tmp_path / "export.json")
    with restore_campaign(tmp_path / "export.json", tmp_path / "new") if exported else campaign as campaign:
        entry = campaign.answer(roll.number, dice=[7, 2])
        assert dice_of(entry) == [("Lunge", [9]), ("Dive", [7]), ("Bite", [2])]
        assert (duck(campaign, "Bo").feathers, duck(campaign, "Åsa").beak) == (1, 1)


def test_an_undo_does_not_either(campaign):
    campaign.do(Edit(actor="Åsa", changes={"beak": 15}))
    roll = campaign.do(DUEL, dice=[15], physical=True)
    campaign.undo()
    assert dice_of(campaign.answer(roll.number, dice=[7, 2]))[1] == ("Dive", [7])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (RemoveCharacter(actor="Bo"), "left the campaign"),
        (RemoveCharacter(actor="Åsa"), "left the campaign"),
        (Edit(actor="Bo", changes={"feathers": 0}), "Nothing is left to pluck"),
    ],
)
def test_a_pointless_roll_is_dropped_with_its_reason_and_its_dice(campaign, change, reason):
    campaign.do(DUEL, dice=[9], physical=True)
    campaign.do(change)
    (dropped,) = campaign.log(1)
    assert (campaign.open_rolls(), dropped.kind, dice_of(dropped)) == ([], "cancel", [("Lunge", [9])])
    assert reason in str(dropped.report.lines[-1].text)


def test_a_request_waits_until_it_is_possible_and_goes_when_it_no_longer_is(campaign):
    campaign.do(Edit(actor="Bo", changes={"feathers": 0}))
    ask_for_roll(campaign, [DUEL])
    for changes, left in (({"coins": 1}, 1), ({"feathers": 1}, 1), ({"feathers": 0}, 0)):
        campaign.do(Edit(actor="Bo", changes=changes))
        assert len(campaign.open_rolls()) == left


def test_the_player_reads_of_the_drop_but_of_nobody_hidden(campaign):
    asa = duck(campaign, "Åsa").id
    campaign.do(AddCharacters(sheets=({"name": "Fox", "kind": "npc", "hidden": True},)))
    campaign.do(DUEL, dice=[9], physical=True)
    campaign.do(RemoveCharacter(actor="Bo"))
    newest = log_view(campaign, asa)[0]
    assert str(newest.title) == "Cancelled: Åsa: Duel → Bo"
    assert "Fox" not in newest.model_dump_json()
