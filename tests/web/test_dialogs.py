"""Dialogs ask only what is open, and cards tell a result from the reader's side."""

import re

import pytest

from slagbord.campaign.commands.house_rules import SetHouseRules
from slagbord.web.table.command_form import MOST_FURTHER
from tests.browser.crowd import play
from tests.web import tables

both_games = pytest.mark.parametrize("game", tables.CAST)
ATTACK = {"omen": "melee", "vern": "attack"}
SURE_HIT = {
    "omen": {"base": 30},
    "vern": {"monster": True, "dodge_difficulty": 40, "damage": 3, "override": "A test"},
}


def dialog(table, seat, command, **values):
    return table.client.get(f"/table/do/{command}", params=values, headers=table.headers(seat)).json()[
        "dialog"
    ]


def between(html, start, end):
    return html.partition(start)[2].partition(end)[0]


def newest_card(table, seat):
    """Give its tone and what it leads with."""
    card = between(table.get(seat, "/table/log").text, '<ul class="log">', "</summary>")
    return re.search(r"tone-(\w+)", card)[1], " ".join(re.sub("<[^>]*>", " ", card).split())


@both_games
def test_no_dialog_has_many_further_options_or_opens_on_a_complaint_about_a_blank(served):
    for command, kind in served.campaign.commands().items():
        for seat in [None] if kind.player_fields is None else [None, served.me]:
            html = dialog(served, seat, command, actor=served.me)
            further = set(re.findall(r' name="([^"]+)"', between(html, 'id="more-options"', "</details>")))
            assert len(further) <= MOST_FURTHER, command
            assert not re.search(r'class="field-error"[^>]*>[^<]', html), command
            if "data-odds" in html:
                address, values = f"/table/do/{command}/odds", {"actor": served.me}
                odds = served.client.post(address, data=values, headers=served.headers(seat)).json()["odds"]
                assert "is needed" not in odds, command


@both_games
def test_the_game_master_can_reach_every_field_and_a_player_only_her_own(served):
    command, values = ATTACK[served.game], {"actor": served.me, "roll.override": "on"}
    kind = served.campaign.command(command)
    offered = {each.name for each in kind.prompts(served.campaign.world().rules) if each.ask.offered}
    master, player = (
        set(re.findall(r' name="([^"]+)"', dialog(served, seat, command, **values)))
        for seat in (None, served.me)
    )
    assert offered - master <= {"keep", "complication"}
    assert player <= kind.player_fields | {"actor"}


@both_games
def test_a_chosen_target_is_one_line_and_an_open_one_a_question_with_foes_in_sight(served):
    command = ATTACK[served.game]
    chosen = dialog(served, served.me, command, target=served.foe)
    assert tables.CAST[served.game][2] in between(chosen, 'class="settled"', "</summary>")
    assert "open-question" not in chosen
    in_sight = between(dialog(served, served.me, command), "open-question", "<details")
    assert (served.foe in in_sight, served.other in in_sight, served.me in in_sight) == (True, False, False)
    assert " checked" not in between(
        dialog(served, None, command, actor=served.foe), "open-question", "</fieldset>"
    )


@pytest.mark.parametrize("game", ["omen"])
def test_in_a_fight_the_nearest_foe_comes_first_and_the_cost_is_told(served):
    play(served.campaign, "start-fight", order=("Björn", "Hövding", "Rövare"))
    play(served.campaign, "move", actor="Björn", to="Rövare")
    html = dialog(served, served.me, "melee")
    assert re.findall('"person"><b>(.*?)</b>', between(html, "open-question", "</fieldset>")) == [
        "Rövare",
        "Hövding",
    ]
    assert "Costs 1 Handlingspoäng" in html
    rules = '[omen.conditions.slow]\nname = "Slow"\neffects = [{ on = "move", cost = 2 }]'
    served.campaign.do(SetHouseRules(text=rules))
    play(served.campaign, "condition", actor="Björn", name="Slow")
    html = dialog(served, served.me, "move")
    assert "Costs 3 Handlingspoäng" in html
    assert re.findall('name="speed" value="([^"]*)"[^>]* checked', html) == [""]


@both_games
def test_a_note_does_not_offer_to_hide_dice_and_a_rest_is_the_whole_partys(served):
    assert "The dice" not in dialog(served, None, "note")
    assert "The whole party" in between(dialog(served, None, "rest"), 'class="settled"', "</summary>")


@both_games
def test_a_hit_is_bad_news_when_it_lands_on_a_friend(served):
    (me, _, foe), campaign = tables.CAST[served.game], served.campaign
    attack = campaign.command(ATTACK[served.game])
    campaign.do(attack(actor=foe, target=me, **SURE_HIT[served.game]), seed=5)
    tone, text = newest_card(served, served.me)
    assert (tone, f"{foe} hits you" in text, f"{me}:" in text.partition("You")[2]) == ("bad", True, False)
    for seat in (served.other, None):
        tone, text = newest_card(served, seat)
        assert (tone, f"{foe} hits {me}" in text, "You" in text) == ("bad", True, False)
    campaign.undo()
    campaign.do(
        attack(actor=me, target=foe, **{"omen": {"base": 30}, "vern": {"might": 20}}[served.game]), seed=5
    )
    assert newest_card(served, served.me)[0] == "good"


def test_many_dice_are_summed_up(served):
    play(served.campaign, "roll", expression="40d1")
    assert "40d1, sum 40" in newest_card(served, served.me)[1]


@pytest.mark.parametrize("game", ["omen"])
def test_a_fight_starts_without_the_dice_that_shuffled_it(served):
    play(served.campaign, "start-fight")
    card = between(served.get(None, "/table/log").text, '<ul class="log">', "</summary>")
    assert ("Turn order: " in card, 'class="die' in card) == (True, False)
