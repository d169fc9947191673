"""What the editor is told when it saves."""

import re
from html import unescape

import pytest

from tests.web import tables

pytestmark = pytest.mark.parametrize("game", tables.CAST)


def save(served, changes, expected=None):
    return served.post(None, "/table/edit", actor=served.me, changes=changes, expected=expected or {}).json()


def test_an_edit_that_changes_nothing_says_so_and_is_not_logged(served):
    before, me = served.campaign.export(), served.campaign.character(served.me)
    reply = save(served, {"coins": f"+{me.coins}", "name": f" {me.name} "})
    assert (reply["done"], served.campaign.export()) == ("Nothing has changed.", before)


def test_a_value_that_does_not_take_is_refused_with_the_rest(served):
    before = served.campaign.export()
    path = {"omen": "poison_damage", "vern": "steps"}[served.game]
    reply = save(served, {"coins": "77", path: "9"})
    assert (reply["field"], "done" in reply, served.campaign.export()) == (path, False, before)
    if served.game == "omen":
        assert reply["problem"].startswith("Of that, from Gift would be “0”")


def test_a_save_that_is_sent_twice_adds_once_and_says_saved(served):
    had = len(served.campaign.character(served.me).weapons)
    headers = served.headers(None) | {"Idempotency-Key": "one"}
    body = {"actor": served.me, "changes": {"weapons.new": "Kniv, Kortspyd"}}
    replies = [served.client.post("/table/edit", json=body, headers=headers).json() for _ in range(2)]
    assert [each["done"] for each in replies] == ["Saved", "Saved"]
    assert len(served.campaign.character(served.me).weapons) == had + 2


def test_a_stale_field_is_named_in_words_with_its_present_value(served):
    save(served, {"coins": "3"})
    reply = save(served, {"coins": "7"}, {"coins": "1"})
    assert reply["problem"].startswith("Coins was changed meanwhile")
    assert save(served, {"coins": "7"}, reply["seen"])["done"] == "Saved"


def test_the_log_tells_a_choice_in_the_editors_words(served):
    stock = {"extracts.new": "Medicin", "materials.new": "Järn"}
    save(served, stock if served.game == "omen" else {"spells.new": "Ildstorm"})
    page = unescape(served.get(None, f"/table/characters/{served.me}").text)
    lists = re.findall(r'<select id="edit-[^"]*" name="([^"]+)"(.*?)</select>', page, re.S)
    told = 0
    for path, options in {path.split(".")[-1]: (path, options) for path, options in lists}.values():
        key, words = re.findall(r'<option value="([^"]+)" >(.*?)</option>', options)[-1]
        if save(served, {path: key}).get("done") == "Saved":
            told += 1
            assert str(served.campaign.log(1)[0].report.lines[0].text).endswith(f"→ {words}")
            served.campaign.undo()
    assert told >= 5


def test_a_switch_a_list_and_a_first_armour_are_told_without_ids(served):
    changes, told, typed = {
        "omen": (
            {"armour.armour": "2", "sentient": False, "extracts.1.effects": "antidote"},
            ["Armour, Rustningsvärde: – → 2", "Medveten, and so able to craft: Yes → No"],
            "Motgift",
        ),
        "vern": ({"shaken": True, "weapons.1.traits": "versatile"}, ["Shaken: No → Yes"], "Allsidig"),
    }[served.game]
    save(served, {"armour": None} | ({"extracts": "Medicin"} if served.game == "omen" else {}))
    assert save(served, changes)["done"] == "Saved"
    *first, last = (str(line.text) for line in served.campaign.log(1)[0].report.lines)
    assert (first, last.rpartition("→ ")[2]) == (told, typed)
    assert f'value="{typed}"' in served.get(None, f"/table/characters/{served.me}").text


def test_a_fault_in_what_is_added_is_shown_at_its_box(served):
    assert save(served, {"coins": "3", "weapons.new": "x" * 90})["field"] == "weapons.new"


def test_an_edit_of_a_weapon_that_has_gone_is_refused_at_its_field(served):
    path = f"weapons.{served.campaign.character(served.me).weapons[0].id}.wear"
    save(served, {"weapons.1": None})
    before = served.campaign.export()
    reply = save(served, {"coins": "77", path: "1"}, {path: "0"})
    assert (reply["field"], "no longer there" in reply["problem"]) == (path, True)
    assert served.campaign.export() == before


def test_a_bad_value_is_shown_at_the_field_that_names_its_weapon_by_id(served):
    path = f"weapons.{served.campaign.character(served.me).weapons[0].id}.wear"
    assert save(served, {"coins": "77", path: "much"})["field"] == path


def test_the_editor_names_things_by_id_and_expects_what_is_there(served):
    for character in served.campaign.world().characters:
        page = served.get(None, f"/table/characters/{character}").text
        drawn = re.findall(r'name="([^"]+)" data-expected="([^"]*)"', page)
        assert len(drawn) > 10
        assert not [path for path, _ in drawn if path.endswith(".id") or re.search(r"\.\d+\.", path)]
        expected = {path: unescape(value) for path, value in drawn}
        reply = served.post(None, "/table/edit", actor=character, changes={"coins": "77"}, expected=expected)
        assert reply.json()["done"] == "Saved"
