"""Templates and spells are stored as they were meant, and an edit has the effect that it claims."""

import pytest

from slagbord.campaigns import Edit
from slagbord.errors import InputError
from slagbord.vern.tabletop.state.library import Library
from slagbord.vern.upgrades import document_2
from tests.vern.test_gear import asked, on_a_page


def library(table):
    return table.campaign.world().get(Library)


def test_natural_vern_does_not_wear_down_an_armour(table):
    assert "do not add up" in table.refusal("define-monster", name="Ridder", vern=1, armour="Hel-Harnisk")
    assert "do not add up" in table.refusal("define-monster", name="Ridder", vern=1, like="Ragna")
    table.do("define-monster", name="Ridder", vern=0, armour="Hel-Harnisk")
    table.do("spawn", template="Ridder")
    assert table.shown("Ridder")["vern"] == 5
    table.add(name="Tor")
    with pytest.raises(InputError, match="do not add up"):
        table.edit("Tor", {"armour": "Hel-Harnisk", "vern": "1"})


@pytest.mark.parametrize(
    ("changes", "expected"),
    [({"max_courage": "8"}, (8, 8)), ({"Maks Pågangsmot": "8"}, (8, 8)), ({"courage": "14"}, (14, 14))],
)
def test_the_pågangsmot_that_was_changed_wins(table, changes, expected):
    table.edit("Ragna", changes)
    assert (table["Ragna"].courage, table["Ragna"].max_courage) == expected


def test_a_sheet_may_give_only_its_most_pågangsmot(table):
    table.add(name="Tor", max_courage=8)
    assert (table["Tor"].courage, table["Tor"].max_courage) == (8, 8)
    with pytest.raises(InputError, match="above its most"):
        table.edit("Tor", {"courage": 7, "max_courage": 5})


def test_a_die_that_is_set_alone_counts_in_both_grips(table):
    def dice(**changes):
        if changes:
            table.edit("Siv", {f"weapons.2.{key}": value for key, value in changes.items()})
        weapon = table.shown("Siv")["weapons"][1]
        return weapon["die"], weapon["two_handed_die"]

    table.do("give", "Siv", weapon="Langsverd", value=("die=4",))
    assert [dice(), dice(die=10), dice(die=6)] == [(4, 4), (10, 10), (6, 8)]
    assert [dice(die=10, two_handed_die=12), dice(die=8)] == [(10, 12), (8, 12)]


def test_an_edit_puts_a_weapon_in_hand_and_lets_a_claw_wear(table):
    table.do("equip", "Ragna", weapon="Stridsøks")
    table.edit("Ragna", {"weapons.2.place": "hand"})
    assert [each.place for each in table["Ragna"].weapons] == ["carried", "hand"]
    table.do("spawn", template="Varg")
    table.edit("Varg", {"weapons.1.max_durability": 3})
    assert table.shown("Varg")["weapons"][0]["durability"] == 3


def test_a_misspelt_spell_does_not_become_an_empty_one(table):
    assert "Ildstorm" in table.refusal("define-monster", name="Heks", spell=("Ildstrom",))
    with pytest.raises(InputError, match="Ildstorm"):
        table.edit("Banditt 1", {"spells.new": "Ildstrom"})
    options = asked(table, "define-monster", name="Heks", spell=("Gnist", "Frost"))
    meant = next(key for key, label in options.items() if label == "Ildstorm")
    on_a_page(table, "define-monster", name="Heks", spell=tuple(meant.split(", ")))
    assert [each.name for each in library(table).monsters[-1].spells] == ["Gnist", "Ildstorm"]
    assert "Frost does nothing until" in table.told("define-monster", name="Heks", spell=("Frost",))


@pytest.mark.parametrize(
    ("command", "shelf", "name"),
    [("define-spell", "spells", "Gnist"), ("define-monster", "monsters", "Varg")],
)
def test_a_page_asks_before_it_replaces_a_definition(table, command, shelf, name):
    before = getattr(library(table), shelf)
    keep_both, replace = asked(table, command, name=name, may_replace="Another")
    on_a_page(table, command, name=name, may_replace=keep_both)
    *rest, new = getattr(library(table), shelf)
    assert (rest, new.name) == (before, f"{name} 2")
    step = on_a_page(table, command, name=name, may_replace=replace)
    assert "in the place of the old one" in str(step.report.lines[0].text)
    assert len(getattr(library(table), shelf)) == len(before) + 1


def test_copies_of_a_players_character_are_the_game_masters_and_own_their_gear(table):
    table.do("define-monster", name="Tvilling", like="Ragna")
    table.do("spawn", template="Tvilling", count=2)
    sheets = [table[name] for name in ("Ragna", "Tvilling 1", "Tvilling 2")]
    assert [each.kind for each in sheets] == ["pc", "npc", "npc"]
    assert len({each.weapons[0].id for each in sheets}) == 3


def test_the_second_of_two_spells_with_one_name_is_declared_and_cast(table):
    table.campaign.do(Edit(actor="Siv", changes={"spells.new": {"name": "Gnist", "damage": "1d20"}}))
    second = table["Siv"].spells[-1].id
    table.fight(Siv={"spell": second})
    table.do("pass", "Banditt 1")
    assert table.do("cast", "Siv", spell=second, target=("Banditt 1",), dice=[20, 17]).data["damage"] == 17


def test_an_upgraded_fight_points_at_the_things_of_the_upgraded_sheet():
    weapons, spell = [{"serial": 1, "type": "knife"}, {"serial": 3, "type": "knife"}], {"name": "Gnist"}
    armour = {"type": "mail", "name": None}
    old = {"weapons": weapons, "armour": armour, "spare_armours": [armour], "spells": [spell, spell]}
    sheet = document_2("character/c1", old)
    fighters = {"c1": {"declared": {"weapon": 3, "spell": None}}}
    fight = document_2("fight", {"fighters": fighters, "queue": [{"caster": "c1", "spell": spell}]})
    assert fight["fighters"]["c1"]["declared"]["weapon"] == sheet["weapons"][1]["id"]
    assert fight["queue"][0]["spell"]["id"] == sheet["spells"][0]["id"]
    things = [*sheet["weapons"], sheet["armour"], *sheet["spare_armours"], *sheet["spells"]]
    assert len({each["id"] for each in things}) == 6
