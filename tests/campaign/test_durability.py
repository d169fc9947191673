"""Killed writers, many writers, a full disk, and files that cannot be used."""

import multiprocessing
import os
import signal
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from slagbord.campaign.storage import journal
from slagbord.campaigns import (
    Coins,
    Edit,
    Note,
    RemoveCharacter,
    create_campaign,
    open_campaign,
    restore_campaign,
)
from slagbord.errors import StorageError
from slagbord.files import new_file
from tests.campaign.toy import Peck, duck, state

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and signals")
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


def started(work, *arguments):
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments)
    process.start()
    return process


def exit_code(process):
    process.join()
    return process.exitcode


def contents(path):
    with open_campaign(path) as campaign:
        assert campaign.database.connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return campaign.export()


def write_until_killed(path, last_statement):
    campaign, statements = open_campaign(path), count(1)
    # With so small a cache, pages reach the file before the commit.
    campaign.database.watch = None
    campaign.database.connection.executescript("PRAGMA cache_size = 1; PRAGMA cache_spill = ON")
    campaign.database.connection.set_trace_callback(
        lambda _: next(statements) == last_statement and os.kill(os.getpid(), signal.SIGKILL)
    )
    campaign.do(Peck(actor="Bo", target="Åsa"), dice=[2, 2], request="once")


@forks
def test_a_writer_killed_at_any_statement_leaves_no_trace(path):
    with open_campaign(path) as campaign:
        campaign.do(Edit(actor="Åsa", changes={"notes": "å" * 20_000}))
    before, half_written = contents(path), 0
    for statement in count(1):
        bytes_before = path.read_bytes()
        if (code := exit_code(started(write_until_killed, path, statement))) == 0:
            break
        half_written += path.read_bytes() != bytes_before
        assert (code, contents(path)) == (-signal.SIGKILL, before)
    assert half_written > 0
    with open_campaign(path) as campaign:
        assert (duck(campaign, "Åsa").feathers, duck(campaign, "Bo").beak) == (26, 8)


MAKERS = {
    "new": lambda path, made: create_campaign(made, "toy", demo=True),
    "restore": lambda path, made: restore_campaign(path.with_name("export"), made),
    "backup": lambda path, made: open_campaign(path).backup(made),
    "export": lambda path, made: open_campaign(path).export(made),
}


def make_until_killed(maker, path, made):
    """The kill comes at the first sign of any new file."""
    before = set(path.parent.iterdir())
    sys.setprofile(
        lambda frame, event, _: (
            event == "return"
            and frame.f_code.co_name == "touch"
            and set(path.parent.iterdir()) != before
            and os.kill(os.getpid(), signal.SIGKILL)
        )
    )
    MAKERS[maker](path, made)


@forks
@pytest.mark.parametrize("maker", MAKERS)
def test_a_kill_while_a_file_is_made_leaves_its_name_free(path, maker):
    MAKERS["export"](path, path.with_name("export"))
    made = path.with_name("made")
    assert exit_code(started(make_until_killed, maker, path, made)) == -signal.SIGKILL
    assert not made.exists()
    MAKERS[maker](path, made)
    assert made.stat().st_size > 0


@pytest.mark.parametrize("links", [True, False])
def test_a_name_taken_during_the_writing_is_not_written_over(tmp_path, monkeypatch, links):
    def no_links(*_):
        raise PermissionError

    if not links:
        monkeypatch.setattr(Path, "hardlink_to", no_links)
    with new_file(tmp_path / "free") as draft:
        draft.write_text("ours")
    with pytest.raises(StorageError, match="already exists"), new_file(tmp_path / "taken"):
        (tmp_path / "taken").write_text("theirs")
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"free": "ours", "taken": "theirs"}


def test_the_journal_of_a_deleted_namesake_is_not_played_back(campaign, path):
    sql, leftover = campaign.database.connection.execute, Path(f"{campaign.path}-journal")
    campaign.database.watch = None
    sql("PRAGMA cache_spill = ON")
    with campaign.database.transaction():
        sql("PRAGMA cache_size = 1")
        for _ in range(3):
            campaign.do(Note(text="x" * 20_000))
        path.with_name("new-journal").write_bytes(leftover.read_bytes())
    with create_campaign(path.with_name("new"), "toy") as made:
        assert state(made)["characters"] == []


def earn(path, together):
    together.wait()
    for _ in range(10):
        with open_campaign(path) as campaign:
            campaign.do(Coins(actor="Bo", amount=1))


@forks
def test_eight_writers_lose_nothing(path):
    together = multiprocessing.get_context("fork").Barrier(8)
    writers = [started(earn, path, together) for _ in range(8)]
    assert list(map(exit_code, writers)) == [0] * 8
    with open_campaign(path) as campaign:
        assert [entry.report.data["coins"] for entry in campaign.log(80)] == list(range(1, 81))
        assert duck(campaign, "Bo").coins == 80


