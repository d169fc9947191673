"""Sheets, edits and rulings."""

import pytest

from slagbord.campaigns import Edit, open_campaign
from slagbord.errors import InputError, RuleError, SlagbordError
from tests.campaign.toy import TABLES, Peck, Swim, duck, state


def sheet(tmp_path, name, text):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return tmp_path / name


def test_sheets_are_one_action_and_can_replace(campaign, tmp_path):
    bo = duck(campaign, "Bo").id
    campaign.import_sheets(
        sheet(tmp_path, "a.TOML", '\ufeffgame = "Toy"\r\nname = "A\u030asa Bjørnsdóttir"\r\n'),
        sheet(tmp_path, "b.toml", 'name = "Bo"\nfeathers = 8'),
        replace=True,
    )
    assert [each["name"] for each in state(campaign)["characters"]] == ["Bo", "Åsa", "Åsa Bjørnsdóttir"]
    assert duck(campaign, bo).feathers == 8
    campaign.undo()
    assert (len(state(campaign)["characters"]), duck(campaign, bo).feathers) == (2, 3)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("b.toml", 'name = "Dag"\nfethers = 1', "Did you mean “feathers”"),
        ("b.toml", 'name = "Dag"\nfeathers = 1000000000', "feathers.*limit"),
        ("b.toml", 'name = "Dag"\nnotes = 2024-01-01', "notes"),
        ("b.toml", "feathers = 1", "name.*needed"),
        ("b.toml", 'name = "cia"', "already.*another name"),
        ("b.toml", 'game = "chess"\nname = "Dag"', "game.*chess"),
        ("b.toml", "name = “Dag”", "line 1.*straight quotes"),
        ("b.docx", "", "ends in .toml"),
        pytest.param("b.toml", "#" * 6 * 10**6, "limit of 5 MB", id="large"),
        pytest.param("b.toml", "a = " + "[" * 10**4, "not TOML", id="deep"),
    ],
)
def test_one_bad_sheet_stops_them_all(campaign, tmp_path, name, text, said):
    before = campaign.export()
    with pytest.raises(SlagbordError, match=f"{name}.*{said}"):
        campaign.import_sheets(sheet(tmp_path, "a.toml", 'name = "Cia"'), sheet(tmp_path, name, text))
    assert campaign.export() == before


def test_an_edit_is_stale_only_if_its_own_field_changed(campaign):
    campaign.do(Edit(actor="Bo", changes={"feathers": 1}))
    campaign.do(Edit(actor="Bo", changes={"notes": "Hi"}, expected={"notes": ""}))
    with pytest.raises(RuleError, match="meanwhile"):
        campaign.do(Edit(actor="Bo", changes={"feathers": 9}, expected={"feathers": 3}))
    assert (duck(campaign, "Bo").feathers, duck(campaign, "Bo").notes) == (1, "Hi")


def test_the_game_settles_its_state_as_part_of_an_edit(campaign):
    campaign.do(Swim(actor="Bo"))
    campaign.do(Edit(actor="Bo", changes={"feathers": 0}))
    assert state(campaign)["state"]["swimmers"] == []
    campaign.undo()
    assert state(campaign)["state"]["swimmers"] == [duck(campaign, "Bo").id]


def test_a_campaign_keeps_its_rulings_and_is_offered_a_new_default(campaign, monkeypatch):
    sting = TABLES.rulings["sting"]
    turned = sting.model_copy(update={"options": dict(reversed(sting.options.items()))})
    monkeypatch.setitem(TABLES.rulings, "sting", turned)
    assert campaign.do(Peck(actor="Bo", target="Åsa"), dice=[1, 1]).report.rulings == {"sting": "mild"}
    assert state(campaign)["changed_defaults"] == [{"id": "sting", "chosen": "mild", "default": "sharp"}]
    campaign.set_rulings({"sting": "mild"})
    assert state(campaign)["changed_defaults"] == []


def test_what_the_rules_no_longer_allow_opens_with_a_warning(campaign, monkeypatch):
    campaign.do(Edit(actor="Bo", changes={"feathers": 501}))
    sting = TABLES.rulings["sting"]
    monkeypatch.setitem(
        TABLES.rulings, "sting", sting.model_copy(update={"options": {"sharp": sting.reason}})
    )
    with open_campaign(campaign.path) as later:
        retired, feathers = state(later)["warnings"]
        assert later.world().rules.option("sting") == "sharp"
    assert "no longer has the option mild" in retired
    assert feathers == "Bo: too many feathers"


def test_rulings_change_all_or_not_at_all(campaign):
    with pytest.raises(InputError, match="stung"):
        campaign.set_rulings({"sting": "sharp", "stung": "mild"})
    assert (campaign.world().rules.option("sting"), len(campaign.log())) == ("mild", 1)
