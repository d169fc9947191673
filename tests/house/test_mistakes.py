"""The game's terms as values, and all mistakes of a file at once."""

import tomllib

import jsonschema
import pytest

from slagbord import catalog
from slagbord.core.faults import faults_in
from slagbord.core.rules.references import reference_of
from slagbord.core.toml_text import parsed_toml
from slagbord.errors import SlagbordError
from slagbord.house_rules import HouseRules, schema
from slagbord.vern.rules.tables import WeaponType

WHIP = """
[vern.weapons.whip]
name = "Pisk"
category = "Lett"
hands = 1
attributes = ["Smidighet"]
die = 4
rarity = "Sagn"

[vern.rarities.legend]
name = "Sagn"
"""


def keys_at_fault(text):
    with pytest.raises(SlagbordError) as caught:
        HouseRules(text)
    faults = faults_in(caught.value)
    assert str(caught.value).splitlines() == list(map(str, faults))
    return sorted(fault.field or "" for fault in faults)


def test_terms_stand_for_rows_also_for_new_ones_further_down():
    whip = HouseRules(WHIP).rules("vern").tables.weapons["whip"]
    assert (whip.category, whip.attributes, whip.rarity) == ("light", ("agility",), "legend")
    jsonschema.validate(tomllib.loads(WHIP), schema())


def test_terms_stand_for_rows_as_keys():
    text = '[omen]\nrecipes.Rep.resistance.Järn = 3\nchecks.track = { attribute = "FYS", skill = "Inbrott" }'
    tables = HouseRules(text).rules("omen").tables
    assert tables.recipes["rope"].resistance == {"soft": 9, "iron": 3}
    assert (tables.checks["track"].attribute, tables.checks["track"].skill) == ("physique", "burglary")


def test_a_marker_lists_the_choices():
    marker = reference_of(WeaponType.model_fields["rarity"])
    assert list(marker.rows(HouseRules(WHIP).rules("vern").tables)) == [
        *catalog.game("vern").rules().tables.rarities,
        "legend",
    ]


def test_every_kind_of_mistake_is_told_at_once():
    text = WHIP.replace("die = 4", 'die = "d4"\ndurability = 999').replace("Lett", "Lettt") + (
        '[vern.weapons.Kniv]\ndei = 6\nattributes = ["Mkt", "Resonans"]\n'
        "[vern.weapons.staff]\ntwo_handed_die = 101\n"
        "[vern.tests.Makt]\nremoved = true\n"
        '[vern.rulings]\ntest-dice = "d20"\n'
        '[omen.checks.melee]\ntraining = "Hantverk"\n'
        '[omen.checks.ranged]\ntraining = "Hantverk"\n'
        "[venr]\n"
    )
    assert keys_at_fault(text) == [
        "",
        "omen.checks.melee.training",
        "omen.checks.ranged.training",
        "vern.rulings.test-dice",
        "vern.tests.might.removed",
        "vern.weapons.Kniv.attributes.1",
        "vern.weapons.Kniv.attributes.2",
        "vern.weapons.Kniv.dei",
        "vern.weapons.staff.two_handed_die",
        "vern.weapons.whip.category",
        "vern.weapons.whip.die",
        "vern.weapons.whip.durability",
    ]


def test_what_only_follows_from_a_mistake_is_not_told():
    text = '[vern]\nweapons.Kniv.traits = ["Snert"]\ntraits.snap = { name = "Snert" }'
    assert keys_at_fault(text) == ["vern.traits.snap"]


def test_keys_may_have_any_letters_and_texts_stay_as_they_are():
    text = '[a.Dør] # blå = "\nblå = "grå = \\"å.\\""\nb = """\nså = 1 "å.\n"""\nc = { é-1.x = \'ø]\' }'
    values = {"blå": 'grå = "å."', "b": 'så = 1 "å.\n', "c": {"é-1": {"x": "ø]"}}}
    assert parsed_toml(text) == {"a": {"Dør": values}}
