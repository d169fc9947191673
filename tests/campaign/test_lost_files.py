"""A campaign's file is replaced, moved or deleted while it is open."""

import os
import shutil
import sys

import pytest

from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.storage import migrations
from slagbord.campaign.storage.migrations import MIGRATIONS, Migration
from slagbord.campaigns import Coins, Note, open_campaign
from slagbord.errors import StorageError
from tests.campaign.toy import duck

EARN = Coins(actor="Bo", amount=1)
posix = pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved there")


def branch(path, *commands):
    """Another version: a copy that has been played on."""
    with open_campaign(shutil.copyfile(path, path.with_name("other"))) as other:
        for command in commands:
            other.do(command)
    return other.path


def written_over(path, content, keep_time=False):
    was = path.stat()
    path.write_bytes(content)
    if keep_time:
        os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))


@pytest.mark.parametrize("keep_time", [False, True])
@pytest.mark.parametrize("writes", [0, 1, 2])
def test_another_version_is_never_written_to(campaign, writes, keep_time):
    other = branch(campaign.path, *[Note(text="Elsewhere")] * writes).read_bytes()
    campaign.do(EARN)
    campaign.log()
    written_over(campaign.path, other, keep_time)
    for use in (lambda: campaign.do(EARN), campaign.log, campaign.backup):
        with pytest.raises(StorageError, match="replaced by another version"):
            use()
    assert campaign.path.read_bytes() == other


@pytest.mark.parametrize("length", [0, 50, 5000])
def test_a_copy_that_is_half_done_is_not_written_to(campaign, length):
    written_over(campaign.path, half := campaign.path.read_bytes()[:length])
    with pytest.raises(StorageError, match="replaced"):
        campaign.do(EARN)
    assert campaign.path.read_bytes() == half


def test_a_later_version_of_the_same_play_is_taken_up(campaign):
    campaign.database.keep_spare()
    campaign.do(EARN)
    snapshot_of(campaign)
    written_over(campaign.path, branch(campaign.path, EARN, EARN).read_bytes())
    assert campaign.do(EARN).report.data["coins"] == 4
    assert [each.coins for each in snapshot_of(campaign).characters if each.name == "Bo"] == [4]
    assert campaign.database.loss(thorough=True) is None


def test_a_replacement_in_the_middle_of_an_action_is_not_written_to(campaign):
    other = branch(campaign.path, Note(text="x" * 20_000)).read_bytes()
    campaign.do(EARN)
    with pytest.raises(StorageError, match="Another program changed"), campaign.database.transaction():
        campaign.do(EARN)
        written_over(campaign.path, other)
    assert campaign.path.read_bytes() == other


def test_a_copy_that_lands_during_a_commit_is_noticed(campaign, tmp_path):
    older = campaign.path.read_bytes()
    campaign.database.keep_spare()
    campaign.do(EARN)
    campaign.database.connection.set_trace_callback(
        lambda sql: sql == "COMMIT" and written_over(campaign.path, older)
    )
    campaign.do(Note(text="Last"))
    campaign.database.connection.set_trace_callback(None)
    with pytest.raises(StorageError, match="replaced"):
        campaign.do(EARN)
    with pytest.raises(StorageError, match="damaged"):
        open_campaign(campaign.path)
    campaign.database.rescue(tmp_path / "rescued")
    with open_campaign(tmp_path / "rescued") as rescued:
        assert (duck(rescued, "Bo").coins, rescued.log(1)[0].command) == (1, "note")


def test_the_spare_has_all_that_was_saved_and_nothing_else(campaign, tmp_path):
    older = campaign.path.read_bytes()
    campaign.database.keep_spare()
    campaign.do(EARN, request="first")
    with open_campaign(campaign.path) as other:
        other.do(EARN)
    campaign.do(EARN)
    campaign.undo()
    with pytest.raises(ZeroDivisionError), campaign.database.transaction():
        campaign.do(EARN)
        raise ZeroDivisionError
    campaign.do(Note(text="Last"))
    whole = list(campaign.database.connection.iterdump())
    written_over(campaign.path, older)
    assert "replaced" in str(campaign.database.loss(thorough=True))
    assert campaign.database.rescue(tmp_path / "rescued")
    with open_campaign(tmp_path / "rescued") as rescued:
        assert list(rescued.database.connection.iterdump()) == whole


@posix
@pytest.mark.parametrize(
    ("lose", "said"),
    [
        (lambda path: path.unlink(), "moved or deleted"),
        (lambda path: path.rename(path.with_name("moved")), "moved or deleted"),
        (lambda path: branch(path).replace(path), "replaced"),
    ],
)
def test_a_file_that_is_gone_can_still_be_backed_up(campaign, lose, said):
    campaign.do(EARN)
    lose(campaign.path)
    with pytest.raises(StorageError, match=f"{said}.*only copy"):
        campaign.do(EARN)
    with open_campaign(campaign.backup()) as backup:
        assert duck(backup, "Bo").coins == 1


def test_a_replacement_during_a_migration_spoils_neither_version(path, monkeypatch):
    other = branch(path, Note(text="x" * 20_000)).read_bytes()
    with open_campaign(path) as campaign:
        campaign.do(EARN)
        before = campaign.export()

    def replacing(game, body):
        written_over(path, other)
        return body

    with monkeypatch.context() as later:
        later.setattr(migrations, "MIGRATIONS", [*MIGRATIONS, Migration(record=replacing)])
        with pytest.raises(StorageError, match="Another program changed"):
            open_campaign(path)
    assert path.read_bytes() == other
    (backup,) = path.parent.glob("*backup*")
    with open_campaign(backup) as campaign:
        assert campaign.export() == before
