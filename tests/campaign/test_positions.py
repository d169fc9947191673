"""The line of positions is the same in both games."""

import pytest

from slagbord.campaign.seats.views import log_view
from slagbord.campaigns import AddCharacters, RemoveCharacter, SetPlace, SetPosition, create_campaign
from slagbord.core.combat.positions import Positions, tokens_in_sight
from slagbord.errors import AccessError, InputError
from slagbord.omen import tabletop as omen
from slagbord.vern import tabletop as vern


@pytest.fixture(params=["omen", "vern"])
def line(request, tmp_path):
    with create_campaign(tmp_path / "line.slagbord", request.param) as campaign:
        sheets = (
            {"name": "Ada"},
            {"name": "Orc", "kind": "npc"},
            {"name": "Spy", "kind": "npc", "hidden": True},
        )
        campaign.do(AddCharacters(sheets=sheets))
        campaign.do(SetPlace(name="The ford", at=12.5))
        campaign.do(SetPosition(actor="Ada", at=-3))
        campaign.do(SetPosition(actor="Spy", place="the FORD"))
        yield campaign


def shown(campaign):
    return {each["name"]: each["at"] for each in campaign.show().to_json()["characters"]}


def test_a_position_is_optional_and_can_be_taken_from_a_place(line):
    assert shown(line) == {"Ada": -3, "Orc": None, "Spy": 12.5}
    line.do(SetPosition(actor="Ada", remove=True))
    line.do(RemoveCharacter(actor="Spy"))
    assert line.world().get(Positions).at == {}


def test_a_player_learns_nothing_of_the_hidden_and_places_nobody(line):
    ada = line.world().find("Ada").id
    assert [each.name for each in tokens_in_sight(line.world(), ada)] == ["Ada"]
    assert [entry.command for entry in log_view(line, ada)].count("position") == 1
    with pytest.raises(AccessError):
        line.do(SetPosition(actor=ada, at=0), player=ada)


@pytest.mark.parametrize("fields", [{}, {"at": 1, "remove": True}, {"place": "The ridge"}])
def test_an_unclear_position_is_refused(line, fields):
    with pytest.raises(InputError):
        line.do(SetPosition(actor="Ada", **fields))


def test_the_line_ends_with_the_fight(line):
    game = {"omen": omen, "vern": vern}[line.game.id]
    line.do(game.StartFight())
    line.do(game.EndFight())
    assert line.world().get(Positions) == Positions()
