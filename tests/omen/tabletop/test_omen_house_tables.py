"""A group's table may have the name of anything that a check's class uses for itself."""

import pytest

NAMES = ["ask", "ready", "planned", "plan_from", "plan_type", "roles", "unknowns", "carry_out"]
TABLE = """
[omen.modifiers.mud]
label = "Mud"
rows.deep = { name = "Djup", resistance = 5 }
"""


@pytest.mark.parametrize("name", [*NAMES, "material", "sheet_modifiers"])
def test_a_table_with_the_name_of_a_member_is_used(table, name):
    text = f'{TABLE}[omen.checks.repair]\nmodifiers = {{ light = "light", {name} = "mud" }}\n'
    game = table({"skills": ["Hantverk"], "weapons": [{"name": "Yxa", "wear": 1}]})
    game.do("set-house-rules", text=text)
    plain = game.do("repair", actor="Ada").data["resistance"]
    assert game.do("repair", actor="Ada", **{name: "Djup"}, override="Again").data["resistance"] == plain + 5
