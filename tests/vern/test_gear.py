"""Gear is found by its id, and a result says only what was done to it."""

import pytest

from slagbord.campaign.seats.actions import play_at_table
from slagbord.campaigns import AddCharacters
from slagbord.core.state.unknowns import BLANK, Missing


def on_a_page(table, *command, blank=(), **fields):
    return play_at_table(table.campaign, table.command(*command, **fields), blank=blank)


def asked(table, *command, **fields):
    with pytest.raises(Missing) as missing:
        on_a_page(table, *command, **fields)
    return {option.key: str(option.label) for option in missing.value.unknown.options}


@pytest.fixture
def tor(table):
    table.add(
        name="Tor",
        weapons=[{"name": "Kniv", "wear": 1}, "Kniv"],
        armour={"name": "Ringbrynje", "wear": 3},
        spare_armours=[{"name": "Ringbrynje", "wear": 1}],
    )
    return table["Tor"]


@pytest.mark.parametrize("by_id", [True, False])
def test_the_spare_armour_is_put_on_and_not_its_namesake(table, tor, by_id):
    table.do("equip", "Tor", armour=tor.spare_armours[0].id if by_id else "Ringbrynje")
    assert (table["Tor"].armour, table["Tor"].spare_armours) == (tor.spare_armours[0], [tor.armour])


def test_a_repair_mends_the_one_that_was_meant(table, tor):
    assert "spare Ringbrynje 1 → 2" in table.told("repair", "Tor", armour=tor.spare_armours[0].id)
    assert (table["Tor"].armour.wear, table["Tor"].spare_armours[0].wear) == (3, 0)


def test_what_is_handed_over_keeps_its_id_and_is_gone_from_the_giver(table, tor):
    table.do("give", "Ulf", giver="Tor", weapon=tor.weapons[1].id)
    assert (table["Tor"].weapons, table["Ulf"].weapons[-1].id) == (tor.weapons[:1], tor.weapons[1].id)
    assert "no longer there" in table.refusal("drop", "Tor", weapon=tor.weapons[1].id)


def test_what_is_handed_to_its_own_owner_is_neither_lost_nor_copied(table, tor):
    table.do("give", "Tor", giver="Tor", weapon=tor.weapons[0].id)
    assert sorted(each.id for each in table["Tor"].weapons) == sorted(each.id for each in tor.weapons)


def test_a_declaration_does_not_pass_to_the_weapon_that_takes_its_place(table, tor):
    table.fight(Tor={"weapon": tor.weapons[1].id}, Ragna={})
    table.edit("Tor", {"weapons.2": None, "weapons.new": "Dolk"})
    assert table.now == ("melee", ["Ragna"])


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("drop", {"weapon": "Kniv"}),
        ("equip", {"weapon": "Kniv"}),
        ("give", {"weapon": "Kniv", "giver": "Tor"}),
    ],
)
def test_a_page_does_not_guess_between_two_of_one_name(table, tor, command, fields):
    options = asked(table, command, "Ulf" if command == "give" else "Tor", **fields)
    assert options == {tor.weapons[0].id: "Kniv d4 1/2 (In hand)", tor.weapons[1].id: "Kniv d4 2/2"}


def test_a_page_asks_for_an_item_that_is_left_blank(table, tor):
    assert len(asked(table, "give", "Ulf", giver="Tor")) == 4
    assert list(asked(table, "repair", "Tor")) == [
        tor.weapons[0].id,
        tor.armour.id,
        tor.spare_armours[0].id,
        BLANK,
    ]
    on_a_page(table, "repair", "Tor", blank=["weapon"])
    assert (table["Tor"].armour.wear, table["Tor"].spare_armours[0].wear) == (0, 1)
    on_a_page(table, "drop", "Tor", weapon=list(asked(table, "drop", "Tor"))[-1])
    assert table["Tor"].armour is None


def test_a_page_asks_which_weapon_to_pick_up_only_if_they_differ(table, tor):
    table.edit("Tor", {"weapons.1.place": "ground", "weapons.2.place": "ground"})
    assert len(asked(table, "pick-up", "Tor")) == 2
    table.do("repair", "Tor")
    on_a_page(table, "pick-up", "Tor")
    assert [each.place for each in table["Tor"].weapons] == ["hand", "ground"]


def test_someones_own_weapon_is_not_copied_when_the_giver_is_left_blank(table):
    table.do("give", "Ulf", weapon="Langsverd", value=("name=Kvernbit",))
    assert list(asked(table, "give", "Siv", weapon="kvernbit").values()) == ["Ulf"]


def test_new_items_are_read_as_in_the_editor(table):
    table.do("give", "Siv", weapon="Dolk, kortbue")
    assert [each["name"] for each in table.shown("Siv")["weapons"]] == ["Stav", "Dolk", "Kortbue"]
    assert "Dolk" in table.refusal("give", "Siv", weapon="Dolk +2")
    assert "does not wear it" in table.told("give", "Siv", armour="Skinnfell", value=("vern=3",))
    assert table.shown("Siv")["spare_armours"][0]["vern"] == 3


def test_a_shield_is_not_said_to_be_held_beside_a_weapon_for_two_hands(table):
    table.do("give", "Ragna", weapon="Drageskjold")
    assert "cannot use it" in table.told("equip", "Ragna", weapon="Drageskjold")
    table.do("equip", "Ragna", weapon="Kniv")
    assert "holds Drageskjold" in table.told("equip", "Ragna", weapon="Drageskjold")


def test_a_hide_protects_again_when_the_armour_comes_off(table):
    table.do("give", "Banditt 1", armour="Hel-Harnisk")
    table.do("equip", "Banditt 1", armour="Hel-Harnisk")
    table.do("drop", "Banditt 1", armour="Hel-Harnisk")
    assert table.shown("Banditt 1")["vern"] == 2


def test_healing_tells_what_was_regained(table):
    table.do("damage", "Ragna", amount=2)
    assert [table.do("heal", "Ragna", amount=5).lines[0].value for _ in range(2)] == [2, 0]


def test_a_declaration_outlasts_a_sheet_that_is_imported_again(table):
    table.fight(Ragna={"weapon": "Kniv"})
    table.campaign.do(AddCharacters(sheets=({"name": "Ragna", "weapons": "Kniv, Dolk"},), replace=True))
    assert table.campaign.show().to_json()["state"]["fight"]["fighters"][1]["declared"]["weapon"] == "Kniv"
