import json

import pytest

from slagbord.campaigns import Edit, RemoveCharacter


def upload(table, content, seat=None, name="a.csv", **fields):
    files = {"files": (name, content)}
    return table.client.post("/table/sheets", files=files, data=fields, headers=table.headers(seat))


def test_a_preview_changes_nothing_and_keeps_names_as_text(served):
    before = served.campaign.export()
    assert "&lt;b&gt;Åse" in upload(served, "Navn\n<b>Åse".encode()).json()["dialog"]
    assert "row 3" in upload(served, b"name,might\nA,1\nB,x", confirm="on").json()["dialog"]
    assert served.campaign.export() == before


def test_only_the_game_master_uploads_and_may_pass_the_usual_body_limit(served):
    large = b"name\nNy\n" + b" " * 100 + (b"\n" + b" " * 999) * 400
    assert upload(served, b"name\nNy", served.me, confirm="on").status_code == 403
    assert upload(served, large, served.me, confirm="on").status_code == 413
    assert upload(served, large * 15, confirm="on").status_code == 413
    assert upload(served, large, confirm="on").json() == {"done": "Imported 1 sheet."}


@pytest.mark.parametrize("ending", ["xlsx", "csv", "toml"])
@pytest.mark.parametrize("kind", ["export", "template"])
def test_a_download_can_be_uploaded(served, kind, ending):
    path = f"/table/sheets/{kind}?ending={ending}"
    assert served.get(served.me, path).status_code == 403
    content = served.get(None, path).content
    assert "done" in upload(served, content, name=f"a.{ending}", replace="on", confirm="on").json()


def test_a_player_gets_only_the_players_log(served):
    served.campaign.do(Edit(actor="Ragna", changes={"secret_notes": "A changeling"}))
    assert "changeling" in served.get(None, "/table/log.md").text
    own = served.get(served.me, "/table/log.md?players=false").text
    assert own == served.get(None, "/table/log.md?players=true").text
    assert "changeling" not in own


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_page_gets_a_file_as_text(served, encoding):
    files = {"files": ("house.toml", "# Våra regler\n".encode(encoding))}
    replies = [
        served.client.post("/table/text", files=files, headers=served.headers(s)) for s in (None, served.me)
    ]
    assert (replies[0].json(), replies[1].status_code) == ({"text": "# Våra regler\n"}, 403)


def test_rows_and_columns_can_be_chosen(served):
    content = b"Vem;Styrka;Makt\nBo;2;5\nCia;x;\nSumma;3;"
    assert "no header" in upload(served, content).json()["dialog"]
    columns = {"0.0.1.0": "name", "0.0.1.1": "might", "0.0.1.2": ""}
    choices = json.dumps({"columns": columns, "rows": {"0.0.1.3": False, "0.0.1.4": True}})
    assert upload(served, content, choices=choices, confirm="on").json() == {"done": "Imported 2 sheets."}
    assert [served.campaign.world().find(name).might for name in ("Bo", "Summa")] == [2, 3]


def test_what_the_campaign_lacks_is_not_offered_for_export(served):
    for character in served.campaign.world().characters:
        served.campaign.do(RemoveCharacter(actor=character))
    page = served.get(None, "/table/sheets").text
    assert "Nothing to export yet" in page
    assert "export?only=characters" not in page
    headers = served.headers(None) | {"Accept": "text/html"}
    stale = served.client.get("/table/sheets/export?only=characters", headers=headers, follow_redirects=False)
    assert stale.headers["location"] == "/table/sheets"


def test_the_preview_says_what_replacing_loses(served):
    served.campaign.do(Edit(actor="Ragna", changes={"damage_taken": 3}))
    assert "Damage taken 3" in upload(served, b"name\nRagna", replace="on").json()["dialog"]
    done = upload(served, b"name,weapons\nRagna,Kortbue", replace="on", keep_state="on", confirm="on")
    assert done.json() == {"done": "Imported 1 sheet."}
    assert served.campaign.world().find("Ragna").damage_taken == 3
