"""Documents of which a campaign has many."""

import pytest

from slagbord import catalog
from slagbord.core.state.documents import Name, Record
from slagbord.core.state.world import Change, World
from slagbord.errors import InputError


class Clue(Record):
    folder = "clue"
    name: Name


def world_with(stored):
    game = catalog.game("vern")
    return World(game.rules(), game.tabletop, stored)


def test_two_records_of_one_name_are_stored_apart():
    world = world_with({})
    added = [world.add_record(Clue(name="Key"), "Key") for _ in range(2)]
    assert world.records(Clue) == added
    assert set(world.changes()) == {f"clue/{each.id}" for each in added}
    assert added[0].id != added[1].id


def test_only_a_changed_or_dropped_record_is_written():
    stored = {f"clue/{key}": {"id": key, "name": key} for key in "abc"}
    world = world_with(stored)
    first, second, _ = world.records(Clue)
    first.name = "Key"
    world.drop_record(second)
    world.drop_record(world.add_record(Clue(name="Brief"), "Brief"))
    assert world.changes() == {
        "clue/a": Change(stored["clue/a"], {"id": "a", "name": "Key"}),
        "clue/b": Change(stored["clue/b"], None),
    }
    assert [each.id for each in world.records(Clue)] == ["a", "c"]


def test_a_record_is_unread_until_it_is_asked_for():
    world = world_with({"clue/a": {"id": "a"}})
    world.load()
    assert world.stored_records(Clue) == {"a": {"id": "a"}}
    with pytest.raises(InputError):
        world.record(Clue, "a")
