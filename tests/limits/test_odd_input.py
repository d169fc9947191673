"""Inputs that the fuzzers in fuzz/ once broke something with."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from slagbord.campaigns import Edit, create_campaign, restore_campaign
from slagbord.errors import InputError


@pytest.mark.parametrize("name", ["9" * 5000, "a\0b"], ids=["long", "nul"])
@pytest.mark.parametrize("line", ["demo", "new --game vern", "template --game vern"])
def test_a_name_that_no_file_can_have(cli, tmp_path, line, name):
    assert "cannot be used" in cli.refusal(f"campaign {line}", tmp_path / f"{name}.csv")
    assert list(tmp_path.iterdir()) == []


def paused_and_damaged(tmp_path, damage):
    """Export a roll that paused before its actor was edited, and damage what it keeps."""
    with create_campaign(tmp_path / "first", "omen", demo=True) as campaign:
        campaign.do(campaign.commands()["check"](actor="Björn"), physical=True)
        campaign.do(Edit(actor="Björn", changes={"coins": 3}))
        export = campaign.export() | {"checksum": None}
    damage(export["open_rolls"][0])
    (tmp_path / "export").write_text(json.dumps(export))


@pytest.mark.parametrize("damage", [{"health": "x"}, {"weapons": [1]}, {"no": 1}])
def test_the_sheet_that_a_paused_roll_keeps_is_checked(tmp_path, damage):
    paused_and_damaged(tmp_path, lambda roll: next(iter(roll["frozen"].values())).update(damage))
    with pytest.raises(InputError, match=f"open_rolls.1.*{next(iter(damage))}"):
        restore_campaign(tmp_path / "export", tmp_path / "second")
    assert not (tmp_path / "second").exists()


@pytest.mark.parametrize("damage", [{"base": []}, {"no": 1}])
def test_what_a_paused_roll_was_given_is_checked(tmp_path, damage):
    paused_and_damaged(tmp_path, lambda roll: roll["input"].update(damage))
    with pytest.raises(InputError, match=r"open_rolls\.1"):
        restore_campaign(tmp_path / "export", tmp_path / "second")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("line", "said"),
    [("roll 1d6 >/dev/full", "free space"), ("vern test --physical <&-", "nobody to ask")],
)
def test_standard_streams_that_are_full_or_closed(line, said):
    ran = subprocess.run(
        ["sh", "-c", f'"$0" -m slagbord {line}', sys.executable], capture_output=True, text=True
    )
    assert (ran.returncode, len(ran.stderr.splitlines())) == (2, 1)
    assert said in ran.stderr
