import pytest


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("test --modifier 2 --difficulty 14 --dice 12", {"total": 14, "success": True}),
        ("test --disadvantage --courage 6 --dice 15,4", {"total": 4, "success": False}),
        ("test --modifier -1 --odds", {"success": "2/5"}),
        ("cast --resonance 3 --tier 2 --dice 11", {"total": 14, "success": True}),
        ("Manekunst --resonance 3 --courage 6 --odds", {"success": "9/25"}),
        ("initiativ --dice 2,2,3,1", {"winner": "players"}),
        (
            "attack --weapon STRIDSØKS --might 2 --armour hel-harnisk --dice 10,12",
            {"hit": True, "damage": 7, "weapon_wear": 2, "armour_wear": 2},
        ),
        (
            "attack --weapon dolk --agility 1 --own-armour kyriass --dice 11",
            {"hit": False, "damage": 0, "weapon_wear": 0, "armour_wear": 0},
        ),
        (
            "angrep --weapon langsverd --two-handed --might 1 --vern 7 --odds",
            {
                "hit": "1/2",
                "damage": {"0": "15/16", "1": "1/16"},
                "weapon_wear": {"0": "15/16", "1": "1/16"},
                "armour_wear": {"0": "1"},
            },
        ),
        ("attack --weapon kniv --vern 7 --ruling steel-on-steel=on --dice 20,4", {"weapon_wear": 1}),
    ],
)
def test_json(cli, line, expected):
    result = cli.json(f"vern {line}")
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("listing", "rows", "first"), [("weapons", 24, "Kniv"), ("armours", 9, "Vams"), ("traits", 15, "Lett")]
)
def test_listings(cli, listing, rows, first):
    found = cli.json(f"vern {listing}")[listing]
    assert (len(found), found[0]["name"]) == (rows, first)


def test_the_report_explains_its_numbers(cli):
    text = cli.text("vern attack --weapon kårde --agility 2 --own-armour kyriass --armour lær --dice 15,6")
    for part in ("S.Mod of Kyriass", "Middels Vanskelig", "Vern of Lær", "6/12"):
        assert part in text


def test_refusals(cli):
    assert "Langsverd" in cli.refusal("vern attack --weapon Langsvred")
    assert "left over" in cli.refusal("vern attack --weapon kniv --dice 1,4")
