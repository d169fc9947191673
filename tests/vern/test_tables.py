import pytest

from slagbord.core.model import validated
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import read_data
from slagbord.errors import InputError
from slagbord.vern import GAME, Attack
from slagbord.vern.rules.tables import VernTables

# Name, Grep, RV, GE, Skade, its type, Våpentrekk, MK, Holdbarhet, Sjeldenhet.
WEAPONS = """
Kniv 1 N-KA S d4 H/O Lett/Kastbar - 2 Vanlig
Kortsverd 1 - M/S d6 H/O Lett - 2 Vanlig
Håndøks 1 N-KA M d6 H Skjoldknuser/Kastbar 1 3 Vanlig
Stav 2 - S/M d4 S Langt - 3 Vanlig
Klubbe 1 - M d6 S - - 3 Vanlig
Kortbue 2 N-MA Å/S d6 O - - 3 Vanlig
Slynge 1 N-KA Å d4 S - - 3 Vanlig
Buklare 1 - S d4 S Parerende - 3 Vanlig
Dolk 1 - S d4 O Lett/Listig - 2 Uvanlig
Langsverd 1/2 - M d6/d8 H/O Allsidig 1 3 Uvanlig
Stridsklubbe 1 - M d6 S Rystende/Tungt 1 3 Uvanlig
Morgenstjerne 1 - M d6 S Flengende/Tungt 1 3 Uvanlig
Kortspyd 1 N-KA S/M d4 O Kastbar - 3 Uvanlig
Stridsspyd 2 - S/M d6 S/O Langt 1 3 Uvanlig
Langbue 2 KA-LA Å d8 O - 1 3 Uvanlig
Drageskjold 1 - M/S d4 S Blokkerende 1 4 Uvanlig
Tohåndssverd 2 - M d10 H/O - 2 4 Sjelden
Stridssliul 1 - M/S d8 S Uforutsigbart 1 3 Sjelden
Stridshammer 2 - M d10 S Rystende 3 4 Sjelden
Stridsøks 2 - M d12 H Skjoldknuser 2 4 Sjelden
Hellebard 2 - M d10 S/H Langt 2 4 Sjelden
Armbrøst 2 N-MA Å/M d10 O Omladende 1 3 Sjelden
Tårnskjold 1 - M d6 S Blokkerende/Stor-skjold/Tungt 2 5 Sjelden
Kårde 1 - S d6 O Kvass/Parerende - 3 Sjelden
"""


def listed(name):
    listing = GAME.listings[name]
    rows = listing.rows(GAME.rules())
    assert all(list(row) == list(listing.columns) for row in rows)
    return rows


def test_weapons_are_as_printed():
    def printed(row):
        cells = [
            *(row[key] for key in ("name", "hands", "range")),
            "/".join(name[0] for name in row["attributes"]),
            row["damage"],
            *("/".join(row[key]) for key in ("damage_types", "traits")),
            *(row[key] for key in ("requirement", "durability", "rarity")),
        ]
        return " ".join(str(cell or "-") for cell in cells)

    assert [printed(row) for row in listed("weapons")] == WEAPONS.strip().splitlines()


def test_armours_are_as_printed():
    assert [(row["name"], row["vern"], row["steps"], row["agility"]) for row in listed("armours")] == [
        ("Vams", 1, -1, 0),
        ("Lær", 2, -1, 0),
        ("Naglet Lær", 3, -1, 0),
        ("Ringbrynje", 2, -2, -1),
        ("Kyriass", 3, -2, -1),
        ("Lamellpanser", 4, -2, -1),
        ("Skjellpanser", 3, -3, -2),
        ("Halv-Harnisk", 4, -3, -2),
        ("Hel-Harnisk", 5, -3, -2),
    ]


def test_five_of_fifteen_traits_always_apply():
    always = [row["name"] for row in listed("traits") if row["applies"] == "always"]
    assert len(listed("traits")) == 15
    assert always == ["Lett", "Kastbar", "Allsidig", "Omladende", "Langt"]


@pytest.mark.parametrize(
    ("table", "row", "change", "said"),
    [
        ("weapons", "club", {"traits": ["kene"]}, "Did you mean “keen”"),
        ("weapons", "club", {"category": "huge"}, "weapons.club.category"),
        ("weapons", "club", {"die": 1}, "The least allowed is 2"),
        ("weapons", "club", {"attributes": ["resonance"]}, "Choose from"),
        ("weapons", "club", {"traits": ["throwable"]}, "needs a range"),
        ("weapons", "club", {"two_handed_die": 8}, "go together"),
        ("weapons", "sling", {"range": ["long", "near"]}, "runs backwards"),
        ("armours", "leather", {"armour_class": "lite"}, "Did you mean “light”"),
        ("armours", "leather", {"vern": -1}, "The least allowed is 0"),
        ("traits", "keen", {"effects": [{"on": "pircing", "bonus": 1}]}, "piercing"),
    ],
)
def test_invalid_data_is_rejected(table, row, change, said):
    data = read_data("slagbord.vern")
    data[table][row] |= change
    with pytest.raises(InputError, match=said):
        validated(VernTables, data)


def test_a_trait_does_what_its_data_says():
    data = read_data("slagbord.vern")
    data["traits"]["heavy"] |= {"always": True, "effects": [{"on": "piercing", "bonus": 3}]}
    rules = Rules(validated(VernTables, data))
    assert Attack(weapon="mace", might=1, vern=4).roll(dice=[20, 5], rules=rules).outcome.damage == 4
