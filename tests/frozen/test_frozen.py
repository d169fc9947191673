"""Files as each released format wrote them. Every later version must open them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from slagbord import catalog
from slagbord.campaigns import Coins, Entry, open_campaign, restore_campaign
from slagbord.errors import StorageError
from tests.frozen.opening import expectation_of, opened
from tests.scenes import VERN_REST_OF_THAT_ROUND, played

HERE = Path(__file__).parent
RELEASED = len(list(HERE.glob("format-*")))
STORED = [path for path in sorted(HERE.glob("format-*/*/*")) if not path.name.endswith(".opens-as.json")]
FROZEN = [
    Path(f"format-{number}", "campaigns", f"{game}.slagbord")
    for number in range(1, RELEASED + 1)
    for game in catalog.GAME_IDS
]


@pytest.fixture(params=FROZEN, ids=str)
def frozen(request):
    return Path(__file__).parent / request.param


@pytest.fixture
def campaign(frozen, tmp_path):
    with open_campaign(shutil.copyfile(frozen, tmp_path / frozen.name)) as campaign:
        yield campaign


def cut_to(shown, expected):
    """`shown` without the keys that later versions have added."""
    if isinstance(shown, dict) and isinstance(expected, dict):
        return {key: cut_to(shown[key], expected[key]) for key in shown.keys() & expected.keys()}
    if isinstance(shown, list) and isinstance(expected, list) and len(shown) == len(expected):
        return list(map(cut_to, shown, expected))
    return shown


def test_each_format_has_every_kind_of_file():
    kinds = {
        "campaigns.slagbord",
        "exports.json",
        "house-rules.toml",
        "sheets.toml",
        "sheets.csv",
        "sheets.xlsx",
    }
    for number in range(1, RELEASED + 1):
        stored = [path for path in STORED if path.parents[1].name == f"format-{number}"]
        adventures = {"adventures.json"} if number > 1 else set()
        assert {path.parent.name + path.suffix for path in stored} == kinds | adventures


@pytest.mark.parametrize("path", STORED, ids=lambda path: str(path.relative_to(HERE)))
def test_it_opens_as_it_did(path):
    expected = json.loads(expectation_of(path).read_bytes())
    # They were written in English, so any wording in them would show.
    assert cut_to(opened(path, "--lang", "sv"), expected) == expected


def test_it_keeps_its_log_and_survives_an_export(campaign, cli, tmp_path):
    assert "Åsa Bjørnsdóttir was here." in cli.text("campaign log --last 1000", campaign.path)
    export = campaign.export(tmp_path / "export.json")
    with restore_campaign(tmp_path / "export.json", tmp_path / "restored") as restored:
        assert restored.export() == export


def test_it_undoes_to_its_start_and_redoes(campaign):
    for roll in campaign.open_rolls():
        campaign.cancel(roll.number)
    campaign.redo()
    end = campaign.show().to_json()
    actions = [entry for entry in campaign.log(None) if entry.kind == "action"]
    for _ in actions:
        campaign.undo()
    assert campaign.show().characters == []
    for _ in actions:
        campaign.redo()
    assert campaign.show().to_json() == end


def test_it_plays_on(campaign):
    for step in campaign.open_rolls():
        while not isinstance(step, Entry):
            step = campaign.answer(step.number, seed=1)
    assert campaign.open_rolls() == []
    assert step.to_json()["dice"][0]["faces"][0] == 4
    first = campaign.show().characters[0]
    assert campaign.do(Coins(actor=first.name, amount=3)).report.data["coins"] == first.coins + 3


@pytest.mark.parametrize("frozen", [Path(__file__).parent / "format-1" / "campaigns" / "vern.slagbord"])
def test_a_round_saved_with_a_spell_pending_plays_to_its_end(campaign):
    for roll in campaign.open_rolls():
        campaign.cancel(roll.number)
    for line in VERN_REST_OF_THAT_ROUND:
        assert played(campaign, line), line
    shown = campaign.show().to_json()
    assert {each["name"]: each["hp"] for each in shown["characters"]}["Banditt 2"] < 8
    assert campaign.log(1)[0].command == "release"


@pytest.mark.parametrize("table", ["documents", "journal", "open_rolls"])
def test_an_old_file_with_a_row_nested_too_deep_is_refused_unchanged(table, tmp_path):
    path = shutil.copyfile(HERE / "format-1" / "campaigns" / "vern.slagbord", tmp_path / "old")
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute(f"UPDATE {table} SET body = ?", ("[" * 100_000,))
    before = path.read_bytes()
    with pytest.raises(StorageError, match="could not be upgraded"):
        open_campaign(path)
    assert path.read_bytes() == before
