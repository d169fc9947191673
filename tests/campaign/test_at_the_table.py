"""What pages add to a command: nothing is rolled against a blank, and each person rolls their own dice."""

import pytest

from slagbord.campaign.commands.settings import SetDifficulty
from slagbord.campaign.seats.actions import answer_seen, ask_for_roll, play_at_table
from slagbord.campaign.seats.tokens import seat_everyone
from slagbord.campaign.seats.views import log_view, seen
from slagbord.campaigns import Entry, OpenRoll, create_campaign
from slagbord.core.state.unknowns import Missing
from slagbord.errors import AccessError, RuleError
from tests.campaign.toy import Duel, duck, state


@pytest.fixture
def asa(campaign):
    return duck(campaign, "Åsa").id


@pytest.fixture
def bo(campaign):
    return duck(campaign, "Bo").id


def answer(campaign, player, **given):
    questions = (seen(campaign, roll, player) for roll in campaign.open_rolls())
    (key,) = (each.key for each in questions if each and (each.mine or player is None))
    return answer_seen(campaign, key, player=player, blank=(), **given)


def test_a_player_picks_the_target_and_the_game_master_gives_the_difficulty(campaign, asa):
    with pytest.raises(Missing) as missing:
        play_at_table(campaign, Duel(actor=asa), asa)
    assert (missing.value.field, campaign.open_rolls()) == ("target", [])
    roll = play_at_table(campaign, Duel(actor=asa, target="Bo"), asa)
    assert ([each.key for each in roll.question.options], roll.progress.dice) == (["shallow", "deep"], {})
    with pytest.raises(AccessError):
        answer_seen(campaign, roll.key, choice="shallow", player=asa)
    entry = answer(campaign, None, choice="deep")
    assert (entry.report.data["under"], entry.player) == (4, asa)


def test_a_script_rolls_against_the_blank_as_before(campaign):
    assert campaign.do(Duel(actor="Åsa"), dice=[1]).report.data["under"] == 9


def test_only_a_field_that_offers_it_can_be_left_blank(campaign):
    with pytest.raises(Missing) as missing:
        play_at_table(campaign, Duel(actor="Åsa"), blank=["target", "difficulty"])
    assert missing.value.field == "difficulty"


def test_a_standing_difficulty_serves_rolls_and_odds(campaign, asa):
    campaign.do(SetDifficulty(to="Deep"))
    assert play_at_table(campaign, Duel(actor=asa, target="Bo"), asa).report.data["under"] == 4
    assert campaign.odds(Duel(actor=asa))["plucked"].mean() == 7 + 4
    assert campaign.do(Duel(actor=asa, difficulty="shallow")).report.data["under"] == 9


def test_players_give_their_own_difficulty_only_when_they_are_let(campaign, asa):
    own = Duel(actor=asa, target="Bo", difficulty="deep")
    with pytest.raises(AccessError):
        play_at_table(campaign, own, asa)
    campaign.do(SetDifficulty(to="players"))
    with pytest.raises(Missing, match="How hard"):
        play_at_table(campaign, Duel(actor=asa, target="Bo"), asa)
    assert play_at_table(campaign, own, asa).report.data["under"] == 4


@pytest.mark.parametrize(("standing", "choice"), [("ask", "deep"), ("deep", "allow")])
def test_what_affects_everyone_takes_one_answer_from_the_game_master(campaign, asa, standing, choice):
    campaign.do(SetDifficulty(to=standing))
    splash = Duel(actor=asa, target="Bo", splash=True)
    roll = play_at_table(campaign, splash, asa, blank=["allowed: Everyone gets wet."])
    assert "Everyone gets wet." in str(roll.question.prompt)
    assert isinstance(answer(campaign, None, choice=choice), Entry)


def test_the_game_master_is_not_asked_about_what_the_rules_forbid(campaign, asa):
    campaign.do(Duel(actor=asa, target="Bo"), dice=[1, 1, 6])
    with pytest.raises(RuleError, match="Nothing is left"):
        play_at_table(campaign, Duel(actor=asa, target="Bo"), asa)


