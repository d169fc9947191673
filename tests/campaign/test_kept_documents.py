"""A connection keeps the documents that it has read, and they stay those of the file."""

import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slagbord.campaign.storage.store import Store
from slagbord.campaigns import Coins, open_campaign
from slagbord.core.state.stored import Stored
from slagbord.core.state.world import Change

KEYS = st.sampled_from(["settings", "scene", "page/a", "page/b", "page/c", "pages/a", "chest/a"])
BODIES = st.fixed_dictionaries({"text": st.sampled_from("xy")})


def write(campaign, bodies):
    with campaign.database.transaction():
        Store(campaign.database).write({key: Change(None, body) for key, body in bodies.items()})


def kept(campaign):
    with campaign.database.transaction(write=False):
        store = Store(campaign.database)
        assert dict(store.shared_documents()) == store.documents()
        return store.shared_documents()


@given(st.dictionaries(KEYS, BODIES), st.dictionaries(KEYS, st.none() | BODIES))
def test_a_later_state_has_the_changes_and_leaves_the_earlier_alone(documents, changes):
    before = Stored(dict(sorted(documents.items())))
    after = before.with_changes(changes)
    assert dict(before) == documents
    assert dict(after) == {key: body for key, body in (documents | changes).items() if body}
    assert list(after.folder("page/")) == sorted(key for key in after if key.startswith("page/"))
    changed = {key for key, body in changes.items() if body != documents.get(key)}
    assert after.differences(before) == before.differences(after) == changed


def test_an_action_and_its_undo_read_only_what_they_wrote(campaign):
    write(campaign, {f"page/{number}": {"text": "x"} for number in range(20)})
    pages, statements = kept(campaign).folder("page/"), []
    campaign.database.connection.set_trace_callback(statements.append)
    campaign.do(Coins(actor="Bo", amount=1))
    campaign.undo()
    key = f"character/{campaign.character('Bo').id}"
    read = {each for each in statements if each.startswith("SELECT") and "documents" in each}
    assert read == {f"SELECT body FROM documents WHERE key = '{key}'"}
    assert kept(campaign).folder("page/") is pages


@pytest.mark.parametrize("read_meanwhile", [False, True])
def test_a_write_that_is_rolled_back_is_forgotten(campaign, read_meanwhile):
    write(campaign, {"page/a": {"text": "x"}, "page/b": {"text": "x"}})
    before = dict(kept(campaign))
    with suppress(KeyboardInterrupt), campaign.database.transaction():
        write(campaign, {"page/a": {"text": "y"}, "page/b": None, "page/c": {"text": "y"}})
        assert not read_meanwhile or "page/c" in kept(campaign)
        raise KeyboardInterrupt
    assert dict(kept(campaign)) == before


def test_the_writes_of_other_programs_are_seen(campaign):
    write(campaign, {"page/a": {"text": "x"}, "page/b": {"text": "x"}, "page/c": {"text": "x"}})
    before = kept(campaign)
    with open_campaign(campaign.path) as other:
        write(other, {"page/a": {"text": "y"}, "page/d": {"text": "y"}})
    assert kept(campaign).differences(before) == {"page/a", "page/d"}
    with closing(sqlite3.connect(campaign.path)) as tool, tool:
        tool.execute("DELETE FROM documents WHERE key = 'page/b'")
    assert "page/b" not in kept(campaign)
    assert kept(campaign)["page/c"] is before["page/c"]


def test_a_lone_surrogate_is_read_as_it_was_written(campaign):
    write(campaign, {"page/a": {"text": "\ud800"}})
    assert kept(campaign)["page/a"] == {"text": "\ud800"}
