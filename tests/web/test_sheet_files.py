import pytest

from slagbord.campaigns import Edit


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


def test_a_wrong_encoding_points_to_the_picker(served):
    assert "chosen below" in upload(served, "name\nÅse".encode("cp1252")).json()["dialog"]
    assert "chosen below" not in upload(served, b"name,encoding\nNy,1").json()["dialog"]


def test_the_preview_says_what_replacing_loses(served):
    served.campaign.do(Edit(actor="Ragna", changes={"damage_taken": 3}))
    assert "Damage taken 3" in upload(served, b"name\nRagna", replace="on").json()["dialog"]
    done = upload(served, b"name,weapons\nRagna,Kortbue", replace="on", keep_state="on", confirm="on")
    assert done.json() == {"done": "Imported 1 sheet."}
    assert served.campaign.world().find("Ragna").damage_taken == 3
