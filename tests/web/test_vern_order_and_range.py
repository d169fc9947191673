"""On Vern's pages the game master can swap the order, and positions set a player's range band."""

import html
import json
import re

import pytest

from slagbord.vern.tabletop.state.fight import FightState
from tests.web import tables


@pytest.fixture
def table(tmp_path):
    with tables.in_process(tables.server_state_with(tmp_path, "vern")) as served:
        yield served


def test_the_board_swaps_which_side_starts(table):
    table.play(None, "start-fight")
    table.play(None, "initiative", winner="players")
    (values,) = re.findall(r"data-values='([^']*)'>\s*Swap the order", table.get(None, "/table").text)
    table.client.post(
        "/table/do/initiative", data=json.loads(html.unescape(values)), headers=table.headers(None)
    )
    assert table.campaign.world().get(FightState).first == "game-master"


def test_positions_take_the_bands_off_a_players_form(table):
    def offers_bands(seat):
        query = f"actor={table.me}&target={table.foe}&weapon={bow.id}"
        return 'name="range"' in table.get(seat, f"/table/do/attack?{query}").json()["dialog"]

    table.play(None, "give", actor=table.me, weapon="Kortbue")
    bow = table.campaign.world().characters[table.me].weapons[-1]
    assert offers_bands(table.me)
    for who, at in ((table.me, 0), (table.foe, 12)):
        table.play(None, "position", actor=who, at=at)
    assert (offers_bands(table.me), offers_bands(None)) == (False, True)
