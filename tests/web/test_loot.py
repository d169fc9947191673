"""The forms and dialogs of loot change the sheets as they say."""

import pytest

from slagbord.campaign.seats.loot import all_loot
from tests.web import tables

pytestmark = pytest.mark.parametrize("game", tables.CAST)


def send(table, seat, path, **fields):
    return table.client.post(f"/table/{path}", data=fields, headers=table.headers(seat))


def piles(table):
    return all_loot(table.campaign.world())


def coins(table):
    return [table.campaign.world().find(each).coins for each in (table.me, table.other)]


def test_a_chest_goes_from_the_form_to_the_players(served):
    before = piles(served).chests
    for name in ("Crate", "Crate"):
        assert send(served, None, "loot/fill", name=name, item="A letter, <sealed>\r\nKey", coins="9").json()[
            "done"
        ]
    chest, namesake = (each for each in piles(served).chests if each not in before)
    assert [str(each.title) for each in chest.goods] == ["A letter, <sealed>", "Key"]
    assert "loot-notice" not in served.get(served.me, "/table").text
    send(served, None, "do/open-chest", chest=chest.id)
    assert "loot-notice" in served.get(served.me, "/table").text
    gear = served.get(served.me, "/table/gear").text
    assert ("&lt;sealed&gt;" in gear, namesake.id in gear) == (True, False)
    assert namesake.id in served.get(None, "/table/loot").text

    mine, theirs = coins(served)
    send(served, served.me, "loot/move", chest=chest.id, coins="9", to=served.me)
    for to, amount in ((served.other, 2), ("stash", 3), ("nobody", 1)):
        assert send(served, served.me, "loot/move", actor=served.me, coins=amount, to=to).json()["done"]
    assert (coins(served), piles(served).stash.coins) == ([mine + 3, theirs + 2], 3)


def test_the_dialog_lets_a_player_take_from_nobody(served):
    served.play(None, "coins", actor=served.other, amount=5)
    before = coins(served)
    for to in (served.me, "stash", "nobody"):
        assert send(served, served.me, "loot/move", actor=served.other, coins=1, to=to).status_code == 403
    for typed in ("-1", "", "many"):
        reply = send(served, served.me, "loot/move", actor=served.me, coins=typed, to="nobody").json()
        assert reply["field"] == "coins"
    assert coins(served) == before
