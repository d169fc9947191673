"""No export takes a campaign's place, whatever the campaign is called."""

import pytest

from slagbord.campaigns import create_campaign, write_template
from slagbord.errors import StorageError


@pytest.mark.parametrize(
    "line",
    [
        "campaign export-adventure a.json ./a.json",
        "campaign export-log a.md ./a.md",
        "campaign export-sheets a.toml ./a.toml",
        "campaign template --game vern ./a.csv",
        "reference vern --campaign a.slagbord --book ./a.slagbord",
    ],
)
def test_no_command_writes_over_a_campaign(cli, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    create_campaign(path := tmp_path / line.split()[-1], "vern", demo=True).close()
    before = path.read_bytes()
    assert "is a campaign" in cli.refusal(line, "--overwrite")
    assert path.read_bytes() == before


def test_nor_does_the_library(tmp_path):
    with create_campaign(path := tmp_path / "a.toml", "vern", demo=True) as campaign:
        before = path.read_bytes()
        with pytest.raises(StorageError, match="is a campaign"):
            campaign.export_sheets(path, overwrite=True)
        with pytest.raises(StorageError, match="is a campaign"):
            write_template(path, "vern", overwrite=True)
    assert path.read_bytes() == before
