"""Who reads what is decided by ids, for each seat, and leaves no trace of what is kept back."""

import pytest

from slagbord.campaign.seats.actions import answer_seen
from slagbord.campaign.seats.views import log_view, seen
from slagbord.campaigns import AddCharacters, Coins, Condition, Edit, log_as_markdown
from tests.campaign.toy import Duel, duck


@pytest.fixture
def asa(campaign):
    campaign.do(
        AddCharacters(
            sheets=({"name": "Fox", "kind": "npc", "hidden": True}, {"name": "Swan", "kind": "npc"})
        )
    )
    return duck(campaign, "Åsa").id


def newest(campaign, player):
    entry = log_view(campaign, player)[0]
    return [str(entry.title), *(str(line.text) for line in entry.lines)]


def test_a_word_that_is_also_a_hidden_name_is_no_secret(campaign, asa):
    campaign.do(Condition(actor="Åsa", name="Fox"))
    assert newest(campaign, asa)[1:] == ["Åsa is now Fox."]


def test_an_entry_with_nothing_to_read_is_not_shown_and_neither_is_its_undo(campaign, asa):
    before = log_view(campaign, asa)
    campaign.do(Coins(actor="Swan", amount=3))
    campaign.undo()
    assert log_view(campaign, asa) == before


def test_what_a_hidden_foe_does_to_her_is_told_to_her(campaign, asa):
    roll = campaign.do(Duel(actor="Fox", target="Åsa"), dice=[1], physical=True)
    question = seen(campaign, roll, asa)
    assert (question.mine, "Fox" in question.model_dump_json()) == (True, False)
    assert duck(campaign, "Fox").id not in question.model_dump_json()
    answer_seen(campaign, question.key, dice=[12], player=asa)
    campaign.answer(roll.number, dice=[2])
    assert newest(campaign, asa) == ["Something happens out of sight", "Dive", "Åsa is at depth 12."]
    campaign.undo()
    assert newest(campaign, asa) == ["Undone: Something happens out of sight"]


def test_someone_who_is_hidden_later_leaves_the_log_until_revealed(campaign, asa):
    campaign.do(Condition(actor="Swan", name="Wet"))
    campaign.do(Edit(actor="Swan", changes={"hidden": True}))
    assert "Swan" not in log_as_markdown(campaign, for_players=True)
    campaign.do(Condition(actor="Swan", name="Lurking"))
    campaign.do(Edit(actor="Swan", changes={"hidden": False}))
    story = log_as_markdown(campaign, for_players=True)
    assert ("Wet" in story, "Lurking" in story) == (True, False)


def test_a_hidden_player_character_reads_her_own_doings_and_nobody_else_does(campaign, asa):
    bo = duck(campaign, "Bo").id
    campaign.do(Edit(actor="Åsa", changes={"hidden": True}))
    campaign.do(Coins(actor=asa, amount=3), player=asa)
    campaign.do(Edit(actor="Åsa", changes={"hidden": False}))
    for player, reads in ((asa, True), (bo, False)):
        assert any(entry.command == "coins" for entry in log_view(campaign, player)) == reads


def test_the_stored_log_has_the_kind_and_the_subjects_of_each_line(campaign, asa):
    campaign.do(Coins(actor=asa, amount=3))
    (line,) = campaign.log(1)[0].report.lines
    assert (line.event, line.subjects) == ("coins-gained", (asa,))
