import pytest

from slagbord.campaign.seats.actions import answer_seen, ask_for_roll
from slagbord.campaign.seats.odds import invitation_odds
from slagbord.campaign.seats.views import seen
from slagbord.campaigns import AddCharacters, FreeRoll, create_campaign
from slagbord.errors import AccessError, InputError, RuleError
from slagbord.vern.tabletop import PlainTest
from tests.campaign.toy import Peck, duck, state


def asked(campaign, name):
    player = duck(campaign, name).id
    (question,) = (each for roll in campaign.open_rolls() if (each := seen(campaign, roll, player)).mine)
    return player, question


def test_all_are_asked_once_and_each_answers_only_their_own(campaign):
    for _ in range(2):
        ask_for_roll(
            campaign, [FreeRoll(actor=name, expression="2d6") for name in ("Åsa", "Bo")], request="r"
        )
    (asa, hers), (_, his) = asked(campaign, "Åsa"), asked(campaign, "Bo")
    with pytest.raises(AccessError):
        answer_seen(campaign, his.key, player=asa)
    for_dice = seen(campaign, answer_seen(campaign, hers.key, choice="own-dice", player=asa), asa)
    with pytest.raises(RuleError, match="already been answered"):
        answer_seen(campaign, hers.key, player=asa)
    with pytest.raises(InputError, match="left over"):
        answer_seen(campaign, for_dice.key, dice=[6, 5, 1], player=asa)
    assert answer_seen(campaign, for_dice.key, dice=[6, 5], player=asa).report.data["total"] == 11
    assert [roll.actor_name for roll in campaign.open_rolls()] == ["Bo"]


def test_nobody_is_asked_if_one_cannot_be(campaign):
    campaign.do(AddCharacters(sheets=({"name": "Fox", "kind": "npc", "hidden": True},)))
    for impossible in (Peck(actor="Fox", target="Bo"), Peck(actor="Bo", target="Fox")):
        with pytest.raises(InputError):
            ask_for_roll(campaign, [Peck(actor="Åsa", target="Bo"), impossible])
    assert campaign.open_rolls() == []


def test_a_player_sets_only_what_the_game_master_left_open(tmp_path):
    with create_campaign(tmp_path / "v.slagbord", "vern", demo=True) as campaign:
        ask_for_roll(campaign, [PlainTest(actor="Ragna", difficulty=17, hide="difficulty")])
        ragna, question = asked(campaign, "Ragna")
        assert question.settable == ("kind",)
        with pytest.raises(AccessError):
            answer_seen(campaign, question.key, settings={"difficulty": 2}, player=ragna)
        settings = {"kind": next(iter(campaign.world().rules.tables.tests))}
        assert invitation_odds(campaign, question.key, settings, ragna).measures == ()
        done = answer_seen(campaign, question.key, settings=settings, player=ragna)
        assert done.input.items() >= {"difficulty": 17, **settings}.items()


@pytest.mark.parametrize(("hide", "changes"), [("blind", True), ("dummy", False)])
def test_a_dummy_roll_plays_as_a_blind_one_and_changes_nothing(campaign, hide, changes):
    before = state(campaign)
    ask_for_roll(campaign, [Peck(actor="Åsa", target="Bo", hide=hide)])
    asa, question = asked(campaign, "Åsa")
    assert [option.key for option in question.question.options] == ["roll"]
    choice = seen(campaign, answer_seen(campaign, question.key, player=asa), asa)
    entry = seen(campaign, answer_seen(campaign, choice.key, player=asa), asa)
    assert (choice.lines, entry.lines, entry.blind) == ((), (), True)
    assert (state(campaign) != before) == changes
