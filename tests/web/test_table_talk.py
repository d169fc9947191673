"""What the table's dialogs and log say, in words that a player would use."""

import pytest

from slagbord.core.actions.odds import Measure
from slagbord.dice import parse
from slagbord.messages import msg
from slagbord.text.language import say, speaking
from slagbord.text.reference import cell_text
from slagbord.web.charts import chart


def submit(table, seat, path, **form):
    return table.client.post(path, data=form, headers=table.headers(seat)).json()


@pytest.mark.parametrize(
    ("game", "attribute", "called", "wear"),
    [("omen", "combat", "Kamp", "Slitage"), ("vern", "might", "Makt", "Slitasje")],
)
def test_the_log_names_an_edit_as_the_editor_does(served, attribute, called, wear):
    served.play(None, "edit", actor=served.me, changes={attribute: 1, "weapons.1.wear": 1, "coins": 77})
    first, second, third = (line["text"].split(":")[0] for line in served.view(None)["log"][0]["lines"])
    assert called in first
    assert second.endswith(f", {wear}")
    assert "weapons" not in second
    assert third == "Coins"


@pytest.mark.parametrize("game", ["omen"])
class TestOmen:
    @pytest.fixture
    def fight(self, served):
        if served.view(None)["board"]["fight"]:
            served.play(None, "end-fight")
        served.play(None, "import", sheets=[{"name": "Lurker", "kind": "npc", "hidden": True}])
        served.play(None, "start-fight", order=[served.me, served.other, "Lurker"])
        return served

    def test_the_next_turn_opens_no_dialog(self, fight):
        reply = submit(fight, None, "/table/do/next-turn")
        assert "acts." in str(reply)
        assert "data-close" not in str(reply)

    def test_a_hidden_fighters_turn_leaves_no_gap_on_the_phones(self, fight):
        for _turn in range(4):
            page = fight.get(fight.me, "/table").text
            assert 'id="moment"' in page
            assert "<h1>The fight</h1>" not in page
            assert "Lurker" not in page
            fight.play(None, "next-turn")

    def test_a_roll_under_way_links_to_its_rule(self, served):
        served.play(None, "set-difficulty", to="normal")
        reply = str(submit(served, served.me, "/table/do/sense", **{"roll.physical": "on"}))
        assert "data-keypad" in reply
        assert "/reference/omen#action-sense" in reply

    def test_new_stock_is_logged_by_its_name(self, served):
        served.play(None, "import", sheets=[{"name": "Gro"}])
        served.play(None, "edit", actor="Gro", changes={"materials.1": "2 Järn", "extracts.1": "3 Medicin"})
        told = [line["text"] for line in served.view(None)["log"][0]["lines"]]
        assert told == ["Materials: – → 2 × Iron", "Extracts: – → 3 × Medicine"]

    def test_an_edit_of_the_scene_is_logged_by_its_label(self, served):
        served.play(None, "edit", document="scene", changes={"workers": 3})
        assert served.view(None)["log"][0]["lines"][0]["text"] == "Workers at the station: 1 → 3"

    def test_a_removed_item_is_not_said_to_become_the_next(self, served):
        served.play(None, "import", sheets=[{"name": "Gro", "items": ["Kruka", "Slev"]}])
        served.play(None, "edit", actor="Gro", changes={"items.1": None})
        assert served.view(None)["log"][0]["lines"][0]["text"] == "Items: Kruka → –"

    def test_odds_say_nothing_of_a_field_that_is_still_blank(self, served):
        assert submit(served, None, "/table/do/track/odds")["odds"].strip() == "<template></template>"


def test_a_mean_has_the_languages_decimal_sign():
    mean = chart(Measure(("total",), msg("Total"), parse("d6").odds())).mean
    with speaking("sv"):
        assert say(mean) == "3,5"


def test_the_reference_does_not_gloss_a_term_with_its_own_start():
    assert cell_text("Lang (Langt), Long (Langt)") == "Langt, Long (Langt)"
