import unicodedata

import pytest

from slagbord.errors import InputError, LimitError
from slagbord.omen import GAME, Melee, Ranged


def test_numbers_are_read_as_people_type_them():
    shot = Ranged(base="−1", gear=" +2", distance="12,5")
    assert shot.given() == {"base": -1, "gear": 2, "distance": 12.5}


@pytest.mark.parametrize("spelling", ["dark", "DARK", " Mörkt ", unicodedata.normalize("NFD", "mörkt")])
def test_a_choice_becomes_its_id(spelling):
    assert Melee(light=spelling).checked(GAME.rules()).light == "dark"


@pytest.mark.parametrize(
    ("values", "kind", "said"),
    [
        ({"base": "1.5"}, InputError, "Give a whole number."),
        ({"distance": "nan"}, InputError, "Give a number."),
        ({"distance": -1}, InputError, "The least allowed is 0"),
        ({"wind": "perhaps"}, InputError, "Give true or false."),
        ({"advantage": 51}, LimitError, "The limit is 50."),
        ({"sheild": True}, InputError, "Did you mean “shield”?"),
    ],
)
def test_a_fault_names_its_field_and_mend(values, kind, said):
    with pytest.raises(kind) as caught:
        Ranged(**values)
    assert said in str(caught.value)
    assert [caught.value.field] == list(values)


def test_prompts_take_their_choices_and_bounds_from_the_rules():
    prompts = {prompt.name: prompt for prompt in Melee.prompts(GAME.rules())}
    assert list(prompts["light"].choices) == ["bright", "dim", "dark"]
    assert (prompts["gear"].lowest, prompts["gear"].highest) == (0, 5)
    assert not prompts["take_time"].ask.offered


def test_a_ruling_does_not_leak_into_the_next_roll():
    rules = GAME.rules()
    assert Melee().odds(rules=rules, rulings={"Damage-Die": "D8"}).rulings == {"damage-die": "d8"}
    assert Melee().odds(rules=rules).rulings == {"damage-die": "d6"}
