"""How documents are read, and how their changes are found."""

from typing import Annotated

import pytest
from pydantic import Field

from slagbord import catalog
from slagbord.core.model import validated
from slagbord.core.state.documents import Between, Part, Whole
from slagbord.core.state.world import World
from slagbord.errors import InputError
from slagbord.omen.tabletop.state.library import Library
from slagbord.omen.tabletop.state.scene import OwnPoints


class Quick(Part):
    count: Annotated[int, Between(-5, 5)] | None


class Plain(Part):
    count: Annotated[Whole, Field(ge=-5, le=5)] | None


def outcome(kind, given):
    try:
        return validated(kind, {"count": given}).count
    except InputError as error:
        return type(error), str(error), error.field


@pytest.mark.parametrize(
    "given", [5, 6, -6, 10**30, 2.0, 2.5, 9.0, True, None, [], "", "x", " +2 ", "−5", "−6", "9,0", "1,5"]
)
def test_between_takes_and_refuses_what_a_bounded_whole_does(given):
    assert outcome(Quick, given) == outcome(Plain, given)


def test_only_the_documents_that_were_asked_for_are_compared(monkeypatch):
    game = catalog.game("omen")
    stored = {Library.key: {"monsters": [{"name": "Varg"}]}, OwnPoints.key: {"points": 1}}
    earlier, world = (World(game.rules(), game.tabletop, stored) for _ in range(2))
    earlier.get(Library)
    world.share(earlier)
    world.load()
    monkeypatch.setattr(Library, "model_dump", None)
    points = world.get(OwnPoints)
    assert world.changes() == {}
    points.points = 2
    assert set(world.changes()) == {OwnPoints.key}