def test_a_full_database_is_left_as_it_was(campaign):
    before = campaign.export()
    campaign.database.connection.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="disk full"):
        campaign.do(Edit(actor="Bo", changes={"coins": 1, "notes": "x" * 20_000}))
    assert campaign.export() == before
    campaign.database.connection.execute("PRAGMA max_page_count = 1000")
    assert campaign.do(Note(text="x" * 20_000)).number == 2


def write_with_little_room(path, room):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    with open_campaign(path) as campaign:
        writes = [lambda: campaign.do(Edit(actor="Bo", changes={"coins": 1, "notes": "x" * 20_000}))]
        if room < 1000:
            writes += [
                campaign.backup,
                lambda: campaign.export(path.with_name("export.json")),
                lambda: create_campaign(path.with_name("new"), "toy"),
            ]
        for write in writes:
            with pytest.raises(StorageError, match="Free some space"):
                write()


@forks
@pytest.mark.parametrize("share", [0, 0.01, 0.2, 1, 1.2])
def test_a_full_disk_leaves_the_file_and_nothing_else(path, share):
    before = contents(path)
    assert exit_code(started(write_with_little_room, path, int(path.stat().st_size * share))) == 0
    assert contents(path) == before
    assert list(path.parent.iterdir()) == [path]


def test_a_read_only_file_can_be_read_but_not_changed(path):
    path.chmod(0o444)
    before = path.read_bytes()
    with open_campaign(path) as campaign:
        assert len(state(campaign)["characters"]) == 2
        for write in (lambda: campaign.do(Note(text="Hello")), campaign.undo):
            with pytest.raises(StorageError, match="read-only"):
                write()
    assert path.read_bytes() == before


def sql(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return run


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.write_text("name = 'Bo'\n" * 50), "not a slagbord campaign"),
        (lambda path: path.write_bytes(b""), "not a slagbord campaign"),
        (sql("PRAGMA application_id = 7"), "not a slagbord campaign"),
        (sql("PRAGMA user_version = 99"), "format 99.*Update slagbord"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged.*backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"x")), "damaged"),
        (sql("UPDATE documents SET body = '{\"name'"), "damaged"),
        (sql("UPDATE documents SET body = '[]'"), "damaged"),
        (sql("UPDATE documents SET body = replace(body, 'beak', 'bexk')"), "damaged"),
        (sql("DROP TABLE open_rolls"), "damaged"),
        (sql("UPDATE documents SET body = json_replace(body, '$.id', 'other')"), "damaged"),
        (sql(f"UPDATE documents SET body = '{'[' * 100_000}'"), "damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b" ON requests", b" \xa6N requests")),
            "damaged",
        ),
    ],
)
def test_an_unusable_file_is_explained_and_untouched(path, spoil, said):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=said), open_campaign(path) as campaign:
        campaign.do(Note(text="Hello"))
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_damaged_journal_is_explained(path):
    sql("UPDATE journal SET body = '{}'")(path)
    with open_campaign(path) as campaign:
        for read in (campaign.log, campaign.undo, campaign.export):
            with pytest.raises(StorageError, match="damaged"):
                read()


@pytest.mark.parametrize("damage", [{"name": True}, {"beak": []}])
def test_undo_does_not_spread_damage_from_the_journal(path, damage):
    with open_campaign(path) as campaign:
        number, connection = campaign.do(RemoveCharacter(actor="Bo")).number, campaign.database.connection
        body = journal.get(connection, number)
        (change,) = body["changes"].values()
        change["was"][0] |= damage
        journal.put(connection, number, body)
    before = contents(path)
    with open_campaign(path) as campaign, pytest.raises(StorageError, match="damaged"):
        campaign.undo()
    assert contents(path) == before


@pytest.mark.parametrize(
    "changes",
    [{"settings": {"fields": {"house_rules": {"was": [[]], "now": [""]}}}}, {"character/c0": {"was": [5]}}],
)
def test_undo_checks_a_document_before_it_reads_it(path, changes):
    with open_campaign(path) as campaign:
        number, connection = campaign.do(Note(text="Rain")).number, campaign.database.connection
        journal.put(connection, number, journal.get(connection, number) | {"changes": changes})
        with pytest.raises(StorageError, match="damaged"):
            campaign.undo()


def test_undo_goes_past_damage_that_it_does_not_touch(path):
    with open_campaign(path) as campaign:
        number = campaign.do(Note(text="Rain")).number
    sql("UPDATE documents SET body = json_set(body, '$.house_rules', json('{}')) WHERE key = 'settings'")(
        path
    )
    with open_campaign(path) as campaign:
        assert campaign.undo().target == number


def test_a_damaged_file_is_not_backed_up(path):
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'used_ids'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"x" * 4096)
    with open_campaign(path) as campaign, pytest.raises(StorageError, match="damaged"):
        campaign.backup()
    assert list(path.parent.iterdir()) == [path]
