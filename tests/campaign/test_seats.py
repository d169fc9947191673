import json

from slagbord.campaign.seats import tokens as seats
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaigns import AddCharacters, Edit, open_campaign
from tests.campaign.toy import duck


def test_each_player_character_has_one_token_that_outlasts_the_process(path):
    with open_campaign(path) as campaign:
        campaign.do(AddCharacters(sheets=({"name": "Fox", "kind": "npc"},)))
        tokens = seats.seat_everyone(campaign)
        assert set(tokens) == {duck(campaign, name).id for name in ("Åsa", "Bo")}
    with open_campaign(path) as campaign:
        assert seats.seat_everyone(campaign) == tokens
        assert not any(token in json.dumps(campaign.export()) for token in tokens.values())


def test_revoking_replaces_one_token_and_undo_does_not_bring_it_back(campaign):
    before, (asa, bo) = seats.seat_everyone(campaign), (duck(campaign, name).id for name in ("Åsa", "Bo"))
    campaign.do(Edit(actor="Bo", changes={"coins": 1}))
    seats.revoke(campaign, bo)
    campaign.undo()
    assert snapshot_of(campaign).seats == {before[asa]: asa}
    assert seats.seat_everyone(campaign)[bo] != before[bo]


def test_a_seat_lapses_when_its_character_becomes_the_game_masters(campaign):
    token = seats.seat_everyone(campaign)[duck(campaign, "Bo").id]
    campaign.do(Edit(actor="Bo", changes={"kind": "npc"}))
    assert token not in snapshot_of(campaign).seats
