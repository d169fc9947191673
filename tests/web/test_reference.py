"""Who sees which rules, and that every link to them lands somewhere."""

import re
from pathlib import Path

import pytest

from slagbord.house_rules import HouseRules
from tests.web import tables

pytestmark = pytest.mark.parametrize("game", tables.CAST)

EXAMPLE = (Path(__file__).parents[2] / "examples" / "house-rules.toml").read_text(encoding="utf-8")
ADDED = {"omen": "Fiska", "vern": "Pisk"}
ROLL = {"omen": ("check", {"risky": True, "resistance": -5}), "vern": ("test", {})}


def anchors(page):
    return re.findall(r' id="([^"]+)"', page)


def rule_links(page, game):
    return set(re.findall(rf'href="/reference/{game}#([^"]+)"', page))


def test_every_command_ruling_and_note_has_one_anchor(served, game):
    served.campaign.set_house_rules(EXAMPLE)
    page, rules = served.get(served.me, f"/reference/{game}").text, served.campaign.world().rules
    found = anchors(page)
    assert len(found) == len(set(found))
    assert {
        *(f"action-{each}" for each in (*served.campaign.commands(), *served.campaign.game.actions(rules))),
        *(f"ruling-{each}" for each in rules.tables.rulings),
        *(f"note-{each}" for each in rules.tables.notes),
        *re.findall(r'href="#([^"]+)"', page),
    } <= set(found)


def test_a_seat_sees_the_campaigns_rules_and_a_stranger_the_printed(served, game):
    paths = [f"/reference/{game}", f"/reference/{game}/screen", f"/reference/{game}/questions", "/reference"]
    printed = [served.get("stranger", path).text for path in paths]
    served.campaign.set_house_rules(EXAMPLE)
    assert [served.get("stranger", path).text for path in paths] == printed
    for seat in (None, served.me):
        for path in paths[:2]:
            assert ADDED[game] in served.get(seat, path).text
    assert ADDED[game] not in "".join(printed)


def test_rules_given_to_the_server_hold_as_in_the_roller(served, game):
    served.server_state.house_rules = HouseRules(EXAMPLE)
    assert ADDED[game] in served.get("stranger", f"/reference/{game}").text
    assert ADDED[game] not in served.get(served.me, f"/reference/{game}").text


def test_a_ruling_set_at_the_table_is_marked(served, game):
    name, option, text = {"omen": ("damage-die", "d8", "A T8"), "vern": ("test-die", "3d6", "added.")}[game]
    served.play(None, "set-ruling", name=name, option=option)
    marked = re.compile(re.escape(text) + r'</a>\s*<span class="chip changed">')
    assert marked.search(served.get(served.me, f"/reference/{game}").text)
    assert not marked.search(served.get("stranger", f"/reference/{game}").text)


def test_the_log_links_to_the_rule_and_to_the_rulings_that_the_seat_may_know(served, game):
    command, settings = ROLL[game]
    before = rule_links(served.get(served.me, "/table/log").text, game)
    served.play(None, command, "?ask=false", actor=served.me, hide="secret", **settings)
    assert rule_links(served.get(served.me, "/table/log").text, game) == before
    served.play(None, command, "?ask=false", actor=served.me, hide="difficulty", **settings)
    assert rule_links(served.get(served.me, "/table/log").text, game) - before == {f"action-{command}"}
    links = rule_links(served.get(None, "/table/log").text, game)
    assert {"omen": "ruling-negative-resistance", "vern": "ruling-test-die"}[game] in links
    assert links <= set(anchors(served.get(None, f"/reference/{game}").text))


def test_the_rollers_receipt_links_to_its_rule(client, game):
    command = ROLL[game][0]
    assert f"action-{command}" in rule_links(
        client.post(f"/roll/{game}/{command}", data={}).json()["dialog"], game
    )


def test_a_search_stays_text(client, game):
    page = client.get(f"/reference/{game}", params={"q": '"><b>zebra'}).text
    assert "<b>zebra" not in page
    assert "Nothing has all those words" in page


def test_the_book_is_a_page_and_a_download_of_the_campaigns_rules(served, game):
    served.campaign.set_house_rules(EXAMPLE)
    assert f'href="/reference/{game}/book"' in served.get(served.me, f"/reference/{game}").text
    page, file = (served.get(served.me, f"/reference/{game}/book{end}") for end in ("", "?download=true"))
    assert ADDED[game] in page.text
    assert ADDED[game] in file.text
    assert file.headers["content-disposition"].startswith("attachment")
    # A page may hold no styles of its own, and a file can fetch none.
    assert "<style>" not in page.text
    assert served.get(served.me, "/reference/book.css").text in file.text


def test_only_the_game_master_reads_about_monsters(served, game):
    numbers = {"omen": "health = 8", "vern": "hp = 8"}[game]
    text = f'[{game}.monsters.lurker]\nname = "Lurifax"\n{numbers}\n'
    served.campaign.set_house_rules(text)
    served.server_state.house_rules = HouseRules(text)
    for end in ("", "?q=lurif", "/screen", "/book", "/questions"):
        for seat in (served.me, "stranger"):
            assert "Lurifax" not in served.get(seat, f"/reference/{game}{end}").text
    log = served.get(served.me, "/table/log").text
    assert "House rules: Monsters." in log and "Lurifax" not in log
    assert game != "omen" or "Lurifax" in served.get(None, f"/reference/{game}").text
