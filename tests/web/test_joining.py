"""A phone asks for a seat by the table's code, and the game master answers."""

import re

from slagbord.campaign.seats.joining import MAX_WAITING, knock, phones_that
from slagbord.web.allowance import KNOCKS_AT_ONCE
from slagbord.web.server_state import ServerState
from tests.web import phones, tables
from tests.web.test_access import OPEN_TO_ALL

NAMES = "|".join(("Evening", *tables.CAST["vern"]))


def test_a_phone_that_waits_or_is_refused_sees_nothing(served):
    assert not re.search(NAMES, served.get("Anna", phones.code_of(served)).text)
    phones.knock(served, "Anna")
    assert "Anna asks to join" in served.get(None, "/table").text
    before = served.campaign.export()
    for method, path in tables.requests(served, [served.me]):
        if not re.match(r"/reference|(/api/commands/\w+|/table/(do|ask))/(?!note)", path):
            response = served.client.request(method, path, headers=served.headers("Anna"))
            assert response.status_code == 401 or OPEN_TO_ALL.fullmatch(path) or "/door" in path, path
            assert not re.search(NAMES, response.text), path
    assert served.get("Anna", "/live").status_code == 401
    assert served.get("Anna", "/door/answered").json() is False
    phones.answer(served, "Anna", "refuse")
    assert served.get("Anna", "/door/answered").json() is True
    assert "not let in" in served.get("Anna", "/door").text
    assert served.get("Anna", "/table/builder").status_code == 401
    assert served.campaign.export() == before


def test_only_the_game_master_answers(served):
    phones.admitted(served, "Bo")
    phones.knock(served, "Anna")
    (anna,) = phones_that(served.campaign, "waiting")
    for seat, status in (("Anna", 401), ("Bo", 401), (served.me, 403)):
        for way in ("admit", "refuse", "new-code"):
            assert (
                phones.send(served, seat, f"/table/phones/{way}", {"number": anna.number}).status_code
                == status
            )
    assert served.get("Bo", "/api/view").status_code == 401
    assert "player character" in phones.answer(served, "Anna", character=served.foe)["problem"]
    assert phones_that(served.campaign, "waiting") == [anna]


def test_a_phone_takes_a_character_beside_its_link_and_goes_with_it(served):
    phones.admitted(served, "Anna", character=served.me)
    assert served.view("Anna")["player"] == served.view(served.me)["player"] == served.me
    assert served.server_state.links()[served.me] == [served.links[served.me]]
    assert served.get("Anna", phones.code_of(served)).headers["location"] == "/"
    served.server_state.revoke(served.me)
    assert served.get("Anna", "/api/view").status_code == 401


def test_phones_and_the_code_outlast_a_restart(tmp_path):
    with tables.in_process(tables.server_state_with(tmp_path, "vern")) as table:
        phones.admitted(table, "Anna", character=table.me)
        phones.admitted(table, "Bo")
        phones.knock(table, "Cia")
        path, tokens, code = table.campaign.path, table.tokens, phones.code_of(table)
    (again := ServerState(tmp_path)).open(path)
    with tables.in_process(again) as table:
        table.tokens = tokens
        assert table.view("Anna")["player"] == table.me
        assert table.get("Bo", "/table/builder").status_code == 200
        assert "Cia asks to join" in table.get(None, "/table").text
        assert phones.code_of(table) == code
        assert not any(token in str(table.campaign.export()) for token in tokens.values())


def test_one_address_can_ask_only_so_often_and_one_phone_waits_once(served):
    replies = [phones.knock(served, "Anna") for _ in range(KNOCKS_AT_ONCE + 1)]
    assert [each.status_code for each in replies] == [200] * KNOCKS_AT_ONCE + [429]
    assert len(phones_that(served.campaign, "waiting")) == 1


def test_a_full_queue_takes_no_more_and_a_new_code_empties_it(served):
    phones.admitted(served, "Bo")
    old = phones.code_of(served)
    assert len({knock(served.campaign, "Anna").number for _ in range(MAX_WAITING)}) == MAX_WAITING
    assert "Too many" in phones.knock(served, "Cia").json()["problem"]
    phones.send(served, None, "/table/phones/new-code")
    assert phones_that(served.campaign, "waiting") == []
    assert phones.knock(served, "Cia", old).status_code == 401
    assert phones.knock(served, "Cia").json() == {"go": "/door"}
    assert served.get("Bo", "/table/builder").status_code == 200


def test_a_name_is_needed_short_and_stays_text(served):
    for name in (" ", "A" * 31, "A\x1b[2J"):
        assert phones.knock(served, name).json()["field"] == "name"
    phones.knock(served, "<b>Anna</b>")
    assert "&lt;b&gt;Anna&lt;/b&gt; asks" in served.get(None, "/table").text