def test_the_same_action_again_goes_on_with_the_open_one(campaign, asa):
    campaign.do(SetDifficulty(to="shallow"))
    play_at_table(campaign, Duel(actor=asa, target="Bo"), asa, physical=True)
    stumbling = answer(campaign, asa, dice=[20])
    assert play_at_table(campaign, Duel(actor=asa, target="Åsa"), asa) == stumbling
    assert campaign.open_rolls() == [stumbling]


def test_before_the_first_die_one_may_change_ones_mind(campaign, asa):
    play_at_table(campaign, Duel(actor=asa, target="Bo"), asa)
    play_at_table(campaign, Duel(actor=asa, target="Åsa"), asa)
    assert [roll.input["target"] for roll in campaign.open_rolls()] == [asa]


def test_the_action_that_was_asked_for_answers_the_request(campaign, asa):
    ask_for_roll(campaign, [Duel(actor=asa, difficulty="deep", hide="dummy")], blank=())
    entry = play_at_table(campaign, Duel(actor=asa, target="Bo"), asa, physical=True)
    assert (entry.secrecy, entry.report.data["under"], campaign.open_rolls()) == ("blind", 4, [])


def test_the_game_master_gives_the_difficulty_when_asking(campaign, asa):
    with pytest.raises(Missing, match="How hard"):
        ask_for_roll(campaign, [Duel(actor=asa)], blank=())


@pytest.mark.parametrize("for_her", [False, True])
def test_a_player_with_a_seat_rolls_her_own_die_in_anothers_action(campaign, asa, bo, for_her):
    seat_everyone(campaign)
    campaign.random.seed(2)
    roll = play_at_table(campaign, Duel(actor=bo, target=asa, difficulty="shallow"))
    assert (str(roll.question.prompt), seen(campaign, roll, asa).mine) == ("Dive", True)
    with pytest.raises(AccessError):
        answer_seen(campaign, roll.key, dice=[1], player=bo)
    entry = answer(campaign, None if for_her else asa, dice=[17])
    assert [each["typed"] for each in entry.to_json()["dice"]] == [[False], [True], [False]]


def test_leaving_ones_dice_to_the_program_leaves_nobody_elses(campaign, asa, bo):
    seat_everyone(campaign)
    campaign.do(SetDifficulty(to="shallow"))
    play_at_table(campaign, Duel(actor=bo, target=asa), bo, physical=True)
    answer(campaign, bo, dice=[1])
    roll = answer(campaign, asa)
    assert (str(roll.question.prompt), roll.waits_for) == ("Bite", bo)


@pytest.mark.parametrize(("choice", "told"), [("reveal", True), ("apply", False)])
def test_a_blind_roll_changes_nothing_until_the_game_master_lets_it(campaign, asa, choice, told):
    before = state(campaign)["characters"]
    campaign.random.seed(2)
    ask_for_roll(campaign, [Duel(actor=asa, target="Bo", difficulty="shallow", hide="blind")], blank=())
    assert answer(campaign, asa).changes == {}
    (held,) = campaign.open_rolls()
    assert isinstance(held, OpenRoll)
    assert (state(campaign)["characters"], seen(campaign, held, asa)) == (before, None)
    entry = answer(campaign, None, choice=choice)
    bitten = entry.to_json()["dice"][-1]["faces"][0]
    assert duck(campaign, "Bo").feathers == max(0, 3 - bitten)
    assert str(log_view(campaign, asa)[0].title).startswith("Revealed") == told


@pytest.mark.parametrize(("game", "term", "stored"), [("omen", "svårt", "hard"), ("vern", "Enkelt", "8")])
def test_a_standing_difficulty_is_named_in_the_games_own_words(tmp_path, game, term, stored):
    with create_campaign(tmp_path / game, game) as campaign:
        campaign.do(SetDifficulty(to=term))
        assert campaign.show().settings.standing_difficulty == stored
