import pytest

from slagbord import catalog
from slagbord.campaigns import open_campaign
from tests.pictures import picture_file


@pytest.mark.parametrize("game", catalog.GAME_IDS)
def test_a_picture_is_stored_with_its_page_or_not_at_all(cli, tmp_path, monkeypatch, game):
    monkeypatch.chdir(tmp_path)
    cli.text(f"campaign new c --game {game}")
    (tmp_path / "map.png").write_bytes(picture_file())
    (tmp_path / "map.txt").write_text("North is up.")
    page, empty = f"{game} page --campaign c --title Map", (tmp_path / "c").read_bytes()
    assert "cannot be read as a picture" in cli.refusal(f"{page} --image map.png map.txt")
    assert "no file called" in cli.refusal(f"{page} --image lost.png")
    assert cli.refusal(f"{page} --image map.png --dice 6")
    assert (tmp_path / "c").read_bytes() == empty

    cli.text(f"{page} --image map.png --text", "North is *up*.")
    assert "North" not in cli.text("campaign export-log c --players")
    cli.text(f"{game} show-page --campaign c --title Map")
    assert "North is up." in cli.text("campaign export-log c --players")
    with open_campaign("c") as campaign:
        export = campaign.export()
    (picture,) = export["pictures"]
    assert [each["pictures"] for each in export["documents"].values() if "pictures" in each] == [
        [picture["id"]]
    ] * 2
