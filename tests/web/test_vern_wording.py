"""What a Vern fight says to its readers, and in which order it lists them."""

from random import Random

import pytest

pytestmark = pytest.mark.parametrize("game", ["vern"])


def in_norwegian(table, path):
    return table.client.get(path, headers=table.headers(None) | {"Accept-Language": "nb"}).text


def test_the_board_and_the_lab_list_names_as_the_language_does(served):
    served.play(None, "import", sheets=[{"name": name, "kind": "pc"} for name in ("Åse", "Ørjan", "Ægir")])
    served.play(None, "start-fight")
    for page in (in_norwegian(served, "/table").partition('id="tracker"')[2], in_norwegian(served, "/lab")):
        assert page.index("Ægir") < page.index("Ørjan") < page.index("Åse")


def test_a_monster_without_weapons_attacks_with_a_natural_one(served):
    served.play(None, "import", sheets=[{"name": "Ulv", "kind": "monster"}])
    served.play(None, "start-fight")
    served.play(None, "initiative")
    assert "angripe med naturlig våpen" in in_norwegian(served, "/table").casefold()


def test_damage_that_a_player_may_not_see_says_so(served):
    served.play(None, "edit", actor=served.me, changes={"might": 20, "agility": 20})
    served.campaign.random = Random(0)
    served.play(served.me, "attack", actor=served.me, target=served.foe)
    assert 'Damage <span class="chip">hidden' in served.get(served.me, "/table/log").text
    assert "- Damage: ?" in served.get(served.me, "/table/log.md").text


def test_two_knives_that_are_alike_are_declared_with_one_button(served):
    served.play(None, "edit", actor=served.me, changes={"weapons": ["Kniv", "Kniv"]})
    served.play(None, "start-fight")
    served.play(None, "initiative")
    assert served.get(served.me, "/table").text.casefold().count("attack with kniv") == 1


def test_declarations_tell_two_weapons_of_one_name_apart(served):
    served.play(None, "edit", actor=served.me, changes={"weapons": "Kniv, Kniv, Kortbue"})
    served.play(None, "edit", actor=served.me, changes={"weapons.2.wear": 1})
    served.play(None, "start-fight")
    served.play(None, "initiative")
    page = served.get(served.me, "/table").text
    for hint in ("Nærkamp (Kniv d4 2/2)", "Nærkamp (Kniv d4 1/2)", "Avstandskamp"):
        assert f"<small>{hint}</small>" in page
