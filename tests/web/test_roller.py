import html
import re

import pytest

from slagbord import catalog
from slagbord.web.forms import blank_form
from slagbord.web.rollable import shelves

FREE = "/roll/dice/free"
ROLLS = [rollable for shelf in shelves() for rollable in shelf.rolls]


def error_at(page, field):
    return html.unescape(re.search(f'id="error-{field}"[^>]*>(.*?)</p>', page)[1])


def drawn(client, path, form):
    [markup] = client.post(path, data=form).json().values()
    return markup


def carried(page):
    return {"roll.progress": html.unescape(re.search(r'name="roll.progress" value="(.*?)"', page)[1])}


def test_the_start_leads_to_the_roller_which_links_every_roll(client):
    assert 'href="/roll"' in client.get("/").text
    for game in catalog.games():
        page = client.get(f"/roll/{game.id}").text
        assert all(f'href="/roll/{game.id}/{name}"' in page for name in game.actions(game.rules()))


@pytest.mark.parametrize("rollable", ROLLS, ids=lambda rollable: rollable.path)
def test_every_roll_can_be_set_up_weighed_and_rolled_to_a_verdict(client, rollable):
    page = client.get(rollable.path).text
    assert all(f'name="{prompt.name}"' in page for prompt in rollable.prompts)
    needed = {prompt.name: "1" for prompt in rollable.prompts if prompt.required}
    form = needed | dict(blank_form(rollable.prompts))
    assert "headline" in drawn(client, f"{rollable.path}/odds", form)
    step = drawn(client, rollable.path, form)
    while asked := re.search(r'name="roll.answer" value="(.*?)"', step):
        step = drawn(client, rollable.path, form | carried(step) | {"roll.answer": asked[1]})
    assert 'class="verdict' in step


def test_odds_come_with_exact_fractions(client):
    page = drawn(client, f"{FREE}/odds", {"expression": "3d6"})
    assert "1/216" in page
    assert "10.5" in page


@pytest.mark.parametrize("path", [FREE, f"{FREE}/odds"])
def test_a_bad_entry_is_explained_beside_its_field_and_stays_text(client, path):
    page = drawn(client, path, {"expression": "2d6?<b>"})
    assert "“?<b>”" in error_at(page, "expression")
    assert "<b>" not in page
    assert 'id="odds"' not in page


def test_typed_dice_are_asked_for_until_they_fit(client):
    form = {"expression": "2d6+1d4"}
    form |= carried(drawn(client, FREE, form | {"roll.physical": "on"}))
    refused = drawn(client, FREE, form | {"roll.dice": "6 7"})
    assert "cannot show 7" in error_at(refused, "roll-dice")
    assert 'value="6 7"' in refused
    form |= carried(drawn(client, FREE, form | {"roll.dice": "6 5"}))
    assert "<b>14</b>" in drawn(client, FREE, form | {"roll.dice": "3"})
    assert re.search("<b>1[2-5]</b>", drawn(client, FREE, form | {"roll.rest": "on"}))


def test_a_damaged_paused_roll_is_refused_in_words(client):
    response = client.post(FREE, data={"roll.progress": "{"}, headers={"X-Requested-With": "fetch"})
    assert (response.status_code, response.text) == (
        400,
        "This roll cannot be taken up again. Start it anew.",
    )


def test_a_wrong_address_offers_the_close_match(client):
    response = client.get("/roll/omen/mele")
    assert response.status_code == 404
    assert "Did you mean “Närstridsanfall”?" in response.text
