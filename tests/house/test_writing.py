import pytest

from slagbord.core.rules.house.writing import row_in, with_row

TEXT = """# Ours.
[vern.weapons.Stridsøks]  # too weak
die = 10  # was 8

# The talents.
[vern.talents.quick]
name = "Rask"

[[vern.talents.quick.effects]]
on = "attack"  # every one
bonus = 1

[[vern.talents.quick.effects]]
on = "dodge"
bonus = 1

# The whip.
[vern.weapons.whip]
name = "Pisk"
"""
QUOTED = TEXT.replace("Stridsøks", '"Stridsøks"')
AXE, QUICK = ("vern", "weapons", "Stridsøks"), ("vern", "talents", "quick")


def test_only_what_changes_is_touched():
    written = with_row(TEXT, AXE, {"die": 12, "hands": 2})
    assert written == QUOTED.replace("die = 10  # was 8\n", "die = 12  # was 8\nhands = 2\n")


def test_a_list_of_tables_keeps_its_form_and_the_next_rows_comment():
    written = with_row(TEXT, QUICK, {"name": "Rask", "effects": [{"on": "attack", "bonus": 2}]})
    assert 'on = "attack"  # every one\nbonus = 2\n' in written
    assert "dodge" not in written
    assert "# The whip.\n[vern.weapons.whip]" in written


@pytest.mark.parametrize("path", [AXE, QUICK])
def test_a_row_goes_without_the_comments_of_the_others(path):
    written = with_row(TEXT, path, {})
    assert path[-1] not in written
    assert all(comment in written for comment in ("# Ours.", "# The talents.", "# The whip."))


def test_a_new_row_comes_last_as_a_person_would_write_it():
    row = {"name": "Seig", "effects": [{"on": "damage", "when": {"light": ["dark"]}}]}
    assert with_row(TEXT, ("vern", "talents", "seig"), row) == TEXT + (
        '\n[vern.talents.seig]\nname = "Seig"\neffects = [{ on = "damage", when = { light = ["dark"] } }]\n'
    )


@pytest.mark.parametrize(
    "text",
    [
        "vern.weapons.knife.die = 6\nvern.weapons.club.die = 4\nvern.weapons.knife.hands = 1",
        "[vern.weapons]\nknife.die = 6\nclub.die = 4\n",
        "[vern]\nweapons = { knife = { die = 6 }, club = { die = 4 } }\n",
        "[vern.weapons.knife]\r\ndie = 6\r\n[omen.roll]\r\n[vern.weapons.club]\r\ndie = 4\r\n",
    ],
)
@pytest.mark.parametrize("key", ["knife", "whip"])
@pytest.mark.parametrize("row", [{}, {"die": 8, "text": 'A "b"\\\n\nc"', "traits": ["light"]}])
def test_every_spelling_of_a_table_can_be_changed(text, key, row):
    written = with_row(text, ("vern", "weapons", key), row)
    assert row_in(written, ("vern", "weapons", key)) == row
    assert row_in(written, ("vern", "weapons", "club")) == {"die": 4}
