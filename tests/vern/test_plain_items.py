"""Anything may be on a Vern sheet, and it has no effect on any roll."""

import pytest

from slagbord.campaigns import SheetFile, create_campaign
from slagbord.errors import InputError, RuleError

AWKWARD = [("fakler", 3), ("Brev, forseglet", 1), ("10 fot stang", 1), ("Tau", 1)]


@pytest.fixture
def campaign(tmp_path):
    with create_campaign(tmp_path / "items.slagbord", "vern") as opened:
        do(opened, "import", sheets=[{"name": "Ulf"}])
        yield opened


def do(campaign, command, **fields):
    return campaign.do(campaign.commands()[command](**fields))


def carried(campaign):
    return [(each.name, each.count) for each in campaign.world().find("Ulf").items]


def test_an_item_is_given_counted_and_used_up(campaign):
    for typed in ("3 fakler", "Fakler", "Tau", "kniv"):
        do(campaign, "give", actor="Ulf", item=typed)
    assert carried(campaign) == [("fakler", 4), ("Tau", 1)]
    assert [each.type for each in campaign.world().find("Ulf").weapons] == ["knife"]
    do(campaign, "use-up", actor="Ulf", item="tau")
    do(campaign, "use-up", actor="Ulf", item="fakler", count=3)
    with pytest.raises(RuleError, match="only 1"):
        do(campaign, "use-up", actor="Ulf", item="fakler", count=2)
    with pytest.raises(InputError):
        do(campaign, "give", actor="Ulf", item="0 fakler")
    assert carried(campaign) == [("fakler", 1)]


def test_the_editor_adds_counts_and_removes(campaign):
    do(campaign, "edit", actor="Ulf", changes={"items.new": "3 fakler"})
    key = campaign.world().find("Ulf").items[0].id
    do(campaign, "edit", actor="Ulf", changes={f"items.{key}.count": 5})
    assert carried(campaign) == [("fakler", 5)]
    do(campaign, "edit", actor="Ulf", changes={f"items.{key}": None})
    assert carried(campaign) == []


@pytest.mark.parametrize("items", [AWKWARD, AWKWARD[1:], AWKWARD[3:]])
@pytest.mark.parametrize(("name", "only"), [("a.toml", "all"), ("a.csv", "all"), ("a.csv", "gear")])
def test_items_come_back_from_an_export(campaign, tmp_path, items, name, only):
    do(campaign, "edit", actor="Ulf", changes={"items": [{"name": n, "count": count} for n, count in items]})
    campaign.export_sheets(path := tmp_path / name, only=only, language="nb")
    do(campaign, "remove", actor="Ulf")
    if only == "gear":
        do(campaign, "import", sheets=[{"name": "Ulf"}])
    campaign.import_sheets(path)
    assert carried(campaign) == items


def test_a_row_of_gear_is_a_plain_item_unless_it_is_nearly_a_weapon(campaign):
    campaign.import_sheets(SheetFile("gear.csv", b"owner,name,antall\nUlf,Tau,\nUlf,Fakkel,3\n"))
    assert carried(campaign) == [("Tau", 1), ("Fakkel", 3)]
    with pytest.raises(InputError, match="Kortbue"):
        campaign.import_sheets(SheetFile("gear.csv", b"owner,name\nUlf,Kortbu\n"))
