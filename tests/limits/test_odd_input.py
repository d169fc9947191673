"""Inputs that the fuzzers in fuzz/ once broke something with."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from slagbord.campaigns import create_campaign, restore_campaign
from slagbord.errors import InputError


@pytest.mark.parametrize("name", ["9" * 5000, "a\0b"], ids=["long", "nul"])
@pytest.mark.parametrize("line", ["demo", "new --game vern", "template --game vern"])
def test_a_name_that_no_file_can_have(cli, tmp_path, line, name):
    assert "cannot be used" in cli.refusal(f"campaign {line}", tmp_path / f"{name}.csv")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "damage",
    [{"fields": "x"}, {"fields": {"base": []}}, {"fields": {"no": 1}}, {"terms": [1]}, {"worn": [1]}],
)
def test_what_a_paused_roll_looked_up_is_checked(tmp_path, damage):
    with create_campaign(tmp_path / "first", "omen", demo=True) as campaign:
        roll = campaign.do(campaign.commands()["check"](actor="Björn"), physical=True)
        export = campaign.export() | {"checksum": None}
    export["open_rolls"][0]["progress"]["remembered"]["check"] |= damage
    (tmp_path / "export").write_text(json.dumps(export))
    with restore_campaign(tmp_path / "export", tmp_path / "second") as campaign:
        with pytest.raises(InputError, match="Start it anew"):
            campaign.answer(roll.number)
        assert campaign.cancel(roll.number).kind == "cancel"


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
