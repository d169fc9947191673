"""A sheet that replaces a character says what is lost, and can keep the state of play."""

import pytest

from slagbord.campaigns import SheetFile, create_campaign, log_as_markdown

PLAYED = {
    "omen": """name = "Åsa"
combat = 3
damage = 4
coins = 37
notes = "Owes Bo"
weapons = [{ name = "Dolk", wear = 1 }, { name = "Dolk", wear = 2 }, { name = "Yxa" }]
items = ["Rep"]
""",
    "vern": """name = "Åsa"
might = 1
damage_taken = 4
courage = 9
coins = 37
notes = "Owes Bo"
weapons = [{ name = "Kniv", wear = 1 }, { name = "Kniv", wear = 2 }, { name = "Stridsøks" }]
armour = "Vams"
""",
}
NEW = {
    "omen": 'name,combat,coins,notes,weapons\nÅsa,5,10,Tall,"Dolk +2, Dolk"',
    "vern": 'name,might,max_courage,courage,coins,notes,weapons\nÅsa,2,14,14,10,Tall,"Kniv, Kniv"',
}
LOST = {
    "omen": "Coins 37, Skada 4, Notes, Dolk (Slitage 1), Dolk 2 (Slitage 2), Yxa, Rep",
    "vern": "Coins 37, Damage taken 4, Pågangsmot now 9, Notes, Kniv (Slitasje 1), Kniv (Slitasje 2), "
    "Stridsøks, Vams",
}


@pytest.fixture(params=PLAYED)
def played(request, tmp_path):
    with create_campaign(tmp_path / "saga", request.param) as campaign:
        campaign.import_sheets(SheetFile("a.toml", PLAYED[request.param].encode()))
        yield campaign


def new_sheet(campaign):
    return SheetFile("a.csv", NEW[campaign.game.id].encode())


def test_replacing_names_what_is_lost_to_the_game_master_alone(played):
    lost = LOST[played.game.id]
    preview = played.preview_import(new_sheet(played), replace=True)
    assert preview.to_json()["losses"] == [f"Åsa would lose: {lost}."]
    played.import_sheets(new_sheet(played), replace=True)
    asa = played.world().find("Åsa")
    assert (asa.coins, asa.notes, [each.wear for each in asa.weapons]) == (10, "Tall", [0, 0])
    assert f"Åsa loses: {lost}." in log_as_markdown(played).replace("\\", "")
    assert "loses" not in log_as_markdown(played, for_players=True)


def test_the_state_of_play_can_be_kept(played):
    omen = played.game.id == "omen"
    preview = played.preview_import(new_sheet(played), keep_state=True)
    assert list(map(str, preview.losses)) == [f"Åsa would lose: {'Yxa' if omen else 'Stridsøks'}."]
    for _ in range(2):
        played.import_sheets(new_sheet(played), keep_state=True)
    asa = played.world().find("Åsa")
    assert (asa.coins, asa.notes, [each.wear for each in asa.weapons]) == (37, "Owes Bo\n\nTall", [1, 2])
    if omen:
        assert (asa.combat, asa.damage, asa.weapons[0].bonus, asa.items[0].name) == (5, 4, 2, "Rep")
    else:
        assert (asa.might, asa.hp, asa.courage, asa.max_courage) == (2, 10, 11, 14)
        assert asa.worn(played.world().rules).name == "Vams"


def test_an_export_of_the_same_character_loses_nothing(played, tmp_path):
    played.export_sheets(tmp_path / "all.csv")
    assert played.preview_import(tmp_path / "all.csv", replace=True).losses == ()


def test_replacing_gear_spares_what_the_same_import_gave(played):
    bow, knife = ("Båge", "Dolk") if played.game.id == "omen" else ("Kortbue", "Kniv")
    sheet = SheetFile("a.csv", f'name,weapons\nÅsa,"{bow}, {knife}"'.encode())
    gear = SheetFile("b.csv", f"owner,list,name,wear\nÅsa,weapons,{knife},1".encode())
    played.import_sheets(sheet, gear, replace=True)
    weapons = played.world().find("Åsa").shown(played.world().rules)["weapons"]
    assert [(each["name"], each["wear"]) for each in weapons] == [(knife, 1), (bow, 0)]
