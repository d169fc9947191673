"""Another program holds the file."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from slagbord.campaign.storage import database
from slagbord.campaigns import Edit
from slagbord.errors import StorageError

WRITE = Edit(actor="Åsa", changes={"notes": "Waited"})


@pytest.fixture
def other_writer(campaign):
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def test_a_writer_that_waits_lets_readers_pass(campaign, other_writer):
    tried, before = Event(), campaign.log()
    campaign.database.connection.set_trace_callback(lambda sql: sql == "BEGIN IMMEDIATE" and tried.set())
    with ThreadPoolExecutor() as threads:
        writing = threads.submit(campaign.do, WRITE)
        assert tried.wait(20)
        assert campaign.log() == before
        other_writer.rollback()
        writing.result()
    assert len(campaign.log()) == len(before) + 1


def test_a_writer_that_has_waited_too_long_names_the_cause(campaign, other_writer, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with pytest.raises(StorageError, match="Another program is holding"):
        campaign.do(WRITE)
    other_writer.rollback()
    assert [campaign.do(WRITE).number] == [entry.number for entry in campaign.log(1)]


def test_a_campaign_that_was_closed_meanwhile_is_not_called_damaged(campaign):
    campaign.close()
    with pytest.raises(StorageError, match="No campaign is open"):
        campaign.do(WRITE)
