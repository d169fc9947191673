"""A group's own attributes in the sheet's editor."""

import re

import pytest


@pytest.mark.parametrize("game", ["omen"])
def test_an_attribute_of_the_groups_own_has_one_field(served):
    served.campaign.set_house_rules('[omen.attributes.courage]\nname = "Mod"')
    served.post(None, "/table/edit", actor=served.me, changes={"courage": "3"}, expected={"courage": "0"})
    page = served.get(None, f"/table/characters/{served.me}").text
    assert re.findall(r'name="([\w.]*courage)"[^>]* value="(\d)"', page) == [("courage", "3")]
