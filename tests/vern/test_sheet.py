import pytest

from slagbord.errors import InputError
from slagbord.vern import GAME
from slagbord.vern.sheet.grip import fighter_of, grip_of, next_weapon
from slagbord.vern.tabletop import VernCharacter

RULES = GAME.rules()


def read(**sheet):
    return VernCharacter.from_sheet({"name": "Åse", **sheet}, RULES)


def test_terms_former_names_and_text():
    typed = {"MAKT": "+2", "agilitet": "−1", "Persepsjon": 1, "Karisma": "3", "Resonans": "", "kind": "DK"}
    sheet = read(**typed, game="Vern", base_hp="12", Våpen="stridsøks, KNIV", Rustning="kyriass")
    plain = {"might": 2, "agility": -1, "awareness": 1, "presence": 3, "kind": "npc"}
    assert sheet == read(**plain, weapons=["battleaxe", "knife"], armour="Kyriass")
    shown = sheet.shown(RULES)
    assert (shown["hp"], shown["vern"], shown["steps"]) == (14, 3, 4)
    assert [(each["name"], each["durability"]) for each in shown["weapons"]] == [
        ("Stridsøks", 4),
        ("Kniv", 2),
    ]
    assert [shown["bonuses"][key] for key in ("toughness", "dodge", "notice", "followers")] == [2, -2, 1, 3]


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ({"Intellekt": 1}, "removed"),
        ({"game": "omen"}, "not Vern"),
        ({"base_hp": 10**9}, "limit"),
        ({"hp": 10**9}, "limit"),
        ({"base_hp": 5, "hp": 6}, "limit, 5"),
        ({"migth": 1}, "might"),
        ({"weapons": ["Stridøks"]}, "Stridsøks"),
        ({"weapons": [{"name": "Kniv", "die": "2x6"}]}, "whole number"),
        ({"weapons": ["Kniv"] * 51}, "at most 50"),
        ({"weapons": [{"name": "Kniv", "durability": -1}]}, "from 0"),
        ({"spells": [{"name": "X", "damage": "999d6"}]}, "at most 20d100"),
    ],
)
def test_a_faulty_sheet_is_refused(sheet, said):
    with pytest.raises(InputError, match=said):
        read(**sheet)


@pytest.mark.parametrize("weapon", RULES.tables.weapons)
def test_a_sheet_reads_its_dump_and_what_it_shows(weapon):
    own = {"name": "Arvesverd", "Skade": "1t6/1t8", "GE": "M/S", "Våpentrekk": "Allsidig", "Holdbarhet": 5}
    sheet = read(
        weapons=[{"name": weapon, "wear": 1}, own], armour={"name": "Skinn", "vern": 2}, hp=3, base_hp=9
    )
    assert VernCharacter.from_sheet(sheet.model_dump(mode="json"), RULES) == sheet
    assert VernCharacter.from_sheet(sheet.shown(RULES), RULES).shown(RULES) == sheet.shown(RULES)
    assert sheet.weapons[1].now(RULES)[:3] == ("Arvesverd", 6, 5)


def test_a_monster_needs_little():
    monster = read(kind="monster", hp=20, vern=7, damage_die="1t12")
    assert (monster.hp, monster.max_hp, fighter_of(RULES, monster).armour.natural) == (20, 20, True)
    assert next_weapon(RULES, monster).now(RULES)[1:3] == (12, None)


def test_the_default_grip_and_the_next_weapon():
    assert grip_of(RULES, read(weapons="Langsverd")).two_handed
    guarded = read(weapons="Drageskjold, Langsverd")
    assert grip_of(RULES, guarded) == (guarded.weapons[1], guarded.weapons[0], False)
    assert grip_of(RULES, read(weapons="Stridsøks, Drageskjold")).shield is None
    broken = {"name": "Klubbe", "durability": 0}
    assert next_weapon(RULES, read(weapons=[broken, "Kniv"])).type == "knife"
    assert next_weapon(RULES, read(weapons=[broken])) is None


def test_derived_values_can_be_edited(table):
    table.edit("Ragna", {"hp": "5", "weapons.1.durability": "1", "vern": "2", "Smidighet": "3"})
    sheet = table["Ragna"]
    assert (sheet.damage_taken, sheet.weapons[0].wear, sheet.armour.wear, sheet.agility) == (9, 3, 1, 3)


def test_a_dash_takes_away_a_value_of_the_type():
    sheet = read(
        weapons=[{"name": "Håndøks", "MK": "-", "RV": "–", "traits": "-"}, {"name": "Klubbe", "MK": "-"}]
    )
    axe = sheet.weapons[0].now(RULES)
    assert (axe.requirement, axe.range, axe.traits, sheet.weapons[1].requirement) == (None, None, (), None)
    assert VernCharacter.from_sheet(sheet.model_dump(mode="json"), RULES) == sheet
    assert VernCharacter.from_sheet(sheet.shown(RULES), RULES).weapons == sheet.weapons
