import pytest

from slagbord.campaigns import Coins, Edit, Entry, open_campaign
from slagbord.errors import AccessError, InputError, RuleError
from tests.campaign.toy import Peck, duck, state

PECK = Peck(actor="Bo", target="Åsa")


def test_several_rolls_wait_across_a_restart(path):
    with open_campaign(path) as campaign:
        before = state(campaign)["characters"]
        first = campaign.do(PECK, ask=True)
        second = campaign.do(PECK, dice=[1, 2], ask=True, rulings={"sting": "sharp"})
        assert state(campaign)["characters"] == before
    with open_campaign(path) as campaign:
        assert campaign.open_rolls() == [first, second]
        assert campaign.answer(second.number, choice="again", dice=[1]).report.data["plucked"] == 8
        rolled = sum(die.value for dice in first.progress.dice.values() for die in dice)
        assert campaign.answer(first.number).report.data["plucked"] == rolled
        assert (duck(campaign, "Åsa").feathers, campaign.open_rolls()) == (30 - 8 - rolled, [])


def test_physical_dice_are_asked_for_one_pool_at_a_time(path):
    with open_campaign(path) as campaign:
        roll = campaign.do(PECK, ask=True, physical=True)
        assert (roll.question.count, roll.question.sides) == (2, 6)
        for wrong in ({"dice": [7]}, {"choice": "again"}):
            with pytest.raises(InputError):
                campaign.answer(roll.number, **wrong)
        assert campaign.answer(roll.number, dice=[6]).question.count == 1
    with open_campaign(path) as campaign:
        assert campaign.answer(roll.number, dice=[5]).question.kind == "decision"
        assert campaign.answer(roll.number, choice="again").question.count == 1
        done = campaign.answer(roll.number, dice=[2]).to_json()
        assert (done["plucked"], [draw["typed"] for draw in done["dice"]]) == (13, [[True, True], [True]])


def test_an_answer_to_an_earlier_question_is_refused(campaign):
    roll = campaign.do(PECK, ask=True, physical=True)
    campaign.answer(roll.number, dice=[1, 1], step=roll.step)
    with pytest.raises(RuleError, match="already been answered"):
        campaign.answer(roll.number, step=roll.step)


def test_a_roll_lands_on_the_state_as_it_is_when_answered(campaign):
    roll = campaign.do(PECK, dice=[2, 2], ask=True)
    campaign.do(Edit(actor="Åsa", changes={"feathers": 20}))
    campaign.answer(roll.number)
    assert duck(campaign, "Åsa").feathers == 16


def test_a_cancelled_roll_leaves_its_dice_in_the_log(campaign):
    before = state(campaign)
    campaign.cancel(campaign.do(PECK, dice=[2, 3], ask=True).number)
    assert state(campaign) == before
    assert campaign.log()[-1].to_json()["dice"][0]["faces"] == [2, 3]


def test_a_repeated_request_does_nothing(path):
    with open_campaign(path) as campaign:
        first = campaign.do(Coins(actor="Bo", amount=5), request="a")
        roll = campaign.do(PECK, ask=True, request="b")
    with open_campaign(path) as campaign:
        assert campaign.do(Coins(actor="Bo", amount=5), request="a") == first
        assert campaign.do(PECK, ask=True, request="b") == roll
        done = campaign.answer(roll.number, request="c")
        assert isinstance(done, Entry)
        assert campaign.answer(roll.number, request="c") == campaign.do(PECK, request="b") == done
        assert campaign.undo(request="d") == campaign.undo(request="d")
        assert (duck(campaign, "Bo").coins, len(campaign.log())) == (5, 4)


def test_a_player_acts_and_answers_only_for_their_own(campaign):
    bo, asa = duck(campaign, "Bo").id, duck(campaign, "Åsa").id
    for command, player in ((PECK, asa), (Peck(actor="Bo", target="Åsa", force=9), bo)):
        with pytest.raises(AccessError):
            campaign.do(command, player=player)
    roll = campaign.do(PECK, ask=True, player=bo)
    with pytest.raises(InputError, match="unknown"):
        campaign.answer(roll.number, player=asa)
    assert campaign.answer(roll.number, player=bo).player == bo
