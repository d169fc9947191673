"""An edit follows the thing that it names."""

import pytest

from slagbord.campaigns import AddCharacters, Edit, create_campaign
from slagbord.errors import RuleError

NUMBER = "damage_bonus"


@pytest.fixture(params=["omen", "vern"])
def campaign(tmp_path, request):
    with create_campaign(tmp_path / "saga.slagbord", request.param) as campaign:
        sheet = {"name": "Bo", "weapons": ["Kniv", "Kortspyd", "Kortspyd", "Langsverd"]}
        campaign.do(AddCharacters(sheets=(sheet,)))
        yield campaign


def edit(campaign, changes, **more):
    return campaign.do(Edit(actor="Bo", changes=changes, **more))


def ids(campaign):
    return [each["id"] for each in campaign.character("Bo").shown(campaign.rules())["weapons"]]


def bonuses(campaign):
    return [each[NUMBER] for each in campaign.character("Bo").shown(campaign.rules())["weapons"]]


def test_an_id_finds_its_weapon_after_an_earlier_one_has_gone(campaign):
    first, second, third, fourth = ids(campaign)
    edit(campaign, {"weapons.1": None})
    path = f"weapons.{second}.{NUMBER}"
    entry = edit(campaign, {path: 5}, expected={path: 0})
    assert (ids(campaign), bonuses(campaign)) == ([second, third, fourth], [5, 0, 0])
    assert str(entry.report.lines[0].text).startswith("Kortspyd, ")
    with pytest.raises(RuleError, match="no longer there") as refusal:
        edit(campaign, {"coins": 3, f"weapons.{first}.{NUMBER}": 1})
    assert (refusal.value.field, bonuses(campaign)) == (f"weapons.{first}.{NUMBER}", [5, 0, 0])


def test_removals_in_one_edit_do_not_move_its_other_changes(campaign):
    first, second, third, fourth = ids(campaign)
    edit(campaign, {f"weapons.{first}": None, f"weapons.{third}": None, f"weapons.{fourth}.{NUMBER}": 2})
    assert (ids(campaign), bonuses(campaign)) == ([second, fourth], [0, 2])


def test_an_edit_keeps_the_ids(campaign):
    first, second, _, fourth = before = ids(campaign)
    edit(campaign, {"weapons.1.name": "Gamle Erik", f"weapons.{second}": {"name": "Kortspyd", "id": first}})
    assert ids(campaign) == before
    edit(campaign, {"weapons": "Langsverd, Kniv"})
    assert ids(campaign)[0] == fourth
    assert ids(campaign)[1] not in ("", *before)


def test_a_new_weapon_does_not_get_the_id_of_a_removed_namesake(campaign):
    before = ids(campaign)
    edit(campaign, {"weapons.1": None, "weapons.new": "Kniv"})
    assert ids(campaign)[-1] not in ("", *before)


@pytest.mark.parametrize("value", ["t0123456789", None])
def test_an_id_cannot_be_edited(campaign, value):
    for step in ("1", ids(campaign)[0]):
        with pytest.raises(RuleError, match="never changes"):
            edit(campaign, {f"weapons.{step}.id": value})
