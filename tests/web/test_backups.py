"""A served campaign is backed up each evening, and rescued if its file is lost."""

import os
import shutil
import sys
from datetime import date, datetime, timedelta

import pytest
from fastapi.testclient import TestClient

from slagbord.campaign.storage import copies
from slagbord.campaigns import Coins, create_campaign, open_campaign
from slagbord.web import safekeeping
from slagbord.web.server_state import ServerState
from tests.apps import create_app

EARN = Coins(actor="Tyra", amount=1)


@pytest.fixture
def state(tmp_path):
    (server_state := ServerState(tmp_path / "home")).create("omen", "Saga", demo=True)
    return server_state


@pytest.fixture
def host(state):
    with TestClient(create_app(state), base_url="http://127.0.0.1:8420") as client:
        client.get(state.link)
        yield client


def coins_in(path):
    with open_campaign(path) as campaign:
        return campaign.character("Tyra").coins


def backups(path):
    return sorted((path.parent / copies.BACKUP_FOLDER).iterdir())


def play_at(campaign, time):
    campaign.do(EARN)
    os.utime(campaign.path, (time.timestamp(), time.timestamp()))
    copies.back_up_evening(campaign.database)


def test_an_evening_has_one_backup_even_past_midnight(tmp_path):
    with create_campaign(tmp_path / "saga.slagbord", "omen", demo=True) as campaign:
        start = campaign.character("Tyra").coins
        for time in ("03-01 19:00", "03-02 01:30", "03-02 18:00"):
            play_at(campaign, datetime.fromisoformat(f"2026-{time}"))
        campaign.path.touch()
        copies.back_up_evening(campaign.database)
    assert {each.name: coins_in(each) - start for each in backups(campaign.path)} == {
        "saga.backup-2026-03-01.slagbord": 2,
        "saga.backup-2026-03-02.slagbord": 3,
    }


def test_an_older_version_does_not_write_over_the_evenings_backup(tmp_path):
    path, evening = tmp_path / "saga.slagbord", datetime(2026, 3, 1, 20)
    create_campaign(path, "omen", demo=True).close()
    older, start = path.read_bytes(), coins_in(path)
    for actions in (3, 1):
        path.write_bytes(older)
        with open_campaign(path) as campaign:
            for _ in range(actions):
                play_at(campaign, evening)
    assert sorted(coins_in(each) - start for each in backups(path)) == [1, 3]


def test_pruning_keeps_ten_evenings_and_twelve_months_and_touches_nothing_else(tmp_path):
    (folder := tmp_path / copies.BACKUP_FOLDER).mkdir()
    weeks = [date(2026, 2, 22) - timedelta(weeks=n) for n in range(80)]
    others = {"saga.backup-1.slagbord", "saga-2.backup-2020-01-01.slagbord", "notes.txt"}
    for name in (*others, *(f"saga.backup-{day}.slagbord" for day in weeks)):
        (folder / name).touch()
    with create_campaign(tmp_path / "saga.slagbord", "omen", demo=True) as campaign:
        play_at(campaign, datetime(2026, 3, 1, 20))
    month_ends = [
        f"2025-{day}" for day in ["11-30", "10-26", "09-28", "08-31", "07-27", "06-29", "05-25", "04-27"]
    ]
    kept = {f"saga.backup-{day}.slagbord" for day in ("2026-03-01", *weeks[:9], *month_ends)}
    assert {each.name for each in folder.iterdir()} == kept | others


def test_the_server_backs_up_while_it_runs(state, monkeypatch):
    state.campaign.do(EARN)
    monkeypatch.setattr(safekeeping, "BACKUP_SECONDS", 0)
    state.look_after()
    assert coins_in(backups(state.campaign.path)[-1]) == state.campaign.character("Tyra").coins


def test_a_backup_opens_from_the_lobby_as_a_copy(host, state):
    path = state.campaign.path
    state.campaign.do(EARN)
    host.post("/lobby/close")
    backup = backups(path)[-1]
    before, lobby = backup.read_bytes(), host.get("/").text
    assert all(text in lobby for text in ("Backups of saga", str(backup), f"Saved {date.today()}"))
    page = host.get(host.post("/lobby/open", data={"path": str(backup)}).json()["go"]).text
    assert "This is a copy" in page
    assert state.campaign.character("Tyra").coins == coins_in(path)
    state.campaign.do(EARN)
    host.post("/lobby/close")
    assert backup.read_bytes() == before
    assert host.get("/").text.count("Restored copy") == 1


def test_a_restored_export_is_said_to_need_links_until_it_has_some(host, state, tmp_path):
    state.campaign.export(tmp_path / "saga.json")
    page = host.post("/lobby/open", data={"path": str(tmp_path / "saga.json")}).json()["go"]
    assert "has no links" in host.get(page).text
    state.links()
    assert "has no links" not in host.get(page).text


def test_a_backup_that_fails_is_told_and_stops_no_play(host, state):
    shutil.rmtree(folder := state.campaign.path.parent / copies.BACKUP_FOLDER)
    folder.touch()
    state.campaign.do(EARN)
    state.open(state.campaign.path).do(EARN)
    assert "The automatic backup failed" in host.get("/table/campaign").text


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved there")
@pytest.mark.parametrize("noticed_by", ["page", "clock", "closing"])
@pytest.mark.parametrize(
    ("lose", "said"),
    [
        (lambda path, older: path.write_bytes(older), "replaced by another version"),
        (lambda path, older: path.unlink(), "moved or deleted"),
        (lambda path, older: shutil.rmtree(path.parent), "moved or deleted"),
    ],
    ids=["replaced", "deleted", "folder"],
)
def test_what_was_played_is_rescued_from_a_lost_file(host, state, lose, said, noticed_by):
    path, older = state.campaign.path, state.campaign.path.read_bytes()
    token = next(iter(state.links().values()))[0].rpartition("/")[2]
    state.campaign.do(EARN)
    played = state.campaign.export()
    lose(path, older)
    {"page": lambda: None, "clock": state.look_after, "closing": state.close}[noticed_by]()
    lobby = host.get("/").text
    assert said in lobby
    assert "Rescued copy" in lobby
    assert said in host.get("/api/view").text
    host.post("/lobby/open", data={"path": str(state.recent()[0].path)})
    assert state.campaign.export() == played
    assert state.visitor(token).player is not None
    assert not path.exists() or path.read_bytes() == older
