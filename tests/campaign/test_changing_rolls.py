"""An open roll keeps its secrets and its player when it is started again, or when someone in it is hidden."""

import pytest

from slagbord.campaign.commands.settings import SetDifficulty
from slagbord.campaign.seats.actions import answer_seen, ask_for_roll, play_at_table
from slagbord.campaign.seats.odds import invitation_odds
from slagbord.campaign.seats.views import log_view, seen
from slagbord.campaigns import AddCharacters, Edit
from slagbord.core.actions.events import Event
from slagbord.core.actions.questions import Decision, Option
from slagbord.dice.source import Purpose
from slagbord.errors import RuleError
from slagbord.messages import Message, verbatim
from tests.campaign.toy import Duel, Peck, duck


class Lurked(Event):
    privacy, text = "secret", Message("Something lurks.")


@pytest.fixture
def asa(campaign):
    campaign.do(AddCharacters(sheets=({"name": "Fox", "kind": "npc"},)))
    return duck(campaign, "Åsa").id


def hide_fox(campaign):
    campaign.do(Edit(actor="Fox", changes={"hidden": True}))


def about_fox(world):
    return Message("Look at {name}", (("name", world.find("Fox").name),))


def test_a_player_can_answer_although_all_so_far_is_secret(campaign, asa, monkeypatch):
    def play(self, world, run):
        run.emit(Lurked())
        run.data["die"] = run.dice.die(6, Purpose("peck", verbatim("Peck")))

    monkeypatch.setattr(Peck, "play", play)
    key = seen(campaign, campaign.do(Peck(actor=asa, target="Bo"), physical=True), asa).key
    assert key
    assert answer_seen(campaign, key, dice=[4], player=asa).report.data["die"] == 4


@pytest.mark.parametrize("place", ["prompt", "label", "effect"])
def test_a_question_does_not_name_someone_who_is_hidden_meanwhile(campaign, asa, monkeypatch, place):
    def play(self, world, run):
        texts = dict.fromkeys(("prompt", "label", "effect"), verbatim("Well")) | {place: about_fox(world)}
        prompt = texts.pop("prompt")
        run.choose(Decision(id="look", prompt=prompt, options=[Option(key=key, **texts) for key in "ab"]))

    monkeypatch.setattr(Peck, "play", play)
    assert "Fox" in seen(campaign, campaign.do(Peck(actor=asa, target="Bo"), ask=True), asa).model_dump_json()
    hide_fox(campaign)
    shown = seen(campaign, campaign.open_rolls()[0], asa)
    assert "Fox" not in shown.model_dump_json()
    assert not shown.mine


def test_the_odds_of_a_request_do_not_name_a_target_that_is_hidden_meanwhile(campaign, asa):
    ask_for_roll(campaign, [Duel(actor=asa, target="Fox")])
    hide_fox(campaign)
    odds = invitation_odds(campaign, campaign.open_rolls()[0].key, {}, asa)
    assert (str(odds.title), odds.measures, odds.estimate) == ("Something happens out of sight", (), ())


def test_a_pick_that_names_someone_hidden_is_refused_without_the_name(campaign, asa, monkeypatch):
    hide_fox(campaign)
    monkeypatch.setattr(Duel, "plan_from", lambda self, world, found: found.text("target", about_fox(world)))
    with pytest.raises(RuleError, match="Ask the game master"):
        play_at_table(campaign, Duel(actor=asa), asa)


@pytest.mark.parametrize(("first", "then"), [({}, {"target": "Bo"}), ({"target": "Bo"}, {})])
def test_a_setting_that_is_added_or_taken_away_before_the_first_die_counts(campaign, asa, first, then):
    campaign.do(SetDifficulty(to="deep"))
    for settings in (first, then):
        blank = () if settings else ["target"]
        play_at_table(campaign, Duel(actor=asa, **settings), asa, physical=True, blank=blank)
    (roll,) = campaign.open_rolls()
    assert ("target" in roll.input) == bool(then)


def test_a_player_cannot_replace_a_roll_that_the_game_master_began_for_her(campaign, asa):
    campaign.do(SetDifficulty(to="shallow"))
    play_at_table(campaign, Duel(actor=asa, target="Bo", difficulty="deep"), physical=True)
    assert play_at_table(campaign, Duel(actor=asa, target="Fox"), asa).input["difficulty"] == "deep"


def test_the_action_that_answers_a_request_keeps_the_players_own_difficulty(campaign, asa):
    campaign.do(SetDifficulty(to="players"))
    ask_for_roll(campaign, [Duel(actor=asa, target="Bo")], blank=())
    assert play_at_table(campaign, Duel(actor=asa, difficulty="deep"), asa).report.data["under"] == 4


def test_it_also_keeps_what_the_game_master_hides(campaign, asa):
    ask_for_roll(campaign, [Duel(actor=asa, target="Bo", difficulty="deep")], blank=())
    before = log_view(campaign, asa)
    assert play_at_table(campaign, Duel(actor=asa, hide="secret")).secrecy == "secret"
    assert log_view(campaign, asa) == before


def test_a_roll_that_fails_as_it_goes_on_does_not_stop_the_edit_that_moved_it(campaign, asa, monkeypatch):
    def play(self, world, run):
        if world.characters[self.target].feathers:
            run.choose(Decision(id="go", prompt=verbatim("Go?"), options=[option("a"), option("b")]))
        run.dice.die(6, Purpose("peck", verbatim("Peck")))
        self.require(False, verbatim("Too late."))

    def option(key):
        return Option(key=key, label=verbatim(key))

    monkeypatch.setattr(Peck, "play", play)
    campaign.do(Peck(actor=asa, target="Bo"), ask=True)
    campaign.do(Edit(actor="Bo", changes={"feathers": 0}))
    assert (campaign.open_rolls(), campaign.log()[-1].kind) == ([], "cancel")
