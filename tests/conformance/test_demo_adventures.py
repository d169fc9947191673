"""Each game's demo has an adventure that can be played as it is written, in every language."""

import json
import re

import pytest

from slagbord import catalog
from slagbord.campaign.adventure.bundle import first_page
from slagbord.campaign.adventure.encounters import Encounter
from slagbord.campaign.adventure.pages import Page
from slagbord.campaigns import create_campaign
from slagbord.core.state.links import LINK
from slagbord.messages import Message
from slagbord.text.language import LANGUAGES, say, speaking, translations
from slagbord.web.lab.danger import trial_of

GAMES_OWN_WORDS = {"Förflyttning", "Utstråling", "Lytte/Oppdage", "Pågangsmot"}


def written(game, language):
    return json.loads(catalog.game(game).tabletop.demo().adventure[language].read_bytes())


def buttons(game, language):
    lines = (line for page in written(game, language)["pages"] for line in page["text"])
    return [label for line in lines for label in re.findall(r"\*\*(.+?)\*\*", line)]


def without_words(value):
    if isinstance(value, dict):
        worded = ("name", "title", "text", "notes", "secret_notes", "items")
        return {key: without_words(each) for key, each in value.items() if key not in worded}
    return [without_words(each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", catalog.GAME_IDS)
def test_it_comes_in_the_readers_language_with_working_links_and_real_buttons(game, language, tmp_path):
    with speaking(language), create_campaign(tmp_path / "demo", game, demo=True) as campaign:
        world, log = campaign.world(), campaign.log()
        labels = [say(Message(each)) for each in buttons(game, "en")]
        if language != "en":
            assert set(buttons(game, "en")) - translations()._catalog.keys() <= GAMES_OWN_WORDS
    assert buttons(game, language) == labels
    assert without_words(written(game, language)) == without_words(written(game, "en"))
    assert first_page(world, log[-1].number).title == written(game, language)["pages"][0]["title"]
    assert len(log) == 1 + len(campaign.game.tabletop.demo().setup)
    pages = world.records(Page)
    names = {*world.names().values(), *(each.title for each in pages), world.records(Encounter)[0].name}
    assert {link["name"] for page in pages for link in LINK.finditer(page.text)} <= names


@pytest.mark.parametrize("game", catalog.GAME_IDS)
def test_the_party_usually_wins_the_ambush_but_can_lose_it(game, tmp_path):
    with create_campaign(tmp_path / "demo", game, demo=True) as campaign:
        fight = trial_of(campaign.world(), "Ambush at the stones").work(fights=1000)
    assert 0.8 < fight.wins[0] < 0.97
