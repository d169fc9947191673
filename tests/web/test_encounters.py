"""The page of encounters, its form, and the lab's part in it."""

import re
from types import SimpleNamespace

import pytest

from slagbord.campaign.adventure.encounters import Encounter
from slagbord.web.lab import jobs
from slagbord.web.lab.danger import trial_of
from tests.web import tables


@pytest.fixture(params=tables.CAST)
def table(request, tmp_path):
    with tables.in_process(tables.server_state_with(tmp_path, request.param)) as table:
        table.play(None, "define-monster", name="Myling")
        yield table


def send(table, **form):
    return table.client.post("/table/encounters", data=form, headers=table.headers(None)).json()


def stored(table):
    return next(each for each in table.campaign.world().records(Encounter) if each.name.startswith("<Ford"))


def test_only_a_roll_says_that_a_blank_number_is_filled_in_for_it(table):
    def blanks(command):
        dialog = table.get(None, f"/table/do/{command}?actor={table.me}").json()["dialog"]
        return re.findall(r'placeholder="([^"]*)"', dialog)

    assert "–" in blanks("define-monster")
    assert "auto" not in blanks("define-monster")
    assert "auto" in blanks({"omen": "check", "vern": "test"}[table.game])


def test_a_save_stores_only_what_its_writer_changed(table):
    form = {"name": "<Ford>", "template": ["Myling", ""], "count": ["2", "1"], "at": ["12", ""], "coins": "5"}
    form["place"] = "Old oak 4\r\n"
    assert send(table, **form, item="Rope\nLamp") == {"done": "Saved"}
    assert "already an encounter" in send(table, name="<ford>")["problem"]
    ford = stored(table)
    dialog = table.get(None, f"/table/do/encounter?name={ford.id}").json()["dialog"]
    form |= {"id": ford.id, "seen": re.findall(r'name="seen" value="(\w+)"', dialog)}
    table.play(None, "encounter", name=ford.id, add=["Myling=1"], notes="Theirs", item=["Map"])
    rope, lamp = (each.id for each in ford.loot.items)
    send(
        table,
        **form | {"name": "<Ford> 2", "coins": "", "scene.light": "dark"},
        had=[rope, lamp],
        kept=[lamp],
    )
    ford = stored(table)
    assert (ford.name, ford.notes, ford.scene, len(ford.foes)) == ("<Ford> 2", "Theirs", {"light": "dark"}, 2)
    assert [(each.name, each.at) for each in ford.places] == [("Old oak", 4)]
    assert (ford.loot.coins, [each.name for each in ford.loot.items]) == (0, ["Lamp", "Map"])
    page = table.get(None, "/table/encounters").text
    assert f'id="{ford.id}"' in page
    assert "&lt;Ford&gt; 2" in page
    assert "<dd>Old oak 4</dd>" in page
    assert "&lt;Ford" in table.get(None, "/table/find?words=ford").json()["found"]
    assert "Template" in table.get(None, "/table/find?words=myling").json()["found"]
    assert "template/Myling" in table.get(None, "/table/template?name=myling").text


def test_the_danger_is_that_for_the_party_as_it_stands(table):
    table.play(None, "encounter", name="Ford", add=["Myling=3@11"], scene=["light=dark"])
    table.play(None, "presence", who=[table.other])
    table.play(None, "damage", actor=table.me, amount=2)
    world = table.campaign.world()
    *_, party, foes, tactics = trial_of(table.campaign.world(), "Ford")
    assert table.other not in [each.id for each in party]
    (me,) = (each for each in party if each.id == table.me)
    assert vars(me).get("damage") or vars(me).get("damage_taken")
    assert [each.name for each in foes] == ["Myling 1", "Myling 2", "Myling 3"]
    assert tactics == {"light": "dark", "distance": "11"}
    assert table.campaign.world().names() == world.names()


def test_the_table_keeps_an_encounters_notes_and_loot_at_hand(table):
    def card():
        found = re.search(r'id="in-play-1">.*?</section>', table.get(None, "/table").text, re.S)
        return found and ("They flee" in found[0], "open-chest" in found[0])

    table.play(None, "encounter", name="<Ford>", add=["Myling=1"], notes="They flee", coins=5)
    assert card() is None
    table.play(None, "start-encounter", name="<Ford>")
    assert card() == (True, True)
    table.play(None, "open-chest", chest="<Ford>")
    assert card() == (True, False)
    foes = [each.id for each in table.campaign.world().characters.values() if "Myling" in each.name]
    table.client.post("/table/tracker/send-away", data={"actor": foes}, headers=table.headers(None))
    assert card() is None


def test_a_card_gets_its_danger_once_for_each_state_of_the_party(table, monkeypatch):
    started = []

    def job(title, work, brief):
        started.append(SimpleNamespace(state="running", result=None, work=work, cancel=lambda: None))
        return started[-1]

    def ask(name, seat=None):
        return table.client.post("/lab/danger", data={"lab.encounter": name}, headers=table.headers(seat))

    monkeypatch.setattr(jobs, "Job", job)
    table.play(None, "encounter", name="Ford", add=["Myling=1@3"])
    table.play(None, "encounter", name="Pass", add=["Myling=2"])
    assert [ask(each).status_code for each in ("Ford", "Pass")] == [202, 202]
    (first,) = started
    fought = first.work(fights=10, workers=1)
    assert "From 3 " in " ".join(str(each.meaning) for each in fought.study.tactics)
    first.state, first.result = "finished", jobs.Finished("", ["<Easy>"])
    assert "&lt;Easy&gt;" in ask("Ford").text
    assert (len(started), ask("Ford", table.me).is_success) == (1, False)
    table.play(None, "damage", actor=table.me, amount=2)
    assert (ask("Ford").status_code, len(started)) == (202, 2)
    table.play(None, "encounter", name="Ford", clear=["foes"])
    assert "Ford has no foes" in ask("Ford").text
