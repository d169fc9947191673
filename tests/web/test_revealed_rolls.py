"""What a blind roll leaves on the sheet is known to the player only if the roll is revealed."""

from random import Random

import pytest

from slagbord.campaign.play.recording import REVEAL


@pytest.mark.parametrize("game", ["omen"])
@pytest.mark.parametrize("reveal", [True, False])
def test_a_condition_from_a_blind_roll_is_open_once_revealed(served, reveal):
    campaign = served.campaign
    campaign.random = Random(1)
    fields = {"actor": served.me, "difficulty": "very-hard", "hide": "blind"}
    served.client.post("/table/do/sense", data=fields, headers=served.headers(None))
    while rolls := campaign.open_rolls():
        keys = [option.key for option in rolls[0].question.options]
        campaign.answer(rolls[0].number, choice=keys[0] if reveal or REVEAL not in keys else keys[1])
    sheet = campaign.world().characters[served.me]
    assert "Omedveten" in sheet.conditions
    assert ("Omedveten" in sheet.open_conditions) == reveal
