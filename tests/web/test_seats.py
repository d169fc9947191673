"""What a link, a backup or a player cannot take from the game master."""

import shutil

import pytest

from slagbord.web.server_state import ServerState
from tests.web import tables

pytestmark = pytest.mark.parametrize("game", tables.CAST)


def test_a_players_link_leaves_the_game_master_her_seat(served):
    browser = served.client
    browser.get(served.links[served.me])
    assert browser.get("/api/view").json()["player"] == served.me
    browser.get(served.server_state.link)
    assert "private window" in browser.get(served.links[served.me]).text
    assert browser.get("/api/view").json()["player"] is None


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_older_copy_does_not_let_in_a_revoked_link(served, tmp_path, by_hand):
    campaign = served.campaign
    copy = shutil.copy(campaign.path, tmp_path / "copy.slagbord") if by_hand else campaign.backup()
    served.server_state.revoke(served.me)
    restarted = ServerState(tmp_path)
    restarted.open(copy)
    assert restarted.visitor(served.tokens[served.me]) is None
    with tables.in_process(restarted) as later:
        assert later.client.get("/api/view", headers=served.headers(served.me)).status_code == 401
        assert later.view(later.me)["player"] == served.me
        assert later.links[later.other] == served.links[served.other]


def test_only_an_action_that_changes_something_ends_redo(served):
    me, campaign = served.me, served.campaign
    coins = campaign.character(me).coins
    served.play(None, "coins", actor=me, amount=5)
    paid = campaign.undo().target
    served.play(me, "roll", actor=me, expression="d6")
    served.play(me, "note", actor=me, text="We rest")
    served.play(me, "edit", actor=me, changes={"notes": "Tired"})
    assert served.view(None)["can_redo"]
    campaign.redo()
    assert (campaign.character(me).coins, campaign.character(me).notes) == (coins + 5, "Tired")
    campaign.undo(paid)
    served.play(me, "coins", actor=me, amount=1)
    assert not served.view(None)["can_redo"]
