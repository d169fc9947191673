"""What is prepared, and what an encounter keeps back when it starts, changes nothing that a player gets."""

from random import Random

import pytest

from tests.web import tables
from tests.web.test_secrets import SPY, Eyes, assert_alike, seen_with

__all__ = ["seen_with"]

pytestmark = pytest.mark.parametrize("game", tables.CAST)


def look_around(eyes):
    for path in (
        *("/api/view", "/api/log", "/table", "/table/log", "/table/story", "/table/gear"),
        *("/table/encounters", "/table/foes", f"/table/template?name={SPY}", f"/table/find?words={SPY}"),
    ):
        eyes.ask("GET", path)
    for command in ("encounter", "start-encounter", "template"):
        eyes.ask("GET", f"/table/do/{command}", params={"name": SPY})
        assert eyes.ask("POST", f"/table/do/{command}", data={"name": SPY}).status_code == 403


def test_preparing_leaves_no_trace(seen_with):
    def prepare(table, kept):
        if kept:
            table.play(None, "define-monster", name=SPY, like=table.foe)
            table.play(None, "edit", document=f"template/{SPY}", changes={"coins": 3})
            table.play(None, "encounter", name=SPY, add=[f"{SPY}=2@5"], item=["Ring"], hide="open")
            table.play(None, "template", name=SPY, rename="Other")
            table.play(None, "start-encounter", "?physical=true", name=SPY)
            assert table.post(None, "/api/undo").status_code == 200

    assert_alike(seen_with, prepare, lambda eyes: (look_around(eyes), Eyes.play_a_scene(eyes)))


def test_a_start_tells_nothing_of_its_name_notes_loot_or_hidden_foes(seen_with):
    def start(table, kept):
        name, secrets = "Ford", {}
        if kept:
            name, secrets = SPY, {"notes": SPY, "item": ["Ring"], "add_hidden": ["Myling=2@40"]}
        table.play(None, "define-monster", name="Myling")
        table.play(None, "encounter", name=name, add=["Myling=2@5"], first="foes", **secrets)
        table.campaign.random = Random(1)
        table.play(None, "start-encounter", name=name)

    assert_alike(seen_with, start, look_around)
