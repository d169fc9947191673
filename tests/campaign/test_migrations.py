import json

import pytest

from slagbord.campaign.storage import migrations
from slagbord.campaign.storage.migrations import MIGRATIONS, Migration
from slagbord.campaigns import Edit, open_campaign, restore_campaign
from slagbord.errors import InputError, StorageError
from tests.campaign.toy import Peck, duck


def doubled(game, key, body):
    return body | {"feathers": body["feathers"] * 2} if key.startswith("character/") else body


def forceful(game, body):
    return body | {"input": body["input"] | {"force": 9}}


DOUBLING = Migration(doubled, forceful, statements=("CREATE TABLE extra (x)",))


@pytest.fixture
def old(path):
    """Åsa has gone from 30 feathers to 26, and a roll is open against her."""
    with open_campaign(path) as campaign:
        campaign.do(Peck(actor="Bo", target="Åsa"), dice=[2, 2])
        campaign.do(Peck(actor="Bo", target="Åsa"), dice=[1, 1], ask=True)
        campaign.export(path.with_name("old.json"))
    return path


def backups(path):
    return list(path.parent.glob("*backup*"))


def test_a_file_is_backed_up_and_migrated_once(old, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(migrations, "MIGRATIONS", [*MIGRATIONS, DOUBLING])
        with open_campaign(old) as campaign:
            assert duck(campaign, "Åsa").feathers == 52
            campaign.do(Edit(actor="Bo", changes={"feathers": 7}))
        with open_campaign(old) as campaign:
            assert (duck(campaign, "Åsa").feathers, duck(campaign, "Bo").feathers) == (52, 7)
    (backup,) = backups(old)
    with open_campaign(backup) as campaign:
        assert campaign.export() == json.loads(old.with_name("old.json").read_bytes())
    with pytest.raises(StorageError, match=f"format {len(MIGRATIONS) + 2}"):
        open_campaign(old)


@pytest.mark.parametrize("exported", [False, True])
def test_every_step_reaches_documents_undo_images_and_open_rolls(old, monkeypatch, exported):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*MIGRATIONS, DOUBLING, Migration(doubled)])
    opened = (
        restore_campaign(old.with_name("old.json"), old.with_name("new")) if exported else open_campaign(old)
    )
    with opened as campaign:
        assert (duck(campaign, "Åsa").feathers, campaign.export()["format"]) == (104, len(MIGRATIONS) + 3)
        campaign.undo()
        assert duck(campaign, "Åsa").feathers == 120
        assert campaign.answer(1).report.data["plucked"] == 11


def test_a_migration_that_fails_changes_nothing(old, monkeypatch):
    monkeypatch.setattr(
        migrations, "MIGRATIONS", [*MIGRATIONS, DOUBLING, Migration(roll=lambda game, body: body["gone"])]
    )
    before, files = old.read_bytes(), set(old.parent.iterdir())
    with pytest.raises(StorageError, match="could not be upgraded"):
        open_campaign(old)
    with pytest.raises(InputError, match="cannot be upgraded"):
        restore_campaign(old.with_name("old.json"), old.with_name("new"))
    assert (old.read_bytes(), set(old.parent.iterdir())) == (before, files)


def test_a_read_only_old_file_is_left_alone(old, monkeypatch):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*MIGRATIONS, DOUBLING])
    old.chmod(0o444)
    before = old.read_bytes()
    with pytest.raises(StorageError, match="read-only"):
        open_campaign(old)
    assert (old.read_bytes(), backups(old)) == (before, [])


@pytest.mark.parametrize(("title", "count"), [("{actor}: {action}", 1), ("{actor}: {action} → {target}", 2)])
def test_a_target_that_an_old_title_left_out_does_not_hide_the_entry(title, count):
    ids = ["c0000000001", "c0000000002"]
    report = {"title": {"id": title}, "lines": []}
    old = {"actor": ids[0], "input": {"target": ids[1]}, "secrecy": "difficulty", "report": report}
    assert MIGRATIONS[0].entry("toy", old)["subjects"] == ids[:count]
