from concurrent.futures import ThreadPoolExecutor

import pytest

from slagbord import catalog
from slagbord.campaign.commands.common import commands_of
from slagbord.campaigns import restore_campaign
from tests.web import tables

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_roll_and_odds_need_no_campaign(client):
    shot = {"base": 5, "skill": True, "gear": 4, "distance": 25, "defence": 4, "targets": 2}
    rolled = client.post("/api/roll/omen/ranged?dice=6,6,5,5,5", json=shot).json()
    assert (rolled["outcome"], rolled["degree"], rolled["effects"]["damage"]) == (13, "L", 4)
    odds = client.post("/api/roll/dice/free/odds", json={"expression": "2d6"}).json()
    assert odds["distribution"]["7"] == "1/6"


def test_every_command_is_described_by_its_own_model_and_there_is_no_docs_page(client):
    described = client.get("/api/openapi.json").json()
    for game in catalog.games():
        for name, command in commands_of(game, game.rules()).items():
            body = described["paths"][f"/api/commands/{game.id}/{name}"]["post"]["requestBody"]
            model = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            assert (
                described["components"]["schemas"][model]["properties"].keys() == command.model_fields.keys()
            )
    assert [client.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]


def test_bad_requests_get_a_status_a_message_and_the_field(served):
    roll, log = "/api/commands/vern/roll", served.campaign.log()
    cases = [
        (roll, b"{", 400, None),
        (roll, b"[1]", 400, None),
        (roll, b"\xff", 400, None),
        (roll, b"[" * 100_000, 400, None),
        (roll, b'{"expression": "\\ud800"}', 400, None),
        (roll, b'{"expression": NaN}', 400, None),
        (roll, b"{}", 400, "expression"),
        (roll, b'{"expresion": "d6"}', 400, "expresion"),
        (roll, b'{"expression": "d6", "self": 1}', 400, "self"),
        (roll, b'{"expression": "d6", "actor": "Nobody"}', 400, "actor"),
        (roll + "?physical=perhaps", b'{"expression": "d6"}', 400, "physical"),
        (roll + "?dice=7", b'{"expression": "d6"}', 400, "dice"),
        (roll, b" " * 300_000, 413, None),
        ("/api/commands/vern/coins", b'{"actor": "Ulf", "amount": -5}', 409, "amount"),
        ("/api/commands/vern/note/odds", b'{"text": "x"}', 400, "odds"),
        ("/api/commands/omen/roll", b"{}", 409, "game"),
        ("/api/commands/vern/atack", b"{}", 400, "command"),
        ("/api/questions/1-0", b"{}", 409, None),
        ("/api/invitations", b'{"command": "test", "actors": []}', 400, "actors"),
        ("/api/undo?entry=" + "9" * 40, b"", 409, None),
        ("/api/redo", b"", 409, None),
        ("/api/view", b"", 405, None),
        ("/api/nothing", b"", 404, None),
    ]
    for path, body, status, field in cases:
        response = served.client.post(path, content=body, headers=served.headers(None))
        assert (response.status_code, response.json()["field"]) == (status, field), (path, body[:50])
        assert response.json()["error"]
    assert served.campaign.log() == log
    assert served.get(None, "/api/log?skip=" + "9" * 40).json() == []


@pytest.mark.parametrize("game", tables.CAST)
def test_no_value_in_any_field_of_any_command_breaks_the_server(served):
    odd = [None, "", -1, 10**30, [[]], {"a": None}, True]
    turn = 0
    for name, command in served.campaign.commands().items():
        for field in command.model_fields.keys() - {"hide", "override"}:
            turn += 1
            body = {"actor": served.me} if "actor" in command.model_fields else {}
            body[field] = odd[(turn + len(field)) % len(odd)]
            response = served.post(None, f"/api/commands/{served.game}/{name}?ask=false", **body)
            assert response.status_code in (200, 400, 409), (name, body)


def test_one_tap_sent_many_times_rolls_once(listening):
    before = len(listening.campaign.log(None))

    def tap(_):
        return listening.play(listening.me, "roll", "?request=tap", actor=listening.me, expression="9d100")

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(tap, range(4))
    assert others == [first] * 3
    assert len(listening.campaign.log(None)) == before + 1


def test_an_answer_sent_twice_counts_once(served):
    asked = served.play(served.me, "roll", "?physical=true", actor=served.me, expression="2d6")["question"]
    first, again = (
        served.post(served.me, f"/api/questions/{asked['key']}?request=a", dice="6 5") for _ in "12"
    )
    assert first.json()["entry"]["lines"][-1]["text"] == "2d6 = 11"
    assert again.content == first.content
    assert served.post(served.me, f"/api/questions/{asked['key']}?request=b").status_code == 409


def test_two_people_edit_one_sheet_and_both_edits_survive(served):
    seen_before = served.view(served.me)["own"]["notes"]
    served.play(None, "damage", actor=served.me, amount=3)
    hurt = served.campaign.show(served.me).to_json()["characters"][0]["hp"]
    edit = {"actor": served.me, "changes": {"notes": "A debt"}, "expected": {"notes": seen_before}}
    served.play(served.me, "edit", **edit)
    sheet = served.campaign.show(served.me).to_json()["characters"][0]
    assert (sheet["hp"], sheet["notes"]) == (hurt, "A debt")
    assert served.post(served.me, "/api/commands/vern/edit", **edit).status_code == 409


def test_undo_redo_and_an_export_that_can_be_restored(served, tmp_path):
    served.play(served.me, "coins", actor=served.me, amount=5)
    for path, coins in (("/api/undo", 0), ("/api/redo", 5)):
        served.post(None, path)
        assert served.view(served.me)["own"]["coins"] == coins
    export = served.get(None, "/api/export")
    assert not any(token in export.text for token in served.tokens.values())
    (tmp_path / "export.json").write_bytes(export.content)
    with restore_campaign(tmp_path / "export.json", tmp_path / "copy.slagbord") as copy:
        assert copy.show().to_json() == served.campaign.show().to_json()


@pytest.mark.parametrize("game", tables.CAST)
def test_a_name_with_markup_stays_text_on_every_page(served):
    served.play(None, "edit", actor=served.me, changes={"name": MARKUP, "notes": MARKUP})
    served.play(served.me, "condition", actor=served.me, name=MARKUP)
    escaped = 0
    for seat in (None, served.me):
        for method, path in tables.requests(served, [served.me], "GET"):
            response = served.client.request(method, path, headers=served.headers(seat))
            if "html" in response.headers.get("content-type", ""):
                assert "<img src=x" not in response.text, path
                escaped += "&lt;img src=x" in response.text
    assert escaped >= 2
